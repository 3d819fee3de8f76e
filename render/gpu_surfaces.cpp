#include "render/gpu_surfaces.h"

#include <QImage>

namespace fw::gfx {
namespace {

GLint glWrapOf(Sampler::Wrap wrap) {
    if (wrap == Sampler::Wrap::Repeat) {
        return GL_REPEAT;
    }
    return wrap == Sampler::Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

GLint glFilterOf(Sampler::Filter texels, std::optional<Sampler::Filter> mipmaps = std::nullopt) {
    const bool linear = texels == Sampler::Filter::Linear;
    if (!mipmaps) {
        return linear ? GL_LINEAR : GL_NEAREST;
    }
    if (*mipmaps == Sampler::Filter::Linear) {
        return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    }
    return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

} // namespace

GpuSurfaces::GpuSurfaces(Gl& gl) : gl_(gl) {
    gl_.glGenBuffers(1, &instances_);
}

void GpuSurfaces::draw(const Batch& batch) {
    const auto& full = batch.surface->geometry;
    const auto& geometry =
        batch.detail == Detail::Full ? full : (batch.detail == Detail::Half ? full->half : full->coarse);
    const auto [entry, isNew] = geometries_.try_emplace(geometry);
    if (isNew) {
        entry->second = upload(*geometry);
    }
    gl_.glBindVertexArray(entry->second.layout);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, instances_);
    fillBuffer(gl_, GL_ARRAY_BUFFER, batch.instances, GL_STREAM_DRAW);
    if (batch.surface->doubleSided) {
        gl_.glDisable(GL_CULL_FACE);
    } else {
        gl_.glEnable(GL_CULL_FACE);
    }
    gl_.glFrontFace(batch.mirrored ? GL_CW : GL_CCW);
    gl_.glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(geometry->indices.size()), GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(batch.instances.size()));
}

void GpuSurfaces::bindTexture(const Surface& surface) {
    const auto [entry, isNew] = textures_.try_emplace(surface.texture);
    if (isNew) {
        entry->second = upload(*surface.texture);
    }
    const Sampler& sampler = surface.sampler;
    gl_.glBindTexture(GL_TEXTURE_2D, entry->second);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, glWrapOf(sampler.wrapU));
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, glWrapOf(sampler.wrapV));
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, glFilterOf(sampler.magnify));
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, glFilterOf(sampler.minify, sampler.mipmaps));
}

void GpuSurfaces::dropUnused() {
    std::erase_if(geometries_, [this](const auto& entry) {
        if (entry.first.use_count() > 1) {
            return false;
        }
        gl_.glDeleteVertexArrays(1, &entry.second.layout);
        gl_.glDeleteBuffers(1, &entry.second.vertices);
        gl_.glDeleteBuffers(1, &entry.second.indices);
        return true;
    });
    std::erase_if(textures_, [this](const auto& entry) {
        if (entry.first.use_count() > 1) {
            return false;
        }
        gl_.glDeleteTextures(1, &entry.second);
        return true;
    });
}

GpuSurfaces::Buffers GpuSurfaces::upload(const Geometry& geometry) {
    Buffers buffers;
    gl_.glGenVertexArrays(1, &buffers.layout);
    gl_.glGenBuffers(1, &buffers.vertices);
    gl_.glGenBuffers(1, &buffers.indices);
    gl_.glBindVertexArray(buffers.layout);

    gl_.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    fillBuffer(gl_, GL_ELEMENT_ARRAY_BUFFER, geometry.indices, GL_STATIC_DRAW);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    fillBuffer(gl_, GL_ARRAY_BUFFER, geometry.vertices, GL_STATIC_DRAW);
    bindInputs(gl_,
               {{0, GL_FLOAT, 3, offsetof(Vertex, position)},
                {1, GL_FLOAT, 3, offsetof(Vertex, normal)},
                {2, GL_FLOAT, 2, offsetof(Vertex, uv)},
                {3, GL_FLOAT, 4, offsetof(Vertex, color)}},
               sizeof(Vertex), InputRate::PerVertex);

    gl_.glBindBuffer(GL_ARRAY_BUFFER, instances_);
    bindInputs(gl_,
               {{4, GL_FLOAT, 4, 0},
                {5, GL_FLOAT, 4, sizeof(Vec4)},
                {6, GL_FLOAT, 4, 2 * sizeof(Vec4)},
                {7, GL_UNSIGNED_BYTE, 4, offsetof(Instance, color)}},
               sizeof(Instance), InputRate::PerInstance);
    return buffers;
}

GLuint GpuSurfaces::upload(const Image& image) {
    GLint largest = 0;
    gl_.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    QImage pixels(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888);
    if (image.width > largest || image.height > largest) {
        pixels = pixels.scaled(pixels.size().boundedTo({largest, largest}));
    }
    GLuint texture = 0;
    gl_.glGenTextures(1, &texture);
    gl_.glBindTexture(GL_TEXTURE_2D, texture);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width(), pixels.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels.constBits());
    gl_.glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

} // namespace fw::gfx
