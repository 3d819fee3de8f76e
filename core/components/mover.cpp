#include "core/components/mover.h"

#include "core/base/transform_math.h"
#include "core/components/hitbox.h"
#include "core/world/world_matrices.h"

#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace fw {
namespace {

class MotionSystem final : public System {
public:
    explicit MotionSystem(WorldServices& services) : services_(services) {}

    void beginPhase(Phase phase) override {
        if (phase == Phase::BeginStep) {
            storePreviousPositions<Hitbox>();
            storePreviousPositions<Mover>();
        } else if (phase == Phase::Motion) {
            moveAll();
        } else if (phase == Phase::Outside) {
            findObjectsOutside();
        }
    }

    std::optional<Delivery> nextDelivery(Phase phase) override {
        if (phase == Phase::Outside && nextOutside_ < outside_.size()) {
            return Delivery(outside_[nextOutside_++], Callback::OnOutside);
        }
        return std::nullopt;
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
    std::vector<ObjectHandle> outside_;
    std::size_t nextOutside_ = 0;
};

} // namespace

void Mover::accelerate() {
    Vec3 velocity = velocityPerFrame;
    if (const auto speed = static_cast<float>(glm::length(DVec3(velocity))); frictionPerFrame != 0 && speed > 0) {
        velocity = velocity / speed * std::max(speed - frictionPerFrame, 0.0F);
    }
    velocity += gravityPerFrame;
    if (fitsFloat(velocity)) {
        velocityPerFrame = velocity;
    }
}

ComponentBuilder Mover::describe() {
    return component(
               "Mover", property("velocityPerFrame", &Mover::velocityPerFrame).help("Added to the local position"),
               property("frictionPerFrame", &Mover::frictionPerFrame).help("Shortens the velocity, never past zero"),
               property("gravityPerFrame", &Mover::gravityPerFrame).help("Added to the velocity, after friction"))
        .help("Moves the object once a frame, in the phase motion.")
        .category("Motion")
        .single();
}

std::unique_ptr<System> makeMotionSystem(WorldServices& services) {
    return std::make_unique<MotionSystem>(services);
}

} // namespace fw
