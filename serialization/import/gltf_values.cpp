#include "serialization/import/gltf_values.h"

#include <glm/gtc/color_space.hpp>

namespace fw {

SceneTransform transformOfNode(const JsonNode& node) {
    if (const JsonNode& numbers = node["matrix"]) {
        DMat4 matrix(1);
        for (int index = 0; index < 16; ++index) {
            matrix[index / 4][index % 4] = numberIn(numbers.element(index));
        }
        return tidied(decompose(matrix));
    }
    const DMat4 turn = glm::mat4_cast(quaternionOf(fourNumbersIn(node["rotation"], {0, 0, 0, 1})));
    return tidied({vectorIn(node["translation"]), decompose(turn).rotation, vectorIn(node["scale"], DVec3(1))});
}

Camera cameraFromGltf(const JsonNode& source) {
    Camera camera;
    const bool flat = source["type"].stringOr("") == "orthographic";
    const JsonNode& lens = source[flat ? "orthographic" : "perspective"];
    if (flat) {
        camera.projection = Projection::Orthographic;
        camera.size = static_cast<float>(2 * std::abs(numberIn(lens["ymag"], 1)));
    } else {
        camera.fovDegrees = static_cast<float>(glm::degrees(numberIn(lens["yfov"], 1)));
    }
    camera.nearPlane = static_cast<float>(numberIn(lens["znear"], camera.nearPlane));
    camera.farPlane = static_cast<float>(numberIn(lens["zfar"], std::max(camera.farPlane, camera.nearPlane * 1e4F)));
    return camera;
}

// glTF gives lux and candela, for a renderer that sets its own exposure. Ours has none, so brightness is capped.
Light lightFromGltf(const JsonNode& source, Draft& draft) {
    const std::string_view type = source["type"].stringOr("");
    const double strength = std::max(numberIn(source["intensity"], 1), 0.0);
    Light light;
    light.color = colorOf(glm::convertLinearToSRGB(vectorIn(source["color"], DVec3(1))));
    light.intensity = static_cast<float>(std::min(strength, 1.0));
    if (type != "directional") {
        light.kind = LightKind::Point;
        light.range = static_cast<float>(numberIn(source["range"], std::clamp(std::sqrt(strength), 10.0, 100.0)));
    }
    draft.count("Spot lights made point lights", type == "spot" ? 1 : 0);
    draft.count("Lights whose intensity was capped at 1", strength > 1 ? 1 : 0);
    return light;
}

} // namespace fw
