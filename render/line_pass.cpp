#include "render/line_pass.h"

namespace fw::gfx {

LinePass::LinePass(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders) {
    gl_.glGenVertexArrays(1, &layout_);
    gl_.glGenBuffers(1, &buffer_);
    gl_.glBindVertexArray(layout_);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    bindInputs(gl_,
               {{0, GL_FLOAT, 3, offsetof(Line, from)},
                {1, GL_FLOAT, 3, offsetof(Line, to)},
                {2, GL_UNSIGNED_BYTE, 4, offsetof(Line, fromColor)},
                {3, GL_UNSIGNED_BYTE, 4, offsetof(Line, toColor)},
                {4, GL_FLOAT, 1, offsetof(Line, widthPixels)},
                {5, GL_FLOAT, 1, offsetof(Line, dashPixels)}},
               sizeof(Line), InputRate::PerInstance);
}

void LinePass::drawGrid(const DrawList& list, qreal pixelRatio) {
    if (!list.grid.empty()) {
        draw(prepare(list.grid, list.view, pixelRatio), list.grid.size(), -12, 1);
    }
}

void LinePass::drawLines(const DrawList& list, qreal pixelRatio) {
    if (list.lines.empty()) {
        return;
    }
    constexpr float liftPixels = 4;
    QOpenGLShaderProgram& program = prepare(list.lines, list.view, pixelRatio);
    gl_.glDepthFunc(GL_GREATER);
    draw(program, list.lines.size(), liftPixels, 0.3F);
    gl_.glDepthFunc(GL_LEQUAL);
    draw(program, list.lines.size(), liftPixels, 1);
}

QOpenGLShaderProgram& LinePass::prepare(const std::vector<Line>& lines, const View& view, qreal pixelRatio) {
    QOpenGLShaderProgram& program = shaders_.bind("line.vert", "line.frag");
    setUniform(program, "view", view.viewMatrix());
    setUniform(program, "projection", view.projection());
    program.setUniformValue("areaPixels", view.area().size() * pixelRatio);
    program.setUniformValue("pixelRatio", static_cast<float>(pixelRatio));
    gl_.glBindVertexArray(layout_);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    fillBuffer(gl_, GL_ARRAY_BUFFER, lines, GL_STREAM_DRAW);
    gl_.glDisable(GL_CULL_FACE);
    return program;
}

void LinePass::draw(QOpenGLShaderProgram& program, std::size_t count, float liftPixels, float opacity) {
    program.setUniformValue("liftPixels", liftPixels);
    program.setUniformValue("opacity", opacity);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

} // namespace fw::gfx
