#include "editor/panels/timeline/glyphs.h"

#include "editor/widgets/record_look.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <cmath>

namespace fw {
namespace {

void paintPolygon(QPainter& painter, QPointF centre, std::initializer_list<QPointF> corners) {
    painter.drawPolygon(QPolygonF(QList<QPointF>(corners)).translated(centre));
}

void paintIconGlyph(QPainter& painter, const Theme& theme, QPointF centre, const QIcon& icon) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.colors().field);
    painter.drawEllipse(centre, 6.5, 6.5);
    icon.paint(&painter, QRect(centre.toPoint() - QPoint(7, 7), QSize(14, 14)));
}

/// Few SVG viewers support the masks that Qt writes for a brush pattern, so in an SVG it is drawn as lines.
void paintPattern(QPainter& painter, const QRect& bar, const QColor& color, Qt::BrushStyle pattern) {
    if (painter.paintEngine()->type() != QPaintEngine::SVG || pattern == Qt::NoBrush) {
        painter.fillRect(bar, QBrush(color, pattern));
        return;
    }
    if (pattern != Qt::BDiagPattern && pattern != Qt::DiagCrossPattern) {
        painter.fillRect(bar, withAlpha(color, color.alpha() / 2));
        return;
    }
    QPainterPath lines;
    for (int x = bar.left(); x + 8 <= bar.right(); x += 6) {
        lines.addPolygon(QPolygon{QPoint(x, bar.bottom()), QPoint(x + 8, bar.top())});
        if (pattern == Qt::DiagCrossPattern) {
            lines.addPolygon(QPolygon{QPoint(x, bar.top()), QPoint(x + 8, bar.bottom())});
        }
    }
    painter.strokePath(lines, color);
}

struct KeyEntry {
    QString text;
    std::function<void(QPainter&, QPointF)> paint;
};

std::vector<KeyEntry> keyEntries(const Theme& theme) {
    std::vector<KeyEntry> entries;
    for (const ShownState state : {ShownState::PendingSpawn, ShownState::Alive, ShownState::AboutToChange,
                                   ShownState::Disabled, ShownState::Marked}) {
        entries.push_back({lookOf(state).label, [&theme, state](QPainter& painter, QPointF at) {
                               paintBar(painter, theme, state, at.x() - 11, at.x() + 11, at.y());
                           }});
    }
    const auto add = [&](const QString& text, Glyph glyph, ThemeColor color, TransitionRole transition = {}) {
        const Mark sample{.glyph = glyph, .at = {}, .width = 10, .color = color, .transition = transition};
        entries.push_back({text, [&theme, sample](QPainter& painter, QPointF at) {
                               Mark mark = sample;
                               mark.at = at;
                               paintGlyph(painter, theme, mark);
                           }});
    };
    add(QObject::tr("Call"), Glyph::Call, &ThemeColors::text);
    add(QObject::tr("Request"), Glyph::Request, &ThemeColors::warning);
    entries.push_back({QObject::tr("Led to"), [&theme](QPainter& painter, QPointF at) {
                           paintArrow(painter, theme, {at - QPointF(11, 3), at + QPointF(18, 3)});
                       }});
    add(QObject::tr("Created or enabled"), Glyph::Transition, &ThemeColors::text, TransitionRole::Created);
    add(QObject::tr("Destroyed"), Glyph::Transition, &ThemeColors::text, TransitionRole::Destroyed);
    add(QObject::tr("Event"), Glyph::Event, &ThemeColors::special);
    add(QObject::tr("Alarm or task"), Glyph::Alarm, &ThemeColors::text);
    add(QObject::tr("Collision"), Glyph::Collision, &ThemeColors::dimText);
    add(QObject::tr("Print"), Glyph::Log, &ThemeColors::dimText);
    add(QObject::tr("Warning"), Glyph::Warning, &ThemeColors::warning);
    add(QObject::tr("Error"), Glyph::Error, &ThemeColors::error);
    return entries;
}

int flowKey(QPainter* painter, const QFontMetrics& metrics, const Theme& theme, QPoint corner, int width) {
    constexpr int sampleWidth = 30;
    const int lineHeight = metrics.height() + 6;
    QPoint next;
    for (const KeyEntry& entry : keyEntries(theme)) {
        const int length = sampleWidth + metrics.horizontalAdvance(entry.text) + 12;
        if (next.x() > 0 && next.x() + length > width) {
            next = {0, next.y() + lineHeight};
        }
        if (painter != nullptr) {
            const QRect place(corner + next, QSize(length, lineHeight));
            entry.paint(*painter, QPointF(place.x() + sampleWidth / 2.0 - 1, place.y() + lineHeight / 2.0));
            painter->setPen(theme.colors().dimText);
            painter->drawText(place.adjusted(sampleWidth, 0, 0, 0), Qt::AlignVCenter, entry.text);
        }
        next.rx() += length;
    }
    return next.y() + lineHeight;
}

} // namespace

