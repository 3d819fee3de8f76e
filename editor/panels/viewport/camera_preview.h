#pragma once

#include "editor/panels/viewport/render_scene_source.h"
#include "editor/panels/viewport/viewport_panel.h"
#include "render/renderer.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace fw::gfx {

/// An inset with what the selected Camera sees. While it is pinned, it stays with that camera.
class CameraPreview final : public QWidget {
    Q_OBJECT

public:
    CameraPreview(const ViewportContext& context, RenderSceneSource& source, QWidget* parent);

    /// Shows it in the lower right corner of `room` if it is `wanted` and there is a camera, and otherwise hides it.
    void layOutIn(const QRect& room, bool wanted);
    [[nodiscard]] QRect picture() const;

signals:
    void pinChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool hasCamera(const ObjectId& id);
    [[nodiscard]] QString cameraName() const;
    void draw();

    const ViewportContext context_;
    RenderSceneSource& source_;
    QLabel* name_;
    QToolButton* pin_;
    ObjectId camera_;
    /// Its own, so that neither makes its buffers again for the other's size. Made when it is first needed.
    std::optional<Result<std::unique_ptr<Renderer>>> renderer_;
    QImage image_;
    bool stale_ = true;
};

} // namespace fw::gfx
