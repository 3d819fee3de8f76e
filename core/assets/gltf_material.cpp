#include "core/assets/gltf_data.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace fw {

namespace {

constexpr std::size_t maxDecodedImageBytes = std::size_t{2} << 30U;

float boundedNumber(const tinygltf::Value* value, float fallback) {
    constexpr double largest = 1e6;
    return value != nullptr && value->IsNumber()
               ? static_cast<float>(std::clamp(value->GetNumberAsDouble(), -largest, largest))
               : fallback;
}

Vec2 boundedPair(const tinygltf::Value* value, float fallback) {
    if (value == nullptr || value->ArrayLen() != 2) {
        return Vec2(fallback);
    }
    return {boundedNumber(&value->Get(0), fallback), boundedNumber(&value->Get(1), fallback)};
}

int integerOr(const tinygltf::Value* value, int fallback) {
    return value != nullptr && value->IsInt() ? value->GetNumberAsInt() : fallback;
}

/// Where a material's colour comes from.
struct BaseColor {
    Vec4 factor{1};
    int texture = -1;
    int coordinateSet = 0;
    const tinygltf::Value* transform = nullptr;
};

/// A specular-glossiness material's diffuse colour stands in place of the base colour.
BaseColor baseColorOf(const tinygltf::Material& material) {
    BaseColor color;
    if (const auto* glossy = extensionOf(material.extensions, "KHR_materials_pbrSpecularGlossiness")) {
        if (const auto* factor = memberOf(glossy, "diffuseFactor"); factor != nullptr && factor->ArrayLen() == 4) {
            for (int part = 0; part < 4; ++part) {
                color.factor[part] = std::clamp(boundedNumber(&factor->Get(part), 1), 0.0F, 1.0F);
            }
        }
        const auto* texture = memberOf(glossy, "diffuseTexture");
        color.texture = integerOr(memberOf(texture, "index"), -1);
        color.coordinateSet = integerOr(memberOf(texture, "texCoord"), 0);
        color.transform = memberOf(memberOf(texture, "extensions"), "KHR_texture_transform");
    } else {
        const auto& surface = material.pbrMetallicRoughness;
        if (const auto& factor = surface.baseColorFactor; factor.size() == 4) {
            color.factor = glm::clamp(DVec4(factor[0], factor[1], factor[2], factor[3]), 0.0, 1.0);
        }
        color.texture = surface.baseColorTexture.index;
        color.coordinateSet = surface.baseColorTexture.texCoord;
        color.transform = extensionOf(surface.baseColorTexture.extensions, "KHR_texture_transform");
    }
    color.coordinateSet = integerOr(memberOf(color.transform, "texCoord"), color.coordinateSet);
    return color;
}

Sampler::Wrap wrapOf(int mode) {
    using enum Sampler::Wrap;
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Mirror : Repeat;
}

Sampler samplerOf(const tinygltf::Sampler& source) {
    using enum Sampler::Filter;
    Sampler sampler{.wrapU = wrapOf(source.wrapS),
                    .wrapV = wrapOf(source.wrapT),
                    .magnify = source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Nearest : Linear};
    const auto minifying = [&](Sampler::Filter minify, std::optional<Sampler::Filter> mipmaps) {
        sampler.minify = minify;
        sampler.mipmaps = mipmaps;
        return sampler;
    };
    switch (source.minFilter) {
    case TINYGLTF_TEXTURE_FILTER_NEAREST:
        return minifying(Nearest, std::nullopt);
    case TINYGLTF_TEXTURE_FILTER_LINEAR:
        return minifying(Linear, std::nullopt);
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
        return minifying(Nearest, Nearest);
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR:
        return minifying(Nearest, Linear);
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR:
        return minifying(Linear, Linear);
    default:
        return minifying(Linear, Nearest);
    }
}

void applyTextureTransform(const tinygltf::Value* transform, std::vector<Vec2>& uvs) {
    if (transform == nullptr) {
        return;
    }
    const Vec2 offset = boundedPair(memberOf(transform, "offset"), 0);
    const Vec2 scale = boundedPair(memberOf(transform, "scale"), 1);
    const float angle = boundedNumber(memberOf(transform, "rotation"), 0);
    const glm::mat2 turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
    for (Vec2& uv : uvs) {
        uv = offset + turn * (scale * glm::clamp(uv, -1e9F, 1e9F));
    }
}

Result<Image> decodeGltfImage(const GltfData& data, int index) {
    const auto* image = itemAt(data.gltf.images, index);
    if (image == nullptr) {
        return failure("it does not exist");
    }
    if (data.imageBytes > maxDecodedImageBytes) {
        return failure("the model's images are over the limit of 2 GiB");
    }
    if (image->bufferView == -1) {
        if (image->image.empty()) {
            return failure("its file is missing or empty");
        }
        return decodeImage({reinterpret_cast<const char*>(image->image.data()), image->image.size()});
    }
    const auto bytes = bufferViewBytes(data.gltf, image->bufferView);
    return bytes ? decodeImage(*bytes) : bytes.error();
}

std::shared_ptr<const Image> sharedImage(GltfData& data, int index, std::vector<Diagnostic>& warnings) {
    const auto [known, isNew] = data.images.try_emplace(index);
    if (!isNew) {
        return known->second;
    }
    if (auto image = decodeGltfImage(data, index)) {
        data.imageBytes += image->rgba.size();
        known->second = std::make_shared<const Image>(std::move(*image));
    } else {
        const auto* source = itemAt(data.gltf.images, index);
        const std::string name = source != nullptr && !source->uri.empty() ? source->uri : std::to_string(index);
        warnings.push_back(
            {Severity::Warning, data.name, 0, 0, "image " + name + " is left out: " + image.error().message});
    }
    return known->second;
}

/// Fast64, the exporter for Nintendo 64 models, marks every material as blended, mostly with an alpha of 0: the
/// console takes alpha from a combiner instead. Only a texture's cut-out survives here.
///
/// A combiner computes (A - B) × C + D. Where D is the primitive colour, which games set as they draw, the texture only
/// adds detail and would blacken the surface if it were multiplied in. Such a surface is left white, to be tinted.
void adaptFast64Material(const tinygltf::Material& material, Primitive& primitive) {
    if (extensionOf(material.extensions, "FAST64_materials_n64") == nullptr && !material.extras.Has("f3d_mat")) {
        return;
    }
    primitive.alphaMode = AlphaMode::Mask;
    primitive.baseColor.a = 1;
    for (Vec4& color : primitive.colors) {
        color.a = 1;
    }
    constexpr float primitiveColor = 3;
    const auto* combiner = memberOf(memberOf(&material.extras, "f3d_mat"), "combiner1");
    if (boundedNumber(memberOf(combiner, "D"), 0) == primitiveColor) {
        primitive.texture = nullptr;
        primitive.baseColor = Vec4(1);
    }
}

} // namespace

