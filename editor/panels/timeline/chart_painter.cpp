#include "editor/panels/timeline/chart_painter.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/glyphs.h"
#include "editor/widgets/record_look.h"

#include <QPainter>

namespace fw {
namespace {

QString elidedToFit(const QPainter& painter, QString text, double width) {
    text.truncate(200);
    // A control character would make an exported SVG unreadable.
    std::replace_if(
        text.begin(), text.end(), [](QChar each) { return each.unicode() < 0x20 || each.unicode() >= 0xfffe; }, ' ');
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(width));
    return shown == text || shown.size() > 3 ? shown : QString();
}

ShownState barState(LifeStage stage) {
    return stage == LifeStage::Pending    ? ShownState::PendingSpawn
           : stage == LifeStage::Disabled ? ShownState::Disabled
           : stage == LifeStage::Marked   ? ShownState::Marked
                                          : ShownState::Alive;
}

template <class Visit>
void forEachLane(const Chart& chart, Visit visit) {
    for (int row = chart.layout.firstRow; chart.layout.shows(row) && chart.laneAt(row) != nullptr; ++row) {
        visit(row, *chart.laneAt(row));
    }
}

void paintLifetime(QPainter& painter, const Chart& chart, int row, const std::vector<LifeInterval>& lifetime) {
    const TimeAxis& axis = chart.axis;
    const double kept = std::max(axis.xOfFrame(chart.history().firstFrame()), axis.left() - 2);
    const double end = std::min(axis.xOfFrame(chart.history().lastFrame() + 1), axis.right() + 2);
    const auto lastBefore = [&](auto from, double x) {
        const auto later =
            std::partition_point(from, lifetime.end(), [frame = axis.frameAt(x)](const LifeInterval& each) {
                return each.from.frame < frame;
            });
        return later == from ? from : std::prev(later);
    };
    for (auto interval = lastBefore(lifetime.begin(), kept); interval != lifetime.end();) {
        const double left = std::max(axis.xOfInterval(*interval), kept);
        if (left >= end) {
            break;
        }
        // Of many intervals within one pixel, only the first is painted.
        const auto next = lastBefore(std::next(interval), left + 1);
        const double right = next == lifetime.end() ? end : std::min(axis.xOfInterval(*next), end);
        if (interval->stage != LifeStage::Gone && right >= left) {
            paintBar(painter, chart.theme, barState(interval->stage), left, right, chart.layout.middleOf(row));
        }
        interval = next;
    }
}

/// In full, and in a word for when there is little room.
std::pair<QString, QString> labelsOf(const Chart& chart, const Mark& mark) {
    const History& history = chart.history();
    const auto record = history.record(mark.seq);
    if (!record) {
        return {};
    }
    if (const auto* call = std::get_if<CallRecord>(&record->what)) {
        const QString component = toQString(componentText(history, call->site));
        const QString text =
            call->other != noObject ? objectText(history, call->other) : toQString(call->event + call->key);
        if (mark.glyph != Glyph::Call || !text.isEmpty()) {
            return {text, text};
        }
        const QString name = toQString(history.callName(*record));
        return {(name + ' ' + component).trimmed(), component.isEmpty() ? name : component};
    }
    const QString text = recordText(history, *record);
    if (const auto* transition = std::get_if<TransitionRecord>(&record->what)) {
        const QString word = transitionText(history.profile(), transition->transition);
        return chart.lanes.rowOf(transition->object) == mark.row ? std::pair(word, word) : std::pair(text, text);
    }
    const auto* request = std::get_if<RequestRecord>(&record->what);
    return {text, request != nullptr ? toQString(history.profile().nameOf(request->request)) : text};
}

void paintLabel(QPainter& painter, const Chart& chart, const Mark& mark) {
    const ThemeColors& colors = chart.theme.colors();
    const bool inside = mark.glyph == Glyph::Call;
    QRectF area = inside ? QRectF(mark.at.x() - mark.width / 2 + 1, mark.at.y() - 8, mark.width - 2, 16)
                         : QRectF(mark.at.x() + 8, mark.at.y() - 8, std::min(mark.room - 15, 260.0), 16);
    if (const FrameNumber last = chart.history().lastFrame(); last < chart.lastFrame) { // A note stands beyond it.
        area.setRight(std::min(area.right(), chart.axis.xOfFrame(last + 1)));
    }
    if (area.width() < 26) {
        return;
    }
    const auto [full, word] = labelsOf(chart, mark);
    const bool fits = painter.fontMetrics().horizontalAdvance(full.left(200)) <= area.width();
    writeIn(painter, area, fits ? full : word, inside ? colors.field : colors.text,
            inside ? Qt::AlignHCenter : Qt::AlignLeft);
}

double playheadOf(const Chart& chart) {
    return qRound(chart.axis.xOfTime(chart.axis.timeOf(chart.moment.position())));
}

void paintMarks(QPainter& painter, const Chart& chart, const Marks& marks) {
    for (const QRectF& wait : marks.waits) {
        paintBar(painter, chart.theme, ShownState::AboutToChange, wait.left(), wait.right(), wait.top());
    }
    const double now = playheadOf(chart);
    painter.fillRect(QRectF(now - 1, 0, 2, chart.layout.size.height()), chart.theme.colors().text);
    for (const CauseArrow& arrow : marks.arrows) {
        paintArrow(painter, chart.theme, arrow);
    }
    std::vector<const Mark*> order;
    for (const Mark& mark : marks.marks) {
        if (mark.row >= 0) {
            order.push_back(&mark);
        }
    }
    std::ranges::stable_sort(order, {}, &Mark::glyph);
    for (const Mark* mark : order) {
        paintGlyph(painter, chart.theme, *mark);
        if (chart.axis.showsRecords()) {
            paintLabel(painter, chart, *mark);
        }
    }
}

void paintNames(QPainter& painter, const Chart& chart) {
    const ThemeColors& colors = chart.theme.colors();
    const ChartLayout& layout = chart.layout;
    painter.fillRect(0, 0, layout.nameWidth, layout.size.height(), colors.panel);
    forEachLane(chart, [&](int row, const Lane& lane) {
        if (chart.isSelected(lane.object)) {
            painter.fillRect(0, layout.topOf(row), layout.nameWidth, layout.laneHeight, colors.selection);
        }
        const QRect arrow = layout.foldArrow(row, lane);
        if (lane.hasChildren) {
            chart.theme.icon(lane.folded ? "chevron-right" : "chevron-down", &ThemeColors::dimText)
                .paint(&painter, arrow.adjusted(1, 0, -1, 0));
        }
        const ShownState state = shownStateAt(chart.moment, lane.object);
        const bool flagged = state != ShownState::Alive && chart.moment.object(lane.object).status.life != Life::Unborn;
        if (flagged) {
            stateIcon(chart.theme, state).paint(&painter, layout.nameWidth - 18, arrow.y(), 14, layout.laneHeight);
        }
        writeIn(painter,
                QRectF(arrow.right() + 2, arrow.y(), layout.nameWidth - arrow.right() - (flagged ? 22 : 6),
                       layout.laneHeight),
                objectText(chart.history(), lane.object),
                chart.moment.object(lane.object).alive() ? colors.text : colors.dimText);
    });
    painter.fillRect(layout.nameWidth - 1, 0, 1, layout.size.height(), colors.border);
    // It stands where the ruler begins, so it names the scene that holds there.
    const History& history = chart.history();
    const FrameNumber first = std::max(chart.axis.frameAt(chart.axis.left()), history.firstFrame());
    if (const EnteredScene* entered = history.sceneAt({first, 0, 0});
        entered != nullptr && history.scenes().back().request) {
        const int room = layout.nameWidth - 18 - painter.fontMetrics().horizontalAdvance(QObject::tr("frame"));
        writeIn(painter, QRectF(6, 0, room, layout.rulerRowHeight), sceneName(*entered->scene), colors.accent);
    }
    writeIn(painter, QRectF(0, 0, layout.nameWidth - 6, layout.rulerRowHeight), QObject::tr("frame"), colors.dimText,
            Qt::AlignRight);
    if (chart.axis.showsPhases()) {
        writeIn(painter, QRectF(0, layout.rulerRowHeight, layout.nameWidth - 6, layout.rulerRowHeight),
                QObject::tr("phase"), colors.dimText, Qt::AlignRight);
    }
}

void paintPlayhead(QPainter& painter, const Chart& chart) {
    const double x = playheadOf(chart);
    const double top = chart.layout.rulerHeight;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(chart.theme.colors().text);
    painter.drawPolygon(QPolygonF({{x - 5, top - 6}, {x + 5, top - 6}, {x, top + 1}}));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace

void writeIn(QPainter& painter, const QRectF& area, const QString& text, const QColor& color, Qt::Alignment side) {
    if (area.width() >= 6) {
        painter.setPen(color);
        painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip,
                         elidedToFit(painter, text, area.width()));
    }
}

void paintChart(QPainter& painter, const Chart& chart, const Marks& marks) {
    const QFont font = painter.font();
    QFont small = font;
    small.setPixelSize(std::max(QFontInfo(font).pixelSize() - 1, 11));
    painter.setFont(small);
    paintTimeBands(painter, chart, chart.layout.size.height());
    paintDroppedFrames(painter, chart);
    const QColor selected = withAlpha(chart.theme.colors().selection, 90);
    forEachLane(chart, [&](int row, const Lane& lane) {
        const ObjectInfo& info = chart.moment.info(lane.object);
        if (chart.isSelected(lane.object)) {
            painter.fillRect(0, chart.layout.topOf(row), chart.layout.size.width(), chart.layout.laneHeight, selected);
        }
        paintLifetime(painter, chart, row, info.lifetime);
    });
    paintMarks(painter, chart, marks);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (chart.layout.plots > 0) {
        paintTimeBands(painter, chart, chart.layout.lanesTop());
        painter.fillRect(QRectF(playheadOf(chart) - 1, 0, 2, chart.layout.lanesTop()), chart.theme.colors().text);
        paintPlots(painter, chart);
    }
    paintRuler(painter, chart);

    for (const Mark& mark : marks.marks) {
        if (mark.row < 0) {
            paintGlyph(painter, chart.theme, mark);
        }
    }
    paintPlayhead(painter, chart);
    painter.setFont(font);
    paintNames(painter, chart);
    painter.setFont(small);
    paintPlotNames(painter, chart);
    painter.setFont(font);
}

} // namespace fw
