#pragma once

#include "core/physics/ray.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace fw {

class Simulation;

/// One collider's shape within a `Solid`.
struct Piece {
    Shape shape;
    btTransform place; ///< Of the shape's centre, in the solid's frame.
    ObjectHandle object;
};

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

    [[nodiscard]] btRigidBody& body() const { return *body_; }
    [[nodiscard]] ObjectHandle owner() const { return owner_; }
    /// `piece` is as a contact point gives it, and means nothing unless there are several.
    [[nodiscard]] ObjectHandle objectAt(int piece) const;

    void setSurface(float friction, float bounce);
    /// A kinematic solid travels there through the next step, and carries what rests on it. Others jump.
    void moveTo(const btTransform& frame);
    /// Replaces `nearest` with a nearer hit, if there is one.
    void castRay(Ray ray, ObjectHandle ignore, std::optional<RayHit>& nearest) const;

private:
    Simulation& simulation_;
    std::vector<Piece> pieces_;
    std::shared_ptr<btCollisionShape> shape_;
    std::unique_ptr<btRigidBody> body_;
    ObjectHandle owner_;
};

struct Touch {
    ObjectHandle first;
    ObjectHandle second;
};

/// A Bullet world. It repeats exactly if solids come and go in the same order.
class Simulation {
public:
    Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    void step(float seconds);
    /// The objects whose colliders touched in the last step, in no order, and with repeats.
    [[nodiscard]] std::vector<Touch> touches() const;
    /// Call before destroying all solids: each would otherwise search every pair.
    void forgetPairs();

private:
    friend class Solid;
    class Engine;

    void wakeAround(const btRigidBody& body);

    std::unique_ptr<Engine> engine_;
};

} // namespace fw
