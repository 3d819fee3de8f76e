// The part of TreeView that drags rows, and takes prefabs and files that are dropped on it.

#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/file_edits.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/tree_view.h"

#include <QDrag>
#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>

namespace fw {
namespace {

QStringList placeableFiles(const QMimeData& data) {
    return draggedFiles(data, {ProjectFileKind::Prefab, ProjectFileKind::Model, ProjectFileKind::Image});
}

} // namespace

void TreeView::dragRowsTo(QPoint point) {
    if (press_ && dragged_.empty()) {
        const Selection& selection = context_.selection;
        dragged_ = selection.contains(press_->id) ? selection.ids() : std::vector{press_->id};
    }
    // Just above or below the tree, it scrolls.
    constexpr int scrollingStrip = 70;
    if (!rect().adjusted(0, -scrollingStrip, 1, scrollingStrip).contains(point)) {
        handOverDrag();
        return;
    }
    hover(point);
    viewport()->setCursor(dropAllowed_ ? Qt::ClosedHandCursor : Qt::ForbiddenCursor);
}

/// Within the tree a drag needs no help from the window system. Outside it, a picker may want the object.
void TreeView::handOverDrag() {
    const ObjectId id = press_ ? press_->id : ObjectId();
    auto rows = dragged_;
    endDrag();
    dragged_ = std::move(rows); // It may come back.
    auto* data = new QMimeData;
    data->setData(objectIdMimeType, QByteArray::fromStdString(id));
    auto* drag = new QDrag(this);
    drag->setMimeData(data);
    drag->exec(Qt::CopyAction | Qt::LinkAction | Qt::MoveAction, Qt::CopyAction);
    endDrag();
}

int TreeView::assignedRowAt(QPoint point) const {
    // An image between two rows becomes an object there.
    const bool between = placeable_ && dropSpotAt(*this, *model_, point).mark.height() <= 0;
    return assignable_.isEmpty() || between ? -1 : rowAt(point.y());
}

void TreeView::hover(QPoint point) {
    DropSpot spot = dropSpotAt(*this, *model_, point);
    if (context_.session.isActive() && (placeable_ || !assignable_.isEmpty())) {
        dropAllowed_ = failure("Stop the run to change the scene.");
    } else if (const int row = assignedRowAt(point); row >= 0) {
        spot.mark = visualRect(model_->index(row));
        dropAllowed_ = {};
    } else if (!assignable_.isEmpty()) {
        dropAllowed_ =
            placeable_ ? context_.document.checkMove({}, spot.place) : failure("Drop a script on an object.");
    } else if (!spot_ || spot_->place.parent != spot.place.parent) {
        dropAllowed_ = context_.session.isActive() ? Result<void>() : context_.document.checkMove(dragged_, spot.place);
    }
    spot_ = spot;
    dragPoint_ = point;
    if (!edgeScroll_.isActive()) {
        edgeScroll_.start();
    }
    viewport()->update();
}

void TreeView::scrollAtEdge() {
    constexpr int margin = 16;
    constexpr int pixelsPerRow = 8;
    const int beyond =
        dragPoint_.y() - std::clamp(dragPoint_.y(), margin, std::max(viewport()->height() - margin, margin));
    if (beyond != 0) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + beyond / pixelsPerRow);
        hover(dragPoint_);
    }
}

void TreeView::dropRows() {
    // A click that slipped a little is still a click.
    if (press_ && rowAt(dragPoint_.y()) == model_->rowOf(press_->id) && spot_ && spot_->place.parent == press_->id) {
        context_.selection.select(press_->id);
    } else if (spot_) {
        moveObjects(context_, dragged_, spot_->place);
    }
}

void TreeView::endDrag() {
    press_.reset();
    spot_.reset();
    dragged_.clear();
    assignable_.clear();
    placeable_ = false;
    edgeScroll_.stop();
    viewport()->unsetCursor();
    viewport()->update();
}

void TreeView::paintDropSpot(QPainter& painter) const {
    if (!spot_) {
        return;
    }
    const ThemeColors& colors = context_.theme.colors();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(dropAllowed_ ? QPen(colors.accent, 2) : QPen(colors.error, 1, Qt::DashLine));
    if (const QRect mark = spot_->mark; mark.height() > 0) {
        painter.drawRoundedRect(mark.adjusted(1, 1, -1, -1), 3, 3);
    } else {
        painter.drawLine(mark.topLeft(), mark.topRight());
        painter.drawEllipse(mark.topLeft() - QPoint(3, 0), 3, 3);
    }
}

void TreeView::dragEnterEvent(QDragEnterEvent* event) {
    const QMimeData& data = *event->mimeData();
    const QStringList assignable = draggedFiles(data, {ProjectFileKind::Script, ProjectFileKind::Image});
    assignable_ = assignable.size() == 1 ? assignable.front() : QString();
    placeable_ = !placeableFiles(data).isEmpty();
    // A scene or a project goes on to the window, which opens it.
    event->setAccepted(event->source() == this || draggedPrefab(data) || placeable_ || !assignable_.isEmpty());
}

void TreeView::dragMoveEvent(QDragMoveEvent* event) {
    hover(event->position().toPoint());
    event->setDropAction(Qt::CopyAction); // A file manager would delete a file that was moved.
    event->setAccepted(static_cast<bool>(dropAllowed_));
}

void TreeView::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    spot_.reset();
    edgeScroll_.stop();
    viewport()->update();
}

void TreeView::dropEvent(QDropEvent* event) {
    const Place place = dropSpotAt(*this, *model_, event->position().toPoint()).place;
    hover(event->position().toPoint());
    if (const auto prefab = draggedPrefab(*event->mimeData())) {
        addInstance(context_, *prefab, place);
    } else if (!dropAllowed_) {
        context_.notices.report(dropAllowed_);
    } else if (const int row = assignedRowAt(dragPoint_); row >= 0) {
        const ObjectId id = model_->idAt(row);
        if (context_.notices.report(assignFile(context_.document, {id}, assignable_))) {
            context_.selection.select(id);
        }
    } else if (placeable_) {
        context_.notices.report(placeFiles(context_.document, placeableFiles(*event->mimeData()), place));
    } else {
        moveObjects(context_, dragged_, place);
    }
    endDrag();
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace fw
