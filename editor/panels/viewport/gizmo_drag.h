#pragma once

#include "editor/panels/viewport/drag.h"
#include "editor/panels/viewport/transform_gesture.h"

#include <QCoreApplication>

namespace fw::gfx {

/// Moves, rotates or scales the selection by one of the gizmo's handles. Ctrl turns snapping on, or off.
class GizmoDrag final : public Drag {
    Q_DECLARE_TR_FUNCTIONS(GizmoDrag)

public:
    struct Grip {
        Handle handle;
        Pivot pivot;
        View view;
        QPointF pixel;
    };

    GizmoDrag(SceneDocument& document, const Theme& theme, ViewOptions options, const Grip& grip);

    void move(QPointF pixel, Qt::KeyboardModifiers modifiers) override;
    void finish() override { gesture_.commit(); }
    void paint(QPainter& painter) const override;

private:
    [[nodiscard]] static QString stepName(Tool tool);
    [[nodiscard]] DVec3 handleAxis() const; ///< For the screen's handle, towards the eye.
    [[nodiscard]] bool affects(int axis) const;
    /// Where the pixel lies on that plane through the pivot, seen from the pivot.
    [[nodiscard]] std::optional<DVec3> onPlane(QPointF pixel, DVec3 normal) const;
    /// The same on the plane in which the handle slides.
    [[nodiscard]] std::optional<DVec3> onHandle(QPointF pixel) const;
    [[nodiscard]] std::optional<double> degreesTo(QPointF pixel) const;

    void moveTo(bool snap);
    void rotateTo(bool snap);
    void scaleTo(bool snap);
    void paintSweep(QPainter& painter) const;

    const Theme& theme_;
    ViewOptions options_;
    Grip grip_;
    TransformGesture gesture_;
    QPointF pixel_;
    DVec3 shift_{0};
    double freeDegrees_ = 0; ///< Before snapping. It counts whole turns.
    double degrees_ = 0;
    QString readout_;
};

} // namespace fw::gfx
