#pragma once

#include "render/render_scene.h"

// A canvas object is in pixels, with Y down. The topmost of a chain is scaled and mirrored into the world, so all that
// hangs below it, shapes too, keeps its own numbers.

namespace fw::gfx {

/// A power of two, which rounds nothing, and makes a game's screen about as large as a small scene.
inline constexpr float unitsPerCanvasPixel = 1.0F / 64;

[[nodiscard]] inline Vec3 fromCanvas(Vec3 point) {
    return point * Vec3(1, -1, 1) * unitsPerCanvasPixel;
}

[[nodiscard]] inline Transform fromCanvas(const Transform& local) {
    return {fromCanvas(local.position), local.rotation * Vec3(-1, 1, -1), fromCanvas(local.scale)};
}

/// From the world to the space of its camera. One on a canvas stands back from it, and is not mirrored.
[[nodiscard]] inline Mat4 viewMatrixOf(const Renderable& camera) {
    if (!camera.appearance->canvas) {
        return Camera::viewMatrix(camera.world);
    }
    const Vec3 right = directionOf({Vec2(camera.world[0]), 0}, {1, 0, 0});
    const Vec2 middle = camera.position() + fromCanvas(camera.appearance->cameraOffset);
    return Camera::viewMatrix({Vec4(right, 0), Vec4(-right.y, right.x, 0, 0), Vec4(0, 0, 1, 0), Vec4(middle, 10, 1)});
}

} // namespace fw::gfx
