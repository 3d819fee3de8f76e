#pragma once

#include "editor/panels/tree/tree_model.h"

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
    RowDelegate(Workspace& workspace, const TreeModel& model, QObject* parent)
        : QStyledItemDelegate(parent), workspace_(workspace), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    void paintText(QPainter& painter, QRect room, const RowLook& look, int row) const;

    Workspace& workspace_;
    const TreeModel& model_;
};

} // namespace fw
