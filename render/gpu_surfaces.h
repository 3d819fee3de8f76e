#pragma once

#include "render/draw_list.h"
#include "render/gl.h"

#include <map>

namespace fw::gfx {

/// Keeps geometries and textures on the GPU for as long as a render scene uses them, and draws batches of them.
/// What it holds is freed with the context.
class GpuSurfaces {
public:
    explicit GpuSurfaces(Gl& gl);

    /// With the program that is bound.
    void draw(const Batch& batch);
    void bindTexture(const Surface& surface);
    void dropUnused();

private:
    struct Buffers {
        GLuint layout = 0;
        GLuint vertices = 0;
        GLuint indices = 0;
    };

    [[nodiscard]] Buffers upload(const Geometry& geometry);
    [[nodiscard]] GLuint upload(const Image& image);

    Gl& gl_;
    GLuint instances_ = 0;
    std::map<std::shared_ptr<const Geometry>, Buffers> geometries_;
    std::map<std::shared_ptr<const Image>, GLuint> textures_;
};

} // namespace fw::gfx
