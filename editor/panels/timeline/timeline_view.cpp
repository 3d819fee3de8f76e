#include "editor/panels/timeline/timeline_view.h"

#include "editor/panels/timeline/chart_painter.h"
#include "editor/panels/timeline/glyphs.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace fw {
namespace {

constexpr int timeScrollSteps = 1'000'000;

/// The object that is called next, or else the first that the last step changed.
Serial subjectOfStep(const Moment& moment) {
    if (const auto call = moment.nextCall()) {
        return objectOf(*call);
    }
    const auto& transitions = moment.lastStep().transitions;
    return transitions.empty() ? noObject : transitions.front().object;
}

} // namespace

TimelineView::TimelineView(const TimelineContext& context)
    : context_(context), session_(context.session), lanes_(context.folding) {
    setObjectName("timelineView");
    setAccessibleName(tr("Timeline"));
    setFrameShape(NoFrame);
    setMinimumHeight(70);

    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&context.folding, &Folding::changed, this, [this] {
        lanes_.refold();
        viewport()->update();
    });
    connect(&context.pins, &Pins::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&context.pins, &Pins::sampled, viewport(), qOverload<>(&QWidget::update));
    connect(&context.pins, &Pins::added, this, [this] { firstPlot_ = static_cast<int>(context_.pins.all().size()); });
    connect(&context.selection, &Selection::changed, this, [this] {
        viewport()->update();
        reveal(session_.isActive() ? session_.moment()->find(context_.selection.current()) : noObject);
    });
}

