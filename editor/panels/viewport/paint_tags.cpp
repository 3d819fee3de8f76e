#include "editor/panels/viewport/tags.h"

#include <QPainter>
#include <QPainterPath>

namespace fw::gfx {
namespace {

constexpr std::size_t maxPaintedTags = 24;
constexpr int tagIconPixels = 14;
constexpr qreal tagPadding = 5;

/// What tags should not cover.
using Obstacles = std::vector<QRectF>;

QRectF squareAround(QPointF centre, qreal half) {
    return {centre - QPointF(half, half), centre + QPointF(half, half)};
}

/// It bows upwards, so that it is not mistaken for an edge of the scene.
void paintArrow(QPainter& painter, QPointF from, QPointF to, const QColor& color, bool done, Obstacles& obstacles) {
    const QLineF straight(from, to);
    if (straight.length() < 18 || straight.length() > 1e5) {
        return;
    }
    QPointF bow = QPointF(straight.dy(), -straight.dx()) * 0.22;
    bow *= bow.y() > 0 ? -1 : 1;
    const QPointF bend = straight.center() + bow;
    const QPointF along = (to - bend) / QLineF(bend, to).length();
    const QPointF across(-along.y(), along.x());
    const QPointF tip = to - along * 5;
    const QPointF neck = tip - along * 11;

    QPainterPath shaft(from);
    shaft.quadTo(bend, neck);
    const QColor shade = color.lightness() > 128 ? QColor(0, 0, 0, 90) : QColor(255, 255, 255, 150);
    painter.strokePath(shaft, QPen(shade, 4));
    painter.strokePath(shaft, QPen(color, 2, done ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap));
    painter.setPen(QPen(shade, 1));
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{tip, neck + across * 5, neck - across * 5});
    painter.drawEllipse(from, 3.5, 3.5);
    for (int step = 0; step <= 6; ++step) {
        obstacles.push_back(squareAround(shaft.pointAtPercent(step / 6.0), 8));
    }
}

/// The place beside `object` that covers least and is nearest. None if every one would cover another tag.
std::optional<QRectF> placeTag(QSizeF size, const QRectF& object, const QRectF& area, const Obstacles& obstacles,
                               const std::vector<QRectF>& tags) {
    std::optional<QRectF> best;
    qreal lowestCost = std::numeric_limits<qreal>::max();
    qreal remoteness = 0;
    for (const qreal gap : {8.0, 32.0, 58.0}) {
        const QSizeF reach = (object.size() + size) / 2 + QSizeF(gap, gap);
        for (const auto& [x, y] : {std::pair(0, -1), {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            QRectF box({0, 0}, size);
            box.moveCenter(object.center() + QPointF(x * reach.width(), y * reach.height()));
            box.moveLeft(std::max(area.left(), std::min(box.left(), area.right() - size.width())));
            qreal cost = remoteness += 6;
            for (const QRectF& obstacle : obstacles) {
                const QRectF covered = box & obstacle;
                cost += covered.width() * covered.height();
            }
            const auto overlaps = [&](const QRectF& other) { return other.adjusted(-2, -2, 2, 2).intersects(box); };
            if (cost < lowestCost && box.top() >= area.top() && box.bottom() <= area.bottom() &&
                std::ranges::none_of(tags, overlaps)) {
                lowestCost = cost;
                best = QRectF(box.toRect()).translated(0.5, 0.5);
            }
        }
    }
    return best;
}

QPointF nearestPointIn(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

void paintTag(QPainter& painter, const Theme& theme, const Tag& tag, const QRectF& box) {
    painter.setBrush(withAlpha(theme.colors().panel, 235));
    painter.setPen(QPen(theme.colors().*tag.color, 1, tag.done ? Qt::SolidLine : Qt::DashLine));
    painter.drawRoundedRect(box, 4, 4);
    const QRectF icon(box.left() + tagPadding, box.center().y() - tagIconPixels / 2.0, tagIconPixels, tagIconPixels);
    theme.icon(tag.iconName, tag.color).paint(&painter, icon.toRect());
    painter.setPen(theme.colors().text);
    painter.drawText(box.adjusted(tagIconPixels + 2 * tagPadding, 0, 0, 0), Qt::AlignVCenter, tag.text);
}

} // namespace

void paintTags(QPainter& painter, const DrawContext& drawContext, const View& view, const std::vector<Tag>& tags) {
    const RenderScene& renderScene = drawContext.renderScene;
    painter.save();
    painter.setClipRect(view.area());
    Obstacles obstacles;
    std::vector<std::pair<const Tag*, QRectF>> inView;
    for (const Tag& tag : tags) {
        const Renderable& renderable = renderScene[tag.renderable];
        const auto target = view.project(renderable.centre());
        if (!target || inView.size() == maxPaintedTags) {
            continue;
        }
        if (const auto asker =
                tag.asker == noRenderable ? std::nullopt : view.project(renderScene[tag.asker].centre())) {
            paintArrow(painter, *asker, *target, drawContext.color(tag.color), tag.done, obstacles);
        }
        if (!drawContext.running && view.area().contains(*target)) {
            const auto outline = renderable.extent.empty() ? std::nullopt : view.project(renderable.extent);
            obstacles.push_back((outline.value_or(QRectF()) | squareAround(*target, 9)) & squareAround(*target, 60));
            inView.emplace_back(&tag, obstacles.back());
        }
    }

    const QRectF room = view.area().adjusted(2, 2, -2, drawContext.options.shows(Overlay::Legend) ? -26 : -2);
    std::vector<QRectF> boxes;
    std::vector<const Tag*> placed;
    for (const auto& [tag, object] : inView) {
        const QSizeF size =
            painter.fontMetrics().size(Qt::TextSingleLine, tag->text) + QSizeF(tagIconPixels + 3 * tagPadding, 6);
        if (const auto box = placeTag(size, object, room, obstacles, boxes)) {
            const QPointF edge = nearestPointIn(*box, object.center());
            painter.setPen(QPen(drawContext.color(tag->color), 1));
            painter.drawLine(edge, nearestPointIn(object.adjusted(3, 3, -3, -3), edge));
            boxes.push_back(*box);
            placed.push_back(tag);
        }
    }
    for (std::size_t index = 0; index < placed.size(); ++index) {
        paintTag(painter, drawContext.theme, *placed[index], boxes[index]);
    }
    painter.restore();
}

} // namespace fw::gfx
