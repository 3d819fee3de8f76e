#include "core/components/light.h"

namespace fw {

std::span<const std::string_view> namesOf(LightKind /*any*/) {
    static constexpr std::array<std::string_view, 3> names{"ambient", "directional", "point"};
    return names;
}

ComponentBuilder Light::describe() {
    return component(
               "Light", property("kind", &Light::kind).help("A directional light shines along −Z"),
               property("color", &Light::color).help("The light's colour"),
               property("intensity", &Light::intensity).atLeast(0).help("Multiplies the colour"),
               property("range", &Light::range).onlyWith("kind", "point").atLeast(0).help("Point: how far it reaches"))
        .help("Lights the meshes while its object is enabled.")
        .category("Drawing");
}

} // namespace fw
