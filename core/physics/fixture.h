#pragma once

#include "core/physics/body.h"
#include "core/physics/trail.h"

namespace fw {

/// What a fixture needs to stand alone in the coming step.
struct StepContext {
    ShapeLibrary& shapes;
    Simulation& simulation;
    float seconds;
    double playTime; ///< See `TrailClock`.
};

/// A Collider in the physics world: a piece of a dynamic body, or else a solid of its own that follows its object.
class Fixture : public Enrolled<Collider> {
public:
    /// Its object is the body's, or lies below it.
    void joinBody(Body& body, const WorldServices& services, ShapeLibrary& shapes);
    /// `owner` is null for a static collider.
    void standAlone(const Body* owner, const Mat4& worldMatrix, const StepContext& step);

    /// It is solid and kinematic, so it can carry a load.
    [[nodiscard]] bool isPlatform() const { return !joined_ && owner_ && !seen_.trigger; }
    // For a platform, around the part of each frame that lies outside the fixed steps.
    void beginFrameMove(const Mat4& worldMatrix) { matrixAfterSteps_ = worldMatrix; }
    void endFrameMove(const Mat4& worldMatrix, TrailClock::Span frame);

private:
    /// Takes over the component, and says whether it or its role changed.
    bool noticeChanges(ObjectHandle owner, bool joined);
    void rebuild(const Body* owner, const Pose& pose, const btTransform& frame, const StepContext& step);

    Collider seen_;
    ObjectHandle owner_;
    bool joined_ = false;
    Vec3 scale_{1}; ///< The body's if joined, and else its own.
    Piece piece_;
    std::unique_ptr<Solid> solid_;
    Mat4 matrix_{1}; ///< The last `within` or `worldMatrix`.
    Mat4 matrixAfterSteps_{1};
    bool trailing_ = false; ///< The solid may not be where the object is.
    Trail trail_;
};

} // namespace fw
