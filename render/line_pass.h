#pragma once

#include "render/draw_list.h"
#include "render/gl.h"

namespace fw::gfx {

/// Draws smooth lines of any width, which core OpenGL lacks, as one thin quad each.
class LinePass {
public:
    LinePass(Gl& gl, Shaders& shaders);

    void drawGrid(const DrawList& list, qreal pixelRatio);
    void drawLines(const DrawList& list, qreal pixelRatio);

private:
    QOpenGLShaderProgram& prepare(const std::vector<Line>& lines, const View& view, qreal pixelRatio);
    void draw(QOpenGLShaderProgram& program, std::size_t count, float liftPixels, float opacity);

    Gl& gl_;
    Shaders& shaders_;
    GLuint layout_ = 0;
    GLuint buffer_ = 0;
};

} // namespace fw::gfx
