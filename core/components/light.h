#pragma once

#include <framewalk/component.h>

namespace fw {

enum class LightKind : std::uint8_t { Ambient, Directional, Point };
[[nodiscard]] std::span<const std::string_view> namesOf(LightKind);

struct Light {
    LightKind kind = LightKind::Directional;
    Color color;
    float intensity = 1;
    float range = 10;

    static ComponentBuilder describe();
};

} // namespace fw
