#include "editor/panels/timeline/sheet_painter.h"

#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/glyphs.h"
#include "editor/widgets/plain_text.h"

#include <QPainter>

namespace fw {
namespace {

QString fitted(const QPainter& painter, QString text, double width) {
    text.truncate(200);
    // A control character would make an exported SVG unreadable.
    std::replace_if(
        text.begin(), text.end(), [](QChar each) { return each.unicode() < 0x20 || each.unicode() >= 0xfffe; }, ' ');
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(width));
    return shown == text || shown.size() > 3 ? shown : QString();
}

ShownState barState(Standing standing) {
    return standing == Standing::Pending    ? ShownState::PendingSpawn
           : standing == Standing::Disabled ? ShownState::Disabled
           : standing == Standing::Marked   ? ShownState::Marked
                                            : ShownState::Alive;
}

std::optional<ShownState> laneState(const Moment& moment, Serial object) {
    const Status& status = moment.object(object).status;
    if (status.life != Life::Alive) {
        return status.life == Life::Unborn
                   ? std::nullopt
                   : std::optional(status.life == Life::Pending ? ShownState::PendingSpawn : ShownState::JustDeleted);
    }
    return status.marked                    ? ShownState::Marked
           : moment.isAboutToChange(object) ? ShownState::AboutToChange
           : status.combined                ? ShownState::Alive
           : status.ownFlag                 ? ShownState::OffThroughParent
                                            : ShownState::Disabled;
}

template <class Visit>
void forEachLane(const Sheet& sheet, Visit visit) {
    for (int row = sheet.layout.firstRow; sheet.layout.shows(row) && sheet.laneAt(row) != nullptr; ++row) {
        visit(row, *sheet.laneAt(row));
    }
}

void paintLifetime(QPainter& painter, const Sheet& sheet, int row, const std::vector<Stretch>& lifetime) {
    const TimeAxis& axis = sheet.axis;
    const double kept = std::max(axis.xOfFrame(sheet.history().firstFrame()), axis.left() - 2);
    const double end = std::min(axis.xOfFrame(sheet.history().lastFrame() + 1), axis.right() + 2);
    const auto lastBefore = [&](auto from, double x) {
        const auto later = std::partition_point(
            from, lifetime.end(), [frame = axis.frameAt(x)](const Stretch& each) { return each.from.frame < frame; });
        return later == from ? from : std::prev(later);
    };
    for (auto stretch = lastBefore(lifetime.begin(), kept); stretch != lifetime.end();) {
        const double left = std::max(axis.xOfStretch(*stretch), kept);
        if (left >= end) {
            break;
        }
        // Of many stretches within one pixel, only the first is painted.
        const auto next = lastBefore(std::next(stretch), left + 1);
        const double right = next == lifetime.end() ? end : std::min(axis.xOfStretch(*next), end);
        if (stretch->standing != Standing::Gone && right >= left) {
            paintBar(painter, sheet.theme, barState(stretch->standing), left, right, sheet.layout.middleOf(row));
        }
        stretch = next;
    }
}

/// In full, and in a word for when there is little room.
std::pair<QString, QString> labelsOf(const Sheet& sheet, const Mark& mark) {
    const History& history = sheet.history();
    const auto record = history.record(mark.seq);
    if (!record) {
        return {};
    }
    if (const auto* call = std::get_if<CallRecord>(&record->what)) {
        const QString type = toQString(history.typeName(call->site.type));
        const QString text =
            call->other != noObject ? objectText(history, call->other) : toQString(call->event + call->key);
        if (mark.glyph != Glyph::Call || !text.isEmpty()) {
            return {text, text};
        }
        const QString name = toQString(history.callName(*record));
        return {(name + ' ' + type).trimmed(), type.isEmpty() ? name : type};
    }
    const QString text = recordText(history, *record);
    if (const auto* transition = std::get_if<TransitionRecord>(&record->what)) {
        const QString word = transitionText(transition->transition);
        return sheet.lanes.rowOf(transition->object) == mark.row ? std::pair(word, word) : std::pair(text, text);
    }
    const auto* request = std::get_if<RequestRecord>(&record->what);
    return {text, request != nullptr ? toQString(nameOf(request->request)) : text};
}

void paintLabel(QPainter& painter, const Sheet& sheet, const Mark& mark) {
    const ThemeColors& colors = sheet.theme.colors();
    const bool inside = mark.glyph == Glyph::Call;
    const QRectF area = inside ? QRectF(mark.at.x() - mark.width / 2 + 1, mark.at.y() - 8, mark.width - 2, 16)
                               : QRectF(mark.at.x() + 8, mark.at.y() - 8, std::min(mark.room - 15, 260.0), 16);
    if (area.width() < 26) {
        return;
    }
    const auto [full, word] = labelsOf(sheet, mark);
    const bool fits = painter.fontMetrics().horizontalAdvance(full.left(200)) <= area.width();
    writeIn(painter, area, fits ? full : word, inside ? colors.field : colors.text,
            inside ? Qt::AlignHCenter : Qt::AlignLeft);
}

double playheadOf(const Sheet& sheet) {
    return qRound(sheet.axis.xOfTime(sheet.axis.timeOf(sheet.moment.position())));
}

void paintMarks(QPainter& painter, const Sheet& sheet, const Marks& marks) {
    for (const QRectF& wait : marks.waits) {
        paintBar(painter, sheet.theme, ShownState::AboutToChange, wait.left(), wait.right(), wait.top());
    }
    const double now = playheadOf(sheet);
    painter.fillRect(QRectF(now - 1, 0, 2, sheet.layout.size.height()), sheet.theme.colors().text);
    for (const CauseArrow& arrow : marks.arrows) {
        paintArrow(painter, sheet.theme, arrow);
    }
    std::vector<const Mark*> order;
    for (const Mark& mark : marks.marks) {
        if (mark.row >= 0) {
            order.push_back(&mark);
        }
    }
    std::stable_sort(order.begin(), order.end(),
                     [](const Mark* one, const Mark* other) { return one->glyph < other->glyph; });
    for (const Mark* mark : order) {
        paintGlyph(painter, sheet.theme, *mark);
        if (sheet.axis.showsRecords()) {
            paintLabel(painter, sheet, *mark);
        }
    }
}

void paintNames(QPainter& painter, const Sheet& sheet) {
    const ThemeColors& colors = sheet.theme.colors();
    const SheetLayout& layout = sheet.layout;
    painter.fillRect(0, 0, layout.nameWidth, layout.size.height(), colors.panel);
    forEachLane(sheet, [&](int row, const Lane& lane) {
        if (sheet.selection.contains(sheet.moment.info(lane.object).id)) {
            painter.fillRect(0, layout.topOf(row), layout.nameWidth, layout.laneHeight, colors.selection);
        }
        const QRect arrow = layout.foldArrow(row, lane);
        if (lane.hasChildren) {
            sheet.theme.icon(lane.folded ? "chevron-right" : "chevron-down", &ThemeColors::dimText)
                .paint(&painter, arrow.adjusted(1, 0, -1, 0));
        }
        const auto state = laneState(sheet.moment, lane.object);
        const bool flagged = state && state != ShownState::Alive;
        if (flagged) {
            stateIcon(sheet.theme, *state).paint(&painter, layout.nameWidth - 18, arrow.y(), 14, layout.laneHeight);
        }
        writeIn(painter,
                QRectF(arrow.right() + 2, arrow.y(), layout.nameWidth - arrow.right() - (flagged ? 22 : 6),
                       layout.laneHeight),
                objectText(sheet.history(), lane.object),
                sheet.moment.object(lane.object).alive() ? colors.text : colors.dimText);
    });
    painter.fillRect(layout.nameWidth - 1, 0, 1, layout.size.height(), colors.border);
    writeIn(painter, QRectF(0, 0, layout.nameWidth - 6, layout.rulerRowHeight), QObject::tr("frame"), colors.dimText,
            Qt::AlignRight);
    if (sheet.axis.showsPhases()) {
        writeIn(painter, QRectF(0, layout.rulerRowHeight, layout.nameWidth - 6, layout.rulerRowHeight),
                QObject::tr("phase"), colors.dimText, Qt::AlignRight);
    }
}

void paintPlayhead(QPainter& painter, const Sheet& sheet) {
    const double x = playheadOf(sheet);
    const double top = sheet.layout.rulerHeight;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(sheet.theme.colors().text);
    painter.drawPolygon(QPolygonF({{x - 5, top - 6}, {x + 5, top - 6}, {x, top + 1}}));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace

void writeIn(QPainter& painter, const QRectF& area, const QString& text, const QColor& color, Qt::Alignment side) {
    if (area.width() >= 6) {
        painter.setPen(color);
        painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip,
                         fitted(painter, text, area.width()));
    }
}

void paintSheet(QPainter& painter, const Sheet& sheet, const Marks& marks) {
    const QFont font = painter.font();
    QFont small = font;
    small.setPixelSize(std::max(QFontInfo(font).pixelSize() - 1, 11));
    painter.setFont(small);
    painter.fillRect(QRect({}, sheet.layout.size), sheet.theme.colors().field);
    paintTimeBands(painter, sheet);
    QColor selected = sheet.theme.colors().selection;
    selected.setAlpha(90);
    forEachLane(sheet, [&](int row, const Lane& lane) {
        const ObjectInfo& info = sheet.moment.info(lane.object);
        if (sheet.selection.contains(info.id)) {
            painter.fillRect(0, sheet.layout.topOf(row), sheet.layout.size.width(), sheet.layout.laneHeight, selected);
        }
        paintLifetime(painter, sheet, row, info.lifetime);
    });
    paintMarks(painter, sheet, marks);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintRuler(painter, sheet);
    for (const Mark& mark : marks.marks) {
        if (mark.row < 0) {
            paintGlyph(painter, sheet.theme, mark);
        }
    }
    paintPlayhead(painter, sheet);
    painter.setFont(font);
    paintNames(painter, sheet);
}

} // namespace fw
