#pragma once

#include "core/physics/motion.h"
#include "core/physics/shapes.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <framewalk/call.h>

namespace fw {

class Simulation;

/// One collider's shape within a `BulletBody`.
struct Piece {
    /// A turn about the body's origin moves its outline by no more than it moves a point this far out.
    [[nodiscard]] float turningRadius() const;

    Shape shape;
    btTransform place; ///< Of the shape's centre, in the body's frame.
    ObjectHandle object;
};

/// One shape for them all, which borrows theirs.
[[nodiscard]] std::shared_ptr<btCollisionShape> joinPieces(const std::vector<Piece>& pieces);

enum class Mobility : std::uint8_t { Static, Kinematic, Dynamic };

/// Pieces that move as one `btRigidBody`. It is in the simulation for as long as it lives.
class BulletBody {
public:
    /// `owner` has the RigidBody, if there is one. Without pieces it touches nothing.
    BulletBody(Simulation& simulation, std::vector<Piece> pieces, const btTransform& frame, Mobility mobility,
               bool trigger, ObjectHandle owner);
    BulletBody(const BulletBody&) = delete;
    BulletBody& operator=(const BulletBody&) = delete;
    ~BulletBody();

    [[nodiscard]] static BulletBody& of(const btCollisionObject* body) {
        return *static_cast<BulletBody*>(body->getUserPointer());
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
    /// A kinematic one moves there during the next step, and carries what rests on it. Others jump.
    void moveTo(const btTransform& frame);
    /// How far the velocities of its RigidBody take a kinematic body in the next step.
    void expectReach(float distance) { expectedReach_ = distance; }
    /// A kinematic body is teleported by its next move, and keeps the velocities that it had.
    void expectJump() { jumps_ = true; }
    /// Gives a kinematic body the velocities of its move since the last step.
    void deriveVelocities(float seconds);

    /// Its move in the last step; none after a jump. While a dynamic one is being swept, its coming move.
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

} // namespace fw
