#include "editor/panels/viewport/gizmo.h"

#include <QPainter>
#include <glm/glm.hpp>

#include <numbers>

namespace fw::gfx {
namespace {

constexpr qreal grabPixels = 8;

qreal distanceToLine(QPointF pixel, const QPolygonF& line) {
    qreal nearest = std::numeric_limits<qreal>::max();
    for (qsizetype index = 0; index + 1 < line.size(); ++index) {
        const QPointF along = line[index + 1] - line[index];
        const qreal share =
            QPointF::dotProduct(pixel - line[index], along) / std::max(QPointF::dotProduct(along, along), 1e-9);
        nearest = std::min(nearest, QLineF(pixel, line[index] + along * std::clamp(share, 0.0, 1.0)).length());
    }
    return nearest;
}

/// From `-halfAngle` to `halfAngle` about `middle`.
std::vector<Vec3> arcPoints(Vec3 middle, Vec3 side, float halfAngle) {
    constexpr int steps = 24;
    std::vector<Vec3> points;
    for (int step = -steps; step <= steps; ++step) {
        const float angle = halfAngle * static_cast<float>(step) / steps;
        points.push_back(middle * std::cos(angle) + side * std::sin(angle));
    }
    return points;
}

} // namespace

Gizmo::Gizmo(Tool tool, const Pivot& pivot, const View& view)
    : tool_(tool), centre_(pivot.position), axes_(pivot.axes), view_(view) {
    if (tool == Tool::Rotate) {
        for (int axis = 0; axis < 3; ++axis) {
            addRing({Handle::Kind::Axis, axis}, axes_[axis], 0.85F);
        }
        addRing({}, view.directionTo(centre_), 1.05F);
    } else if (tool != Tool::Select) {
        addPart({}, arcPoints(view.right() * 0.08F, view.up() * 0.08F, std::numbers::pi_v<float>), true);
        addArms();
    }
}

void Gizmo::addArms() {
    const Vec3 sight = view_.directionTo(centre_);
    const auto towardsEye = [&](int axis) { return glm::dot(axes_[axis], sight) > 0.05F ? -axes_[axis] : axes_[axis]; };
    for (int axis = 0; axis < 3; ++axis) {
        const float alignment = std::abs(glm::dot(axes_[axis], sight));
        if (alignment > 0.2F) {
            const Vec3 first = towardsEye((axis + 1) % 3);
            const Vec3 second = towardsEye((axis + 2) % 3);
            const Vec3 corner = (first + second) * 0.24F;
            constexpr float side = 0.22F;
            addPart({Handle::Kind::Plane, axis},
                    {corner, corner + first * side, corner + (first + second) * side, corner + second * side}, true);
        }
        if (alignment < 0.98F) {
            addPart({Handle::Kind::Axis, axis}, {axes_[axis] * 0.14F, axes_[axis]}, false);
        }
    }
}

void Gizmo::addRing(Handle handle, Vec3 normal, float radius) {
    const Vec3 sight = view_.directionTo(centre_);
    const float alignment = std::abs(glm::dot(normal, sight));
    if (view_.isOrthographic() && alignment < 1e-3F) {
        return; // It would be a line across the ring that faces the eye.
    }
    // Only the half that is nearer to the eye, unless it is seen from its face.
    const bool whole = alignment > 0.95F;
    const Vec3 side = directionOf(glm::cross(normal, whole ? view_.up() : sight), view_.right());
    const float halfAngle = std::numbers::pi_v<float> * (whole ? 1.0F : 0.55F);
    addPart(handle, arcPoints(glm::cross(normal, side) * radius, side * radius, halfAngle), false);
}

void Gizmo::addPart(Handle handle, const std::vector<Vec3>& offsets, bool filled) {
    const float length = view_.unitsPerPixel(centre_) * lengthPixels;
    Part part{handle, {}, filled};
    for (const Vec3 offset : offsets) {
        const auto pixel = view_.project(centre_ + offset * length);
        if (!pixel) {
            return;
        }
        part.points.append(*pixel);
    }
    parts_.push_back(std::move(part));
}

std::optional<Handle> Gizmo::handleAt(QPointF pixel) const {
    std::optional<Handle> best;
    qreal nearest = grabPixels;
    for (const Part& part : parts_) {
        const bool inside = part.filled && part.points.containsPoint(pixel, Qt::OddEvenFill);
        // An axis handle that crosses a plane handle can still be grabbed.
        const qreal handicap = part.handle.kind == Handle::Kind::Plane ? grabPixels / 2 : 0;
        const qreal distance = handicap + (inside ? 0 : distanceToLine(pixel, part.points));
        if (distance < nearest) {
            nearest = distance;
            best = part.handle;
        }
    }
    return best;
}

void Gizmo::paint(QPainter& painter, const ThemeColors& colors, std::optional<Handle> lit) const {
    // The same in both themes, since it lies on the scene and not on the window.
    const std::array<QColor, 3> axisColors{0xf5515f, 0x7fd63c, 0x3f97ff};
    for (const Part& part : parts_) {
        QColor color = part.handle.kind == Handle::Kind::Screen
                           ? colors.text
                           : axisColors.at(static_cast<std::size_t>(part.handle.axis));
        color = part.handle == lit ? QColor(0xffd83d) : color;
        if (part.filled) {
            painter.setPen(QPen(color, 1.3));
            painter.setBrush(withAlpha(color, part.handle == lit ? 190 : 90));
            painter.drawPolygon(part.points);
            continue;
        }
        const qreal width = part.handle.kind == Handle::Kind::Screen ? 1.5 : 2.6;
        const QPen shade(QColor(0, 0, 0, 90), width + 2, Qt::SolidLine, Qt::RoundCap);
        painter.setPen(shade);
        painter.drawPolyline(part.points);
        painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawPolyline(part.points);
        if (tool_ != Tool::Rotate) {
            painter.setPen(QPen(shade.color(), 1));
            painter.setBrush(color);
            paintTip(painter, {part.points.front(), part.points.back()});
        }
    }
}

void Gizmo::paintTip(QPainter& painter, const QLineF& arm) const {
    if (tool_ == Tool::Scale) {
        painter.drawRoundedRect(QRectF(arm.p2() - QPointF(6, 6), QSizeF(12, 12)), 2, 2);
        return;
    }
    const QPointF along = (arm.p2() - arm.p1()) / std::max(arm.length(), 1e-3);
    const QPointF across(-along.y(), along.x());
    const QPointF neck = arm.p2() - along * 9;
    painter.drawPolygon(QPolygonF{arm.p2() + along * 8, neck + across * 6.5, neck - across * 6.5});
}

} // namespace fw::gfx
