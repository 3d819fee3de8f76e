#pragma once

#include "core/assets/model.h"
#include "core/physics/collider.h"
#include "core/physics/pose.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <map>

namespace fw {

class Object;
class WorldServices;

struct Shape {
    std::shared_ptr<btCollisionShape> geometry;
    btVector3 centre{0, 0, 0}; ///< Where the geometry's origin lies, from the object's, along the object's axes.
    Vec3 size{1};
    float thickness = 1; ///< Its least width. A mesh is only a surface, and has none.
};

/// The least and the greatest corner of the box around a shape that stands at `frame`.
[[nodiscard]] inline std::pair<btVector3, btVector3> boundsOf(const btCollisionShape& shape, const btTransform& frame) {
    std::pair bounds(btVector3(0, 0, 0), btVector3(0, 0, 0));
    shape.getAabb(frame, bounds.first, bounds.second);
    return bounds;
}

/// Makes colliders' shapes, and reads each model once.
class ShapeLibrary {
public:
    explicit ShapeLibrary(const WorldServices& services) : services_(services) {}

    /// If `convex`, a mesh becomes its hull. One that cannot be read becomes a box, with a warning.
    [[nodiscard]] Shape make(const Object& object, const Collider& collider, Vec3 scale, bool convex);

private:
    class Triangles;

    [[nodiscard]] std::shared_ptr<Triangles> trianglesOf(const Collider& collider);

    const WorldServices& services_;
    std::map<std::string, Result<ModelFile>> files_;
    std::map<std::pair<std::string, int>, std::shared_ptr<Triangles>> triangles_;
};

/// A mesh collider that names no file, with the shape of the object's Mesh filled in.
[[nodiscard]] Collider withShapeOfMesh(Collider collider, const Object& object);

} // namespace fw
