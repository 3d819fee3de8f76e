#pragma once

#include "render/render_scene.h"

namespace fw::gfx {

/// The editor's own camera. It looks at a target from a distance.
class FreeCamera {
public:
    /// `scene` is the box around all that must not be clipped.
    [[nodiscard]] View view(const QRectF& area, const Extent& scene) const;

    void orbit(QPointF pixels);      ///< About the target.
    void lookAround(QPointF pixels); ///< About the eye.
    void pan(QPointF pixels, qreal areaHeight);
    /// By a factor of the distance. What lies in the target's plane under `pixel` stays there.
    void zoom(float factor, QPointF pixel, const QRectF& area);
    void fly(Vec3 step); ///< Along its own axes.
    void frame(const Extent& extent, const QRectF& area);
    /// Turns to the usual angle, or to 2D for a flat scene, and frames all of the render scene.
    void frameAll(const RenderScene& renderScene, const QRectF& area);
    /// Comes to show about what the game's camera does. It must be one of the render scene's.
    void frameLike(const Renderable& camera, const RenderScene& renderScene);
    /// Moves and turns as the game's camera did since `frameLike`, and keeps its own zoom.
    void follow(const Renderable& camera);

    /// Stands where the object does, and looks along its −Z. It stays in 2D only if that is where 2D looks.
    void alignWith(const Renderable& object);

    /// Looks from that end of an axis, without perspective until it is next turned.
    void lookFrom(int axis, bool positive);
    void setOrthographic(bool orthographic);
    /// In 2D it looks along −Z without perspective, and does not turn. Its angle in 3D is kept.
    void setFlat(bool flat) { flat_ = flat; }

    [[nodiscard]] bool isFlat() const { return flat_; }
    [[nodiscard]] bool isOrthographic() const { return flat_ || orthographic_; }
    [[nodiscard]] Vec3 target() const { return target_; }
    [[nodiscard]] Vec3 eye() const { return target_ + axes()[2] * distance_; }
    [[nodiscard]] glm::mat3 axes() const; ///< Right, up and back.
    [[nodiscard]] float distance() const { return distance_; }

private:
    void turnLike(const Mat4& pose);
    [[nodiscard]] float visibleHeight() const;
    [[nodiscard]] float halfFovTangent() const;

    Vec3 target_{0};
    float distance_ = 14;
    float fovDegrees_ = 45;
    float followedDepth_ = 0; ///< Of the target, before the game's camera.
    float yawDegrees_ = 22;
    float pitchDegrees_ = -28;
    bool orthographic_ = false;
    bool orthographicUntilTurned_ = false;
    bool flat_ = false;
};

/// Of the enabled cameras, the one that is drawn last. Null if there is none.
[[nodiscard]] const Renderable* mainCameraOf(const RenderScene& renderScene);

/// The box to show so that these renderables can be seen, those without a mesh too.
[[nodiscard]] Extent extentOf(const RenderScene& renderScene, const std::vector<RenderableIndex>& renderables);

} // namespace fw::gfx
