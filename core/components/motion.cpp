#include "core/components/motion.h"

#include "core/components/collisions.h"
#include "core/components/mover.h"
#include "core/world/world_matrices.h"

#include <glm/vector_relational.hpp>

namespace fw {
namespace {

class MotionSystem final : public System {
public:
    explicit MotionSystem(WorldServices& services) : services_(services), collisions_(services) {}

    void describe(Profile& profile) override { collisions_.describe(profile); }

    void beginPhase(Phase phase) override {
        if (phase == Phase::BeginStep) {
            storePreviousPositions<Hitbox>();
            storePreviousPositions<Mover>();
        } else if (phase == Phase::Motion) {
            moveAll();
        } else if (phase == Phase::Outside) {
            findObjectsOutside();
        } else if (phase == Phase::Collision) {
            collisions_.begin();
        }
    }

    std::optional<Delivery> nextDelivery(Phase phase) override {
        if (phase == Phase::Outside && nextOutside_ < outside_.size()) {
            Delivery delivery;
            delivery.object = outside_[nextOutside_++];
            delivery.call.callback = Callback::OnOutside;
            return delivery;
        }
        return phase == Phase::Collision ? collisions_.nextDelivery() : std::nullopt;
    }

private:
    template <class Component>
    void storePreviousPositions() {
        WorldMatrices matrices(services_);
        for (const detail::ListEntry& entry : services_.members(typeid(Component))) {
            if (WorldServices::get<Component>(entry) != nullptr) {
                services_.storePreviousPosition(*entry.object, matrices.positionOf(*entry.object));
            }
        }
    }

    void moveAll() {
        for (const detail::ListEntry& entry : services_.members(typeid(Mover))) {
            Mover* mover = WorldServices::get<Mover>(entry);
            if (mover == nullptr || !entry.object->isEnabled()) {
                continue;
            }
            const Vec3 before = mover->velocityPerFrame;
            mover->accelerate();
            if (mover->velocityPerFrame != before) {
                services_.touched(*entry.object, entry.index);
            }
            entry.object->setPosition(entry.object->position() + mover->velocityPerFrame);
        }
    }

    void findObjectsOutside() {
        outside_.clear();
        nextOutside_ = 0;
        const std::optional<Room>& room = services_.world().settings().room;
        if (!room) {
            return;
        }
        WorldMatrices matrices(services_);
        const Object* previous = nullptr;
        for (const detail::ListEntry& entry : services_.listeners(Callback::OnOutside)) {
            const Object& object = *entry.object;
            if (std::exchange(previous, &object) == &object || !object.isEnabled()) {
                continue;
            }
            const Mat4 matrix = matrices.of(object);
            const Hitbox* hitbox = object.find<Hitbox>();
            const Bounds bounds = hitbox != nullptr ? hitbox->bounds(matrix) : Bounds{matrix[3], matrix[3]};
            if (glm::any(glm::lessThan(bounds.max, Vec3(room->min))) ||
                glm::any(glm::greaterThan(bounds.min, Vec3(room->max)))) {
                outside_.push_back(object.handle());
            }
        }
    }

    WorldServices& services_;
    Collisions collisions_;
    std::vector<ObjectHandle> outside_;
    std::size_t nextOutside_ = 0;
};

} // namespace

std::unique_ptr<System> makeMotionSystem(WorldServices& services) {
    return std::make_unique<MotionSystem>(services);
}

} // namespace fw
