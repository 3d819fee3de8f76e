#pragma once

#include "editor/panels/tree/drop_spot.h"
#include "editor/panels/tree/tree_context.h"

#include <QTableView>
#include <QTimer>

namespace fw {

/// Shows a `TreeModel`, and turns clicks, keys and drags into selection, folding and moves. The selection is the
/// document's; Qt's own holds only the current row, for screen readers.
class TreeView final : public QTableView {
    Q_OBJECT

public:
    explicit TreeView(const TreeContext& context);

    [[nodiscard]] TreeModel& rows() { return *model_; }
    void renameCurrent();

protected:
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyboardSearch(const QString& /*search*/) override {} ///< Letters are the viewport's shortcuts.

    // In tree_view_drag.cpp.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// A press of the left button on a row, which may become a drag.
    struct Press {
        QPoint position;
        ObjectId id;
        bool selectsOnRelease = false; ///< A drag then changes neither the inspector nor the selection.
    };

    void restoreAfterReset();
    void showCurrent();
    void choose(int row, Qt::KeyboardModifiers modifiers);
    bool clickControl(int row, const QMouseEvent& event);
    void toggleFlag(int row);
    void foldOrLeave(int row, bool fold, Qt::KeyboardModifiers modifiers);
    [[nodiscard]] QString emptyText() const;

    void dragRowsTo(QPoint point);
    void handOverDrag();
    [[nodiscard]] int assignedRowAt(QPoint point) const; ///< -1 if a drop there would assign nothing.
    void hover(QPoint point);
    void scrollAtEdge();
    void dropRows();
    void endDrag();
    void paintDropSpot(QPainter& painter) const;

    const TreeContext context_;
    TreeModel* model_;
    ObjectId anchor_; ///< Where a range that is selected with Shift starts.
    int scrollBeforeReset_ = 0;
    bool choosing_ = false;

    std::optional<Press> press_;
    std::vector<ObjectId> dragged_; ///< Empty while a prefab is dragged in.
    QString assignable_;     ///< A script or an image that is dragged in, which the row under the pointer would get.
    bool placeable_ = false; ///< The files that are dragged in can become objects.
    std::optional<DropSpot> spot_;
    Result<void> dropAllowed_;
    QPoint dragPoint_;
    QTimer edgeScroll_;
};

} // namespace fw
