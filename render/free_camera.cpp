#include "render/free_camera.h"

#include "render/canvas.h"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace fw::gfx {
namespace {

constexpr float degreesPerPixel = 0.35F;
constexpr float nearestDistance = 0.01F;
constexpr float furthestDistance = 1e7F;
constexpr std::size_t smallSceneObjects = 20; ///< A scene with fewer is framed whole, with room to spare.

/// Exact at right angles, so that what lies in one plane has one depth in a view along an axis.
Vec2 cosineAndSine(float degrees) {
    const Vec2 both(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    return std::fmod(degrees, 90.0F) == 0 ? glm::round(both) : both;
}

float aspectOf(const QRectF& area) {
    return static_cast<float>(std::max(area.width(), 1.0) / std::max(area.height(), 1.0));
}

/// The box around the meshes, without the few largest: framing a whole sky or ground would make the rest tiny.
Extent extentWithoutOutliers(const RenderScene& renderScene) {
    std::vector<float> radii;
    renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
        if (!renderable.extent.empty() && std::isfinite(renderable.extent.radius())) {
            radii.push_back(renderable.extent.radius());
        }
    });
    if (radii.size() < smallSceneObjects) {
        return renderScene.extent();
    }
    const auto large = radii.end() - 1 - std::ssize(radii) / 10;
    std::nth_element(radii.begin(), large, radii.end());
    Extent extent;
    renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
        if (renderable.extent.radius() <= 2 * *large) {
            extent.add(renderable.extent);
        }
    });
    return extent;
}

} // namespace

glm::mat3 FreeCamera::axes() const {
    if (flat_) {
        return glm::mat3(1);
    }
    const Vec2 yaw = cosineAndSine(yawDegrees_);
    const Vec2 pitch = cosineAndSine(pitchDegrees_);
    const Vec3 right(yaw.x, 0, -yaw.y);
    const Vec3 back(yaw.y * pitch.x, -pitch.y, yaw.x * pitch.x);
    return {right, glm::cross(back, right), back};
}

float FreeCamera::halfFovTangent() const {
    return std::tan(glm::radians(fovDegrees_ / 2));
}

float FreeCamera::visibleHeight() const {
    return 2 * distance_ * halfFovTangent();
}

View FreeCamera::view(const QRectF& area, const Extent& scene) const {
    const Mat4 viewMatrix = glm::translate(Mat4(glm::transpose(axes())), -eye());
    const float beyond = scene.empty() ? 0 : glm::distance(eye(), scene.centre()) + scene.radius();
    const float reach = std::clamp(beyond * 1.1F, distance_ * 30, distance_ * 1e5F);
    if (!isOrthographic()) {
        return {viewMatrix, glm::perspective(glm::radians(fovDegrees_), aspectOf(area), distance_ / 100, reach), area};
    }
    const Vec2 half = Vec2(aspectOf(area), 1) * visibleHeight() / 2.0F;
    const float depth = std::max(beyond * 1.1F, distance_ * 4);
    return {viewMatrix, glm::ortho(-half.x, half.x, -half.y, half.y, -depth, depth), area};
}

void FreeCamera::orbit(QPointF pixels) {
    if (flat_) {
        return;
    }
    yawDegrees_ = std::fmod(yawDegrees_ - static_cast<float>(pixels.x()) * degreesPerPixel, 360.0F);
    pitchDegrees_ = std::clamp(pitchDegrees_ - static_cast<float>(pixels.y()) * degreesPerPixel, -90.0F, 90.0F);
    if (orthographicUntilTurned_) {
        setOrthographic(false);
    }
}

void FreeCamera::lookAround(QPointF pixels) {
    const Vec3 from = eye();
    orbit(pixels / 2);
    target_ = from - axes()[2] * distance_;
}

void FreeCamera::pan(QPointF pixels, qreal areaHeight) {
    target_ += axes() * Vec3(-pixels.x() / areaHeight, pixels.y() / areaHeight, 0) * visibleHeight();
}

void FreeCamera::zoom(float factor, QPointF pixel, const QRectF& area) {
    pan(area.center() - pixel, area.height());
    distance_ = std::clamp(distance_ * factor, nearestDistance, furthestDistance);
    pan(pixel - area.center(), area.height());
}

void FreeCamera::fly(Vec3 step) {
    target_ += axes() * step;
}

void FreeCamera::frame(const Extent& extent, const QRectF& area) {
    if (extent.empty()) {
        return;
    }
    target_ = extent.centre();
    float needed = 0;
    for (const Vec3 corner : extent.corners()) {
        const Vec3 seen = (corner - target_) * axes();
        const float toFit = std::max(std::abs(seen.x) / aspectOf(area), std::abs(seen.y)) / halfFovTangent();
        needed = std::max(needed, toFit * 1.12F + (isOrthographic() ? 0 : seen.z));
    }
    distance_ = needed > 0 ? std::clamp(needed, nearestDistance, furthestDistance) : std::min(distance_, 8.0F);
}

