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
