// The part of TimelineView that answers the mouse and the keyboard.

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/plots.h"
#include "editor/panels/timeline/timeline_view.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"

#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>
#include <cmath>

namespace fw {
namespace {

constexpr int namesGripPixels = 3;

QString recordHelp(const History& history, const Record& record) {
    QStringList lines{recordText(history, record), recordDetail(history, record),
                      QObject::tr("frame %1 · %2").arg(record.frame).arg(toQString(history.phaseName(record)))};
    if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        lines = {lines[0], askedText(history, *request, history.phaseName(record), record.frame)};
        if (const auto outcome = outcomeOf(history, record)) {
            lines << QObject::tr("→ %1, in %2 of frame %3")
                         .arg(recordText(history, *outcome), toQString(history.phaseName(*outcome)),
                              QString::number(outcome->frame));
        }
    }
    lines.removeAll(QString());
    return lines.join('\n').left(2000);
}

} // namespace

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !session_.isActive()) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const QString text = helpAt(help.pos());
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport(),
                       QRect(help.pos() - QPoint(4, 4), QSize(8, 8)));
    return true;
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (!session_.isActive() || event->button() == Qt::RightButton) {
        return;
    }
    const QPoint point = event->position().toPoint();
    dragPoint_ = point;
    drag_ = Drag::Click;
    if (event->button() == Qt::MiddleButton) {
        drag_ = Drag::Pan;
    } else if (std::abs(point.x() - nameWidth_ + namesGripPixels) < namesGripPixels) {
        drag_ = Drag::Names;
    } else if (const int plot = layout().plotAt(point.y()); plot >= 0 && point.x() < nameWidth_) {
        pressOnPlotName(point, plot);
    } else if (point.x() < nameWidth_) {
        pressOnName(point, event->modifiers());
    } else if (const auto mark = markAt(point)) {
        context_.navigator.goToRecord(mark->seq);
    } else {
        drag_ = Drag::Scrub;
        if (const Lane* lane = chart().laneAt(layout().rowAt(point.y()))) {
            context_.navigator.selectObject(lane->object);
        }
        scrub(point.x(), false);
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint point = event->position().toPoint();
    if (drag_ == Drag::Scrub) {
        const int beyond = point.x() - std::clamp(point.x(), nameWidth_, std::max(viewport()->width(), nameWidth_));
        scrollTo(scale_.start + beyond / scale_.pixelsPerFrame / 4);
        scrub(point.x() - beyond, false);
    } else if (drag_ == Drag::Pan) {
        scrollTo(scale_.start - (point.x() - dragPoint_.x()) / scale_.pixelsPerFrame);
        const int rows = (point.y() - dragPoint_.y()) / layout().laneHeight;
        verticalScrollBar()->setValue(verticalScrollBar()->value() - rows);
        dragPoint_ = {point.x(), dragPoint_.y() + rows * layout().laneHeight};
    } else if (drag_ == Drag::Names) {
        nameWidth_ = std::clamp(point.x(), 60, std::max(viewport()->width() / 2, 60));
        scrollTo(scale_.start);
    } else {
        const bool onGrip = session_.isActive() && std::abs(point.x() - nameWidth_ + namesGripPixels) < namesGripPixels;
        viewport()->setCursor(onGrip ? Qt::SplitHCursor : Qt::ArrowCursor);
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ == Drag::Scrub) {
        scrub(std::clamp(event->position().toPoint().x(), nameWidth_, std::max(viewport()->width(), nameWidth_)), true);
    }
    drag_ = Drag::None;
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (session_.isActive() && event->button() == Qt::LeftButton && event->position().x() > nameWidth_) {
        const FrameNumber frame = std::min(axis().frameAt(event->position().x()), session_.player()->lastFrame());
        showFrames(frame, frame);
    } else {
        mousePressEvent(event);
    }
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (!session_.isActive()) {
        return;
    }
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y())) {
        scrollTo(scale_.start - (notches.x() + notches.y()) * framesInView() / 10);
    } else if (event->modifiers().testFlag(Qt::ControlModifier) || event->position().y() < layout().rulerRowHeight) {
        zoomAbout(std::max<double>(event->position().x(), nameWidth_), std::pow(1.35, notches.y()));
    } else if (const ChartLayout now = layout();
               now.plotAt(qRound(event->position().y())) >= 0 && now.plots < std::ssize(context_.pins.all())) {
        firstPlot_ = now.firstPlot + (notches.y() < 0 ? 1 : notches.y() > 0 ? -1 : 0);
        viewport()->update();
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    if (!session_.isActive()) {
        event->ignore();
        return;
    }
    const Step unit = TimeAxis::showsPhases(scale_) ? Step::Call : Step::Frame;
    switch (event->key()) {
    case Qt::Key_Left:
        return session_.step(unit, Direction::Backward);
    case Qt::Key_Right:
        return session_.step(unit, Direction::Forward);
    case Qt::Key_Home:
        return session_.seek(session_.history()->begin());
    case Qt::Key_End:
        return session_.seekFrame(session_.player()->lastFrame());
    case Qt::Key_Up:
        return selectNeighbour(-1);
    case Qt::Key_Down:
        return selectNeighbour(1);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(2);
    case Qt::Key_Minus:
        return zoom(0.5);
    default:
        return QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
    if (const int plot = layout().plotAt(event->pos().y()); plot >= 0 && session_.isActive()) {
        showPlotMenu(plot, event->globalPos());
    } else if (const auto mark = session_.isActive() ? markAt(event->pos()) : std::nullopt) {
        context_.recordMenu.show(mark->seq, event->globalPos());
    }
}

void TimelineView::pressOnName(QPoint point, Qt::KeyboardModifiers modifiers) {
    const Chart shown = chart();
    const int row = shown.layout.rowAt(point.y());
    const Lane* lane = shown.laneAt(row);
    if (lane == nullptr) {
        return;
    }
    const ObjectId id = shown.moment.info(lane->object).id;
    if (lane->hasChildren && point.x() <= shown.layout.foldArrow(row, *lane).right()) {
        context_.folding.setFolded(id, !lane->folded);
    } else if (modifiers.testFlag(Qt::ControlModifier)) {
        context_.selection.toggle(id);
    } else {
        context_.navigator.goToObject(lane->object);
    }
}

void TimelineView::pressOnPlotName(QPoint point, int plot) {
    const ValueAddress value = context_.pins.all()[static_cast<std::size_t>(plot)].track.value();
    if (layout().unpinButton(plot).contains(point)) {
        context_.pins.setPinned(value, false);
    } else {
        context_.navigator.selectObject(session_.moment()->find(value.object));
    }
}

void TimelineView::showPlotMenu(int plot, QPoint globalPosition) {
    const ValueAddress value = context_.pins.all()[static_cast<std::size_t>(plot)].track.value();
    popUpMenu(*this, globalPosition, [&](QMenu& menu) {
        menu.addAction(tr("Who Changed This?"), this, [this, value] { session_.askWrites(value); });
        menu.addAction(tr("Unpin"), this, [this, value] { context_.pins.setPinned(value, false); });
    });
}

void TimelineView::scrub(int x, bool mayReplay) {
    const TimeAxis now = axis();
    const FrameNumber frame = std::min(now.frameAt(x), session_.player()->lastFrame());
    if (!session_.history()->keeps(frame)) {
        if (mayReplay) {
            session_.seekFrame(frame);
        }
        return;
    }
    const Position position = frame == now.frameAt(x) ? now.positionAt(x) : session_.history()->endOf(frame);
    if (position != session_.moment()->position() || session_.mode() == PlaySession::Mode::Playing) {
        session_.seek(position);
    }
}

void TimelineView::selectNeighbour(int offset) {
    const Chart shown = chart();
    const int row = lanes_.rowFor(shown.moment.find(context_.selection.current()));
    if (const Lane* lane = shown.laneAt(row < 0 ? shown.layout.firstRow : row + offset)) {
        context_.navigator.goToObject(lane->object);
    }
}

std::optional<Mark> TimelineView::markAt(QPoint point) {
    const Chart shown = chart();
    const Marks marks = findMarks(shown);
    const Mark* mark = point.x() < nameWidth_ ? nullptr : marks.markAt(point, shown.layout.laneHeight);
    const bool underRuler = mark != nullptr && mark->row >= 0 && point.y() < shown.layout.lanesTop();
    return mark != nullptr && !underRuler && shown.layout.plotAt(point.y()) < 0 ? std::optional(*mark) : std::nullopt;
}

QString TimelineView::helpAt(QPoint point) {
    const History& history = *session_.history();
    if (const auto mark = markAt(point)) {
        const auto record = history.record(mark->seq);
        return record ? recordHelp(history, *record) : QString();
    }
    const Chart shown = chart();
    if (const int plot = shown.layout.plotAt(point.y()); plot >= 0) {
        return shown.layout.unpinButton(plot).contains(point)
                   ? tr("Unpin")
                   : plotHelp(shown, shown.pins[static_cast<std::size_t>(plot)], point.x());
    }
    if (point.x() < nameWidth_ && point.y() < shown.layout.rulerHeight && shown.layout.plots < std::ssize(shown.pins)) {
        return tr("Scroll over the plots to see the others, or make the panel higher.");
    }
    if (point.x() < nameWidth_) {
        const Lane* lane = shown.laneAt(shown.layout.rowAt(point.y()));
        return lane != nullptr ? objectText(history, lane->object) : QString();
    }
    const FrameNumber frame = shown.axis.frameAt(point.x());
    if (point.y() >= shown.layout.rulerHeight || !history.keeps(frame)) {
        return {};
    }
    const FrameLog& log = history.frame(frame);
    if (point.y() >= shown.layout.rulerRowHeight) {
        return spanText(history, log.spans[shown.axis.spanAt(point.x())]);
    }
    const Scene* scene = history.sceneIn(frame);
    const QString path =
        scene != nullptr && history.scenes().back().request ? toQString(scene->pathInProject) : QString();
    return (path.isEmpty() ? path : path + '\n') + tr("Frame %1").arg(frame) +
           (log.seconds > 0 ? ": " + frameLengthText(log) : QString()) + '\n' +
           tr("Drag to scrub, scroll to zoom, double-click to open the frame.");
}

} // namespace fw
