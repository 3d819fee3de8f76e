#include "render/renderer.h"

#include "render/gl_context.h"
#include "render/line_pass.h"
#include "render/mesh_pass.h"
#include "render/outline_pass.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace fw::gfx {

class Renderer::Passes {
public:
    explicit Passes(Gl& gl)
        : gl_(gl), surfaces_(gl), meshes_(gl, shaders_, surfaces_), lines_(gl, shaders_),
          outlines_(gl, shaders_, surfaces_) {}

    Result<QImage> draw(std::span<const DrawList> lists, const Canvas& canvas) {
        canvas_ = canvas;
        if (auto prepared = prepareTargets(); !prepared) {
            return prepared.error();
        }
        gl_.glDisable(GL_SCISSOR_TEST);
        clear();
        for (const DrawList& list : lists) {
            drawWorld(list, &list != lists.data() && !list.continues);
        }
        gl_.glDisable(GL_SCISSOR_TEST);
        if (canvas_.antialiased) {
            QOpenGLFramebufferObject::blitFramebuffer(plain_.get(), multisampled_.get());
        }
        for (const DrawList& list : lists) {
            drawOutlines(list);
        }
        surfaces_.dropUnused();
        const auto built = shaders_.takeStatus();
        return built ? readBack() : built.error();
    }

private:
    Result<void> prepareTargets() {
        const QSize size = canvas_.size * canvas_.pixelRatio;
        const auto prepare = [&](std::unique_ptr<QOpenGLFramebufferObject>& target, int samples) {
            if (!target || target->size() != size) {
                QOpenGLFramebufferObjectFormat format;
                format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
                format.setSamples(samples);
                target = std::make_unique<QOpenGLFramebufferObject>(size, format);
            }
            return target->isValid();
        };
        if (!prepare(plain_, 0) || (canvas_.antialiased && !prepare(multisampled_, 4))) {
            return failure("the graphics driver cannot draw " + std::to_string(size.width()) + " by " +
                           std::to_string(size.height()) + " pixels");
        }
        return {};
    }

    void bindTarget() { (canvas_.antialiased ? multisampled_ : plain_)->bind(); }

    void clear() {
        bindTarget();
        gl_.glDepthMask(GL_TRUE);
        gl_.glClearColor(canvas_.background.redF(), canvas_.background.greenF(), canvas_.background.blueF(), 1);
        gl_.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    }

    /// In OpenGL's pixels, which count from the bottom.
    [[nodiscard]] QRect deviceRect(const QRectF& area) const {
        const auto device = [this](qreal coordinate) { return qRound(coordinate * canvas_.pixelRatio); };
        return {device(area.left()), plain_->height() - device(area.bottom()),
                device(area.right()) - device(area.left()), device(area.bottom()) - device(area.top())};
    }

    void confine(const QRectF& viewport, const QRectF& scissor) {
        const QRect whole = deviceRect(viewport);
        const QRect part = deviceRect(scissor);
        gl_.glViewport(whole.x(), whole.y(), whole.width(), whole.height());
        gl_.glScissor(part.x(), part.y(), part.width(), part.height());
        gl_.glEnable(GL_SCISSOR_TEST);
    }

    void drawWorld(const DrawList& list, bool coversOthers) {
        gl_.glDisable(GL_SCISSOR_TEST);
        gl_.glDisable(GL_BLEND);
        gl_.glEnable(GL_DEPTH_TEST);
        gl_.glDepthFunc(GL_LEQUAL);
        gl_.glDepthMask(GL_TRUE);
        meshes_.castShadows(list);

        bindTarget();
        confine(list.view.area(), list.view.area());
        if (coversOthers) {
            clear();
        }
        meshes_.draw(list, list.opaque);

        gl_.glDepthMask(GL_FALSE);
        gl_.glEnable(GL_BLEND);
        gl_.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        lines_.drawGrid(list, canvas_.pixelRatio);
        meshes_.draw(list, list.blended);
        meshes_.draw(list, list.ghosts);
        lines_.drawLines(list, canvas_.pixelRatio);
    }

    void drawOutlines(const DrawList& list) {
        if (list.outlined.empty()) {
            return;
        }
        constexpr qreal margin = 6;
        const QRectF& area = list.view.area();
        const QRectF around = list.view.project(list.outlinedExtent).value_or(area);
        confine(area, around.adjusted(-margin, -margin, margin, margin) & area);
        gl_.glDisable(GL_DEPTH_TEST);
        outlines_.draw(list, *plain_, canvas_.pixelRatio);
    }

    Result<QImage> readBack() {
        QImage image(plain_->size(), QImage::Format_RGB32);
        if (image.isNull()) {
            return failure("there is not enough memory for the picture");
        }
        plain_->bind();
        gl_.glReadPixels(0, 0, image.width(), image.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.bits());
        image.mirror();
        image.setDevicePixelRatio(canvas_.pixelRatio);
        return image;
    }

    Gl& gl_;
    Shaders shaders_;
    GpuSurfaces surfaces_;
    MeshPass meshes_;
    LinePass lines_;
    OutlinePass outlines_;
    Canvas canvas_;
    std::unique_ptr<QOpenGLFramebufferObject> plain_;
    std::unique_ptr<QOpenGLFramebufferObject> multisampled_;
};

Renderer::Renderer() = default;

Renderer::~Renderer() {
    if (passes_) {
        context_->makeCurrent(surface_.get());
        passes_.reset();
        context_->doneCurrent();
    }
}

Result<std::unique_ptr<Renderer>> Renderer::create() {
    auto context = createGlContext();
    if (!context) {
        return context.error();
    }
    std::unique_ptr<Renderer> renderer(new Renderer);
    renderer->context_ = *context;
    renderer->surface_ = std::make_unique<QOffscreenSurface>();
    renderer->surface_->setFormat((*context)->format());
    renderer->surface_->create();
    if (!(*context)->makeCurrent(renderer->surface_.get())) {
        return failure("the graphics driver gave an OpenGL context that cannot be used");
    }
    Gl& gl = *(*context)->extraFunctions();
    const QByteArray name = reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER));
    renderer->software_ = name.contains("llvmpipe") || name.contains("softpipe") || name.contains("Software");
    renderer->passes_ = std::make_unique<Passes>(gl);
    return renderer;
}

Result<QImage> Renderer::draw(std::span<const DrawList> lists, const Canvas& canvas) {
    if (!context_->makeCurrent(surface_.get())) {
        return failure("the OpenGL context was lost");
    }
    return passes_->draw(lists, canvas);
}

} // namespace fw::gfx
