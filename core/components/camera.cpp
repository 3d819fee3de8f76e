#include "core/components/camera.h"

#include "core/world/world_services.h"

#include <glm/gtc/matrix_transform.hpp>

namespace fw {
namespace {

class CameraSystem final : public System {
public:
    explicit CameraSystem(WorldServices& services) : services_(services) {}

    void addCameras(std::vector<ObjectHandle>& cameras) override {
        for (const detail::ListEntry& entry : services_.members(typeid(Camera))) {
            if (WorldServices::get<Camera>(entry) != nullptr && entry.object->isEnabled()) {
                cameras.push_back(entry.object->handle());
            }
        }
    }

private:
    WorldServices& services_;
};

} // namespace

std::span<const std::string_view> namesOf(Projection /*any*/) {
    static constexpr std::array<std::string_view, 2> names{"perspective", "orthographic"};
    return names;
}

Mat4 Camera::projectionMatrix(float screenAspect) const {
    // Any values that a file may hold must give a usable matrix.
    constexpr float tiny = 1e-4F;
    const float aspect = std::max(screenAspect * std::max(viewport.z, tiny) / std::max(viewport.w, tiny), tiny);
    const float front = projection == Projection::Perspective ? std::max(nearPlane, tiny) : nearPlane;
    const float back = std::max(farPlane, front + tiny * std::max(std::abs(front), 1.0F));
    if (projection == Projection::Perspective) {
        return glm::perspective(glm::radians(std::clamp(fovDegrees, tiny, 179.0F)), aspect, front, back);
    }
    const float half = std::max(size, tiny) / 2;
    return glm::ortho(-half * aspect, half * aspect, -half, half, front, back);
}

Mat4 Camera::viewMatrix(const Mat4& worldMatrix) {
    Transform placement = decompose(worldMatrix);
    placement.scale = Vec3(1);
    return glm::inverse(toMatrix(placement));
}

ComponentBuilder Camera::describe() {
    return component("Camera", property("projection", &Camera::projection).help("How it maps the world to the screen"),
                     property("fov", &Camera::fovDegrees)
                         .onlyWith("projection", "perspective")
                         .unit("°")
                         .range(0, 180)
                         .help("Perspective: the vertical field of view"),
                     property("size", &Camera::size)
                         .onlyWith("projection", "orthographic")
                         .atLeast(0)
                         .help("Orthographic: the full height of the view"),
                     property("near", &Camera::nearPlane).help("Nothing closer is drawn"),
                     property("far", &Camera::farPlane).help("Nothing farther is drawn"),
                     property("viewport", &Camera::viewport)
                         .help("Its part of the screen: x, y, width and height in 0..1, from the top left"))
        .help("Looks along −Z. Each enabled camera gets a draw pass.")
        .category("Drawing")
        .single();
}

std::unique_ptr<System> makeCameraSystem(WorldServices& services) {
    return std::make_unique<CameraSystem>(services);
}

} // namespace fw
