#include "core/components/collisions.h"

#include "core/base/transform_math.h"
#include "core/world/overflow.h"
#include "core/world/world_matrices.h"

#include <algorithm>

namespace fw {
namespace {

/// Enough to explain a missing call, without a note for each of n² pairs.
constexpr std::size_t ignoredPairsNoted = 8;

Delivery collisionCall(const Object& object, const Object& other) {
    Delivery delivery;
    delivery.object = object.handle();
    delivery.call.callback = Callback::OnCollision;
    delivery.call.other = other.handle();
    return delivery;
}

} // namespace

void Collisions::describe(Profile& profile) {
    profile.describeComponent("Hitbox", ComponentRole::Area, idOf(Phase::Collision), "their hitboxes overlapped");
    noHandler_ = profile.reasons.add(
        {.name = "noHandler", .text = "neither has an onCollision handler, so neither is put back or called"});
    noLongerOverlapping_ =
        profile.reasons.add({.name = "noLongerOverlapping", .text = "at their turn they overlapped no longer"});
}

void Collisions::begin() {
    bodies_.clear();
    nextBody_ = 0;
    const bool anyHandler = !services_.listeners(Callback::OnCollision).empty();
    if (!anyHandler && !services_.isObserved()) {
        return;
    }
    handlers_.clear();
    others_.clear();
    WorldMatrices matrices(services_);
    for (const detail::ListEntry& entry : services_.members(typeid(Hitbox))) {
        const Hitbox* hitbox = WorldServices::get<Hitbox>(entry);
        if (hitbox == nullptr || !entry.object->isEnabled()) {
            continue;
        }
        const Body body{entry, hitbox->bounds(matrices.uncheckedOf(*entry.object)),
                        WorldServices::handles(*entry.object, Callback::OnCollision)};
        if (fitsFloat(body.bounds.min) && fitsFloat(body.bounds.max)) {
            (body.handles ? handlers_ : others_).add({body.bounds, static_cast<std::uint32_t>(bodies_.size())});
            bodies_.push_back(body);
        } else if (anyHandler) { // Without one only an observed run gets here, and observing must add no error.
            reportOverflow(*entry.object);
        }
    }
    handlers_.build();
    others_.build();
}

std::optional<Delivery> Collisions::nextDelivery() {
    if (secondCall_) {
        return std::exchange(secondCall_, std::nullopt);
    }
    while (!partners_.empty() || nextBody_ < bodies_.size()) {
        if (partners_.empty()) {
            findPartners(nextBody_++);
            continue;
        }
        const Body& earlier = bodies_[nextBody_ - 1];
        const Body& later = bodies_[partners_.back()];
        partners_.pop_back();
        if (resolve(earlier, later)) {
            secondCall_ = collisionCall(*later.hitbox.object, *earlier.hitbox.object);
            return collisionCall(*earlier.hitbox.object, *later.hitbox.object);
        }
    }
    return std::nullopt;
}

void Collisions::findPartners(std::uint32_t earlier) {
    const Body& body = bodies_[earlier];
    if (body.handles) {
        others_.query(body.bounds, partners_);
    } else if (services_.isObserved()) {
        noteIgnored(body);
    }
    handlers_.query(body.bounds, partners_);
    std::erase_if(partners_, [earlier](std::uint32_t partner) { return partner <= earlier; });
    std::ranges::sort(partners_, std::greater{});
}

void Collisions::noteIgnored(const Body& body) {
    others_.query(body.bounds, partners_, ignoredPairsNoted + 1);
    std::ranges::sort(partners_);
    for (const std::uint32_t partner : partners_) {
        if (&bodies_[partner] != &body) {
            noteSkipped(body, bodies_[partner], noHandler_);
        }
    }
    partners_.clear();
}

/// False if the pair is skipped.
bool Collisions::resolve(const Body& earlier, const Body& later) {
    Object& first = *earlier.hitbox.object;
    Object& second = *later.hitbox.object;
    const Hitbox* firstBox = WorldServices::get<Hitbox>(earlier.hitbox);
    const Hitbox* secondBox = WorldServices::get<Hitbox>(later.hitbox);
    const bool overlap = firstBox != nullptr && secondBox != nullptr &&
                         firstBox->bounds(first.worldMatrix()).overlaps(secondBox->bounds(second.worldMatrix()));
    if (!overlap || !(WorldServices::handles(first, Callback::OnCollision) ||
                      WorldServices::handles(second, Callback::OnCollision))) {
        const ReasonId reason = overlap ? noHandler_ : noLongerOverlapping_;
        noteSkipped(earlier, later, reason);
        noteSkipped(later, earlier, reason);
        return false;
    }
    if (firstBox->solid || secondBox->solid) {
        putBack(first, second);
        putBack(second, first);
    }
    return true;
}

void Collisions::noteSkipped(const Body& body, const Body& other, ReasonId reason) {
    services_.note(*body.hitbox.object,
                   note::CallSkipped{idOf(Callback::OnCollision), reason, other.hitbox.object->handle().generation});
}

void Collisions::putBack(Object& object, const Object& other) {
    const Vec3 to = services_.world().previousPosition(object.handle());
    if (services_.isObserved()) {
        services_.note(object, note::PutBack{other.handle().generation, object.worldPosition(), to});
    }
    object.setWorldPosition(to);
    services_.transition(TransitionRole::PutBack, object);
}

} // namespace fw
