#include "render/line_pass.h"

namespace fw::gfx {

LinePass::LinePass(Gl& gl) : gl_(gl) {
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

Result<void> LinePass::drawGrid(const DrawList& list, qreal pixelRatio) {
    if (list.grid.empty()) {
        return {};
    }
    auto prepared = prepare(list.grid, list.view, pixelRatio);
    if (prepared) {
        draw(list.grid.size(), -12, 1);
    }
    return prepared;
}

Result<void> LinePass::drawLines(const DrawList& list, qreal pixelRatio) {
    if (list.lines.empty()) {
        return {};
    }
    constexpr float liftPixels = 4;
    auto prepared = prepare(list.lines, list.view, pixelRatio);
    if (prepared) {
        gl_.glDepthFunc(GL_GREATER);
        draw(list.lines.size(), liftPixels, 0.3F);
        gl_.glDepthFunc(GL_LEQUAL);
        draw(list.lines.size(), liftPixels, 1);
    }
    return prepared;
}

Result<void> LinePass::prepare(const std::vector<Line>& lines, const View& view, qreal pixelRatio) {
    if (!program_.isLinked()) {
        if (auto built = buildProgram(program_, "line.vert", "line.frag"); !built) {
            return built;
        }
    }
    program_.bind();
    setUniform(program_, "view", view.viewMatrix());
    setUniform(program_, "projection", view.projection());
    program_.setUniformValue("areaPixels", view.area().size() * pixelRatio);
    program_.setUniformValue("pixelRatio", static_cast<float>(pixelRatio));
    gl_.glBindVertexArray(layout_);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    fillBuffer(gl_, GL_ARRAY_BUFFER, lines, GL_STREAM_DRAW);
    gl_.glDisable(GL_CULL_FACE);
    return {};
}

void LinePass::draw(std::size_t count, float liftPixels, float opacity) {
    program_.setUniformValue("liftPixels", liftPixels);
    program_.setUniformValue("opacity", opacity);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

} // namespace fw::gfx
