#pragma once

#include "render/gpu_surfaces.h"

namespace fw::gfx {

/// Draws lit batches, and the shadows that they cast.
class MeshPass {
public:
    MeshPass(Gl& gl, Shaders& shaders, GpuSurfaces& surfaces) : gl_(gl), shaders_(shaders), surfaces_(surfaces) {}

    /// Comes before `draw` for each list. It binds a framebuffer of its own.
    void castShadows(const DrawList& list);
    void draw(const DrawList& list, const std::vector<Batch>& batches);

private:
    void setView(QOpenGLShaderProgram& program, const DrawList& list) const;
    void bindShadowMap();

    Gl& gl_;
    Shaders& shaders_;
    GpuSurfaces& surfaces_;
    GLuint shadowMap_ = 0;
    GLuint shadowTarget_ = 0;
    Mat4 worldToShadow_{1};
};

} // namespace fw::gfx