void TimelineView::forgetRun() {
    lanes_.clear();
    if (std::exchange(player_, session_.player()) != session_.player()) { // A replay or a branch keeps the view.
        followed_.reset();
        topLane_.clear();
        // The trees of other engines are deeper, and their names longer.
        constexpr int tracedNameWidth = 200;
        nameWidth_ = session_.gameFolder().empty() ? nameWidth_ : std::max(nameWidth_, tracedNameWidth);
    }
    drag_ = Drag::None;
    // Which lanes there are depends on the width, so during a run the bar must not come and go with them.
    setVerticalScrollBarPolicy(session_.isActive() ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    if (!session_.isActive()) {
        verticalScrollBar()->setRange(0, 0);
        horizontalScrollBar()->setRange(0, 0);
        scale_.start = 0;
    }
}

void TimelineView::followRun() {
    const Moment* moment = session_.moment();
    if (moment != nullptr && std::exchange(followed_, moment->position()) != moment->position() &&
        drag_ == Drag::None) {
        const double time = axis().timeOf(moment->position());
        const double frames = framesInView();
        if (time > scale_.start + frames * 0.97) {
            scale_.start = time - frames * 0.95;
        } else if (time < scale_.start + frames * 0.03) {
            scale_.start = time - frames * 0.3;
        }
        scrollTo(scale_.start);
        if (session_.mode() != PlaySession::Mode::Playing) {
            reveal(subjectOfStep(*moment));
        }
    }
    scrollTo(scale_.start);
}

void TimelineView::setFilters(LaneFilter lanes, MarkFilter marks, bool idlePhases) {
    lanes_.setFilter(std::move(lanes));
    filter_ = std::move(marks);
    scale_.idlePhases = idlePhases;
    viewport()->update();
}

void TimelineView::zoom(double factor) {
    if (session_.isActive()) {
        const TimeAxis now = axis();
        const double x = now.xOfTime(now.timeOf(session_.moment()->position()));
        zoomAbout(x >= now.left() && x <= now.right() ? x : (now.left() + now.right()) / 2, factor);
    }
}

void TimelineView::showFrames(FrameNumber first, FrameNumber last) {
    const double frames = static_cast<double>(last - first) + 1;
    scale_.pixelsPerFrame *= framesInView() / (frames * 1.06);
    scrollTo(static_cast<double>(first) - frames * 0.005);
}

Chart TimelineView::chart() {
    updateLanes();
    return {*session_.moment(),
            lanes_,
            context_.pins.all(),
            context_.selection,
            context_.theme,
            filter_,
            session_.player()->lastFrame(),
            session_.canAct(),
            layout(),
            axis()};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (!session_.isActive()) {
        paintIntroduction(painter);
        return;
    }
    const Chart shown = chart();
    paintChart(painter, shown, findMarks(shown));
    if (lanes_.shown().empty()) {
        painter.fillRect(viewport()->rect().adjusted(nameWidth_, shown.layout.lanesTop(), 0, 0),
                         context_.theme.colors().field);
        writeIn(painter, viewport()->rect().adjusted(nameWidth_, shown.layout.lanesTop(), 0, 0),
                tr("No object to show here."), context_.theme.colors().dimText, Qt::AlignHCenter);
    }
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    scrollTo(scale_.start);
}

void TimelineView::scrollContentsBy(int dx, int dy) {
    if (settingScrollBars_ || !session_.isActive()) {
        return;
    }
    if (dx != 0) {
        const double frames = static_cast<double>(session_.player()->lastFrame()) + 1;
        scale_.start = frames * horizontalScrollBar()->value() / timeScrollSteps;
    }
    if (dy != 0) {
        topLane_.clear();
    }
    viewport()->update();
}

ChartLayout TimelineView::layout() const {
    const int rulerRow = fontMetrics().height() + 2;
    ChartLayout layout{.size = viewport()->size(),
                       .nameWidth = nameWidth_,
                       .rulerRowHeight = rulerRow,
                       .rulerHeight = rulerRow * (TimeAxis::showsPhases(scale_) ? 2 : 1),
                       .laneHeight = std::max(fontMetrics().height() + 4, 20),
                       .firstRow = verticalScrollBar()->value()};
    if (const int pins = static_cast<int>(context_.pins.all().size()); pins > 0) {
        // Plots get lower, and then fewer, to leave the lanes two fifths of the height.
        const int room = (layout.size.height() - layout.rulerHeight) * 3 / 5;
        layout.plots = std::clamp(room / layout.laneHeight, 1, pins);
        layout.plotHeight = std::max(std::min(room / layout.plots, layout.fullPlotHeight()), layout.laneHeight);
        layout.firstPlot = std::clamp(firstPlot_, 0, pins - layout.plots);
    }
    return layout;
}

TimeAxis TimelineView::axis() const {
    return {*session_.history(), scale_, static_cast<double>(nameWidth_), static_cast<double>(viewport()->width())};
}

double TimelineView::framesInView() const {
    return std::max(viewport()->width() - nameWidth_, 20) / scale_.pixelsPerFrame;
}

void TimelineView::zoomAbout(double x, double factor) {
    const double time = axis().timeAt(x);
    const FrameLog& frame = session_.history()->frame(axis().frameAt(x));
    const double width = framesInView() * scale_.pixelsPerFrame;
    const double least = width / std::max(2 * static_cast<double>(session_.player()->lastFrame()), 600.0);
    const double most = 3000 + 80 * static_cast<double>(frame.end - frame.first);
    scale_.pixelsPerFrame = std::clamp(scale_.pixelsPerFrame * factor, least, std::max(most, scale_.pixelsPerFrame));
    scrollTo(time - (x - nameWidth_) / scale_.pixelsPerFrame);
}

void TimelineView::scrollTo(double start) {
    viewport()->update();
    if (!session_.isActive()) {
        return;
    }
    const double frames = static_cast<double>(session_.player()->lastFrame()) + 1;
    const double latest = std::max(frames - framesInView() * 0.95, 0.0);
    scale_.start = std::clamp(start, 0.0, latest);

    const auto steps = [&](double time) { return static_cast<int>(std::min(time / frames, 1.0) * timeScrollSteps); };
    const QScopedValueRollback guard(settingScrollBars_, true);
    horizontalScrollBar()->setRange(0, steps(latest));
    horizontalScrollBar()->setPageStep(std::max(steps(framesInView()), 1));
    horizontalScrollBar()->setSingleStep(std::max(steps(framesInView() / 10), 1));
    horizontalScrollBar()->setValue(steps(scale_.start));
}

void TimelineView::reveal(Serial object) {
    if (object == noObject || drag_ != Drag::None || visibleRegion().isEmpty()) {
        return;
    }
    updateLanes();
    const int row = lanes_.rowFor(object);
    const ChartLayout now = layout();
    if (row >= 0 && (row < now.firstRow || row >= now.firstRow + now.wholeRows())) {
        const int spare = std::min(now.wholeRows() / 4, 2);
        verticalScrollBar()->setValue(row < now.firstRow ? row - spare : row + spare - now.wholeRows() + 1);
    }
}

void TimelineView::updateLanes() {
    const TimeAxis now = axis();
    lanes_.update(*session_.moment(), now.frameAt(now.left()), now.frameAt(now.right()));

    const QScopedValueRollback guard(settingScrollBars_, true);
    QScrollBar& bar = *verticalScrollBar();
    const int rows = layout().wholeRows();
    bar.setRange(0, std::max(static_cast<int>(lanes_.shown().size()) - rows, 0));
    bar.setPageStep(rows);
    if (const int row = topLane_.empty() ? -1 : lanes_.rowOf(session_.moment()->find(topLane_)); row >= 0) {
        bar.setValue(row);
    }
    topLane_ = bar.value() > 0
                   ? session_.history()->info(lanes_.shown()[static_cast<std::size_t>(bar.value())].object).id
                   : ObjectId();
}

void TimelineView::paintIntroduction(QPainter& painter) const {
    const Theme& theme = context_.theme;
    const int width = std::min(viewport()->width() - 24, 620);
    const int textHeight = fontMetrics().height() * 3;
    const int height = textHeight + keyHeight(font(), theme, width);
    const QPoint corner((viewport()->width() - width) / 2, std::max((viewport()->height() - height) / 2, 0));
    painter.fillRect(viewport()->rect(), theme.colors().field);
    painter.setPen(theme.colors().text);
    painter.drawText(QRect(corner, QSize(width, textHeight)), Qt::AlignVCenter | Qt::TextWordWrap,
                     tr("Press F10 to step a frame, or F5 to play. Each object's life will appear here."));
    paintKey(painter, theme, corner + QPoint(0, textHeight), width);
}

} // namespace fw
