#include "render/gl_context.h"

#include <QGuiApplication>
#include <QOpenGLContext>

#include <array>

#ifdef FRAMEWALK_HAS_EGL
#define EGL_NO_X11 // X11's macros would clash with Qt.
#include <EGL/egl.h>
#endif

namespace fw::gfx {
namespace {

#ifdef FRAMEWALK_HAS_EGL
/// Qt asks EGL for a configuration that can show a window, and without a display there is none.
std::shared_ptr<QOpenGLContext> createSurfacelessContext() {
    const std::array<EGLint, 5> needs{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, needs.data(), &config, 1, &found) == EGL_FALSE || found == 0) {
        return nullptr;
    }
    EGLContext native = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (native == EGL_NO_CONTEXT) {
        return nullptr;
    }
    return {QNativeInterface::QEGLContext::fromNative(native, display), [display, native](QOpenGLContext* context) {
                delete context;
                eglDestroyContext(display, native);
            }};
}
#endif

std::shared_ptr<QOpenGLContext> createPlatformContext() {
#ifdef FRAMEWALK_HAS_EGL
    if (QGuiApplication::platformName() == "eglfs" && qgetenv("EGL_PLATFORM") == "surfaceless") {
        return createSurfacelessContext();
    }
#endif
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    auto context = std::make_shared<QOpenGLContext>();
    context->setFormat(format);
    return context->create() ? context : nullptr;
}

} // namespace

Result<std::shared_ptr<QOpenGLContext>> createGlContext() {
    auto context = createPlatformContext();
    if (!context) {
        return failure("Qt's \"" + QGuiApplication::platformName().toStdString() +
                       "\" platform could not create an OpenGL 3.3 context");
    }
    const auto [major, minor] = context->format().version();
    if (context->isOpenGLES() || std::pair(major, minor) < std::pair(3, 3)) {
        return failure(std::string("OpenGL 3.3 is needed, and the graphics driver offers OpenGL ") +
                       (context->isOpenGLES() ? "ES " : "") + std::to_string(major) + "." + std::to_string(minor));
    }
    return context;
}

void allowDrawingWithoutDisplay() {
#ifdef FRAMEWALK_HAS_EGL
    // Qt takes the first platform that starts. Its own "offscreen" has no OpenGL without X11.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariableIsEmpty("DISPLAY") ? "eglfs" : "xcb;eglfs");
    qputenv("QT_QPA_EGLFS_INTEGRATION", "none");
    qputenv("EGL_PLATFORM", "surfaceless");
    // The eglfs platform would otherwise take over the console, its screen and its input devices.
    qputenv("QT_QPA_EGLFS_FB", "/dev/null");
    for (const char* name : {"QT_QPA_EGLFS_DISABLE_INPUT", "QT_QPA_EGLFS_HIDECURSOR", "QT_QPA_NO_SIGNAL_HANDLER",
                             "QT_QPA_ENABLE_TERMINAL_KEYBOARD", "QT_QPA_PRESERVE_CONSOLE_STATE"}) {
        qputenv(name, "1");
    }
#endif
}

} // namespace fw::gfx
