#include "editor/panels/viewport/drag.h"

#include <QElapsedTimer>
#include <QTimer>

namespace fw::gfx {
namespace {

class CameraDrag final : public Drag {
public:
    CameraDrag(FreeCamera& camera, CameraMove kind, QPointF start, qreal areaHeight, std::function<void()> moved)
        : camera_(camera), kind_(kind), last_(start), areaHeight_(areaHeight), moved_(std::move(moved)) {
        if (camera.isFlat() || (kind == CameraMove::Look && camera.isOrthographic())) {
            kind_ = CameraMove::Pan;
        }
        timer_.setInterval(16);
        QObject::connect(&timer_, &QTimer::timeout, [this] { fly(); });
    }

    void move(QPointF pixel, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF step = pixel - std::exchange(last_, pixel);
        if (kind_ == CameraMove::Orbit) {
            camera_.orbit(step);
        } else if (kind_ == CameraMove::Pan) {
            camera_.pan(step, areaHeight_);
        } else {
            camera_.lookAround(step);
        }
        moved_();
    }

    void key(std::string_view name, bool down) override {
        if (kind_ != CameraMove::Look) {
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

    [[nodiscard]] bool hasActed() const override { return flown_; }

private:
    [[nodiscard]] Vec3 heading() const {
        const auto along = [this](const char* more, const char* less) {
            return (keys_.contains(more) ? 1.0F : 0.0F) - (keys_.contains(less) ? 1.0F : 0.0F);
        };
        return {along("D", "A"), along("E", "Q"), along("S", "W")};
    }

    void fly() {
        const float seconds = clock_.isValid() ? static_cast<float>(clock_.nsecsElapsed()) * 1e-9F : 0;
        clock_.start();
        if (heading() != Vec3(0)) {
            // The distance to the target tells the scale that the user is working at.
            const float unitsPerSecond = camera_.distance() * (keys_.contains("Shift") ? 2.4F : 0.8F);
            camera_.fly(heading() * unitsPerSecond * std::min(seconds, 0.25F));
            moved_();
        }
    }

    FreeCamera& camera_;
    CameraMove kind_;
    QPointF last_;
    qreal areaHeight_;
    std::function<void()> moved_;
    std::set<std::string> keys_;
    QTimer timer_;
    QElapsedTimer clock_;
    bool flown_ = false;
};

} // namespace

std::unique_ptr<Drag> startCameraDrag(FreeCamera& camera, CameraMove kind, QPointF start, qreal areaHeight,
                                      std::function<void()> moved) {
    return std::make_unique<CameraDrag>(camera, kind, start, areaHeight, std::move(moved));
}

} // namespace fw::gfx
