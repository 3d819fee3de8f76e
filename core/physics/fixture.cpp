#include "core/physics/fixture.h"

#include <glm/gtc/matrix_transform.hpp>

namespace fw {

bool Fixture::noticeChanges(ObjectHandle owner, bool joined) {
    const auto differsFrom = [&](const Collider& current) {
        if (piece_.shape.geometry && current == seen_ && owner == owner_ && joined == joined_) {
            return false;
        }
        seen_ = current;
        owner_ = owner;
        joined_ = joined;
        return true;
    };
    const bool usesMesh = component->shape == ColliderShape::Mesh && component->file.path.empty();
    return usesMesh ? differsFrom(withShapeOfMesh(*component, *object)) : differsFrom(*component);
}

void Fixture::joinBody(Body& body, const Mat4* within, ShapeLibrary& shapes) {
    const bool changed =
        noticeChanges(body.handle.object, true) || body.scale() != scale_ || (within != nullptr && *within != matrix_);
    if (changed) {
        solid_.reset();
        scale_ = body.scale();
        matrix_ = within != nullptr ? *within : Mat4(1);
        const Pose pose(glm::scale(Mat4(1), scale_) * matrix_);
        const Shape shape = shapes.make(seen_, pose.scale, true);
        piece_ = {shape, btTransform(toBullet(pose.rotation), pose.frame() * shape.centre), handle.object};
    }
    body.carry(piece_, seen_.bounce, changed);
}

void Fixture::standAlone(const Body* owner, const Mat4& worldMatrix, ShapeLibrary& shapes, Simulation& simulation) {
    const bool changed = noticeChanges(owner != nullptr ? owner->handle.object : ObjectHandle(), false);
    if (changed || worldMatrix != matrix_) {
        matrix_ = worldMatrix;
        const Pose pose(worldMatrix);
        const bool rebuild = changed || !isSameScale(pose.scale, scale_);
        if (rebuild) {
            scale_ = pose.scale;
            piece_ = {shapes.make(seen_, scale_, seen_.trigger), btTransform::getIdentity(), handle.object};
        }
        const btTransform frame(toBullet(pose.rotation), pose.frame() * piece_.shape.centre);
        if (rebuild) {
            solid_.reset();
            solid_ = std::make_unique<Solid>(simulation, std::vector{piece_}, frame,
                                             owner != nullptr ? Mobility::Kinematic : Mobility::Static, seen_.trigger,
                                             owner_);
            solid_->setSurface(seen_.friction, seen_.bounce);
        } else {
            solid_->moveTo(frame);
        }
    }
    if (owner != nullptr) {
        solid_->setSurface(owner->component->friction, std::max(owner->component->bounce, seen_.bounce));
    }
}

} // namespace fw
