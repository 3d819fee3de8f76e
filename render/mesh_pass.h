#pragma once

#include "render/gpu_surfaces.h"

namespace fw::gfx {

/// Draws lit batches, and the shadows that they cast.
class MeshPass {
public:
    MeshPass(Gl& gl, GpuSurfaces& surfaces) : gl_(gl), surfaces_(surfaces) {}

    /// Comes before `draw` for each list. It binds a framebuffer of its own.
    Result<void> castShadows(const DrawList& list);
    Result<void> draw(const DrawList& list, const std::vector<Batch>& batches);

private:
    /// A software renderer pays for every branch of a shader, so each mix of these has its own program.
    struct Features {
        bool plainBox = false;
        bool textured = false;
        bool cutOut = false;
        bool translucent = false;
        bool unlit = false;
        bool lamps = false;
        bool shadows = false;
        std::size_t suns = 0;

        [[nodiscard]] auto tied() const {
            return std::tie(plainBox, textured, cutOut, translucent, unlit, lamps, shadows, suns);
        }
        bool operator<(const Features& other) const { return tied() < other.tied(); }
    };

    [[nodiscard]] Result<QOpenGLShaderProgram*> programFor(const Features& features);
    void setView(QOpenGLShaderProgram& program, const DrawList& list) const;
    void bindShadowMap();

    Gl& gl_;
    GpuSurfaces& surfaces_;
    std::map<Features, QOpenGLShaderProgram> programs_;
    QOpenGLShaderProgram shadowProgram_;
    GLuint shadowMap_ = 0;
    GLuint shadowTarget_ = 0;
    Mat4 worldToShadow_{1};
};

} // namespace fw::gfx
