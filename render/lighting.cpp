#include "render/lighting.h"

#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

Vec3 linearColorOf(const Light& light) {
    const Vec3 color = Vec3(light.color.red, light.color.green, light.color.blue) / 255.0F;
    return color * color * light.intensity;
}

Lighting daylight(bool flat) {
    Lighting lighting;
    lighting.sky = flat ? Vec3(0.45F) : Vec3(0.36F, 0.38F, 0.43F);
    lighting.ground = flat ? Vec3(0.45F) : Vec3(0.14F, 0.13F, 0.13F);
    // In a flat scene, what faces the viewer shows its own colour.
    const Vec3 towards = glm::normalize(flat ? Vec3(-0.2F, 0.3F, 0.9F) : Vec3(-0.35F, 0.8F, 0.5F));
    lighting.suns.push_back({towards, flat ? Vec3(0.55F / towards.z) : Vec3(0.76F, 0.74F, 0.68F)});
    return lighting;
}

void keepNearestLamps(std::vector<Lighting::Lamp>& lamps, const View& view) {
    const auto remoteness = [&](const Lighting::Lamp& lamp) {
        const bool inView = view.mightSee({lamp.position - lamp.range, lamp.position + lamp.range});
        return std::pair(!inView, glm::distance(lamp.position, view.eye()) - lamp.range);
    };
    std::stable_sort(lamps.begin(), lamps.end(),
                     [&](const auto& left, const auto& right) { return remoteness(left) < remoteness(right); });
    lamps.resize(std::min(lamps.size(), Lighting::maxLamps));
}

/// One shadow map spread over a large level would be a blur, so it covers what is just ahead of the eye.
Extent shadowedPartOf(const Extent& all, const View& view) {
    if (all.empty()) {
        return {};
    }
    const float height = std::abs(view.eye().y - all.min.y);
    const float outside = glm::distance(view.eye(), glm::clamp(view.eye(), all.min, all.max));
    const float reach = std::max({20.0F, 2.5F * height, 2.5F * outside});
    const Vec3 centre = view.eye() + view.forward() * reach * 0.7F;
    return {glm::max(all.min, centre - reach), glm::min(all.max, centre + reach)};
}

} // namespace

Lighting lightingOf(const RenderScene& renderScene, const View& view, bool shadows, const CameraPass* pass) {
    // A game's lights were placed for its real shapes, and bounds would cast shadows that those do not.
    if (renderScene.hasBounds()) {
        return daylight(renderScene.settings.flat);
    }
    Lighting lighting;
    std::optional<Vec3> ambient;
    for (const RenderableIndex index : renderScene.camerasAndLights()) {
        const bool changed = pass != nullptr && pass->earlierLights.contains(index);
        const Renderable& renderable = changed ? pass->earlierLights.at(index) : renderScene[index];
        for (const Light& light :
             renderable.isSolid() ? std::span(renderable.appearance->lights) : std::span<const Light>()) {
            if (light.kind == LightKind::Ambient) {
                ambient = ambient.value_or(Vec3(0)) + linearColorOf(light);
            } else if (light.kind == LightKind::Point && isFinite(renderable.position())) {
                lighting.lamps.push_back({renderable.position(), std::max(light.range, 1e-6F), linearColorOf(light)});
            } else if (light.kind == LightKind::Directional && lighting.suns.size() < Lighting::maxSuns) {
                lighting.suns.push_back({renderable.towardsLight(), linearColorOf(light)});
            }
        }
    }
    if (!ambient && lighting.suns.empty() && lighting.lamps.empty()) {
        lighting = daylight(renderScene.settings.flat);
    } else {
        // Less from below keeps shapes readable where only ambient light falls.
        lighting.sky = ambient.value_or(Vec3(0.24F)) * (renderScene.settings.flat ? 1.0F : 1.15F);
        lighting.ground = lighting.sky * (renderScene.settings.flat ? 1.0F : 0.5F);
        keepNearestLamps(lighting.lamps, view);
    }
    if (shadows && !renderScene.settings.flat) {
        lighting.shadowed = shadowedPartOf(renderScene.extent(), view);
    }
    return lighting;
}

} // namespace fw::gfx
