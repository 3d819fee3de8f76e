#pragma once

#include "core/physics/rigid_body.h"
#include "core/physics/roster.h"
#include "core/physics/simulation.h"

namespace fw {

/// A RigidBody in the physics world. It compares the object with what it last saw or wrote, so scripts may change
/// anything between steps. A kinematic one has no solid: each of its colliders follows its own object.
///
/// `parent` is always the world matrix of the object's parent, or null at the top level.
class Body : public Enrolled<RigidBody> {
public:
    /// See `Riders`.
    struct Ride {
        ObjectHandle carrier;  ///< The ancestor that moves both this and the platform. It may be the platform.
        ObjectHandle platform; ///< Has the kinematic body.
        float suddenReach = 0; ///< A longer move from rest is a jump.
        Mat4 carrierMatrix{1}; ///< After the last step.
    };

    // Taking over the object's state: `follow`, then `carry` for each solid collider, then `settle`.

    void follow(const Mat4* parent);
    void carry(const Piece& piece, float bounce, bool changed);
    void settle(Simulation& simulation, Vec3 gravity);

    /// In place of `settle`: the change in angular velocity, in degrees a second, from an impulse at `point`.
    [[nodiscard]] Vec3 spinFrom(Vec3 impulse, Vec3 point);

    /// Gives the object the result of a step. True if the component changed.
    bool writeBack(const Mat4* parent);
    /// Moves a kinematic body's object by its velocities.
    void glide(const Mat4* parent, float seconds);
    /// Keeps the object where it is in the world, though its parent may have glided since `follow`.
    void stayUnder(const Mat4& parent);
    /// Undoes what an ancestor's move between those frames did to the object. False, and nothing is undone, if it took
    /// the object further than `longest`.
    [[nodiscard]] bool takeBack(const Mat4& parent, const btTransform& from, const btTransform& to, float longest);

    [[nodiscard]] Motion ownMotion(float seconds) const; ///< By its velocities.
    [[nodiscard]] Vec3 scale() const { return scale_; }
    [[nodiscard]] Solid* solid() const { return solid_.get(); }

    std::optional<Ride> ride;
    bool jumps = false; ///< A kinematic one is set down with its riders in the coming step, and does not travel.

private:
    [[nodiscard]] std::vector<Piece> balancePieces();
    void assemble(Simulation& simulation);
    void configure(Vec3 gravity);
    void placeObject(const Mat4* parent, Vec3 position, const glm::mat3* rotation);

    std::unique_ptr<Solid> solid_;
    std::optional<Transform> seenTransform_;
    RigidBody seenSettings_;
    bool nested_ = false;
    bool moved_ = false;
    bool reshaped_ = false;
    bool wasAwake_ = true;
    float bounce_ = 0; ///< The greatest of its colliders'.
    std::size_t pieceCount_ = 0;
    std::vector<const Piece*> pieces_;
    btVector3 centreOfMass_{0, 0, 0}; ///< From the object's origin, along its axes.
    btTransform frame_;               ///< Of the object.
    Vec3 scale_{1};
    Mat4 seenParent_{1};
};

} // namespace fw
