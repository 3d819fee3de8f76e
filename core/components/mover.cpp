#include "core/components/mover.h"

#include "core/base/transform_math.h"

#include <glm/geometric.hpp>

namespace fw {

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

} // namespace fw
