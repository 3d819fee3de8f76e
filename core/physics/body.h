#pragma once

#include "core/physics/active_components.h"
#include "core/physics/bullet_body.h"
#include "core/physics/rigid_body.h"

namespace fw {

/// A RigidBody in the physics world. Before each step it compares the object with what it last read or wrote, so
/// scripts may change anything between steps. Only a dynamic one has a `BulletBody`: each collider of a kinematic one
/// has its own.
///
/// `parent` is always the world matrix of the object's parent, or null at the top level.
class Body : public LiveComponent<RigidBody> {
public:
    /// See `PlatformLoads`.
    struct OnPlatform {
        ObjectHandle ancestor;  ///< The ancestor that moves both this and the platform. It may be the platform.
        ObjectHandle platform;  ///< Has the kinematic body.
        float jumpDistance = 0; ///< A longer move from rest is a jump.
        Mat4 ancestorMatrix{1}; ///< After the last step.
    };

    // Before a step: `readTransform`, then `addPiece` for each solid collider, then `updateBulletBody`.

    void readTransform(const Mat4* parent);
    void addPiece(const Piece& piece, float bounce, bool changed);
    void updateBulletBody(Simulation& simulation, Vec3 gravity);

    /// In place of `updateBulletBody`: the change in angular velocity, in degrees a second, from an impulse at `point`.
    [[nodiscard]] Vec3 angularVelocityFrom(Vec3 impulse, Vec3 point);

    /// Gives the object the result of a step. True if the component changed.
    bool writeBack(const Mat4* parent);
    /// Moves a kinematic body's object by its velocities.
    void moveByVelocity(const Mat4* parent, float seconds);
    /// Keeps the object where it is in the world, though its parent may have been moved by `moveByVelocity` since
    /// `readTransform`.
    void stayUnder(const Mat4& parent);
    /// Undoes what an ancestor's move from `from` to `to` did to the object. False, and nothing is undone, if it took
    /// the object further than `longest`.
    [[nodiscard]] bool undoAncestorMove(const Mat4& parent, const btTransform& from, const btTransform& to,
                                        float longest);

    [[nodiscard]] Motion ownMotion(float seconds) const; ///< By its velocities.
    [[nodiscard]] Vec3 scale() const { return scale_; }
    [[nodiscard]] BulletBody* bulletBody() const { return bulletBody_.get(); }

    std::optional<OnPlatform> onPlatform;
    bool jumps = false; ///< In the coming step this kinematic body and its loads are teleported together.

private:
    [[nodiscard]] std::vector<Piece> centrePieces();
    void assemble(Simulation& simulation);
    void configure(Vec3 gravity);
    void placeObject(const Mat4* parent, Vec3 position, const glm::mat3* rotation);

    std::unique_ptr<BulletBody> bulletBody_;
    std::optional<Transform> seenTransform_;
    RigidBody seenSettings_;
    Vec3 seenGravity_{0}; ///< It may change with the scene.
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
