#pragma once

#include "editor/model/document/selection.h"
#include "editor/panels/tree/tree_model.h"
#include "editor/widgets/theme.h"

#include <QStyledItemDelegate>

namespace fw {

/// Where the parts of a row are.
struct RowParts {
    QRect chevron;
    QRect checkBox;
    QRect icon;
    QRect text; ///< To the row's right edge.
};

[[nodiscard]] RowParts rowParts(QRect row, int depth);

/// Paints a row: fold arrow, flag, icon, name, a note on its state, and its number in the call order.
class RowDelegate final : public QStyledItemDelegate {
public:
    RowDelegate(const Theme& theme, const Selection& selection, const TreeModel& model, QObject* parent)
        : QStyledItemDelegate(parent), theme_(theme), selection_(selection), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    void paintText(QPainter& painter, QRect room, const RowLook& look, int row) const;

    const Theme& theme_;
    const Selection& selection_;
    const TreeModel& model_;
};

} // namespace fw
