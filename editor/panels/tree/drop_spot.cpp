#include "editor/panels/tree/drop_spot.h"

#include "editor/model/document/placement.h"
#include "editor/panels/tree/row_delegate.h"

#include <QAbstractItemView>

namespace fw {
namespace {

QRect lineAt(QRect row, int depth, int y) {
    return {QPoint(rowParts(row, depth).checkBox.left(), y), QPoint(row.right(), y - 1)};
}

} // namespace

DropSpot dropSpotAt(const QAbstractItemView& view, const TreeModel& model, QPoint point) {
    const QModelIndex index = view.indexAt({0, std::clamp(point.y(), 0, view.viewport()->height() - 1)});
    if (!index.isValid()) {
        const QRect last =
            model.rowCount() > 0 ? view.visualRect(model.index(model.rowCount() - 1)) : QRect(0, 0, view.width(), 1);
        return {{}, lineAt(last, 0, last.bottom() + 1)};
    }
    const QRect row = view.visualRect(index);
    const ObjectNode* node = model.entryAt(index.row()).node;
    int depth = model.entryAt(index.row()).depth;
    const int edge = row.height() / 4;
    if (node == nullptr || (point.y() >= row.top() + edge && point.y() <= row.bottom() - edge)) {
        return {{.parent = model.idAt(index.row())}, row};
    }
    if (point.y() < row.center().y()) {
        return {{node->object.parent, node->object.id}, lineAt(row, depth, row.top())};
    }
    if (index.row() + 1 < model.rowCount() && model.entryAt(index.row() + 1).depth > depth) {
        // An instance's members are always its first children.
        const bool aheadOfMember = model.entryAt(index.row() + 1).node->member;
        return {{node->object.id, model.idAt(index.row() + 1)},
                aheadOfMember ? row : lineAt(row, depth + 1, row.bottom() + 1)};
    }
    while (depth > 0 && node == node->parent->children.back() &&
           (node->member || point.x() < rowParts(row, depth).checkBox.left())) {
        node = node->parent;
        --depth;
    }
    return {placeAfter(*node), lineAt(row, depth, row.bottom() + 1)};
}

} // namespace fw
