#include "core/components/hitbox.h"
#include "core/debug/why/explainer.h"
#include "core/physics/collider.h"

#include <algorithm>

namespace fw {
namespace {

std::optional<std::size_t> findLiveComponent(const Moment& moment, Serial object, std::string_view type) {
    const SceneObject* origin = moment.info(object).origin;
    for (std::size_t index = 0; origin != nullptr && index < origin->components.size(); ++index) {
        if (origin->components[index].type == type && !moment.object(object).component(index).removed) {
            return index;
        }
    }
    return std::nullopt;
}

template <class Component>
std::optional<Component> liveComponent(const Moment& moment, Serial object, std::string_view name) {
    const auto index = findLiveComponent(moment, object, name);
    const ComponentType* type = index ? moment.history().registry()->find(typeid(Component)) : nullptr;
    if (!index || type == nullptr) {
        return std::nullopt;
    }
    return type->decode<Component>(moment.componentData(object, *index));
}

std::optional<Bounds> hitboxBounds(const Moment& moment, Serial object) {
    const auto hitbox = liveComponent<Hitbox>(moment, object, "Hitbox");
    return hitbox ? std::optional(hitbox->bounds(moment.worldMatrix(object))) : std::nullopt;
}

/// None for a mesh, whose size the history does not know.
std::optional<Bounds> colliderBounds(const Moment& moment, Serial object) {
    const auto collider = liveComponent<Collider>(moment, object, "Collider");
    if (!collider || collider->shape == ColliderShape::Mesh) {
        return std::nullopt;
    }
    return Hitbox{.size = collider->size, .offset = collider->offset}.bounds(moment.worldMatrix(object));
}

/// A little larger, since a body comes to rest on another, and not in it.
std::optional<Bounds> colliderReach(const Moment& moment, Serial object) {
    constexpr float margin = 0.02F;
    const auto bounds = colliderBounds(moment, object);
    return bounds ? std::optional(Bounds{bounds->min - margin, bounds->max + margin}) : std::nullopt;
}

/// The object with the RigidBody that its Collider belongs to.
Serial bodyAbove(const Moment& moment, Serial object) {
    while (object != noObject && !findLiveComponent(moment, object, "RigidBody")) {
        object = moment.object(object).parent;
    }
    return object;
}

/// The first other object that passes the test, and whose bounds overlap those of `object`.
template <class BoundsOf, class Test>
Serial overlappedBy(const Moment& moment, Serial object, BoundsOf boundsOf, Test test) {
    const std::optional<Bounds> own = boundsOf(moment, object);
    for (const Serial other : own ? moment.objects() : std::vector<Serial>()) {
        const auto bounds = other != object && test(other) ? boundsOf(moment, other) : std::nullopt;
        if (own && bounds && own->overlaps(*bounds)) {
            return other;
        }
    }
    return noObject;
}

} // namespace

void Explainer::explainNoCollision() {
    const auto wasGiven = [this](std::string_view type) {
        return info_.origin != nullptr && std::ranges::count(info_.origin->components, type, &ComponentData::type) > 0;
    };
    const bool physical = wasGiven("Collider") || wasGiven("RigidBody");
    if (!wasGiven("Hitbox") && !physical && !has(Callback::OnCollision)) {
        return;
    }
    const Position collision = startOf(Phase::Collision).value_or(moment_.position());
    Words reason = "it has neither a Hitbox nor a Collider.";
    if (const auto leftOut = whyLeftOut(collision, "collision")) {
        reason = *leftOut;
    } else if (wasGiven("Hitbox")) {
        reason = asOf(collision, &Explainer::whyNoOverlap);
    } else if (physical) {
        reason = !has(Callback::OnCollision) ? asOf(collision, &Explainer::whyContactUnheard)
                 : log_.fixedSteps == 0      ? "the frame had no fixed step, so physics did not run."
                                        : asOf(startOf(Phase::Physics).value_or(collision), &Explainer::whyNoContact);
    }
    say(Topic::Collision, self_ + " got no onCollision" + inFrame_ + ": " + reason);
}

Words Explainer::whyNoOverlap() const {
    if (!findLiveComponent(moment_, object_, "Hitbox")) {
        return "its Hitbox had been removed.";
    }
    const Serial other =
        overlappedBy(moment_, object_, hitboxBounds, [this](Serial it) { return !moment_.object(it).status.combined; });
    return other != noObject ? "it overlaps " + name(other) + ", but that is disabled."
                             : "its Hitbox overlapped that of no enabled object.";
}

Words Explainer::whyContactUnheard() const {
    const Serial body = bodyAbove(moment_, object_);
    const auto couldMeet = [&](Serial it) {
        return moment_.object(it).status.combined && bodyAbove(moment_, it) != body;
    };
    const Serial other = log_.fixedSteps > 0 ? overlappedBy(moment_, object_, colliderReach, couldMeet) : noObject;
    return whyNoComponent(Callback::OnCollision) +
           (other != noObject ? " Its Collider reaches the bounds of " + name(other) + "." : Words());
}

Words Explainer::whyNoContact() const {
    if (!findLiveComponent(moment_, object_, "Collider")) {
        return "it has no Collider. The call goes to the object with the Collider, also if that belongs to a RigidBody "
               "above it.";
    }
    const auto isDisabled = [this](Serial it) { return !moment_.object(it).status.combined; };
    if (const Serial other = overlappedBy(moment_, object_, colliderBounds, isDisabled); other != noObject) {
        return "it reaches into the bounds of " + name(other) + ", but that is disabled.";
    }
    const Serial body = bodyAbove(moment_, object_);
    const auto isOfSameBody = [&](Serial it) { return bodyAbove(moment_, it) == body; };
    if (const Serial other = overlappedBy(moment_, object_, colliderBounds, isOfSameBody); other != noObject) {
        return "it reaches into the bounds of " + name(other) +
               (body == noObject ? ", but neither has a RigidBody, and static colliders do not meet."
                                 : ", but the colliders of one RigidBody do not meet. It touched no other.");
    }
    return "its Collider touched no other after a fixed step.";
}

} // namespace fw
