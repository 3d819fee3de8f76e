#include "render/gl.h"

#include <QFile>
#include <glm/gtc/type_ptr.hpp>

namespace fw::gfx {
namespace {

QByteArray withIncludes(const QString& name) {
    QFile file(":/shaders/" + name);
    QByteArray text;
    for (const bool opened = file.open(QIODevice::ReadOnly); opened && !file.atEnd();) {
        const QByteArray line = file.readLine();
        text += line.startsWith("#include ") ? withIncludes(line.split('"').value(1)) : line;
    }
    return text;
}

} // namespace

QOpenGLShaderProgram& Shaders::bind(const QString& vertexFile, const QString& fragmentFile, const QByteArray& defines) {
    QOpenGLShaderProgram& program = programs_[{vertexFile, fragmentFile, defines}];
    const auto add = [&](QOpenGLShader::ShaderType type, const QString& file) {
        return program.addShaderFromSourceCode(type, QByteArray("#version 330 core\n" + defines + withIncludes(file)));
    };
    if (program.isLinked() ||
        (add(QOpenGLShader::Vertex, vertexFile) && add(QOpenGLShader::Fragment, fragmentFile) && program.link())) {
        program.bind();
    } else if (status_) {
        status_ = failure("the graphics driver refused a shader: " + program.log().trimmed().toStdString());
    }
    return program;
}

void setUniform(QOpenGLShaderProgram& program, const char* name, const Mat4& matrix) {
    program.setUniformValue(name, QMatrix4x4(glm::value_ptr(matrix)).transposed());
}

void setUniform(QOpenGLShaderProgram& program, const char* name, Vec3 vector) {
    program.setUniformValue(name, vector.x, vector.y, vector.z);
}

void bindInputs(Gl& gl, std::initializer_list<VertexInput> inputs, std::size_t stride, InputRate rate) {
    for (const VertexInput& input : inputs) {
        const auto location = static_cast<GLuint>(input.location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(input.offset);
        gl.glEnableVertexAttribArray(location);
        gl.glVertexAttribPointer(location, input.count, input.type, input.type != GL_FLOAT,
                                 static_cast<GLsizei>(stride), offset);
        gl.glVertexAttribDivisor(location, rate == InputRate::PerInstance ? 1 : 0);
    }
}

} // namespace fw::gfx
