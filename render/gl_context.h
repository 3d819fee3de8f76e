#pragma once

#include <framewalk/result.h>

#include <memory>

class QOpenGLContext;

namespace fw::gfx {

/// An OpenGL 3.3 core context, or the reason why there is none.
[[nodiscard]] Result<std::shared_ptr<QOpenGLContext>> createGlContext();

/// Lets a program that only draws off screen start without a display, on Mesa's surfaceless EGL. Call it before the
/// application object is made. It does nothing on systems that always have a display.
void allowDrawingWithoutDisplay();

} // namespace fw::gfx
