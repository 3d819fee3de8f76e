#include "core/components/hitbox.h"

#include <glm/common.hpp>

namespace fw {

Bounds Hitbox::bounds(const Mat4& worldMatrix) const {
    const Vec3 centre(worldMatrix * Vec4(offset, 1));
    Vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) {
        reach += glm::abs(Vec3(worldMatrix[axis]) * (size[axis] / 2));
    }
    return {centre - reach, centre + reach};
}

ComponentBuilder Hitbox::describe() {
    return component(
               "Hitbox", property("size", &Hitbox::size).atLeast(0).help("Before the object's scale"),
               property("offset", &Hitbox::offset).help("Of its centre, from the object's origin"),
               property("solid", &Hitbox::solid).help("Puts both objects back where they were when the step began"))
        .help("A box that overlaps others in the phase collision. One of a pair needs onCollision.")
        .category("Motion")
        .single();
}

} // namespace fw
