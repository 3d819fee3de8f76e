#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/chart_painter.h"

#include <QPainter>

namespace fw {
namespace {

/// 1, 2, 5, 10, 20, ...: the fewest frames that leave that many pixels between two ticks.
FrameNumber tickStep(const TimeAxis& axis, double pixels) {
    for (FrameNumber power = 1;; power *= 10) {
        for (const FrameNumber factor : {1, 2, 5}) {
            if (static_cast<double>(power * factor) * axis.pixelsPerFrame() >= pixels ||
                power > 100'000'000'000'000'000) {
                return power * factor;
            }
        }
    }
}

template <class Visit>
void forEachTick(const QPainter& painter, const TimeAxis& axis, Visit visit) {
    const FrameNumber last = axis.frameAt(axis.right());
    const FrameNumber step = tickStep(axis, painter.fontMetrics().horizontalAdvance(QString::number(last)) + 16);
    for (FrameNumber frame = axis.frameAt(axis.left()) / step * step; frame <= last; frame += step) {
        visit(frame, axis.xOfFrame(frame), axis.xOfFrame(frame + step));
    }
}

template <class Visit>
void forEachSpan(const TimeAxis& axis, Visit visit) {
    if (!axis.showsPhases()) {
        return;
    }
    axis.forEachFrame([&](FrameNumber number, const FrameLog& frame) {
        bool shaded = false;
        for (std::size_t index = 0; index < frame.spans.size(); ++index) {
            const double left = axis.xOfSpan(number, index);
            const double right = axis.xOfSpan(number, index + 1);
            if (right - left >= 1) {
                visit(frame.spans[index], left, right, shaded);
                shaded = !shaded;
            }
        }
    });
}

void paintAbsentFrames(QPainter& painter, const Chart& chart, FrameNumber first, FrameNumber last,
                       const QString& text) {
    const double left = std::max(chart.axis.xOfFrame(first), chart.axis.left());
    const double right = std::min(chart.axis.xOfFrame(last + 1), chart.axis.right());
    if (last < first || right <= left) {
        return;
    }
    const ThemeColors& colors = chart.theme.colors();
    const QRectF area(QPointF(left, chart.layout.lanesTop()), QPointF(right, chart.layout.size.height()));
    painter.fillRect(area, colors.window);
    painter.fillRect(area, QBrush(colors.border, Qt::FDiagPattern));
    if (area.width() > 90) {
        painter.setPen(colors.text);
        painter.drawText(area.adjusted(6, 0, -6, 0), Qt::AlignCenter | Qt::TextWordWrap, text.arg(first).arg(last));
    }
}

/// Paints a line through all lanes for each, with the new scene's name in the ruler. Returns the places of the names.
std::vector<QRectF> paintSceneChanges(QPainter& painter, const Chart& chart) {
    const ThemeColors& colors = chart.theme.colors();
    const TimeAxis& axis = chart.axis;
    constexpr int markerRoom = 9; // For a warning in the scene's first frame.
    std::vector<QRectF> flags;
    for (auto entered = chart.history().scenes().rbegin(); entered != chart.history().scenes().rend(); ++entered) {
        const Position from = entered->from;
        if (!entered->request || !chart.history().keeps(from.frame)) {
            continue;
        }
        const double x = std::round(axis.showsRecords() ? axis.xOfRecord(from.frame, entered->record) -
                                                              axis.recordWidth(from.frame, from.span) / 2
                                                        : axis.xOfFrame(from.frame));
        const double end = flags.empty() ? axis.right() : flags.back().left() - 1;
        if (x >= axis.left() && x < end) {
            const QString name = sceneName(*entered->scene);
            flags.emplace_back(x, 1,
                               std::min(painter.fontMetrics().horizontalAdvance(name) + markerRoom + 6.0, end - x),
                               chart.layout.rulerRowHeight - 2);
            painter.fillRect(QRectF(x, 1, 1, chart.layout.size.height()), colors.accent);
            painter.fillRect(flags.back(), colors.accent);
            writeIn(painter, flags.back().adjusted(markerRoom, 0, -2, 0), name, colors.field);
        }
    }
    return flags;
}

} // namespace

void paintTimeBands(QPainter& painter, const Chart& chart, double height) {
    const ThemeColors& colors = chart.theme.colors();
    painter.fillRect(QRectF(0, 0, chart.layout.size.width(), height), colors.field);
    forEachSpan(chart.axis, [&](const PhaseSpan& /*span*/, double left, double right, bool shaded) {
        if (shaded) {
            painter.fillRect(QRectF(left, 0, right - left, height), colors.panel);
        }
    });
    forEachTick(painter, chart.axis, [&](FrameNumber /*frame*/, double x, double /*end*/) {
        painter.fillRect(QRectF(qRound(x), 0, 1, height), chart.axis.showsPhases() ? colors.dimText : colors.raised);
    });
}

void paintDroppedFrames(QPainter& painter, const Chart& chart) {
    const History& history = chart.history();
    if (chart.canReplay) {
        paintAbsentFrames(painter, chart, 0, history.firstFrame() - 1,
                          QObject::tr("Frames %L1 to %L2 were dropped to save memory. Click to replay."));
        paintAbsentFrames(painter, chart, history.lastFrame() + 1, chart.lastFrame,
                          QObject::tr("Frames %L1 to %L2 have yet to be replayed. Click to do so."));
    }
}

void paintRuler(QPainter& painter, const Chart& chart) {
    const ThemeColors& colors = chart.theme.colors();
    const TimeAxis& axis = chart.axis;
    const int rowHeight = chart.layout.rulerRowHeight;
    painter.fillRect(0, 0, chart.layout.size.width(), chart.layout.rulerHeight, colors.panel);

    forEachSpan(axis, [&](const PhaseSpan& span, double left, double right, bool /*shaded*/) {
        const QRectF cell(QPointF(std::max(left, axis.left()), rowHeight),
                          QPointF(std::min(right, axis.right()), 2 * rowHeight - 1));
        if (cell.width() > 1) {
            painter.fillRect(cell.adjusted(1, 0, 0, 0), span.idle ? colors.field : colors.raised);
            writeIn(painter, cell.adjusted(2, 0, -1, 0), spanText(chart.history(), span),
                    span.idle ? colors.dimText : colors.text, Qt::AlignHCenter);
        }
    });
    const std::vector<QRectF> flags = paintSceneChanges(painter, chart);
    forEachTick(painter, axis, [&](FrameNumber frame, double x, double end) {
        const auto flag =
            std::ranges::find_if(flags.rbegin(), flags.rend(), [x](const QRectF& it) { return it.right() > x; });
        if (flag == flags.rend() || flag->left() > x) {
            painter.fillRect(QRectF(qRound(x), 2, 1, chart.layout.rulerHeight - 2),
                             axis.showsPhases() ? colors.dimText : colors.border);
        }
        const double limit = flag != flags.rend() ? flag->left() : chart.layout.size.width();
        QString text = QString::number(frame);
        if (axis.showsPhases()) {
            x = std::max(x, axis.left());
            text = QObject::tr("Frame %1").arg(frame);
            if (end - x > 260 && chart.history().keeps(frame) && chart.history().frame(frame).seconds > 0) {
                text += " · " + frameLengthText(chart.history().frame(frame));
            }
        } else if (x + 4 + painter.fontMetrics().horizontalAdvance(text) > limit) {
            return; // A number that is cut off would be misread.
        }
        if (limit < std::min(end, x + 4 + painter.fontMetrics().horizontalAdvance(text)) && flag != flags.rend()) {
            x = flag->right();
        }
        writeIn(painter, QRectF(x + 4, 0, end - x - 4, rowHeight), text,
                frame == chart.moment.position().frame ? colors.text : colors.dimText);
    });
    painter.fillRect(0, chart.layout.rulerHeight - 1, chart.layout.size.width(), 1, colors.border);
}

} // namespace fw
