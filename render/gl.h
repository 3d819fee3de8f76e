#pragma once

#include <framewalk/result.h>
#include <framewalk/transform.h>

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>

#include <map>
#include <utility>
#include <vector>

namespace fw::gfx {

using Gl = QOpenGLExtraFunctions;

/// Builds each shader program when it is first used.
class Shaders {
public:
    /// Binds the program made of two files of render/shaders, each after `defines`. They may `#include "others"`.
    QOpenGLShaderProgram& bind(const QString& vertexFile, const QString& fragmentFile, const QByteArray& defines = {});
    /// The first failure of `bind` since the last call. What was drawn meanwhile is of no use.
    Result<void> takeStatus() { return std::exchange(status_, {}); }

private:
    std::map<std::tuple<QString, QString, QByteArray>, QOpenGLShaderProgram> programs_;
    Result<void> status_;
};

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

} // namespace fw::gfx
