#pragma once

#include "render/draw_list.h"
#include "render/gl.h"

namespace fw::gfx {

/// Draws smooth lines of any width, which core OpenGL lacks, as one thin quad each.
class LinePass {
public:
    explicit LinePass(Gl& gl);

    Result<void> drawGrid(const DrawList& list, qreal pixelRatio);
    Result<void> drawLines(const DrawList& list, qreal pixelRatio);

private:
    Result<void> prepare(const std::vector<Line>& lines, const View& view, qreal pixelRatio);
    void draw(std::size_t count, float liftPixels, float opacity);

    Gl& gl_;
    QOpenGLShaderProgram program_;
    GLuint layout_ = 0;
    GLuint buffer_ = 0;
};

} // namespace fw::gfx