void FreeCamera::frameAll(const RenderScene& renderScene, const QRectF& area) {
    *this = {};
    flat_ = renderScene.settings.flat;
    Extent all = flat_ ? renderScene.extent() : extentWithoutOutliers(renderScene);
    // New objects go where the view looks. With only a camera and a light, that should be the origin, not mid-air.
    const bool looksAtOrigin = all.empty() && !renderScene.traced;
    if (all.empty()) {
        renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
            all.add(renderable.position());
            all.add(looksAtOrigin ? -renderable.position() : renderable.position());
        });
    }
    if (flat_ && renderScene.settings.room) {
        const Extent room{renderScene.settings.room->min, renderScene.settings.room->max};
        all = renderScene.traced ? Extent() : all; // A game may park objects anywhere outside its screen.
        all.add(Vec3(Vec2(room.min), all.empty() ? 0 : all.min.z));
        all.add(Vec3(Vec2(room.max), all.max.z));
    }
    if (!all.empty()) {
        // A lone small object leaves room to build around it.
        const Vec3 margin(all.radius() < 2 ? std::max(all.radius(), renderScene.extent().empty() ? 2.0F : 0.0F) : 0);
        all = {all.min - margin, all.max + margin};
        frame(all, area);
        const qreal wanted = renderScene.size() < smallSceneObjects ? 0.75 : 0.95;
        // In perspective the near side looks larger, which leaves the far side of the view empty.
        for (int round = 0; round < 4 && !flat_ && !looksAtOrigin; ++round) {
            if (const auto seen = view(area, all).project(all)) {
                const qreal filled = std::max(seen->width() / area.width(), seen->height() / area.height());
                pan(area.center() - seen->center(), area.height());
                distance_ *= static_cast<float>(std::clamp(std::sqrt(filled / wanted), 0.8, 1.2));
            }
        }
    }
}

void FreeCamera::frameLike(const Renderable& camera, const RenderScene& renderScene) {
    *this = {};
    flat_ = renderScene.settings.flat;
    const Camera lens = camera.appearance->camera.value_or(Camera());
    const Extent& all = renderScene.extent();
    const float centreDepth = all.empty() ? 0 : -transformPoint(viewMatrixOf(camera), all.centre()).z;
    followedDepth_ = std::fmin(std::fmax(centreDepth, 4.0F), 20.0F);
    orthographic_ = !flat_ && lens.projection == Projection::Orthographic;
    if (lens.projection == Projection::Orthographic) {
        // A little more than the game shows, so that what comes in from outside can be seen.
        distance_ = std::fmin(std::fmax(lens.size * 0.575F / halfFovTangent(), nearestDistance), furthestDistance);
    } else {
        // From any further back, a wall might be in the way.
        fovDegrees_ = std::fmin(std::fmax(lens.fovDegrees, 10.0F), 100.0F);
        distance_ = followedDepth_;
    }
    follow(camera);
}

void FreeCamera::follow(const Renderable& camera) {
    const Mat4 pose = glm::inverse(viewMatrixOf(camera));
    const Vec3 back = pose[2];
    const Vec3 target = camera.appearance->canvas ? Vec3(Vec2(pose[3]), 0) : Vec3(pose[3]) - back * followedDepth_;
    if (!isFinite(target) || !isFinite(back)) {
        return;
    }
    target_ = target;
    if (!camera.appearance->canvas) {
        turnLike(pose);
    }
}

void FreeCamera::turnLike(const Mat4& pose) {
    const Vec3 back = pose[2];
    const float level = std::hypot(back.x, back.z);
    // Straight up or down, only its right tells the yaw. Elsewhere a roll would falsify that.
    yawDegrees_ = glm::degrees(level < 1e-4F ? std::atan2(-pose[0].z, pose[0].x) : std::atan2(back.x, back.z));
    pitchDegrees_ = -glm::degrees(std::atan2(back.y, level));
}

void FreeCamera::alignWith(const Renderable& object) {
    const Mat4 pose = glm::inverse(viewMatrixOf(object));
    if (!isFinite(Vec3(pose[3])) || !isFinite(Vec3(pose[2]))) {
        return;
    }
    flat_ = flat_ && pose[2].z > 0.9999F;
    if (flat_) {
        target_ = Vec3(Vec2(pose[3]), target_.z);
    } else {
        turnLike(pose);
    }
    const std::optional<Camera>& lens = object.appearance->camera;
    const bool parallel = lens && lens->projection == Projection::Orthographic;
    if (parallel) {
        distance_ = std::fmin(std::fmax(lens->size / 2 / halfFovTangent(), nearestDistance), furthestDistance);
    }
    if (!flat_) {
        setOrthographic(parallel);
        target_ = Vec3(pose[3]) - axes()[2] * distance_;
    }
}

void FreeCamera::lookFrom(int axis, bool positive) {
    const float side = positive ? 1 : -1;
    yawDegrees_ = axis == 0 ? 90 * side : (axis == 2 && !positive ? 180.0F : 0.0F);
    pitchDegrees_ = axis == 1 ? -90 * side : 0;
    orthographicUntilTurned_ = orthographicUntilTurned_ || !orthographic_;
    orthographic_ = true;
    flat_ = false;
}

void FreeCamera::setOrthographic(bool orthographic) {
    orthographic_ = orthographic;
    orthographicUntilTurned_ = false;
}

const Renderable* mainCameraOf(const RenderScene& renderScene) {
    const Renderable* found = nullptr;
    for (const RenderableIndex index : renderScene.camerasAndLights()) {
        found = renderScene[index].appearance->camera && renderScene[index].isSolid() ? &renderScene[index] : found;
    }
    return found;
}

Extent extentOf(const RenderScene& renderScene, const std::vector<RenderableIndex>& renderables) {
    Extent meshes;
    Extent origins;
    for (const RenderableIndex index : renderables) {
        const Renderable& renderable = renderScene[index];
        meshes.add(renderable.extent);
        origins.add(renderable.position());
        if (const auto& hitbox = renderable.appearance->hitbox) {
            const Bounds bounds = hitbox->bounds(renderable.world);
            meshes.add({bounds.min, bounds.max});
        }
    }
    return meshes.empty() ? origins : meshes;
}

} // namespace fw::gfx
