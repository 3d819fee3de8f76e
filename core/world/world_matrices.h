#pragma once

#include "core/world/world_services.h"

namespace fw {

/// World matrices for a walk in scene order. It remembers the last object's ancestors, so a deep chain costs
/// no more than a flat list. Use one only while no transform changes.
class WorldMatrices {
public:
    explicit WorldMatrices(const WorldServices& services) : services_(services) {}

    // These two report an overflow.
    [[nodiscard]] Mat4 of(const Object& object);
    [[nodiscard]] Vec3 positionOf(const Object& object);

    [[nodiscard]] Mat4 uncheckedOf(const Object& object);
    [[nodiscard]] Mat4 ofParent(const Object& object);

private:
    struct Link {
        const Object* object;
        Mat4 matrix;
    };

    const WorldServices& services_;
    std::vector<Link> chain_; ///< From a top-level object down.
    std::vector<const Object*> missing_;
};

} // namespace fw
