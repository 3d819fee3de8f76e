#pragma once

#include "editor/panels/viewport/gizmo.h"
#include "editor/panels/viewport/pose.h"
#include "render/free_camera.h"

#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace fw {
struct ViewportContext;
}

namespace fw::gfx {

/// What a mouse button does from its press to its release.
class Drag {
public:
    Drag() = default;
    Drag(const Drag&) = delete;
    Drag& operator=(const Drag&) = delete;
    /// One that is destroyed without `finish` is cancelled.
    virtual ~Drag() = default;

    /// First called once the pointer has moved further than a click's would.
    virtual void move(QPointF pixel, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() {}
    /// `name` is as `physicalKeyName` gives it.
    virtual void key(std::string_view /*name*/, bool /*down*/) {}
    virtual void paint(QPainter& /*painter*/) const {}
    /// It has done something without the pointer moving, so its release is no click.
    [[nodiscard]] virtual bool hasActed() const { return false; }
    [[nodiscard]] virtual std::span<const Pose> heldPoses() const { return {}; } ///< As `PoseEdit::held`.
};

/// A few words in a box beside the pointer. Nothing for an empty text.
void paintReadout(QPainter& painter, const ThemeColors& colors, QPointF pointer, const QString& text);

enum class CameraMove : std::uint8_t { Orbit, Pan, Look };

/// Turns or slides the free camera. While it looks around, the keys in the places of W, A, S, D, Q and E fly.
/// `moved` is called after each change of the camera.
[[nodiscard]] std::unique_ptr<Drag> startCameraDrag(FreeCamera& camera, CameraMove kind, QPointF start,
                                                    qreal areaHeight, std::function<void()> moved);

/// Where the gizmo was grabbed.
struct GizmoGrip {
    Handle handle;
    Pivot pivot;
    View view;
    QPointF pixel;
};

/// Moves, rotates or scales the selection by one of the gizmo's handles. Ctrl turns snapping on, or off.
[[nodiscard]] std::unique_ptr<Drag> startGizmoDrag(const ViewportContext& context, const ViewOptions& options,
                                                   const GizmoGrip& grip);

} // namespace fw::gfx
