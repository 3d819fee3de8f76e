// An engine cannot report every pair that did not collide. So these answers look at the collision shapes that the
// profile names, where the run shows them to be.

#include "core/base/transform_math.h"
#include "core/debug/history/component_state.h"
#include "core/debug/why/explainer.h"

namespace fw {
namespace {

std::string typeWithRole(const Profile& profile, ComponentRole role) {
    const auto type = profile.components.firstWith(role);
    return type ? profile.components[*type].name : "";
}

std::optional<std::size_t> findLiveComponent(const Moment& moment, Serial object, std::string_view type) {
    const auto& origin = moment.info(object).origin;
    for (std::size_t index = 0; origin && !type.empty() && index < origin->components.size(); ++index) {
        if (origin->components[index].type == type && !moment.object(object).component(index).removed) {
            return index;
        }
    }
    return std::nullopt;
}

/// In world space, and `margin` larger on each side. None for a mesh, whose size is not known.
std::optional<Bounds> shapeBoundsOf(const Moment& moment, Serial object, std::string_view type, float margin) {
    const auto index = findLiveComponent(moment, object, type);
    if (!index) {
        return std::nullopt;
    }
    const Fields properties = propertiesOf(moment.profile(), authoredComponent(moment.info(object), *index),
                                           moment.object(object).component(*index).changed);
    const auto vectorAt = [&](std::string_view name) {
        const Value* value = findField(properties, name);
        const DVec3* vector = value != nullptr ? value->as<DVec3>() : nullptr;
        return vector != nullptr && fitsFloat(*vector) ? std::optional(Vec3(*vector)) : std::nullopt;
    };
    const auto size = vectorAt("size");
    if (const Value* shape = findField(properties, "shape"); !size || (shape != nullptr && *shape == Value("mesh"))) {
        return std::nullopt;
    }
    return boundsOfBox(moment.worldMatrix(object), vectorAt("offset").value_or(Vec3(0)), *size, margin);
}

/// The object with the body that its collider belongs to.
Serial bodyAbove(const Moment& moment, Serial object) {
    const std::string body = typeWithRole(moment.profile(), ComponentRole::Body);
    while (object != noObject && !findLiveComponent(moment, object, body)) {
        object = moment.object(object).parent;
    }
    return object;
}

/// The first so many other objects that pass the test, and whose shape of that type overlaps that of `object`.
template <class Test>
std::vector<Serial> allOverlappedBy(const Moment& moment, Serial object, std::string_view type, float margin,
                                    std::size_t most, Test test) {
    std::vector<Serial> found;
    const auto own = shapeBoundsOf(moment, object, type, margin);
    for (const Serial other : own ? moment.objects() : std::vector<Serial>()) {
        const bool counts = found.size() < most && other != object && test(other);
        const auto bounds = counts ? shapeBoundsOf(moment, other, type, margin) : std::nullopt;
        if (own && bounds && own->overlaps(*bounds)) {
            found.push_back(other);
        }
    }
    return found;
}

template <class Test>
Serial overlappedBy(const Moment& moment, Serial object, std::string_view type, Test test, float margin = 0) {
    const std::vector<Serial> found = allOverlappedBy(moment, object, type, margin, 1, test);
    return found.empty() ? noObject : found.front();
}

} // namespace

bool Explainer::explainUnhandledOverlaps(const std::set<Serial>& told) {
    constexpr std::size_t mostTold = 8;
    const auto reason = profile_.reasons.firstWith(ReasonRole::NoHandler);
    const auto phase = phaseOf(CallbackRole::Collision);
    const auto start = startOf(phase);
    if (!reason || !start || !history_.hasComponent(object_, ComponentRole::Area)) {
        return false;
    }
    const auto calledWith = [this](Serial other) { // Also later in the phase.
        return std::ranges::any_of(log_.markers, [&](const Marker& marker) {
            const bool counts =
                marker.kind == Marker::Kind::Collision && (marker.object == object_ || marker.object == other);
            return counts && history_.recordAs<CallRecord>(marker.record).value_or(CallRecord()).other ==
                                 (marker.object == other ? object_ : other);
        });
    };
    std::vector<Serial> others;
    static_cast<void>(asOf(*start, [&](const Explainer& then) {
        const auto isUnhandled = [&moment = then.moment_](Serial it) {
            const ObjectState& state = moment.object(it);
            const auto& callbacks = moment.info(it).callbacks;
            const auto hasEnded = [](const auto& component) {
                return component && (component->removed || component->failed);
            };
            return state.alive() && state.status.combined && !state.status.marked && callbacks &&
                   (!callbacks->has(CallbackRole::Collision) || std::ranges::any_of(state.components, hasEnded));
        };
        if (isUnhandled(object_)) {
            others = allOverlappedBy(then.moment_, object_, typeWithRole(profile_, ComponentRole::Area), 0, mostTold,
                                     [&](Serial it) { return !told.contains(it) && isUnhandled(it); });
        }
        return Words();
    }));
    std::erase_if(others, calledWith);
    for (const Serial other : others) {
        say(Topic::Collision, atStartOf(phase),
            self_ + " overlapped " + name(other) + inFrame_ +
                ", but the collision was ignored: " + profile_.reasons[*reason].text + ".");
    }
    return !others.empty();
}

void Explainer::explainNoCollision() {
    const std::string area = typeWithRole(profile_, ComponentRole::Area);
    const std::string collider = typeWithRole(profile_, ComponentRole::Collider);
    const bool hasArea = history_.hasComponent(object_, ComponentRole::Area);
    const bool physical =
        history_.hasComponent(object_, ComponentRole::Collider) || history_.hasComponent(object_, ComponentRole::Body);
    const auto phase = phaseOf(CallbackRole::Collision);
    if (!phase || (!hasArea && !physical && !has(CallbackRole::Collision))) {
        return;
    }
    const Position collision = startOf(phase).value_or(moment_.position());
    Words reason = area.empty() || collider.empty() ? "the run shows no collision shape of it."
                                                    : "it has neither a " + area + " nor a " + collider + ".";
    if (const auto leftOut = whyLeftOut(collision, *phase)) {
        reason = *leftOut;
    } else if (hasArea) {
        reason = asOf(collision, [&](const Explainer& then) { return then.whyNoOverlap(area); });
    } else if (physical && !has(CallbackRole::Collision)) {
        reason = asOf(collision, [&](const Explainer& then) { return then.whyContactUnheard(collider); });
    } else if (physical && log_.fixedSteps == 0) {
        reason = "the frame had no fixed step, so physics did not run.";
    } else if (physical) {
        reason = asOf(startOf(profile_.phases.firstWith(PhaseRole::Physics)).value_or(collision),
                      [&](const Explainer& then) { return then.whyNoContact(collider); });
    }
    say(Topic::Collision, atStartOf(phase),
        self_ + " got no " + callbackName(CallbackRole::Collision) + inFrame_ + ": " + reason);
}

Words Explainer::whyNoOverlap(const std::string& area) const {
    if (!findLiveComponent(moment_, object_, area)) {
        const std::string off = switchedOffText(area);
        return off.empty() ? "its " + area + " had been removed." : "it has no running " + area + "." + off;
    }
    const Serial other =
        overlappedBy(moment_, object_, area, [this](Serial it) { return !moment_.object(it).status.combined; });
    return other != noObject ? "it overlaps " + name(other) + ", but that is disabled."
                             : "its " + area + " overlapped that of no enabled object.";
}

Words Explainer::whyContactUnheard(const std::string& collider) const {
    constexpr float margin = 0.02F; // A body comes to rest on another, and not in it.
    const Serial body = bodyAbove(moment_, object_);
    const auto couldMeet = [&](Serial it) {
        return moment_.object(it).status.combined && bodyAbove(moment_, it) != body;
    };
    const Serial other = log_.fixedSteps != 0 ? overlappedBy(moment_, object_, collider, couldMeet, margin) : noObject;
    return whyNoComponent(CallbackRole::Collision) +
           (other != noObject ? " Its " + collider + " reaches the bounds of " + name(other) + "." : Words());
}

Words Explainer::whyNoContact(const std::string& collider) const {
    const std::string bodyType = typeWithRole(profile_, ComponentRole::Body);
    if (const std::string off = switchedOffText(collider);
        !off.empty() && !findLiveComponent(moment_, object_, collider)) {
        return "it has no running " + collider + "." + off;
    }
    if (!findLiveComponent(moment_, object_, collider)) {
        return "it has no " + collider + ". The call goes to the object with the " + collider +
               ", also if that belongs to a " + bodyType + " above it.";
    }
    const auto isDisabled = [this](Serial it) { return !moment_.object(it).status.combined; };
    if (const Serial other = overlappedBy(moment_, object_, collider, isDisabled); other != noObject) {
        return "it reaches into the bounds of " + name(other) + ", but that is disabled.";
    }
    const Serial body = bodyAbove(moment_, object_);
    const auto isOfSameBody = [&](Serial it) { return bodyAbove(moment_, it) == body; };
    if (const Serial other = overlappedBy(moment_, object_, collider, isOfSameBody); other != noObject) {
        return "it reaches into the bounds of " + name(other) +
               (body == noObject ? ", but neither has a " + bodyType + ", and static colliders do not meet."
                                 : ", but the colliders of one " + bodyType + " do not meet. It touched no other.");
    }
    return "its " + collider + " touched no other after a fixed step.";
}

} // namespace fw
