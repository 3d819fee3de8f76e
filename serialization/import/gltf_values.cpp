#include "serialization/import/gltf_values.h"

#include "core/assets/gltf_extensions.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"

#include <glm/gtc/color_space.hpp>

namespace fw {

namespace {

/// A far plane at which the projection matrix, in floats, equals the one without a far plane.
constexpr float infiniteFarPlane = 1e20F;

} // namespace

SceneTransform transformOfNode(const JsonNode& node, Draft& draft) {
    NumberReader& numbers = draft.numbers;
    SceneTransform given;
    if (const JsonNode& elements = node["matrix"]) {
        DMat4 matrix(1);
        for (int index = 0; index < 16; ++index) {
            matrix[index / 4][index % 4] = numbers.number(elements.element(index));
        }
        given = decompose(matrix);
        draft.count("Nodes' matrices whose shear is left out", hasShear(matrix));
    } else {
        const DMat4 turn = glm::mat4_cast(quaternionOf(numbers.fourNumbers(node["rotation"], {0, 0, 0, 1})));
        given = {numbers.vector(node["translation"]), decompose(turn).rotation,
                 numbers.vector(node["scale"], DVec3(1))};
    }
    SceneTransform transform = draft.rounded(given);
    // No arithmetic has touched it, and a file's units may be of any size. Adding 0 turns -0 into 0.
    transform.position = widen(Vec3(given.position)) + 0.0;
    return transform;
}

Camera cameraFromGltf(const JsonNode& source, Draft& draft) {
    NumberReader& numbers = draft.numbers;
    Camera camera;
    const bool flat = source["type"].stringOr("") == "orthographic";
    const JsonNode& lens = source[flat ? "orthographic" : "perspective"];
    if (flat) {
        const double halfHeight = numbers.number(lens["ymag"], 1);
        camera.projection = Projection::Orthographic;
        camera.size = static_cast<float>(2 * std::abs(halfHeight));
        draft.count("Cameras that no longer mirror their picture", halfHeight < 0 || numbers.number(lens["xmag"]) < 0);
    } else {
        camera.fovDegrees = static_cast<float>(glm::degrees(numbers.number(lens["yfov"], 1)));
    }
    camera.nearPlane = static_cast<float>(numbers.number(lens["znear"], camera.nearPlane));
    camera.farPlane = static_cast<float>(numbers.number(lens["zfar"], flat ? camera.farPlane : infiniteFarPlane));
    draft.count("Cameras that keep their height, and take their width from the screen",
                lens[flat ? "xmag" : "aspectRatio"] ? 1 : 0);
    return camera;
}

// glTF gives lux and candela, for a renderer that sets its own exposure. Ours has none, so brightness is capped.
Light lightFromGltf(const JsonNode& source, Draft& draft) {
    NumberReader& numbers = draft.numbers;
    const std::string_view type = source["type"].stringOr("");
    const double strength = numbers.number(source["intensity"], 1);
    Light light;
    // The conversion would clamp a colour silently.
    const DVec3 linear = numbers.vector(source["color"], DVec3(1));
    light.color = draft.colorOf(glm::convertLinearToSRGB(linear) + linear - glm::clamp(linear, 0.0, 1.0));
    light.intensity = static_cast<float>(std::min(strength, 1.0));
    if (type != "directional") {
        light.kind = LightKind::Point;
        light.range = static_cast<float>(numbers.number(source["range"], std::sqrt(std::clamp(strength, 1e2, 1e4))));
        draft.count("Lights of endless range, given one of 10 to 100 by their intensity", source["range"] ? 0 : 1);
    }
    draft.count(type == "spot" ? "Spot lights made point lights" : "Lights of unknown types made point lights",
                type != "directional" && type != "point");
    draft.count("Lights whose intensity was capped at 1", strength > 1 ? 1 : 0);
    return light;
}

void reportMeshLosses(const JsonNode& mesh, Draft& draft) {
    constexpr int triangles = 4; // Lower modes are points and lines.
    bool hasTargets = false;
    bool hasLines = false;
    for (const JsonNode& primitive : mesh["primitives"]) {
        hasTargets = hasTargets || primitive["targets"];
        hasLines = hasLines || integerIn(primitive["mode"], triangles) < triangles;
    }
    draft.count("Meshes whose morph targets are fixed at the mesh's weights", hasTargets);
    draft.count("Meshes shown without their points and lines", hasLines);
}

void reportExtensions(const JsonNode& root, Draft& draft) {
    for (const JsonNode& extension : root["extensionsUsed"]) {
        if (const std::string_view name = extension.stringOr(""); !isSupportedExtension(name)) {
            draft.count("Extension " + inQuotes(name) + " left out");
        }
    }
    for (const JsonNode& extension : root["extensionsRequired"]) {
        // Compression has a warning of its own.
        if (const std::string_view name = extension.stringOr("");
            !isSupportedExtension(name) && !isCompressionExtension(name)) {
            draft.warn(failure(requiredExtensionText(name), pathToUtf8(draft.sourcePath)));
        }
    }
}

} // namespace fw
