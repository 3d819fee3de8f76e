#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/panels/tree/tree_model.h"

class QAbstractItemView;

namespace fw {

/// Where something that is dropped on the tree would go.
struct DropSpot {
    Place place;
    QRect mark; ///< In the view: the new parent's row, or with no height, a line between rows.
};

/// A row's middle means inside it, and its edges before and after it. Below a last child, the pointer's distance
/// from the left chooses the level. A run knows only parents, so there a whole row means inside it.
[[nodiscard]] DropSpot dropSpotAt(const QAbstractItemView& view, const TreeModel& model, QPoint point);

} // namespace fw
