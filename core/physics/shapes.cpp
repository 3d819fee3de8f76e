#include "core/physics/shapes.h"

#include "core/components/mesh.h"
#include "core/world/stage.h"

#include <btBulletCollisionCommon.h>
#include <glm/common.hpp>

#include <algorithm>

namespace fw {

namespace {

constexpr float minShapeSize = 1e-3F;
constexpr float maxShapeSize = 1e5F;
/// Bullet pads cones and hulls outwards, by 4 cm unless told otherwise.
constexpr float outerMargin = 0.002F;

Vec3 boundedSize(Vec3 size) {
    return glm::max(glm::abs(fromBullet(toBullet(size, maxShapeSize))), minShapeSize);
}

// Bullet's classes bring their own aligned `new`, which `make_shared` would bypass.
std::shared_ptr<btCollisionShape> makeSimpleShape(ColliderShape kind, Vec3 size) {
    const btVector3 half = toBullet(size / 2.0F);
    switch (kind) {
    case ColliderShape::Sphere:
        return std::make_unique<btSphereShape>(half.x());
    case ColliderShape::Capsule:
        return std::make_unique<btCapsuleShape>(half.x(), size.y - size.x);
    case ColliderShape::Cylinder:
        return std::make_unique<btCylinderShape>(half);
    case ColliderShape::Cone: {
        auto cone = std::make_unique<btConeShape>(half.x(), size.y);
        cone->setMargin(outerMargin);
        return cone;
    }
    default:
        return std::make_unique<btBoxShape>(half);
    }
}

} // namespace

/// One part of a model, shared by all colliders that use it, at whatever scale.
class ShapeLibrary::Triangles : public std::enable_shared_from_this<Triangles> {
public:
    explicit Triangles(const Model& model) : centre_((model.min + model.max) / 2.0F), size_(model.max - model.min) {
        for (const Primitive& primitive : model.primitives) {
            const auto corner = [&](std::size_t at) {
                return toBullet(primitive.positions[primitive.indices[at]] - centre_);
            };
            for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
                mesh_.addTriangle(corner(at), corner(at + 1), corner(at + 2));
            }
        }
    }

    [[nodiscard]] Shape make(Vec3 scale, bool convex) {
        // The limits on size apply to the result, and no factor may be 0.
        const Vec3 size = boundedSize(size_ * scale);
        for (int axis = 0; axis < 3; ++axis) {
            scale[axis] = std::copysign(size_[axis] > 1e-12F ? size[axis] / size_[axis] : 1, scale[axis]);
        }
        return {convex ? hull(toBullet(scale)) : surface(toBullet(scale)), toBullet(centre_ * scale), size};
    }

private:
    std::shared_ptr<btCollisionShape> surface(const btVector3& scale) {
        if (!tree_) {
            constexpr int mostCompressible = 1 << 21;
            tree_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, mesh_.getNumTriangles() < mostCompressible);
        }
        return {new btScaledBvhTriangleMeshShape(tree_.get(), scale),
                [keptAlive = shared_from_this()](btCollisionShape* shape) { delete shape; }};
    }

    std::shared_ptr<btCollisionShape> hull(const btVector3& scale) {
        if (hullPoints_.empty()) {
            findHullPoints();
        }
        auto shape = std::make_unique<btConvexHullShape>();
        for (const btVector3& point : hullPoints_) {
            shape->addPoint(point * scale, false);
        }
        shape->setMargin(outerMargin);
        shape->recalcLocalAabb();
        return shape;
    }

    /// Every collision test visits all of a hull's points, so a detailed model keeps only its outermost.
    void findHullPoints() {
        const btConvexTriangleMeshShape exact(&mesh_);
        for (int index = 0; index < 125; ++index) {
            const Vec3 direction = Vec3(index % 5, index / 5 % 5, index / 25) - 2.0F;
            const btVector3 point =
                exact.localGetSupportingVertexWithoutMargin(toBullet(direction / glm::max(size_, minShapeSize)));
            if (std::find(hullPoints_.begin(), hullPoints_.end(), point) == hullPoints_.end()) {
                hullPoints_.push_back(point);
            }
        }
    }

    Vec3 centre_;
    Vec3 size_;
    btTriangleMesh mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> tree_;
    std::vector<btVector3> hullPoints_;
};

std::shared_ptr<ShapeLibrary::Triangles> ShapeLibrary::trianglesOf(const Collider& collider) {
    const auto [known, isNew] = triangles_.try_emplace({collider.file.path, collider.part});
    if (!isNew) {
        return known->second;
    }
    if (collider.file.path.empty()) {
        stage_.world().warn("collider-model", "a mesh Collider has neither a file nor a Mesh; a box stands in");
        return nullptr;
    }
    auto file = files_.find(collider.file.path);
    if (file == files_.end()) {
        const auto read = [this](const FilePath& path) { return stage_.readFile(path); };
        file = files_.emplace(collider.file.path, ModelFile::open(collider.file, read)).first;
    }
    if (const auto model = file->second ? file->second->loadGeometry(collider.part) : file->second.error()) {
        known->second = std::make_shared<Triangles>(*model);
    } else {
        stage_.world().warn("collider-model", "a box stands in for a Collider's model: " + model.error().text());
    }
    return known->second;
}

Shape ShapeLibrary::make(const Collider& collider, Vec3 scale, bool convex) {
    const btVector3 offset = toBullet(collider.offset * scale);
    if (const auto triangles = collider.shape == ColliderShape::Mesh ? trianglesOf(collider) : nullptr) {
        Shape shape = triangles->make(collider.size * scale, convex);
        shape.centre += offset;
        return shape;
    }
    const Vec3 size = boundedSize(collider.scaledSize(scale));
    return {makeSimpleShape(collider.shape, size), offset, size};
}

Collider withShapeOfMesh(Collider collider, const Object& object) {
    const Mesh* mesh = object.find<Mesh>();
    if (mesh == nullptr) {
        return collider;
    }
    collider.offset += collider.size * mesh->offset;
    collider.size *= mesh->size;
    if (!mesh->file.path.empty()) {
        collider.file = mesh->file;
        collider.part = mesh->part;
        return collider;
    }
    collider.shape = fromName<ColliderShape>(nameOf(mesh->shape)).value_or(ColliderShape::Box);
    collider.size.y *= mesh->shape == MeshShape::Plane ? 0 : 1;
    collider.size.z *= mesh->shape == MeshShape::Quad ? 0 : 1;
    return collider;
}

} // namespace fw
