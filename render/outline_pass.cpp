#include "render/outline_pass.h"

namespace fw::gfx {

OutlinePass::OutlinePass(Gl& gl, GpuSurfaces& surfaces) : gl_(gl), surfaces_(surfaces) {
    gl_.glGenVertexArrays(1, &emptyLayout_);
}

Result<void> OutlinePass::draw(const DrawList& list, QOpenGLFramebufferObject& target, qreal pixelRatio) {
    if (auto prepared = prepare(target.size()); !prepared) {
        return prepared;
    }
    mask_->bind();
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glClearColor(0, 0, 0, 0);
    gl_.glClear(GL_COLOR_BUFFER_BIT);
    gl_.glEnable(GL_SCISSOR_TEST);
    gl_.glBlendFunc(GL_ONE, GL_ONE);
    maskProgram_.bind();
    setUniform(maskProgram_, "worldToClip", list.view.worldToClip());
    for (const Batch& batch : list.outlined) {
        surfaces_.draw(batch);
    }

    target.bind();
    gl_.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glBindTexture(GL_TEXTURE_2D, mask_->texture());
    edgeProgram_.bind();
    edgeProgram_.setUniformValue("firstColor", list.outlineColors[0]);
    edgeProgram_.setUniformValue("secondColor", list.outlineColors[1]);
    edgeProgram_.setUniformValue("pixelRatio", static_cast<float>(pixelRatio));
    gl_.glBindVertexArray(emptyLayout_);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

Result<void> OutlinePass::prepare(QSize size) {
    if (!mask_ || mask_->size() != size) {
        mask_ = std::make_unique<QOpenGLFramebufferObject>(size);
        gl_.glBindTexture(GL_TEXTURE_2D, mask_->texture());
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    if (edgeProgram_.isLinked()) {
        return {};
    }
    auto built = buildProgram(maskProgram_, "flat.vert", "flat.frag");
    return built ? buildProgram(edgeProgram_, "outline.vert", "outline.frag") : built;
}

} // namespace fw::gfx
