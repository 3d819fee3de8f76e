// How the viewport takes prefabs and files that are dropped on it. A scene or a project goes on to the window.

#include "editor/model/edits/file_edits.h"
#include "editor/model/edits/object_edits.h"
#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/viewport.h"

#include <QDropEvent>
#include <QPainter>

namespace fw::gfx {

Vec3 Viewport::dropPointAt(QPointF pixel) {
    const View view = viewAt(pixel);
    Vec3 point = dropPoint(renderScene(), view, pixel, camera_.target());
    const auto step = static_cast<float>(options_.snapSteps.distance);
    for (int axis = 0; options_.snapping && axis < 3; ++axis) {
        point[axis] = axis == gridNormalAxis(view) ? point[axis] : std::round(point[axis] / step) * step;
    }
    return point;
}

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
    if (!dragged_.emplace(*event->mimeData()).empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void Viewport::dragMoveEvent(QDragMoveEvent* event) {
    if (!dragged_) {
        return;
    }
    const QPointF pixel = event->position();
    const ObjectId target =
        dragged_->assignable.isEmpty() || context_.session.isActive() ? ObjectId() : objectAt(pixel);
    const bool places = target.empty() && (dragged_->prefab || !dragged_->placeable.isEmpty());
    dropMark_ = {places ? viewAt(pixel).project(dropPointAt(pixel)).value_or(pixel) : pixel, {}, true};
    if (context_.session.isActive()) {
        dropMark_ = {pixel, tr("Stop the run to change the scene"), false};
    } else if (!target.empty()) {
        dropMark_->text = tr("Add to %1").arg(objectsText(context_.document, {target}));
    } else if (!places) {
        dropMark_ = {pixel, tr("Drop a script on an object"), false};
    }
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(dropMark_->allowed);
    update();
}

void Viewport::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    dropMark_.reset();
    update();
}

void Viewport::dropEvent(QDropEvent* event) {
    dragLeaveEvent(nullptr);
    const Dragged dragged(*event->mimeData());
    const QPointF pixel = event->position();
    const ObjectId target = dragged.assignable.isEmpty() ? ObjectId() : objectAt(pixel);
    if (context_.session.isActive() || (target.empty() && !dragged.prefab && dragged.placeable.isEmpty())) {
        return event->ignore();
    }
    const bool standing = gridNormalAxis(viewAt(pixel)) == 1;
    const bool done = context_.notices.report(
        target.empty() ? dropAt(dragged, context_.document, source_, dropPointAt(pixel), standing)
                       : assignFile(context_.document, {target}, dragged.assignable));
    if (done && !target.empty()) {
        context_.selection.select(target);
    }
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(done);
    setFocus();
}

void Viewport::paintDropMark(QPainter& painter) const {
    if (!dropMark_) {
        return;
    }
    const ThemeColors& colors = context_.theme.colors();
    painter.setPen(dropMark_->allowed ? QPen(colors.accent, 2) : QPen(colors.dimText, 2, Qt::DotLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(dropMark_->pixel, 14, 14);
    paintReadout(painter, colors, dropMark_->pixel - QPointF(0, 56), dropMark_->text);
}

} // namespace fw::gfx
