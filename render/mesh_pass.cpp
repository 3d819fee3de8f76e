#include "render/mesh_pass.h"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace fw::gfx {
namespace {

constexpr int shadowMapPixels = 1536;

bool hasShadows(const Lighting& lighting) {
    return !lighting.suns.empty() && !lighting.shadowed.empty();
}

Mat4 sunViewOf(const Lighting& lighting) {
    const Vec3 towards = lighting.suns.front().towards;
    const Vec3 centre = lighting.shadowed.centre();
    const Mat4 view = glm::lookAt(Vec3(0), -towards, std::abs(towards.y) > 0.99F ? Vec3(0, 0, 1) : Vec3(0, 1, 0)) *
                      glm::translate(Mat4(1), -centre);
    const Vec3 half = lighting.shadowed.transformed(view).size() * 0.51F + lighting.shadowed.radius() * 0.01F;
    return glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z) * view;
}

/// What a surface needs of a shader. A software renderer pays for every branch, so each mix has its own program.
struct ShaderVariant {
    bool plainBox = false;
    bool textured = false;
    bool unlit = false;
    AlphaMode alphaMode = AlphaMode::Opaque;

    bool operator==(const ShaderVariant&) const = default;
};

QOpenGLShaderProgram& bindVariant(Shaders& shaders, const ShaderVariant& variant, const Lighting& lighting) {
    const auto define = [](const char* name, std::size_t value) -> QByteArray {
        return "#define " + QByteArray(name) + ' ' + QByteArray::number(static_cast<int>(value)) + '\n';
    };
    const QByteArray defines =
        define("TEXTURED", variant.textured) + define("CUT_OUT", variant.alphaMode == AlphaMode::Mask) +
        define("TRANSLUCENT", variant.alphaMode == AlphaMode::Blend) + define("UNLIT", variant.unlit) +
        define("SHADOWS", hasShadows(lighting)) + define("MAX_LAMPS", lighting.lamps.empty() ? 0 : Lighting::maxLamps) +
        define("SUNS", lighting.suns.size());
    return variant.plainBox ? shaders.bind("box.vert", "flat.frag", defines)
                            : shaders.bind("mesh.vert", "mesh.frag", defines);
}

} // namespace

void MeshPass::castShadows(const DrawList& list) {
    if (!hasShadows(list.lighting)) {
        return;
    }
    bindShadowMap();
    gl_.glViewport(0, 0, shadowMapPixels, shadowMapPixels);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(2, 4);
    worldToShadow_ = sunViewOf(list.lighting);
    setUniform(shaders_.bind("flat.vert", "flat.frag"), "worldToClip", worldToShadow_);
    for (const Batch& batch : list.opaque) {
        if (batch.surface->alphaMode == AlphaMode::Opaque) {
            surfaces_.draw(batch);
        }
    }
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
}

void MeshPass::draw(const DrawList& list, const std::vector<Batch>& batches) {
    QOpenGLShaderProgram* program = nullptr;
    ShaderVariant bound;
    for (const Batch& batch : batches) {
        const Surface& surface = *batch.surface;
        const bool plainBox = batch.detail == Detail::Half && !surface.unlit && list.lighting.lamps.empty();
        const ShaderVariant variant{plainBox, surface.texture != nullptr, surface.unlit, surface.alphaMode};
        if (program == nullptr || variant != bound) {
            bound = variant;
            program = &bindVariant(shaders_, variant, list.lighting);
            setView(*program, list);
        }
        if (surface.texture) {
            surfaces_.bindTexture(surface);
        }
        program->setUniformValue("alphaCutoff", surface.alphaCutoff);
        surfaces_.draw(batch);
    }
}

void MeshPass::setView(QOpenGLShaderProgram& program, const DrawList& list) const {
    const Lighting& lighting = list.lighting;
    const auto element = [](const char* array, std::size_t index, const char* member) -> QByteArray {
        return array + ('[' + QByteArray::number(static_cast<int>(index)) + "].") + member;
    };
    setUniform(program, "worldToClip", list.view.worldToClip());
    setUniform(program, "sky", lighting.sky);
    setUniform(program, "ground", lighting.ground);
    for (std::size_t index = 0; index < lighting.suns.size(); ++index) {
        setUniform(program, element("suns", index, "towards"), lighting.suns[index].towards);
        setUniform(program, element("suns", index, "color"), lighting.suns[index].color);
    }
    program.setUniformValue("lampCount", static_cast<int>(lighting.lamps.size()));
    for (std::size_t index = 0; index < lighting.lamps.size(); ++index) {
        setUniform(program, element("lamps", index, "position"), lighting.lamps[index].position);
        setUniform(program, element("lamps", index, "color"), lighting.lamps[index].color);
        program.setUniformValue(element("lamps", index, "range").constData(), lighting.lamps[index].range);
    }
    if (hasShadows(lighting)) {
        setUniform(program, "worldToShadow", worldToShadow_);
        program.setUniformValue("shadowMap", 1);
        program.setUniformValue("shadowTexel", 2 * lighting.shadowed.radius() / shadowMapPixels);
    }
}

void MeshPass::bindShadowMap() {
    if (shadowTarget_ != 0) {
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, shadowTarget_);
        return;
    }
    gl_.glGenTextures(1, &shadowMap_);
    gl_.glActiveTexture(GL_TEXTURE1); // It stays bound there.
    gl_.glBindTexture(GL_TEXTURE_2D, shadowMap_);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadowMapPixels, shadowMapPixels, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_SHORT, nullptr);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl_.glActiveTexture(GL_TEXTURE0);

    const GLenum noColor = GL_NONE;
    gl_.glGenFramebuffers(1, &shadowTarget_);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, shadowTarget_);
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadowMap_, 0);
    gl_.glDrawBuffers(1, &noColor);
    gl_.glReadBuffer(GL_NONE);
}

} // namespace fw::gfx
