#include "editor/panels/viewport/drag.h"
#include "editor/panels/viewport/transform_gesture.h"

#include <QPainter>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace fw::gfx {
namespace {

constexpr double smallestFactor = 0.01;

double roundTo(double number, double step) {
    return std::round(number / step) * step + 0.0;
}

QString readoutOf(double number) {
    return QString::number(roundTo(number, 1e-5), 'g', 7);
}

class GizmoDrag final : public Drag {

public:
    GizmoDrag(const ViewportContext& context, ViewOptions options, const GizmoGrip& grip)
        : theme_(context.theme), options_(std::move(options)), grip_(grip),
          gesture_(context, stepName(options_.tool), grip.pivot), pixel_(grip.pixel) {}

    void move(QPointF pixel, Qt::KeyboardModifiers modifiers) override {
        pixel_ = pixel;
        const bool snap = options_.snapping != modifiers.testFlag(Qt::ControlModifier);
        if (options_.tool == Tool::Move) {
            moveTo(snap);
        } else if (options_.tool == Tool::Rotate) {
            rotateTo(snap);
        } else {
            scaleTo(snap);
        }
    }

    void finish() override { gesture_.edit().commit(); }

    [[nodiscard]] std::span<const Pose> heldPoses() const override { return gesture_.edit().held(); }

    void paint(QPainter& painter) const override {
        if (options_.tool == Tool::Rotate) {
            paintSweep(painter);
        }
        const Pivot pivot{grip_.pivot.position + shift_, grip_.pivot.axes};
        if (const auto start = grip_.view.project(Vec3(grip_.pivot.position)),
            end = grip_.view.project(Vec3(pivot.position));
            start && end) {
            painter.setPen(QPen(theme_.colors().text, 1, Qt::DashLine));
            painter.drawLine(*start, *end);
        }
        Gizmo(options_.tool, pivot, grip_.view).paint(painter, theme_.colors(), grip_.handle);
        paintReadout(painter, theme_.colors(), pixel_, readout_);
    }

private:
    [[nodiscard]] static QString stepName(Tool tool) {
        return tool == Tool::Move ? QObject::tr("Move %1")
                                  : (tool == Tool::Rotate ? QObject::tr("Rotate %1") : QObject::tr("Scale %1"));
    }

    /// For the screen's handle, towards the eye.
    [[nodiscard]] DVec3 handleAxis() const {
        return grip_.handle.kind == Handle::Kind::Screen ? glm::normalize(DVec3(-grip_.view.forward()))
                                                         : grip_.pivot.axes[grip_.handle.axis];
    }

    [[nodiscard]] bool affects(int axis) const {
        const Handle& handle = grip_.handle;
        return handle.kind == Handle::Kind::Screen || (handle.kind == Handle::Kind::Axis) == (axis == handle.axis);
    }

    /// Where the pixel lies on that plane through the pivot, seen from the pivot.
    [[nodiscard]] std::optional<DVec3> onPlane(QPointF pixel, DVec3 normal) const {
        const Ray ray = grip_.view.rayThrough(pixel);
        const auto distance = ray.distanceToPlane(grip_.pivot.position, normal);
        if (!distance || (*distance < 0 && !grip_.view.isOrthographic())) {
            return std::nullopt;
        }
        const DVec3 point = DVec3(ray.at(*distance)) - grip_.pivot.position;
        return point - normal * glm::dot(point, normal);
    }

