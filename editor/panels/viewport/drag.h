#pragma once

#include <QPointF>

#include <string_view>

class QPainter;

namespace fw::gfx {

/// What a mouse button does from its press to its release.
class Drag {
public:
    Drag() = default;
    Drag(const Drag&) = delete;
    Drag& operator=(const Drag&) = delete;
    /// One that is destroyed without `finish` is cancelled.
    virtual ~Drag() = default;

    /// First called once the pointer has moved further than a click's would.
    virtual void move(QPointF pixel, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() {}
    /// `name` is as `physicalKeyName` gives it.
    virtual void key(std::string_view /*name*/, bool /*down*/) {}
    virtual void paint(QPainter& /*painter*/) const {}
    /// It has done something without the pointer moving, so its release is no click.
    [[nodiscard]] virtual bool hasActed() const { return false; }
};

} // namespace fw::gfx
