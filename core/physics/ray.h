#pragma once

#include "core/physics/shapes.h"

#include <framewalk/physics.h>

namespace fw {

struct Ray {
    DVec3 origin;
    DVec3 direction; ///< Of length 1.
    double reach;
};

/// Where the ray enters the shape, whose centre is at `frame`. The hit names no object.
[[nodiscard]] std::optional<RayHit> castAtShape(const Ray& ray, const Shape& shape, const btTransform& frame);

} // namespace fw
