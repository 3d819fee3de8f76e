#pragma once

#include <framewalk/transform.h>

#include <QRectF>

#include <array>
#include <limits>
#include <optional>

namespace fw::gfx {

[[nodiscard]] Vec3 transformPoint(const Mat4& matrix, Vec3 point);
/// Takes the cube of side 1 about the origin to that box.
[[nodiscard]] Mat4 boxMatrix(Vec3 centre, Vec3 size);
[[nodiscard]] bool isFinite(Vec3 vector);
/// `fallback` for a vector that has no direction.
[[nodiscard]] Vec3 directionOf(Vec3 vector, Vec3 fallback);

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1};

    [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
    /// How far along it the plane lies, which may be behind the origin. None if it runs along the plane.
    [[nodiscard]] std::optional<float> distanceToPlane(Vec3 point, Vec3 normal) const;
};

/// A box aligned with the axes, which starts empty.
struct Extent {
    Vec3 min{std::numeric_limits<float>::max()};
    Vec3 max{std::numeric_limits<float>::lowest()};

    void add(Vec3 point); ///< Ignores one that is not finite.
    void add(const Extent& other);

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5F; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] float radius() const;
    [[nodiscard]] std::array<Vec3, 8> corners() const; ///< Bit n of the index picks `max` on axis n.
    [[nodiscard]] Extent transformed(const Mat4& matrix) const;
};

/// A camera's view of the world, laid on an area of a widget or image. Pixels are device-independent.
class View {
public:
    View() = default;
    View(const Mat4& viewMatrix, const Mat4& projection, const QRectF& area);

    [[nodiscard]] const Mat4& viewMatrix() const { return viewMatrix_; }
    [[nodiscard]] const Mat4& projection() const { return projection_; }
    [[nodiscard]] const Mat4& worldToClip() const { return worldToClip_; }
    [[nodiscard]] const QRectF& area() const { return area_; }
    [[nodiscard]] bool isOrthographic() const { return projection_[2][3] == 0; }

    [[nodiscard]] Vec3 eye() const { return pose_[3]; }
    [[nodiscard]] Vec3 right() const { return pose_[0]; }
    [[nodiscard]] Vec3 up() const { return pose_[1]; }
    [[nodiscard]] Vec3 forward() const { return -Vec3(pose_[2]); }
    [[nodiscard]] Vec3 directionTo(Vec3 point) const; ///< Of the line of sight through it.
    [[nodiscard]] float depthOf(Vec3 point) const;
    [[nodiscard]] float unitsPerPixel(Vec3 point) const;
    /// In perspective, it is so near the eye that rounding decides where it is seen.
    [[nodiscard]] bool isAtEye(Vec3 point) const;

    [[nodiscard]] std::optional<QPointF> project(Vec3 point) const; ///< None behind the eye.
    /// The rectangle around all of a box; none if part of it is behind the eye.
    [[nodiscard]] std::optional<QRectF> project(const Extent& extent) const;
    [[nodiscard]] Ray rayThrough(QPointF pixel) const; ///< From the near plane.
    [[nodiscard]] bool mightSee(const Extent& extent) const;

private:
    Mat4 viewMatrix_{1};
    Mat4 projection_{1};
    Mat4 worldToClip_{1};
    Mat4 pose_{1};
    QRectF area_{0, 0, 1, 1};
    std::array<Vec4, 6> planes_{}; ///< Facing inwards.
};

} // namespace fw::gfx
