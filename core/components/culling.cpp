#include "core/components/culling.h"

#include "core/components/camera.h"
#include "core/world/world_services.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace fw {
namespace {

bool isInView(const Mat4& worldToClip, Vec3 centre, float radius) {
    const Mat4 rows = glm::transpose(worldToClip);
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec4 plane : {rows[3] + rows[axis], rows[3] - rows[axis]}) {
            if (glm::dot(plane, Vec4(centre, 1)) < -radius * glm::length(Vec3(plane))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

void Culling::draw(Object& self) const {
    const World& world = self.world();
    const Object* viewer = world.find(world.camera());
    const Camera* camera = viewer != nullptr ? viewer->find<Camera>() : nullptr;
    if (camera == nullptr) {
        return;
    }
    const Mat4 matrix = self.worldMatrix();
    const float scale = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    if (!isInView(camera->projectionMatrix(Camera::nominalScreenAspect) * Camera::viewMatrix(viewer->worldMatrix()),
                  matrix[3], radius * scale)) {
        WorldServices::of(world).cullCurrentObject();
    }
}

ComponentBuilder Culling::describe() {
    return component("Culling",
                     property("radius", &Culling::radius).atLeast(0).help("Of its bounding sphere, before scale"))
        .help("Skips the draw of the object's later components in each pass whose camera cannot see it.")
        .category("Drawing");
}

} // namespace fw
