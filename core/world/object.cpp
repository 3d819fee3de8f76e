#include "core/base/transform_math.h"
#include "core/world/runtime.h"

#include <glm/matrix.hpp>

namespace fw {
namespace {

/// The object's first component of that type that is not removed. Gives the hazard of use before `init`.
std::optional<std::uint16_t> indexForUse(const Object& object, const std::type_info& type) {
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        if (!runtime::isRemoved(object, index) && *object.componentType(index).ops.identity == type) {
            if (runtime::stateOf(object, index) == detail::ComponentState::Created) {
                WorldServices::of(object.world()).requireComponent({object.handle(), index}, "use");
            }
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

Object* detail::ObjectAccess::create(void* block, World& world, std::uint32_t slot, const Transform& transform,
                                     std::uint16_t componentCount) {
    auto* object = new (block) Object();
    object->world_ = &world;
    object->transform_ = transform;
    object->slot_ = slot;
    object->componentCount_ = componentCount;
    return object;
}

ObjectHandle Object::handle() const {
    return Runtime::of(*world_).tree_.handle(slot_);
}

Mat4 Object::worldMatrix() const {
    return Runtime::of(*world_).tree_.matrix(slot_);
}

Vec3 Object::worldPosition() const {
    const runtime::Tree& tree = Runtime::of(*world_).tree_;
    const runtime::Slot parent = tree[slot_].parent;
    return parent == runtime::topLevel ? position() : Vec3(tree.matrix(parent) * Vec4(position(), 1));
}

void Object::setTransform(const Transform& transform) {
    write(transform, 0);
}

/// The `written` parts count as written even if they stay the same.
void Object::write(const Transform& transform, TransformParts written) {
    const bool watched = (flags_ & (detail::WatchedFlag | detail::GoneFlag)) == detail::WatchedFlag;
    if (transform == transform_) {
        if (watched) {
            Runtime::of(*world_).tracer_.moving(slot_, transform_, transform_, 0, written);
        }
        return;
    }
    Runtime& parts = Runtime::of(*world_);
    if (!fitsFloat(transform.position) || !fitsFloat(transform.rotation) || !fitsFloat(transform.scale)) {
        parts.reporter_.warn("not-finite",
                             "the transform of " + parts.catalog_.quote(handle()) + " cannot be NaN or infinite",
                             handle());
        return;
    }
    if (watched) {
        parts.tracer_.moving(slot_, transform_, transform, differingParts(transform_, transform), written);
    }
    transform_ = transform;
}

void Object::setPosition(Vec3 position) {
    write({position, transform_.rotation, transform_.scale}, positionParts);
}

void Object::setRotation(Vec3 degrees) {
    write({transform_.position, degrees, transform_.scale}, rotationParts);
}

void Object::setScale(Vec3 scale) {
    write({transform_.position, transform_.rotation, scale}, scaleParts);
}

void Object::setWorldPosition(Vec3 position) {
    const runtime::Tree& tree = Runtime::of(*world_).tree_;
    const runtime::Slot parent = tree[slot_].parent;
    if (parent == runtime::topLevel) {
        setPosition(position);
    } else if (position == worldPosition()) { // The way there and back would round.
        setPosition(transform_.position);
    } else {
        setPosition(glm::inverse(DMat4(tree.matrix(parent))) * DVec4(position, 1));
    }
}

void Object::setYaw(float degrees) {
    if (std::abs(degrees) < 360 && (flags_ & (detail::WatchedFlag | detail::GoneFlag)) == detail::WatchedFlag) {
        constexpr TransformParts yawPart = 0020;
        const Transform turned{
            transform_.position, {transform_.rotation.x, degrees, transform_.rotation.z}, transform_.scale};
        Runtime::of(*world_).tracer_.moving(slot_, transform_, turned, yawPart, yawPart);
        transform_.rotation.y = degrees;
        return;
    }
    setRotation(
        {transform_.rotation.x, std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0F), transform_.rotation.z});
}

const ComponentType& Object::componentType(std::uint16_t index) const {
    return Runtime::of(*world_).types_.of(*this, index);
}

void* Object::findForWriting(const std::type_info& type) {
    const auto index = indexForUse(*this, type);
    if (!index) {
        return nullptr;
    }
    Runtime::of(*world_).tracer_.touchLater(*this, *index);
    return detail::ObjectAccess::component(*this, *index);
}

const void* Object::findForReading(const std::type_info& type) const {
    const auto index = indexForUse(*this, type);
    return index ? detail::ObjectAccess::component(*this, *index) : nullptr;
}

} // namespace fw
