#include "render/appearance.h"

#include "core/base/transform_math.h"
#include "core/components/culling.h"
#include "render/canvas.h"
#include "render/traced_shapes.h"

namespace fw::gfx {
namespace {

Vec3 vectorOr(const ComponentData& data, std::string_view name, Vec3 fallback) {
    const DVec3 vector = propertyOr(data, name, DVec3(fallback));
    return fitsFloat(vector) ? Vec3(vector) : fallback;
}

} // namespace

AppearanceReader::AppearanceReader(const Registry& registry, std::shared_ptr<Shapes> shapes, bool traced)
    : registry_(registry), shapes_(std::move(shapes)), traced_(traced) {}

bool AppearanceReader::shows(std::string_view componentType) {
    constexpr std::array<std::string_view, 6> shown{"Mesh", "Light", "Camera", "Collider", "Hitbox", "Culling"};
    return std::find(shown.begin(), shown.end(), componentType) != shown.end() || isTracedShape(componentType);
}

template <class Component>
Component AppearanceReader::decode(const ComponentData& data) const {
    const ComponentType* type = data.properties.empty() ? nullptr : registry_.find(data.type);
    return type != nullptr ? type->decode<Component>(data) : Component{};
}

std::shared_ptr<const Appearance> AppearanceReader::read(const std::vector<ComponentData>& components, bool canvas) {
    if (std::none_of(components.begin(), components.end(), [](const auto& data) { return shows(data.type); })) {
        return empty_;
    }
    auto appearance = std::make_shared<Appearance>();
    appearance->canvas = canvas;
    for (std::size_t index = 0; index < components.size(); ++index) {
        const ComponentData& data = components[index];
        if (data.disabled) {
            continue;
        }
        if (data.type == "Mesh") {
            if (const auto mesh = decode<Mesh>(data); mesh.visible) {
                MeshAppearance& look = appearance->meshes.emplace_back(appearanceOf(mesh));
                look.component = static_cast<std::uint16_t>(index);
                appearance->extent.add(look.shape->extent.transformed(look.matrixIn(Mat4(1))));
            }
        } else if (data.type == "Light") {
            appearance->lights.push_back(decode<Light>(data));
            appearance->lightDirection = vectorOr(data, "direction", appearance->lightDirection);
        } else if (data.type == "Camera") {
            appearance->camera = cameraOf(data, canvas);
            appearance->cameraOffset = vectorOr(data, "offset", Vec3(0));
        } else if (data.type == "Collider") {
            appearance->colliders.push_back(appearanceOf(decode<Collider>(data), components));
        } else if (data.type == "Hitbox") {
            appearance->hitbox = decode<Hitbox>(data);
        } else if (data.type == "Culling") {
            appearance->cullingRadius = decode<Culling>(data).radius;
        } else if (traced_ && isTracedShape(data.type)) {
            addTracedShape(*appearance, data, *shapes_);
        }
    }
    return appearance;
}

std::optional<Camera> AppearanceReader::cameraOf(const ComponentData& data, bool canvas) const {
    if (!propertyOr(data, "current", true)) {
        return std::nullopt;
    }
    const auto camera = decode<Camera>(data);
    return canvas ? Camera{.projection = Projection::Orthographic,
                           .size = camera.size * unitsPerCanvasPixel,
                           .viewport = camera.viewport}
                  : camera;
}

MeshAppearance AppearanceReader::appearanceOf(const Mesh& mesh) {
    auto shape = shapes_->of(mesh);
    const Rgba color = shape->placeholder ? Rgba(255) : rgbaOf(mesh.color);
    return {.shape = std::move(shape), .size = mesh.size, .offset = mesh.offset, .color = color};
}

ColliderAppearance AppearanceReader::appearanceOf(const Collider& collider,
                                                  const std::vector<ComponentData>& components) {
    if (collider.shape != ColliderShape::Mesh) {
        return {collider, {}};
    }
    Mesh mesh;
    if (collider.file.path.empty()) {
        const auto first =
            std::ranges::find_if(components, [](const auto& data) { return data.type == "Mesh" && !data.disabled; });
        if (first == components.end()) {
            return {collider, {}};
        }
        mesh = decode<Mesh>(*first);
    } else {
        mesh.file = collider.file;
        mesh.part = collider.part;
    }
    mesh.size *= collider.size;
    mesh.offset = mesh.offset * collider.size + collider.offset;
    return {collider, appearanceOf(mesh)};
}

} // namespace fw::gfx
