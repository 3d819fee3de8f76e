#include "render/space.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace fw::gfx {

Vec3 transformPoint(const Mat4& matrix, Vec3 point) {
    return matrix * Vec4(point, 1);
}

Mat4 boxMatrix(Vec3 centre, Vec3 size) {
    return {Vec4(size.x, 0, 0, 0), Vec4(0, size.y, 0, 0), Vec4(0, 0, size.z, 0), Vec4(centre, 1)};
}

bool isFinite(Vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

Vec3 directionOf(Vec3 vector, Vec3 fallback) {
    const Vec3 direction = vector / glm::length(vector);
    return isFinite(direction) && direction != Vec3(0) ? direction : fallback;
}

std::optional<float> Ray::distanceToPlane(Vec3 point, Vec3 normal) const {
    const float approach = glm::dot(direction, normal);
    if (std::abs(approach) < 1e-4F) {
        return std::nullopt;
    }
    return glm::dot(point - origin, normal) / approach;
}

void Extent::add(Vec3 point) {
    if (isFinite(point)) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
}

void Extent::add(const Extent& other) {
    if (!other.empty()) {
        add(other.min);
        add(other.max);
    }
}

float Extent::radius() const {
    return glm::length(size()) / 2;
}

std::array<Vec3, 8> Extent::corners() const {
    std::array<Vec3, 8> all{};
    for (unsigned index = 0; index < all.size(); ++index) {
        all[index] = {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                      (index & 4U) != 0 ? max.z : min.z};
    }
    return all;
}

Extent Extent::transformed(const Mat4& matrix) const {
    if (empty()) {
        return {};
    }
    const Vec3 half = size() * 0.5F;
    const Vec3 middle = transformPoint(matrix, centre());
    const Vec3 reach = glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z;
    return {middle - reach, middle + reach};
}

View::View(const Mat4& viewMatrix, const Mat4& projection, const QRectF& area)
    : viewMatrix_(viewMatrix), projection_(projection), worldToClip_(projection * viewMatrix),
      pose_(glm::inverse(viewMatrix)), area_(area) {
    const Mat4 rows = glm::transpose(worldToClip_);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
}

Vec3 View::directionTo(Vec3 point) const {
    return isOrthographic() ? forward() : directionOf(point - eye(), forward());
}

float View::depthOf(Vec3 point) const {
    return glm::dot(point - eye(), forward());
}

float View::unitsPerPixel(Vec3 point) const {
    const float depth = isOrthographic() ? 1 : std::max(depthOf(point), 1e-6F);
    return 2 * depth / (projection_[1][1] * static_cast<float>(area_.height()));
}

bool View::isAtEye(Vec3 point) const {
    return !isOrthographic() && glm::distance(point, eye()) < 2e-3F + 1e-5F * glm::length(point);
}

std::optional<QPointF> View::project(Vec3 point) const {
    const Vec4 clip = worldToClip_ * Vec4(point, 1);
    const Vec3 flat = Vec3(clip) / clip.w;
    if (clip.w <= 0 || !isFinite(flat)) {
        return std::nullopt;
    }
    return QPointF(area_.left() + (flat.x + 1.0) / 2 * area_.width(),
                   area_.top() + (1.0 - flat.y) / 2 * area_.height());
}

std::optional<QRectF> View::project(const Extent& extent) const {
    QPointF low(std::numeric_limits<qreal>::max(), std::numeric_limits<qreal>::max());
    QPointF high = -low;
    for (const Vec3 corner : extent.corners()) {
        const auto pixel = project(corner);
        if (!pixel) {
            return std::nullopt;
        }
        low = {std::min(low.x(), pixel->x()), std::min(low.y(), pixel->y())};
        high = {std::max(high.x(), pixel->x()), std::max(high.y(), pixel->y())};
    }
    return QRectF(low, high);
}

Ray View::rayThrough(QPointF pixel) const {
    const auto x = static_cast<float>((pixel.x() - area_.left()) / area_.width() * 2 - 1) / projection_[0][0];
    const auto y = static_cast<float>(1 - (pixel.y() - area_.top()) / area_.height() * 2) / projection_[1][1];
    const Vec3 across = right() * x + up() * y;
    if (isOrthographic()) {
        const float nearDepth = (projection_[3][2] + 1) / projection_[2][2];
        return {eye() + across + forward() * nearDepth, forward()};
    }
    const float nearDepth = projection_[3][2] / (projection_[2][2] - 1);
    return {eye() + (forward() + across) * nearDepth, glm::normalize(forward() + across)};
}

bool View::mightSee(const Extent& extent) const {
    const Vec3 middle = extent.centre();
    const Vec3 half = extent.size() * 0.5F;
    return std::all_of(planes_.begin(), planes_.end(), [&](const Vec4& plane) {
        const Vec3 normal = plane;
        return glm::dot(normal, middle) + glm::dot(glm::abs(normal), half) + plane.w >= 0;
    });
}

} // namespace fw::gfx
