#pragma once

#include "editor/panels/viewport/drag.h"

#include <QPainter>

#include <functional>

namespace fw::gfx {

/// Stretches a rectangle, and hands it over on release.
class BoxDrag final : public Drag {
public:
    BoxDrag(QPointF start, QColor color, std::function<void(const QRectF&)> done)
        : box_(start, start), color_(color), done_(std::move(done)) {}

    void move(QPointF pixel, Qt::KeyboardModifiers /*modifiers*/) override { box_.setBottomRight(pixel); }
    void finish() override { done_(box_.normalized()); }

    void paint(QPainter& painter) const override {
        painter.setPen(color_);
        painter.setBrush(QColor(color_.red(), color_.green(), color_.blue(), 40));
        painter.drawRect(box_.normalized().translated(0.5, 0.5));
    }

private:
    QRectF box_;
    QColor color_;
    std::function<void(const QRectF&)> done_;
};

} // namespace fw::gfx
