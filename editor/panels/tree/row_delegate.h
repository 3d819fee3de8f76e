#pragma once

#include "editor/model/document/selection.h"
#include "editor/panels/tree/tree_model.h"
#include "editor/widgets/theme.h"

#include <QAbstractItemDelegate>

namespace fw {

/// Where the parts of a row are.
struct RowParts {
    QRect chevron;
    QRect checkBox;
    QRect icon;
    QRect text; ///< To the row's right edge.
    /// Over the end of `text`, and only while the pointer is on the row or one of the two is set.
    QRect lock;
    QRect eye;
};

[[nodiscard]] RowParts rowParts(QRect row, int depth);

/// Paints a row: fold arrow, flag, icon, name, a note on its state, and its number in the call order.
[[nodiscard]] QAbstractItemDelegate* makeRowDelegate(const Theme& theme, const Selection& selection, TreeModel& model);

} // namespace fw