    /// The same on the plane in which the handle slides.
    [[nodiscard]] std::optional<DVec3> onHandle(QPointF pixel) const {
        const DVec3 axis = handleAxis();
        if (grip_.handle.kind != Handle::Kind::Axis) {
            return onPlane(pixel, axis);
        }
        // Of the planes that hold the axis, the one that faces the eye best.
        const DVec3 sight = grip_.view.directionTo(grip_.pivot.position);
        const auto point = onPlane(pixel, glm::normalize(sight - axis * glm::dot(sight, axis)));
        return point ? std::optional(axis * glm::dot(*point, axis)) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> degreesTo(QPointF pixel) const {
        const DVec3 axis = handleAxis();
        const DVec3 sight = grip_.view.directionTo(grip_.pivot.position);
        if (std::abs(glm::dot(axis, sight)) < 0.25) {
            // Seen edge-on, the ring turns by the distance dragged along it.
            const Vec3 tangent = glm::normalize(glm::cross(axis, -sight));
            const QPointF onScreen(glm::dot(tangent, grip_.view.right()), -glm::dot(tangent, grip_.view.up()));
            return glm::degrees(QPointF::dotProduct(pixel - grip_.pixel, onScreen) / Gizmo::lengthPixels);
        }
        const auto from = onPlane(grip_.pixel, axis);
        const auto to = onPlane(pixel, axis);
        if (!from || !to) {
            return std::nullopt;
        }
        const double degrees = glm::degrees(std::atan2(glm::dot(glm::cross(*from, *to), axis), glm::dot(*from, *to)));
        return degrees + roundTo(freeDegrees_ - degrees, 360);
    }

    void moveTo(bool snap) {
        const auto from = onHandle(grip_.pixel);
        const auto to = onHandle(pixel_);
        if (!from || !to) {
            return;
        }
        // Finer than a pixel would only give long numbers.
        const double finest = std::pow(10.0, std::floor(std::log10(grip_.view.unitsPerPixel(grip_.pivot.position))));
        const bool worldAxes = grip_.pivot.axes == glm::dmat3(1);
        DVec3 along = glm::inverse(grip_.pivot.axes) * (*to - *from);
        QStringList parts;
        for (int axis = 0; axis < 3; ++axis) {
            const bool alongSight = grip_.handle.kind == Handle::Kind::Screen &&
                                    std::abs(glm::dot(grip_.pivot.axes[axis], handleAxis())) > 0.999;
            if (!affects(axis) || alongSight) {
                along[axis] = 0;
                continue;
            }
            // Along the world's axes it lands on the grid; along its own it goes in steps.
            const double start = worldAxes ? grip_.pivot.position[axis] : 0;
            along[axis] =
                snap ? roundTo(start + along[axis], options_.snapSteps.distance) - start : roundTo(along[axis], finest);
            parts << QChar('X' + axis) + (' ' + readoutOf(along[axis]));
        }
        shift_ = grip_.pivot.axes * along;
        readout_ = parts.join("   ");
        gesture_.shift(shift_);
    }

    void rotateTo(bool snap) {
        freeDegrees_ = degreesTo(pixel_).value_or(freeDegrees_);
        degrees_ = roundTo(freeDegrees_, snap ? options_.snapSteps.degrees : 0.1);
        readout_ = readoutOf(degrees_) + QChar(0xb0);
        gesture_.turn(handleAxis(), degrees_);
    }

    void scaleTo(bool snap) {
        const QPointF travel = pixel_ - grip_.pixel;
        double factor = std::exp2((travel.x() - travel.y()) / Gizmo::lengthPixels);
        if (grip_.handle.kind != Handle::Kind::Screen) {
            const auto from = onHandle(grip_.pixel);
            const auto to = onHandle(pixel_);
            if (!from || !to || *from == DVec3(0)) {
                return;
            }
            factor = glm::dot(*to, *from) / glm::dot(*from, *from);
        }
        const double step = snap ? options_.snapSteps.scale : smallestFactor;
        factor = std::max(1 + roundTo(factor - 1, step), std::min(step, 1.0));
        readout_ = QChar(0xd7) + readoutOf(factor);
        gesture_.scale({affects(0) ? factor : 1, affects(1) ? factor : 1, affects(2) ? factor : 1});
    }

    void paintSweep(QPainter& painter) const {
        const Vec3 centre = grip_.pivot.position;
        const auto from = onPlane(grip_.pixel, handleAxis());
        const auto middle = grip_.view.project(centre);
        if (!from || !middle) {
            return;
        }
        constexpr int steps = 48;
        const Vec3 spoke = directionOf(*from, Vec3(0)) * grip_.view.unitsPerPixel(centre) * Gizmo::lengthPixels * 0.85F;
        QPolygonF sector{*middle};
        for (int step = 0; step <= steps; ++step) {
            const double radians = glm::radians(std::clamp(degrees_, -360.0, 360.0)) * step / steps;
            const Vec3 turned = glm::rotate(DMat4(1), radians, handleAxis()) * DVec4(spoke, 0);
            sector.append(grip_.view.project(centre + turned).value_or(*middle));
        }
        painter.setPen(QColor(255, 216, 61, 200));
        painter.setBrush(QColor(255, 216, 61, 70));
        painter.drawPolygon(sector);
    }

    const Theme& theme_;
    ViewOptions options_;
    GizmoGrip grip_;
    TransformGesture gesture_;
    QPointF pixel_;
    DVec3 shift_{0};
    double freeDegrees_ = 0; ///< Before snapping. It counts whole turns.
    double degrees_ = 0;
    QString readout_;
};

} // namespace

void paintReadout(QPainter& painter, const ThemeColors& colors, QPointF pointer, const QString& text) {
    if (text.isEmpty()) {
        return;
    }
    const QRectF box(pointer + QPointF(18, 16), painter.fontMetrics().size(0, text) + QSize(14, 6));
    painter.setPen(colors.border);
    painter.setBrush(colors.panel);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(colors.text);
    painter.drawText(box, Qt::AlignCenter, text);
}

std::unique_ptr<Drag> startGizmoDrag(const ViewportContext& context, const ViewOptions& options,
                                     const GizmoGrip& grip) {
    return std::make_unique<GizmoDrag>(context, options, grip);
}

} // namespace fw::gfx
