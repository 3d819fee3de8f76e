#pragma once

#include "core/physics/body.h"
#include "core/physics/move_buffer.h"

namespace fw {

/// What `Fixture::updateOwnBody` needs of the coming step.
struct StepContext {
    ShapeLibrary& shapes;
    Simulation& simulation;
    float seconds;
    double playbackTime; ///< See `StepClock`.
};

/// A Collider in the physics world: a piece of a dynamic body, or else a `BulletBody` of its own that follows its
/// object.
class Fixture : public LiveComponent<Collider> {
public:
    /// Makes it a piece of that dynamic body, which is on its object or on an ancestor.
    void joinBody(Body& body, const WorldServices& services, ShapeLibrary& shapes);
    /// For a static, kinematic or trigger collider. `owner` is null for a static one.
    void updateOwnBody(const Body* owner, const Mat4& worldMatrix, const StepContext& step);

    /// It is solid and kinematic, so it can carry a load.
    [[nodiscard]] bool isPlatform() const { return !joined_ && owner_ && !seen_.trigger; }
    // For a platform, around the part of each frame that lies outside the fixed steps.
    void beginFrameMove(const Mat4& worldMatrix) { matrixAfterSteps_ = worldMatrix; }
    void endFrameMove(const Mat4& worldMatrix, StepClock::Span frame);

private:
    /// Copies the component, and says whether it or the body that it belongs to has changed.
    bool noticeChanges(ObjectHandle owner, bool joined);
    void rebuild(const Body* owner, const Pose& pose, const btTransform& frame, const StepContext& step);

    Collider seen_;
    ObjectHandle owner_;
    bool joined_ = false;
    Vec3 scale_{1}; ///< The body's if joined, and else its own.
    Piece piece_;
    std::unique_ptr<BulletBody> bulletBody_;
    Mat4 matrix_{1}; ///< The last `within` or `worldMatrix`.
    Mat4 matrixAfterSteps_{1};
    bool lagging_ = false; ///< The `BulletBody` may be behind the object.
    MoveBuffer moves_;
};

} // namespace fw
