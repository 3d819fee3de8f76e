#pragma once

#include "editor/widgets/theme.h"
#include "render/free_camera.h"

#include <QWidget>

namespace fw::gfx {

/// Shows which way the world's axes point. A click on an end looks from there, a drag orbits, and a click on the
/// caption switches perspective on and off.
class AxisWidget final : public QWidget {
    Q_OBJECT

public:
    AxisWidget(FreeCamera& camera, const Theme& theme, QWidget* parent);

    [[nodiscard]] QPointF placeOf(int axis, bool positive) const;
    [[nodiscard]] QString caption() const;

signals:
    void cameraMoved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct End {
        int axis;
        bool positive;
        Vec3 seen; ///< Its direction in the camera's space.
    };

    [[nodiscard]] Vec3 seenDirection(int axis, bool positive) const;
    [[nodiscard]] std::vector<End> endsFromBack() const;
    [[nodiscard]] std::optional<End> endAt(QPointF pixel) const;
    [[nodiscard]] QRectF captionBox() const;

    FreeCamera& camera_;
    const Theme& theme_;
    std::optional<QPointF> pointer_;
    QPointF grabbed_;
    bool dragged_ = false;
};

} // namespace fw::gfx
