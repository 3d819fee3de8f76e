#include "core/physics/shapes.h"

#include "core/components/mesh.h"
#include "core/physics/limits.h"
#include "core/world/world_services.h"

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace fw {

namespace {

/// Bullet pads cones and hulls outwards, by 4 cm unless told otherwise.
constexpr float outerMargin = 0.002F;

float leastOf(Vec3 size) {
    return std::min({size.x, size.y, size.z});
}

Vec3 boundedSize(Vec3 wanted, const Object& object) {
    const Vec3 size = glm::abs(fromBullet(withinLimit(wanted, maxShapeSize, object, maxSizeLimit)));
    // The margin is for rounding in the scale, and so is the thickness that a flat model may have.
    const auto thinAxes = std::ranges::count_if(std::array{size.x, size.y, size.z},
                                                [](float length) { return length < minShapeSize * 0.999F; });
    const bool isFlat = thinAxes == 1 && leastOf(size) <= 1e-6F * std::max({size.x, size.y, size.z});
    if (thinAxes > 0 && !isFlat) {
        reportLimit(object, minSizeLimit);
    }
    return glm::max(size, minShapeSize);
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

    [[nodiscard]] Shape make(const Object& object, Vec3 scale, bool convex) {
        // The limits on size apply to the result, and no factor may be 0.
        const Vec3 size = boundedSize(size_ * scale, object);
        for (int axis = 0; axis < 3; ++axis) {
            scale[axis] = std::copysign(size_[axis] > 1e-12F ? size[axis] / size_[axis] : 1, scale[axis]);
        }
        const btVector3 centre = withinLimit(centre_ * scale, maxPhysicsDistance, object, positionLimit);
        if (!convex) {
            return {surface(toBullet(scale)), centre, size, 0};
        }
        Shape shape{hull(toBullet(scale)), centre, size, leastOf(size)};
        for (const auto& [normal, width] : hullWidths_) {
            shape.thickness = std::min(shape.thickness, width / (normal / toBullet(scale)).length());
        }
        shape.thickness += 2 * outerMargin;
        return shape;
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
            findHullWidths();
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

    /// A hull may be far thinner than its box: a wedge, or a plank that lies askew in its model.
    void findHullWidths() {
        btConvexHullComputer hull;
        hull.compute(&hullPoints_.front().x(), sizeof(btVector3), static_cast<int>(hullPoints_.size()), 0, 0);
        for (int face = 0; face < hull.faces.size(); ++face) {
            const btConvexHullComputer::Edge& edge = hull.edges[hull.faces[face]];
            const btVector3& corner = hull.vertices[edge.getTargetVertex()];
            const btVector3 normal = (hull.vertices[edge.getSourceVertex()] - corner)
                                         .cross(hull.vertices[edge.getNextEdgeOfFace()->getTargetVertex()] - corner);
            float width = 0;
            for (const btVector3& point : hullPoints_) {
                width = std::max(width, std::abs(normal.dot(point - corner)));
            }
            if (const float length = normal.length(); length > 0) {
                hullWidths_.emplace_back(normal / length, width / length);
            }
        }
    }

    Vec3 centre_;
    Vec3 size_;
    btTriangleMesh mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> tree_;
    std::vector<btVector3> hullPoints_;
    std::vector<std::pair<btVector3, float>> hullWidths_; ///< Along the normal of each face.
};

std::shared_ptr<ShapeLibrary::Triangles> ShapeLibrary::trianglesOf(const Collider& collider) {
    const auto [known, isNew] = triangles_.try_emplace({collider.file.path, collider.part});
    if (!isNew) {
        return known->second;
    }
    if (collider.file.path.empty()) {
        services_.world().warn("collider-model", "a mesh Collider has neither a file nor a Mesh; a box stands in");
        return nullptr;
    }
    auto file = files_.find(collider.file.path);
    if (file == files_.end()) {
        const auto read = [this](const FilePath& path) { return services_.readFile(path); };
        file = files_.emplace(collider.file.path, ModelFile::open(collider.file, read)).first;
    }
    if (const auto model = file->second ? file->second->loadGeometry(collider.part) : file->second.error()) {
        known->second = std::make_shared<Triangles>(*model);
    } else {
        services_.world().warn("collider-model", "a box stands in for a Collider's model: " + model.error().text());
    }
    return known->second;
}

Shape ShapeLibrary::make(const Object& object, const Collider& collider, Vec3 scale, bool convex) {
    const btVector3 offset = withinLimit(collider.offset * scale, maxPhysicsDistance, object, positionLimit);
    if (const auto triangles = collider.shape == ColliderShape::Mesh ? trianglesOf(collider) : nullptr) {
        Shape shape = triangles->make(object, collider.size * scale, convex);
        shape.centre += offset;
        return shape;
    }
    const Vec3 size = boundedSize(collider.scaledSize(scale), object);
    return {makeSimpleShape(collider.shape, size), offset, size, leastOf(size)};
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
