#include "editor/panels/viewport/axis_widget.h"

#include <QMouseEvent>
#include <QPainter>

namespace fw::gfx {
namespace {

constexpr QPointF dialCentre(48, 44);
constexpr qreal dialArm = 30;
constexpr qreal knobRadius = 9;

} // namespace

AxisWidget::AxisWidget(FreeCamera& camera, const Theme& theme, QWidget* parent)
    : QWidget(parent), camera_(camera), theme_(theme) {
    setFixedSize(96, 110);
    setMouseTracking(true);
    setAccessibleName(tr("View axes"));
    setToolTip(tr("Click an axis to look along it, or drag to orbit.\nClick the caption to switch perspective."));
}

Vec3 AxisWidget::seenDirection(int axis, bool positive) const {
    return Vec3(camera_.view(rect(), {}).viewMatrix()[axis]) * (positive ? 1.0F : -1.0F);
}

QPointF AxisWidget::placeOf(int axis, bool positive) const {
    const Vec3 seen = seenDirection(axis, positive);
    return dialCentre + QPointF(seen.x, -seen.y) * dialArm;
}

QString AxisWidget::caption() const {
    if (!camera_.isOrthographic()) {
        return tr("Perspective");
    }
    const End nearest = endsFromBack().back();
    const QStringList sides{tr("Left"), tr("Right"), tr("Bottom"), tr("Top"), tr("Back"), tr("Front")};
    return nearest.seen.z > 0.9999F ? sides[nearest.axis * 2 + (nearest.positive ? 1 : 0)] : tr("Orthographic");
}

std::vector<AxisWidget::End> AxisWidget::endsFromBack() const {
    std::vector<End> ends;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool positive : {false, true}) {
            ends.push_back({axis, positive, seenDirection(axis, positive)});
        }
    }
    std::ranges::stable_sort(ends, [](const End& a, const End& b) { return a.seen.z < b.seen.z; });
    return ends;
}

std::optional<AxisWidget::End> AxisWidget::endAt(QPointF pixel) const {
    std::optional<End> found;
    for (const End& end : endsFromBack()) {
        if (QLineF(pixel, placeOf(end.axis, end.positive)).length() <= knobRadius + 1) {
            found = end;
        }
    }
    return found;
}

QRectF AxisWidget::captionBox() const {
    const qreal textWidth = std::min(fontMetrics().horizontalAdvance(caption()) + 10, width());
    return {(width() - textWidth) / 2, height() - 21.0, textWidth, 20};
}

void AxisWidget::paintEvent(QPaintEvent* /*event*/) {
    const ThemeColors& colors = theme_.colors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colors.panel, pointer_ ? 200 : 110));
    painter.drawEllipse(dialCentre, dialArm + knobRadius + 3, dialArm + knobRadius + 3);
    painter.drawRoundedRect(captionBox(), 4, 4);
    painter.setPen(colors.text);
    painter.drawText(captionBox(), Qt::AlignCenter, caption());

    QFont letters = font();
    letters.setBold(true);
    letters.setPixelSize(11);
    painter.setFont(letters);
    const auto hovered = pointer_ ? endAt(*pointer_) : std::nullopt;
    for (const End& end : endsFromBack()) {
        const QColor color = colors.axes().at(static_cast<std::size_t>(end.axis));
        const QPointF place = placeOf(end.axis, end.positive);
        const bool lit = hovered && hovered->axis == end.axis && hovered->positive == end.positive;
        if (end.positive) {
            painter.setPen(QPen(color, 2));
            painter.drawLine(dialCentre, place);
        }
        const qreal radius = end.positive ? knobRadius : knobRadius - 2;
        painter.setPen(QPen(lit ? colors.text : color, 1.5));
        painter.setBrush(end.positive ? color : colors.panel);
        painter.drawEllipse(place, radius, radius);
        if (end.positive) {
            painter.setPen(colors.field);
            painter.drawText(QRectF(place - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter, QChar('X' + end.axis));
        }
    }
}

void AxisWidget::mousePressEvent(QMouseEvent* event) {
    grabbed_ = event->position();
    dragged_ = false;
}

void AxisWidget::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (event->buttons() != Qt::NoButton && (dragged_ || (event->position() - grabbed_).manhattanLength() > 3)) {
        dragged_ = true;
        camera_.orbit((event->position() - std::exchange(grabbed_, event->position())) * 2);
        emit cameraMoved();
    }
    update();
}

void AxisWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (dragged_) {
        return;
    }
    if (const auto end = endAt(event->position())) {
        // The end that faces the eye hides the opposite one, so a click on it chooses the opposite.
        camera_.lookFrom(end->axis, end->positive != (end->seen.z > 0.9999F));
    } else if (captionBox().contains(event->position())) {
        camera_.setOrthographic(!camera_.isOrthographic());
    }
    emit cameraMoved();
}

void AxisWidget::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

} // namespace fw::gfx
