#include "core/physics/fixture.h"

#include "core/physics/limits.h"

#include <glm/gtc/matrix_transform.hpp>

namespace fw {

bool Fixture::noticeChanges(ObjectHandle owner, bool joined) {
    const auto differsFrom = [&](const Collider& current) {
        if (piece_.shape.geometry && current == seen_ && owner == owner_ && joined == joined_) {
            return false;
        }
        if (owner != owner_ || joined || current.trigger) {
            moves_ = {};
        }
        seen_ = current;
        owner_ = owner;
        joined_ = joined;
        return true;
    };
    return component->usesMesh() ? differsFrom(withShapeOfMesh(*component, *object)) : differsFrom(*component);
}

void Fixture::joinBody(Body& body, const WorldServices& services, ShapeLibrary& shapes) {
    // From local transforms alone, so that it stays exactly the same while the body moves.
    std::optional<Mat4> within;
    for (const Object* at = object; at != body.object; at = services.parentOf(*at)) {
        within = toMatrix(at->transform()) * within.value_or(Mat4(1));
    }
    const bool changed =
        noticeChanges(body.handle.object, true) || body.scale() != scale_ || (within && *within != matrix_);
    if (changed) {
        bulletBody_.reset();
        scale_ = body.scale();
        matrix_ = within.value_or(Mat4(1));
        const Pose pose(glm::scale(Mat4(1), scale_) * matrix_);
        const Shape shape = shapes.make(*object, seen_, pose.scale, true);
        piece_ = {shape, centred(frameOf(*object, pose), shape.centre), handle.object};
    }
    body.addPiece(piece_, seen_.bounce, changed);
}

void Fixture::updateOwnBody(const Body* owner, const Mat4& worldMatrix, const StepContext& step) {
    const bool changed = noticeChanges(owner != nullptr ? owner->handle.object : ObjectHandle(), false);
    const bool jumps = owner != nullptr && owner->jumps;
    if (jumps) {
        moves_ = {};
    }
    const bool wasLagging = std::exchange(lagging_, !moves_.isIdle());
    if (changed || worldMatrix != matrix_ || lagging_ || wasLagging) {
        matrix_ = worldMatrix;
        const Pose pose(worldMatrix);
        const btTransform frame = moves_.rewind(frameOf(*object, pose), step.playbackTime);
        if (changed || !isSameScale(pose.scale, scale_)) {
            rebuild(owner, pose, frame, step);
        } else {
            bulletBody_->moveTo(centred(frame, piece_.shape.centre));
        }
    }
    if (jumps) {
        bulletBody_->expectJump();
    }
    if (owner != nullptr) {
        bulletBody_->setSurface(owner->component->friction, std::max(owner->component->bounce, seen_.bounce));
        bulletBody_->expectReach(owner->ownMotion(step.seconds).reach(bulletBody_->turningRadius()));
    }
}

void Fixture::rebuild(const Body* owner, const Pose& pose, const btTransform& frame, const StepContext& step) {
    // A kinematic one starts from where it was, or it would lose its speed for this step.
    btTransform start = frame;
    if (owner != nullptr && bulletBody_ && bulletBody_->owner() == owner_) {
        start = centred(bulletBody_->body().getWorldTransform(), -piece_.shape.centre);
    } else if (owner != nullptr && !owner->component->isDynamic()) {
        start.getOrigin() -= owner->ownMotion(step.seconds).shift;
    }
    scale_ = pose.scale;
    piece_ = {step.shapes.make(*object, seen_, scale_, seen_.trigger), btTransform::getIdentity(), handle.object};
    bulletBody_.reset();
    bulletBody_ =
        std::make_unique<BulletBody>(step.simulation, std::vector{piece_}, centred(start, piece_.shape.centre),
                                     owner != nullptr ? Mobility::Kinematic : Mobility::Static, seen_.trigger, owner_);
    bulletBody_->setSurface(seen_.friction, seen_.bounce);
    if (owner != nullptr) {
        bulletBody_->moveTo(centred(frame, piece_.shape.centre));
    }
}

void Fixture::endFrameMove(const Mat4& worldMatrix, StepClock::Span frame) {
    const Motion motion = worldMatrix == matrixAfterSteps_
                              ? Motion()
                              : Motion::between(Pose(matrixAfterSteps_).frame(), Pose(worldMatrix).frame());
    moves_.add(motion, frame, toBullet(piece_.shape.size).length());
}

} // namespace fw
