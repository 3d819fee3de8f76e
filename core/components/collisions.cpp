// The phase `collision`, in which Hitboxes meet.

#include "core/base/transform_math.h"
#include "core/components/box_tree.h"
#include "core/world/world_matrices.h"
#include "core/world/world_services.h"

#include <algorithm>

namespace fw {
namespace {

/// Each object's pairs are found at its turn, so a dense heap needs no list of all n² pairs.
class CollisionSystem final : public System {
public:
    explicit CollisionSystem(WorldServices& services) : services_(services) {}

    void describe(Profile& profile) override {
        profile.describeComponent("Hitbox", ComponentRole::Area, idOf(Phase::Collision), "their hitboxes overlapped");
        noHandler_ =
            profile.reasons.add({.name = "noHandler",
                                 .role = ReasonRole::NoHandler,
                                 .text = "neither has an onCollision handler, so neither is put back or called"});
        noLongerOverlapping_ =
            profile.reasons.add({.name = "noLongerOverlapping", .text = "at their turn they overlapped no longer"});
    }

    void beginPhase(Phase phase) override {
        if (phase != Phase::Collision) {
            return;
        }
        bodies_.clear();
        nextBody_ = 0;
        if (services_.listeners(Callback::OnCollision).empty()) {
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
                            runtime::handles(*entry.object, Callback::OnCollision)};
            if (fitsFloat(body.bounds.min) && fitsFloat(body.bounds.max)) {
                (body.handles ? handlers_ : others_).add({body.bounds, static_cast<std::uint32_t>(bodies_.size())});
                bodies_.push_back(body);
            } else {
                reportOverflow(*entry.object);
            }
        }
        handlers_.build();
        others_.build();
    }

    std::optional<Delivery> nextDelivery(Phase phase) override {
        if (phase != Phase::Collision) {
            return std::nullopt;
        }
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
                const ObjectHandle first = earlier.hitbox.object->handle();
                const ObjectHandle second = later.hitbox.object->handle();
                secondCall_ = Delivery::collision(second, first);
                return Delivery::collision(first, second);
            }
        }
        return std::nullopt;
    }

private:
    struct Body {
        detail::ListEntry hitbox;
        Bounds bounds; ///< As the phase began.
        bool handles;  ///< It has `onCollision`.
    };

    void findPartners(std::uint32_t earlier) {
        const Body& body = bodies_[earlier];
        if (body.handles) {
            others_.query(body.bounds, partners_);
        }
        handlers_.query(body.bounds, partners_);
        std::erase_if(partners_, [earlier](std::uint32_t partner) { return partner <= earlier; });
        std::ranges::sort(partners_, std::greater{});
    }

    /// False if the pair is skipped.
    bool resolve(const Body& earlier, const Body& later) {
        Object& first = *earlier.hitbox.object;
        Object& second = *later.hitbox.object;
        const Hitbox* firstBox = WorldServices::get<Hitbox>(earlier.hitbox);
        const Hitbox* secondBox = WorldServices::get<Hitbox>(later.hitbox);
        const bool overlap = firstBox != nullptr && secondBox != nullptr &&
                             firstBox->bounds(first.worldMatrix()).overlaps(secondBox->bounds(second.worldMatrix()));
        if (!overlap ||
            !(runtime::handles(first, Callback::OnCollision) || runtime::handles(second, Callback::OnCollision))) {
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

    void noteSkipped(const Body& body, const Body& other, ReasonId reason) {
        services_.note(*body.hitbox.object, note::CallSkipped{idOf(Callback::OnCollision), reason,
                                                              other.hitbox.object->handle().generation});
    }

    void putBack(Object& object, const Object& other) {
        const Vec3 to = services_.world().previousPosition(object.handle());
        if (services_.isObserved()) {
            services_.note(object, note::PutBack{other.handle().generation, object.worldPosition(), to});
        }
        object.setWorldPosition(to);
        services_.transition(TransitionRole::PutBack, object);
    }

    WorldServices& services_;
    ReasonId noHandler_;
    ReasonId noLongerOverlapping_;
    std::vector<Body> bodies_; ///< In scene order.
    BoxTree handlers_;
    BoxTree others_;
    std::uint32_t nextBody_ = 0;
    std::vector<std::uint32_t> partners_; ///< Of the body before `nextBody_`; the last comes first.
    std::optional<Delivery> secondCall_;
};

} // namespace

std::unique_ptr<System> makeCollisionSystem(WorldServices& services) {
    return std::make_unique<CollisionSystem>(services);
}

} // namespace fw
