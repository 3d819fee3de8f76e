#pragma once

#include "core/physics/bounds_tree.h"

namespace fw {

class WorldMatrices;

/// The solid colliders as they now stand, for rays. It looks again only at objects that have changed. It shares
/// nothing with the simulation, so that casting a ray never changes a run.
class RayIndex {
public:
    RayIndex(WorldServices& services, ShapeLibrary& shapes);

    [[nodiscard]] std::optional<RayHit> cast(Ray ray, ObjectHandle ignore);

private:
    struct Target {
        Collider collider;
        Vec3 scale{1};
        bool convex = false;
        Shape shape;
        btTransform frame; ///< Of the shape's centre.
    };
    struct Entry {
        ObjectHandle object;
        ObjectHandle owner; ///< It has the RigidBody.
        std::vector<Target> targets;
    };

    void refresh(ObjectHandle handle, WorldMatrices& matrices);
    void listTargets(Entry& entry, const Object& object, const Mat4& worldMatrix);

    WorldServices& services_;
    ShapeLibrary& shapes_;
    std::vector<Entry> entries_; ///< By slot, which is also the key in the tree.
    BoundsTree tree_;
};

} // namespace fw
