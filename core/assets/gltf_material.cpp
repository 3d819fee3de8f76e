#include "core/assets/gltf_data.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace fw {

namespace {

constexpr std::size_t maxDecodedImageBytes = std::size_t{2} << 30U;

const tinygltf::Value* memberOf(const tinygltf::Value* object, const std::string& key) {
    return object != nullptr && object->Has(key) ? &object->Get(key) : nullptr;
}

const tinygltf::Value* extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? &found->second : nullptr;
}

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

void applyTextureTransform(const tinygltf::TextureInfo& texture, std::vector<Vec2>& uvs) {
    const auto* transform = extensionOf(texture.extensions, "KHR_texture_transform");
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
    return found != nullptr ? found->pbrMetallicRoughness.baseColorTexture.texCoord : 0;
}

void applyMaterial(GltfData& data, int material, Primitive& primitive, std::vector<Diagnostic>& warnings) {
    const auto* source = itemAt(data.gltf.materials, material);
    if (source == nullptr) {
        return;
    }
    const auto& surface = source->pbrMetallicRoughness;
    if (const auto& factor = surface.baseColorFactor; factor.size() == 4) {
        primitive.baseColor = glm::clamp(DVec4(factor[0], factor[1], factor[2], factor[3]), 0.0, 1.0);
    }
    if (source->alphaMode == "MASK") {
        primitive.alphaMode = AlphaMode::Mask;
    } else if (source->alphaMode == "BLEND") {
        primitive.alphaMode = AlphaMode::Blend;
    }
    primitive.alphaCutoff = static_cast<float>(std::clamp(source->alphaCutoff, 0.0, 2.0));
    primitive.doubleSided = source->doubleSided;
    if (const auto* texture = itemAt(data.gltf.textures, surface.baseColorTexture.index)) {
        // A texture may have no image, or only one that an extension names, such as WebP.
        if (texture->source != -1) {
            primitive.texture = sharedImage(data, texture->source, warnings);
        } else if (!texture->extensions.empty()) {
            warnings.push_back({Severity::Warning, data.name, 0, 0, "a texture is left out: it is not a PNG or JPEG"});
        }
        applyTextureTransform(surface.baseColorTexture, primitive.uvs);
    }
    adaptFast64Material(*source, primitive);
}

} // namespace fw
