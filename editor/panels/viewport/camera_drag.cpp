#include "editor/panels/viewport/camera_drag.h"

namespace fw::gfx {

CameraDrag::CameraDrag(FreeCamera& camera, Kind kind, QPointF start, qreal areaHeight, std::function<void()> moved)
    : camera_(camera), kind_(kind), last_(start), areaHeight_(areaHeight), moved_(std::move(moved)) {
    if (camera.isFlat() || (kind == Kind::Look && camera.isOrthographic())) {
        kind_ = Kind::Pan;
    }
    timer_.setInterval(16);
    QObject::connect(&timer_, &QTimer::timeout, [this] { fly(); });
}

void CameraDrag::move(QPointF pixel, Qt::KeyboardModifiers /*modifiers*/) {
    const QPointF step = pixel - std::exchange(last_, pixel);
    if (kind_ == Kind::Orbit) {
        camera_.orbit(step);
    } else if (kind_ == Kind::Pan) {
        camera_.pan(step, areaHeight_);
    } else {
        camera_.lookAround(step);
    }
    moved_();
}

void CameraDrag::key(std::string_view name, bool down) {
    if (kind_ != Kind::Look) {
        return;
    }
    fly(); // Up to now, with the keys as they were.
    if (down) {
        keys_.emplace(name);
    } else {
        keys_.erase(std::string(name));
    }
    if (heading() == Vec3(0)) {
        timer_.stop();
    } else {
        flown_ = true;
        timer_.start();
    }
}

Vec3 CameraDrag::heading() const {
    const auto along = [this](const char* more, const char* less) {
        return (keys_.contains(more) ? 1.0F : 0.0F) - (keys_.contains(less) ? 1.0F : 0.0F);
    };
    return {along("D", "A"), along("E", "Q"), along("S", "W")};
}

void CameraDrag::fly() {
    const float seconds = clock_.isValid() ? static_cast<float>(clock_.nsecsElapsed()) * 1e-9F : 0;
    clock_.start();
    if (heading() != Vec3(0)) {
        // The distance to the target tells the scale that the user is working at.
        const float unitsPerSecond = camera_.distance() * (keys_.contains("Shift") ? 2.4F : 0.8F);
        camera_.fly(heading() * unitsPerSecond * std::min(seconds, 0.25F));
        moved_();
    }
}

} // namespace fw::gfx
