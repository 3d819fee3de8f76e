#pragma once

#include "editor/panels/viewport/pose.h"
#include "editor/panels/viewport/viewport_panel.h"

#include <span>

namespace fw::gfx {

/// Those that a gizmo may change, without the ones that have an ancestor among them. While editing they are the
/// document's, unless hidden or locked. In a run they are the moment's, with the edits that wait. A trace has none.
[[nodiscard]] std::vector<Pose> posesOfSelection(const ViewportContext& context);

/// Where the objects of a run will stand that have an edit waiting, or that are in `held`.
[[nodiscard]] std::vector<Pose> pendingPoses(const PlaySession& session, std::span<const Pose> held);

/// Withdraws the edits that wait for the transforms of the selected objects. False if there are none.
bool withdrawPoses(const ViewportContext& context);

/// Changes transforms: in the document as one undo step, or in the run as input. Destroying it without `commit` puts
/// them back.
class PoseEdit {
public:
    PoseEdit() = default;
    PoseEdit(const PoseEdit&) = delete;
    PoseEdit& operator=(const PoseEdit&) = delete;
    virtual ~PoseEdit() = default;

    virtual void set(std::vector<Pose> poses) = 0; ///< The objects that it began with, in that order.
    virtual void commit() = 0;
    /// What has been set but is not passed on before `commit`.
    [[nodiscard]] virtual std::span<const Pose> held() const { return {}; }
};

/// `text` names the undo step, with `%1` for the objects.
[[nodiscard]] std::unique_ptr<PoseEdit> startPoseEdit(const ViewportContext& context, const QString& text,
                                                      const std::vector<Pose>& starts);

} // namespace fw::gfx
