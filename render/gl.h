#pragma once

#include <framewalk/result.h>
#include <framewalk/transform.h>

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>

#include <memory>

namespace fw::gfx {

using Gl = QOpenGLExtraFunctions;

/// From two files of render/shaders, with each of `defines` defined in both. They may `#include "others"`.
[[nodiscard]] Result<void> buildProgram(QOpenGLShaderProgram& program, const QString& vertexFile,
                                        const QString& fragmentFile, const QByteArrayList& defines = {});

void setUniform(QOpenGLShaderProgram& program, const char* name, const Mat4& matrix);
void setUniform(QOpenGLShaderProgram& program, const char* name, Vec3 vector);

/// Where a shader's input lies in the bound buffer.
struct VertexInput {
    int location;
    GLenum type;
    int count;
    std::size_t offset;
};

enum class InputRate : std::uint8_t { PerVertex, PerInstance };
void bindInputs(Gl& gl, std::initializer_list<VertexInput> inputs, std::size_t stride, InputRate rate);

template <class T>
void fillBuffer(Gl& gl, GLenum target, const std::vector<T>& items, GLenum usage) {
    gl.glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), usage);
}

void setEnabled(Gl& gl, GLenum capability, bool enabled);

} // namespace fw::gfx
