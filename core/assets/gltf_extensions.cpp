#include "core/assets/gltf_extensions.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace fw {

bool isSupportedExtension(std::string_view name) {
    constexpr std::array<std::string_view, 6> supported{"KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness",
                                                        "KHR_materials_unlit", "KHR_mesh_quantization",
                                                        "KHR_node_visibility", "KHR_texture_transform"};
    return std::ranges::find(supported, name) != supported.end();
}

bool isCompressionExtension(std::string_view name) {
    return name == "KHR_draco_mesh_compression" || name.ends_with("_meshopt_compression");
}

std::string requiredExtensionText(std::string_view name) {
    return "it requires the extension " + inQuotes(name) + ", which is not supported, so it may look wrong";
}

} // namespace fw
