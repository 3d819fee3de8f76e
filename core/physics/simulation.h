#pragma once

#include "core/physics/motion.h"
#include "core/physics/shapes.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <framewalk/call.h>

namespace fw {

class Simulation;

/// One collider's shape within a `Solid`.
struct Piece {
    /// A turn about the solid's origin moves its outline by no more than it moves a point this far out.
    [[nodiscard]] float turningRadius() const;

    Shape shape;
    btTransform place; ///< Of the shape's centre, in the solid's frame.
    ObjectHandle object;
};

/// One shape for them all, which borrows theirs.
[[nodiscard]] std::shared_ptr<btCollisionShape> joinPieces(const std::vector<Piece>& pieces);

enum class Mobility : std::uint8_t { Static, Kinematic, Dynamic };

/// Pieces that move as one. It is in the simulation for as long as it lives.
class Solid {
public:
    /// `owner` has the RigidBody, if there is one. Without pieces it touches nothing.
    Solid(Simulation& simulation, std::vector<Piece> pieces, const btTransform& frame, Mobility mobility, bool trigger,
          ObjectHandle owner);
    Solid(const Solid&) = delete;
    Solid& operator=(const Solid&) = delete;
    ~Solid();

    [[nodiscard]] static Solid& of(const btCollisionObject* body) {
        return *static_cast<Solid*>(body->getUserPointer());
    }

    [[nodiscard]] btRigidBody& body() const { return *body_; }
    [[nodiscard]] ObjectHandle owner() const { return owner_; }
    [[nodiscard]] Mobility mobility() const { return mobility_; }
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
    [[nodiscard]] bool isMesh() const { return shape_->isConcave(); }
    [[nodiscard]] float thickness() const { return thickness_; } ///< Of its thinnest piece.
    [[nodiscard]] float turningRadius() const { return turningRadius_; }
    /// `piece` is as a contact point gives it, and means nothing unless there are several.
    [[nodiscard]] ObjectHandle objectAt(int piece) const;

    void setSurface(float friction, float bounce);
    /// A kinematic solid travels there through the next step, and carries what rests on it. Others jump.
    void moveTo(const btTransform& frame);
    /// Tells a kinematic solid how far its body's own velocities take it in the next step.
    void expectReach(float distance) { expectedReach_ = distance; }
    /// Tells a kinematic solid that its next move is no travel. It keeps the velocities that it had.
    void expectJump() { jumps_ = true; }
    /// Gives a kinematic solid the velocities of its move since the last step.
    void takeUpMove(float seconds);

    /// What brought it to where it stands; still, after a jump. While a dynamic one is swept, what is to come.
    [[nodiscard]] const Motion& motion() const { return motion_; }
    void setMotion(const Motion& motion) { motion_ = motion; }
    /// Its motion could take it through something thin.
    [[nodiscard]] bool isFast() const { return motion_.reach(turningRadius_) > thickness_ / 2; }

private:
    Simulation& simulation_;
    std::vector<Piece> pieces_;
    std::shared_ptr<btCollisionShape> shape_;
    std::unique_ptr<btRigidBody> body_;
    ObjectHandle owner_;
    Mobility mobility_;
    float thickness_ = maxPhysicsDistance;
    float turningRadius_ = 0;
    float expectedReach_ = 0;
    float lastReach_ = 0;
    bool jumps_ = false;
    Motion motion_;
};

struct Touch {
    ObjectHandle first;
    ObjectHandle second;
};

/// A dynamic solid that rests on another solid.
struct Support {
    const Solid* above;
    const Solid* below;
};

/// A Bullet world. It repeats exactly if solids come and go in the same order.
class Simulation {
public:
    Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    /// `touches` is complete only if they were wanted.
    void step(float seconds, bool wantsTouches);
    /// The objects whose colliders touched in the last step, in no order, and with repeats.
    [[nodiscard]] std::vector<Touch> touches() const;
    /// As of the last step. A weightless solid rests on whatever it touches.
    [[nodiscard]] std::vector<Support> supports() const;
    /// Call before destroying all solids: each would otherwise search every pair.
    void forgetPairs();

private:
    friend class Solid;
    class Engine;

    void wakeAround(const btRigidBody& body);

    std::unique_ptr<Engine> engine_;
};

} // namespace fw
