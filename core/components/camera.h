#pragma once

#include <framewalk/registry.h>

namespace fw {

enum class Projection : std::uint8_t { Perspective, Orthographic };
[[nodiscard]] std::span<const std::string_view> namesOf(Projection);

struct Camera {
    Projection projection = Projection::Perspective;
    float fovDegrees = 60;
    float size = 10;
    float nearPlane = 0.1F;
    float farPlane = 1000;
    Vec4 viewport{0, 0, 1, 1};

    /// The screen's width over its height as culling takes it. A run never depends on a window's size.
    static constexpr float nominalScreenAspect = 16.0F / 9.0F;

    /// For its `viewport` of a screen with that width over height.
    [[nodiscard]] Mat4 projectionMatrix(float screenAspect) const;
    /// From world space to the camera's. Scale is ignored.
    [[nodiscard]] static Mat4 viewMatrix(const Mat4& worldMatrix);

    bool operator==(const Camera&) const = default;
    static ComponentBuilder describe();
};

/// Gives each enabled Camera a draw pass.
[[nodiscard]] std::unique_ptr<System> makeCameraSystem(WorldServices& services);

} // namespace fw
