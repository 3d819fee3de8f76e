#include "editor/panels/viewport/viewport.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "render/geometry.h"
#include "render/gl.h"
#include "render/gl_context.h"
#include "tests/benchmarks/compare.h"

#include <QApplication>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

namespace fw::bench {
namespace {

constexpr int cubesPerSide = 100;

std::vector<Vec3> cubePlaces() {
    std::vector<Vec3> places;
    for (int row = 0; row < cubesPerSide; ++row) {
        for (int column = 0; column < cubesPerSide; ++column) {
            places.emplace_back(column * 2, 0, row * 2);
        }
    }
    return places;
}

Scene cubeField() {
    Scene scene;
    for (const Vec3 place : cubePlaces()) {
        SceneObject& cube = scene.objects.emplace_back();
        cube.id = std::to_string(scene.objects.size());
        cube.transform.position = place;
        cube.components = {{"Mesh", {}, {}}};
    }
    return scene;
}

/// One instanced draw of lit cubes from buffers that never change. Nothing is read back or shown.
class BareCubes {
public:
    BareCubes(std::shared_ptr<QOpenGLContext> context, QSize size) : context_(std::move(context)), size_(size) {
        surface_.setFormat(context_->format());
        surface_.create();
        context_->makeCurrent(&surface_);
        target_.emplace(size, QOpenGLFramebufferObject::Depth);
        program_.addShaderFromSourceCode(QOpenGLShader::Vertex, R"(#version 330 core
            layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal; layout(location = 2) in vec3 place;
            uniform mat4 worldToClip; out vec3 facing;
            void main() { gl_Position = worldToClip * vec4(position + place, 1.0); facing = normal; })");
        program_.addShaderFromSourceCode(QOpenGLShader::Fragment, R"(#version 330 core
            in vec3 facing; out vec4 fragment;
            void main() { fragment = vec4(vec3(0.3 + max(dot(normalize(facing), vec3(0.2, 0.6, 0.3)), 0.0)), 1.0); })");
        program_.link();
        upload(*context_->extraFunctions());
    }
    BareCubes(const BareCubes&) = delete;
    BareCubes& operator=(const BareCubes&) = delete;
    ~BareCubes() { context_->makeCurrent(&surface_); }

    void draw(const Mat4& worldToClip) {
        context_->makeCurrent(&surface_);
        gfx::Gl& gl = *context_->extraFunctions();
        gl.glViewport(0, 0, size_.width(), size_.height());
        gl.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gfx::setUniform(program_, "worldToClip", worldToClip);
        gl.glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_INT, nullptr, cubesPerSide * cubesPerSide);
        gl.glFinish();
    }

private:
    void upload(gfx::Gl& gl) {
        const gfx::Geometry cube = gfx::geometryOf(MeshShape::Box);
        std::array<GLuint, 3> buffers{};
        GLuint layout = 0;
        gl.glGenVertexArrays(1, &layout);
        gl.glBindVertexArray(layout);
        gl.glGenBuffers(3, buffers.data());
        gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
        gfx::fillBuffer(gl, GL_ELEMENT_ARRAY_BUFFER, cube.indices, GL_STATIC_DRAW);
        gl.glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
        gfx::fillBuffer(gl, GL_ARRAY_BUFFER, cube.vertices, GL_STATIC_DRAW);
        gfx::bindInputs(gl, {{0, GL_FLOAT, 3, 0}, {1, GL_FLOAT, 3, offsetof(gfx::Vertex, normal)}}, sizeof(gfx::Vertex),
                        gfx::InputRate::PerVertex);
        gl.glBindBuffer(GL_ARRAY_BUFFER, buffers[2]);
        gfx::fillBuffer(gl, GL_ARRAY_BUFFER, cubePlaces(), GL_STATIC_DRAW);
        gfx::bindInputs(gl, {{2, GL_FLOAT, 3, 0}}, sizeof(Vec3), gfx::InputRate::PerInstance);
        gl.glEnable(GL_DEPTH_TEST);
        gl.glEnable(GL_CULL_FACE);
        program_.bind();
    }

    std::shared_ptr<QOpenGLContext> context_;
    QSize size_;
    QOffscreenSurface surface_;
    std::optional<QOpenGLFramebufferObject> target_;
    QOpenGLShaderProgram program_;
};

/// The real viewport, from a turn of the camera to the pixels in the window.
void viewportCubes(benchmark::State& state, bool withGrid) {
    const auto context = gfx::createGlContext();
    if (!context) {
        return skip(state, context.error().message);
    }
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    const Registry registry = Registry::withBuiltIns();
    MainWindow window(registry, settings);
    auto& viewport = *window.findChild<gfx::Viewport*>();
    viewport.setFixedSize(1280, 720);
    gfx::ViewOptions options = viewport.options();
    if (!withGrid) {
        options.overlays.erase(gfx::Overlay::Grid);
    }
    viewport.setOptions(options);
    window.show();
    window.services().document.replace(cubeField());
    if (!QTest::qWaitForWindowExposed(&window)) {
        return skip(state, "the window was not shown");
    }
    BareCubes bare(*context, viewport.size());
    const auto ours = [&] {
        viewport.changeCamera([](gfx::FreeCamera& camera) { camera.orbit({0.1, 0}); });
        viewport.repaint();
    };
    const auto theirs = [&] { bare.draw(viewport.viewAt({}).worldToClip()); };
    ours();
    theirs();
    compare(
        state, [&] { return timed(ours); }, "bare instanced draw", [&] { return timed(theirs); }, atMost(1.3));
}
BENCHMARK_CAPTURE(viewportCubes, withGrid, true)->Iterations(30);
BENCHMARK_CAPTURE(viewportCubes, gridOff, false)->Iterations(30);

} // namespace
} // namespace fw::bench