void paintBar(QPainter& painter, const Theme& theme, ShownState state, double left, double right, double middle) {
    const StateLook look = lookOf(state);
    const QColor color = theme.colors().*look.color;
    const QRect bar(qRound(left), qRound(middle) - 8, std::max(qRound(right) - qRound(left), 1), 16);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (state == ShownState::Alive || bar.width() < 4) {
        // Most lanes are alive throughout, and should recede behind what happens on them.
        painter.fillRect(bar, withAlpha(color, state == ShownState::Alive ? 48 : 200));
        return;
    }
    painter.fillRect(bar, theme.colors().field);
    // The pattern is faint, since labels are written on it.
    paintPattern(painter, bar, withAlpha(color, 100), look.fill);
    painter.setPen(QPen(color, 1, look.line));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar.adjusted(0, 0, -1, -1));
}

void paintGlyph(QPainter& painter, const Theme& theme, const Mark& mark) {
    const QColor color = theme.colors().*mark.color;
    const QPointF at = mark.at;
    painter.setRenderHint(QPainter::Antialiasing, mark.glyph != Glyph::Call);
    painter.setPen(QPen(theme.colors().field, 1));
    painter.setBrush(color);
    switch (mark.glyph) {
    case Glyph::Call:
        painter.fillRect(QRectF(at.x() - mark.width / 2, at.y() - 8, mark.width, 16).toRect(), theme.colors().accent);
        break;
    case Glyph::Request:
        paintPolygon(painter, at, {{0, -7}, {6, 0}, {0, 7}, {-6, 0}});
        break;
    case Glyph::Event:
        paintPolygon(painter, at, {{-5, -6}, {5, -6}, {0, 5}});
        break;
    case Glyph::Log:
        painter.drawEllipse(at, 3.5, 3.5);
        break;
    case Glyph::Collision:
        paintPolygon(painter, at, {{0, -7}, {2, -2}, {7, 0}, {2, 2}, {0, 7}, {-2, 2}, {-7, 0}, {-2, -2}});
        break;
    case Glyph::Alarm:
        paintIconGlyph(painter, theme, at, theme.icon("clock"));
        break;
    case Glyph::Transition:
        paintIconGlyph(painter, theme, at, transitionIcon(theme, mark.transition));
        break;
    case Glyph::Warning:
    case Glyph::Error:
        paintIconGlyph(painter, theme, at,
                       severityIcon(theme, mark.glyph == Glyph::Error ? Severity::Error : Severity::Warning));
        break;
    }
}

void paintArrow(QPainter& painter, const Theme& theme, const CauseArrow& arrow) {
    const bool sameLane = arrow.from.y() == arrow.to.y();
    const double across = arrow.to.x() - arrow.from.x();
    // The arrow leaves its lane at once and, given room, arrives from the left, so that it crosses neither lane's
    // label.
    const double drop = across < 40 ? 0.5 : 0.85;
    const QPointF bend = sameLane ? QPointF(arrow.from.x() + across / 2, arrow.from.y() - 22)
                                  : QPointF(arrow.from.x() + across / 8, std::lerp(arrow.from.y(), arrow.to.y(), drop));
    QLineF last(arrow.to, bend);
    last.setLength(7);
    const QPointF tip = last.p2();
    const QPointF back = (tip - arrow.to) * 0.9;
    const QPointF side(back.y() / 2, -back.x() / 2);

    const QColor color = theme.colors().*lookOf(arrow.request).color;
    QPainterPath path(arrow.from);
    path.quadTo(bend, tip + back);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(color, arrow.selected ? 2.2 : 1.3,
                        arrow.request == RequestRole::SetAlarm || arrow.request == RequestRole::Wait ? Qt::DotLine
                                                                                                     : Qt::SolidLine));
    painter.drawPath(path);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    paintPolygon(painter, tip, {{}, back + side, back - side});
}

int paintKey(QPainter& painter, const Theme& theme, QPoint corner, int width) {
    return flowKey(&painter, QFontMetrics(painter.font()), theme, corner, width);
}

int keyHeight(const QFont& font, const Theme& theme, int width) {
    return flowKey(nullptr, QFontMetrics(font), theme, {}, width);
}

} // namespace fw
