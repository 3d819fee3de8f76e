#pragma once

#include "editor/panels/viewport/drag.h"
#include "render/free_camera.h"

#include <QElapsedTimer>
#include <QTimer>

namespace fw::gfx {

/// Turns or slides the free camera. While it looks around, the keys in the places of W, A, S, D, Q and E fly.
class CameraDrag final : public Drag {
public:
    enum class Kind : std::uint8_t { Orbit, Pan, Look };

    /// `moved` is called after each change of the camera.
    CameraDrag(FreeCamera& camera, Kind kind, QPointF start, qreal areaHeight, std::function<void()> moved);

    void move(QPointF pixel, Qt::KeyboardModifiers modifiers) override;
    void key(std::string_view name, bool down) override;
    [[nodiscard]] bool hasActed() const override { return flown_; }

private:
    [[nodiscard]] Vec3 heading() const;
    void fly();

    FreeCamera& camera_;
    Kind kind_;
    QPointF last_;
    qreal areaHeight_;
    std::function<void()> moved_;
    std::set<std::string> keys_;
    QTimer timer_;
    QElapsedTimer clock_;
    bool flown_ = false;
};

} // namespace fw::gfx
