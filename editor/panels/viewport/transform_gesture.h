#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/panels/viewport/gizmo.h"

#include <unordered_map>

namespace fw::gfx {

/// The middle of the selected objects, with the last selected one's axes if `localAxes`. None if nothing is selected.
[[nodiscard]] std::optional<Pivot> pivotOfSelection(SceneDocument& document, bool localAxes);

/// Changes the selected objects as one undo step. Each call says how they now differ from when it began, in world
/// space. Destroying it without `commit` puts them back.
class TransformGesture {
public:
    TransformGesture(SceneDocument& document, const QString& text, const Pivot& pivot);
    TransformGesture(const TransformGesture&) = delete;
    TransformGesture& operator=(const TransformGesture&) = delete;
    ~TransformGesture();

    void shift(DVec3 offset);
    void turn(DVec3 axis, double degrees);
    void scale(DVec3 factors); ///< Along each object's own axes, and their places along the pivot's.
    void commit();

private:
    struct Start {
        SceneTransform local;
        DMat4 parent;
    };

    /// `place` gives an object's new world position from its old one.
    void apply(const std::function<DVec3(DVec3)>& place,
               const std::function<void(SceneTransform&, const Start&)>& pose);

    SceneDocument& document_;
    QString text_;
    Pivot pivot_;
    std::vector<ObjectId> ids_;
    std::unordered_map<ObjectId, Start> starts_;
    bool open_ = true;
};

} // namespace fw::gfx
