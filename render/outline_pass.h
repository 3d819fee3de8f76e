#pragma once

#include "render/gpu_surfaces.h"

#include <QOpenGLFramebufferObject>

namespace fw::gfx {

/// Outlines silhouettes, hidden or not: it draws them into a mask, then colours the pixels just outside it.
class OutlinePass {
public:
    OutlinePass(Gl& gl, Shaders& shaders, GpuSurfaces& surfaces);

    /// The viewport and the scissor must be set.
    void draw(const DrawList& list, QOpenGLFramebufferObject& target, qreal pixelRatio);

private:
    Gl& gl_;
    Shaders& shaders_;
    GpuSurfaces& surfaces_;
    std::unique_ptr<QOpenGLFramebufferObject> mask_;
    GLuint emptyLayout_ = 0;
};

} // namespace fw::gfx
