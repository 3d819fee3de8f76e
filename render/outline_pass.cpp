#include "render/outline_pass.h"

namespace fw::gfx {

OutlinePass::OutlinePass(Gl& gl, Shaders& shaders, GpuSurfaces& surfaces)
    : gl_(gl), shaders_(shaders), surfaces_(surfaces) {
    gl_.glGenVertexArrays(1, &emptyLayout_);
}

void OutlinePass::draw(const DrawList& list, QOpenGLFramebufferObject& target, qreal pixelRatio) {
    if (!mask_ || mask_->size() != target.size()) {
        mask_ = std::make_unique<QOpenGLFramebufferObject>(target.size());
        gl_.glBindTexture(GL_TEXTURE_2D, mask_->texture());
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    mask_->bind();
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glClearColor(0, 0, 0, 0);
    gl_.glClear(GL_COLOR_BUFFER_BIT);
    gl_.glEnable(GL_SCISSOR_TEST);
    gl_.glBlendFunc(GL_ONE, GL_ONE);
    setUniform(shaders_.bind("flat.vert", "flat.frag"), "worldToClip", list.view.worldToClip());
    for (const Batch& batch : list.outlined) {
        surfaces_.draw(batch);
    }

    target.bind();
    gl_.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glBindTexture(GL_TEXTURE_2D, mask_->texture());
    QOpenGLShaderProgram& program = shaders_.bind("outline.vert", "outline.frag");
    program.setUniformValue("firstColor", list.outlineColors[0]);
    program.setUniformValue("secondColor", list.outlineColors[1]);
    program.setUniformValue("pixelRatio", static_cast<float>(pixelRatio));
    gl_.glBindVertexArray(emptyLayout_);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace fw::gfx
