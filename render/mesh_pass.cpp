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

} // namespace

Result<void> MeshPass::castShadows(const DrawList& list) {
    if (!hasShadows(list.lighting)) {
        return {};
    }
    if (!shadowProgram_.isLinked()) {
        if (auto built = buildProgram(shadowProgram_, "flat.vert", "flat.frag"); !built) {
            return built;
        }
    }
    bindShadowMap();
    gl_.glViewport(0, 0, shadowMapPixels, shadowMapPixels);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(2, 4);
    worldToShadow_ = sunViewOf(list.lighting);
    shadowProgram_.bind();
    setUniform(shadowProgram_, "worldToClip", worldToShadow_);
    for (const Batch& batch : list.opaque) {
        if (batch.surface->alphaMode == AlphaMode::Opaque) {
            surfaces_.draw(batch);
        }
    }
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
    return {};
}

Result<void> MeshPass::draw(const DrawList& list, const std::vector<Batch>& batches) {
    const QOpenGLShaderProgram* bound = nullptr;
    for (const Batch& batch : batches) {
        const Surface& surface = *batch.surface;
        const auto program =
            programFor({.plainBox = batch.detail == Detail::Half && !surface.unlit && list.lighting.lamps.empty(),
                        .textured = surface.texture != nullptr,
                        .cutOut = surface.alphaMode == AlphaMode::Mask,
                        .translucent = surface.alphaMode == AlphaMode::Blend,
                        .unlit = surface.unlit,
                        .lamps = !list.lighting.lamps.empty(),
                        .shadows = hasShadows(list.lighting),
                        .suns = list.lighting.suns.size()});
        if (!program) {
            return program.error();
        }
        if (*program != bound) {
            bound = *program;
            setView(**program, list);
        }
        if (surface.texture) {
            surfaces_.bindTexture(surface);
        }
        (*program)->setUniformValue("alphaCutoff", surface.alphaCutoff);
        surfaces_.draw(batch);
    }
    return {};
}

Result<QOpenGLShaderProgram*> MeshPass::programFor(const Features& features) {
    QOpenGLShaderProgram& program = programs_[features];
    if (!program.isLinked()) {
        const auto define = [](const char* name, std::size_t value) {
            return name + QByteArray::number(static_cast<int>(value));
        };
        const QByteArrayList defines{define("TEXTURED ", features.textured ? 1 : 0),
                                     define("CUT_OUT ", features.cutOut ? 1 : 0),
                                     define("TRANSLUCENT ", features.translucent ? 1 : 0),
                                     define("UNLIT ", features.unlit ? 1 : 0),
                                     define("SHADOWS ", features.shadows ? 1 : 0),
                                     define("MAX_LAMPS ", features.lamps ? Lighting::maxLamps : 0),
                                     define("SUNS ", features.suns)};
        if (auto built = features.plainBox ? buildProgram(program, "box.vert", "flat.frag", defines)
                                           : buildProgram(program, "mesh.vert", "mesh.frag", defines);
            !built) {
            return built.error();
        }
    }
    return &program;
}

void MeshPass::setView(QOpenGLShaderProgram& program, const DrawList& list) const {
    const Lighting& lighting = list.lighting;
    const auto element = [](const char* array, std::size_t index, const char* member) -> QByteArray {
        return array + ('[' + QByteArray::number(static_cast<int>(index)) + "].") + member;
    };
    program.bind();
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
