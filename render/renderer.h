#pragma once

#include "render/draw_list.h"

#include <QImage>

#include <span>

class QOffscreenSurface;
class QOpenGLContext;

namespace fw::gfx {

struct Canvas {
    QSize size; ///< In device-independent pixels.
    qreal pixelRatio = 1;
    QColor background = Qt::black;
    bool antialiased = true;
};

/// Draws with OpenGL 3.3 into an image. Drawing off screen lets the viewport, `framewalk render` and a comparison of
/// two runs share one path, and leaves the window working where there is no OpenGL.
class Renderer {
public:
    /// The error says why there is no OpenGL.
    [[nodiscard]] static Result<std::unique_ptr<Renderer>> create();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Each list covers what the earlier ones drew in its area.
    [[nodiscard]] Result<QImage> draw(std::span<const DrawList> lists, const Canvas& canvas);
    /// Whether shadows are affordable for so many objects.
    [[nodiscard]] bool affordsShadows(std::size_t objects) const { return objects <= (software_ ? 2'000U : 50'000U); }
    /// True if there is no GPU behind it, so that every pixel is costly.
    [[nodiscard]] bool isSoftware() const { return software_; }

private:
    class Passes;

    Renderer();

    std::shared_ptr<QOpenGLContext> context_;
    std::unique_ptr<QOffscreenSurface> surface_;
    std::unique_ptr<Passes> passes_;
    bool software_ = false;
};

} // namespace fw::gfx
