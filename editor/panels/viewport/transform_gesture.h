#pragma once

#include "editor/panels/viewport/gizmo.h"
#include "editor/panels/viewport/pose_edit.h"
#include "render/free_camera.h"

namespace fw::gfx {

/// The middle of the objects that a gizmo may change, with the last selected one's axes if `localAxes`.
[[nodiscard]] std::optional<Pivot> pivotOfSelection(const ViewportContext& context, bool localAxes);

/// Gives those objects the camera's place and direction, as one edit. In 2D they keep their Z.
Result<void> alignSelectionWith(const ViewportContext& context, const FreeCamera& camera);

/// Changes those objects as one `PoseEdit`. Each call says how they now differ from when it began, in world space.
class TransformGesture {
public:
    TransformGesture(const ViewportContext& context, const QString& text, const Pivot& pivot);

    void shift(DVec3 offset);
    void turn(DVec3 axis, double degrees);
    void scale(DVec3 factors); ///< Along each object's own axes, and their places along the pivot's.
    [[nodiscard]] PoseEdit& edit() const { return *edit_; }

private:
    /// `place` gives an object's new world position from its old one.
    void apply(const std::function<DVec3(DVec3)>& place, const std::function<void(Pose&)>& change);

    Pivot pivot_;
    std::vector<Pose> starts_;
    std::unique_ptr<PoseEdit> edit_;
};

} // namespace fw::gfx