int textureCoordinateSet(const tinygltf::Model& gltf, int material) {
    const auto* found = itemAt(gltf.materials, material);
    return found != nullptr ? baseColorOf(*found).coordinateSet : 0;
}

void applyMaterial(GltfData& data, int material, Primitive& primitive, std::vector<Diagnostic>& warnings) {
    const auto* source = itemAt(data.gltf.materials, material);
    const auto warnIfNamed = [&](const std::string& kind, int index) {
        if (index != -1) {
            warnings.push_back(
                {Severity::Warning, data.name, 0, 0, kind + " " + std::to_string(index) + " does not exist"});
        }
    };
    if (source == nullptr) {
        return warnIfNamed("material", material);
    }
    const BaseColor color = baseColorOf(*source);
    primitive.baseColor = color.factor;
    primitive.unlit = extensionOf(source->extensions, "KHR_materials_unlit") != nullptr;
    if (source->alphaMode == "MASK") {
        primitive.alphaMode = AlphaMode::Mask;
    } else if (source->alphaMode == "BLEND") {
        primitive.alphaMode = AlphaMode::Blend;
    }
    primitive.alphaCutoff = static_cast<float>(std::clamp(source->alphaCutoff, 0.0, 2.0));
    primitive.doubleSided = source->doubleSided;
    if (const auto* texture = itemAt(data.gltf.textures, color.texture)) {
        // A texture may have no image, or only one that an extension names, such as WebP.
        if (texture->source != -1) {
            primitive.texture = sharedImage(data, texture->source, warnings);
        } else if (!texture->extensions.empty()) {
            warnings.push_back({Severity::Warning, data.name, 0, 0, "a texture is left out: it is not a PNG or JPEG"});
        }
        if (const auto* sampler = itemAt(data.gltf.samplers, texture->sampler)) {
            primitive.sampler = samplerOf(*sampler);
        } else {
            warnIfNamed("sampler", texture->sampler);
        }
        applyTextureTransform(color.transform, primitive.uvs);
    } else {
        warnIfNamed("texture", color.texture);
    }
    adaptFast64Material(*source, primitive);
}

} // namespace fw
