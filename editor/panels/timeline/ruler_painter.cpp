#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/sheet_painter.h"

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

void paintAbsentFrames(QPainter& painter, const Sheet& sheet, FrameNumber first, FrameNumber last,
                       const QString& text) {
    const double left = std::max(sheet.axis.xOfFrame(first), sheet.axis.left());
    const double right = std::min(sheet.axis.xOfFrame(last + 1), sheet.axis.right());
    if (last < first || right <= left) {
        return;
    }
    const ThemeColors& colors = sheet.theme.colors();
    const QRectF area(QPointF(left, sheet.layout.rulerHeight), QPointF(right, sheet.layout.size.height()));
    painter.fillRect(area, colors.window);
    painter.fillRect(area, QBrush(colors.border, Qt::FDiagPattern));
    if (area.width() > 90) {
        painter.setPen(colors.text);
        painter.drawText(area.adjusted(6, 0, -6, 0), Qt::AlignCenter | Qt::TextWordWrap, text.arg(first).arg(last));
    }
}

} // namespace

void paintTimeBands(QPainter& painter, const Sheet& sheet) {
    const ThemeColors& colors = sheet.theme.colors();
    const double height = sheet.layout.size.height();
    forEachSpan(sheet.axis, [&](const PhaseSpan& /*span*/, double left, double right, bool shaded) {
        if (shaded) {
            painter.fillRect(QRectF(left, 0, right - left, height), colors.panel);
        }
    });
    forEachTick(painter, sheet.axis, [&](FrameNumber /*frame*/, double x, double /*end*/) {
        painter.fillRect(QRectF(qRound(x), 0, 1, height), sheet.axis.showsPhases() ? colors.dimText : colors.raised);
    });
    const History& history = sheet.history();
    if (history.scene() != nullptr) {
        paintAbsentFrames(painter, sheet, 0, history.firstFrame() - 1,
                          QObject::tr("Frames %L1 to %L2 were dropped to save memory. Click to replay."));
        paintAbsentFrames(painter, sheet, history.lastFrame() + 1, sheet.lastFrame,
                          QObject::tr("Frames %L1 to %L2 have yet to be replayed. Click to do so."));
    }
}

void paintRuler(QPainter& painter, const Sheet& sheet) {
    const ThemeColors& colors = sheet.theme.colors();
    const TimeAxis& axis = sheet.axis;
    const int rowHeight = sheet.layout.rulerRowHeight;
    painter.fillRect(0, 0, sheet.layout.size.width(), sheet.layout.rulerHeight, colors.panel);

    forEachSpan(axis, [&](const PhaseSpan& span, double left, double right, bool /*shaded*/) {
        const QRectF cell(QPointF(std::max(left, axis.left()), rowHeight),
                          QPointF(std::min(right, axis.right()), 2 * rowHeight - 1));
        if (cell.width() > 1) {
            painter.fillRect(cell.adjusted(1, 0, 0, 0), span.idle ? colors.field : colors.raised);
            writeIn(painter, cell.adjusted(2, 0, -1, 0), spanText(sheet.history(), span),
                    span.idle ? colors.dimText : colors.text, Qt::AlignHCenter);
        }
    });
    forEachTick(painter, axis, [&](FrameNumber frame, double x, double end) {
        painter.fillRect(QRectF(qRound(x), 2, 1, sheet.layout.rulerHeight - 2),
                         axis.showsPhases() ? colors.dimText : colors.border);
        QString text = QString::number(frame);
        if (axis.showsPhases()) {
            x = std::max(x, axis.left());
            text = QObject::tr("Frame %1").arg(frame);
            if (end - x > 260 && sheet.history().keeps(frame) && sheet.history().frame(frame).seconds > 0) {
                text += " · " + frameLengthText(sheet.history().frame(frame));
            }
        } else if (x + 4 + painter.fontMetrics().horizontalAdvance(text) > sheet.layout.size.width()) {
            return; // Half a number would read as another.
        }
        writeIn(painter, QRectF(x + 4, 0, end - x - 4, rowHeight), text,
                frame == sheet.moment.position().frame ? colors.text : colors.dimText);
    });
    painter.fillRect(0, sheet.layout.rulerHeight - 1, sheet.layout.size.width(), 1, colors.border);
}

} // namespace fw
