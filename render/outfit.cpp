#include "render/outfit.h"

#include "core/components/culling.h"

namespace fw::gfx {

Outfitter::Outfitter(const Registry& registry, std::shared_ptr<Shapes> shapes)
    : registry_(registry), shapes_(std::move(shapes)) {}

bool Outfitter::shows(std::string_view componentType) {
    constexpr std::array<std::string_view, 6> shown{"Mesh", "Light", "Camera", "Collider", "Hitbox", "Culling"};
    return std::find(shown.begin(), shown.end(), componentType) != shown.end();
}

template <class Component>
Component Outfitter::decode(const ComponentData& data) const {
    const ComponentType* type = data.properties.empty() ? nullptr : registry_.find(data.type);
    return type != nullptr ? type->decode<Component>(data) : Component{};
}

std::shared_ptr<const Outfit> Outfitter::read(const std::vector<ComponentData>& components) {
    if (std::none_of(components.begin(), components.end(), [](const auto& data) { return shows(data.type); })) {
        return bare_;
    }
    auto outfit = std::make_shared<Outfit>();
    for (std::size_t index = 0; index < components.size(); ++index) {
        const ComponentData& data = components[index];
        if (data.type == "Mesh") {
            if (const auto mesh = decode<Mesh>(data); mesh.visible) {
                MeshLook& look = outfit->meshes.emplace_back(lookOf(mesh));
                look.component = static_cast<std::uint16_t>(index);
                outfit->extent.add(look.shape->extent.transformed(look.matrixIn(Mat4(1))));
            }
        } else if (data.type == "Light") {
            outfit->lights.push_back(decode<Light>(data));
        } else if (data.type == "Camera") {
            outfit->camera = decode<Camera>(data);
        } else if (data.type == "Collider") {
            outfit->colliders.push_back(lookOf(decode<Collider>(data), components));
        } else if (data.type == "Hitbox") {
            outfit->hitbox = decode<Hitbox>(data);
        } else if (data.type == "Culling") {
            outfit->cullingRadius = decode<Culling>(data).radius;
        }
    }
    return outfit;
}

MeshLook Outfitter::lookOf(const Mesh& mesh) {
    auto shape = shapes_->of(mesh);
    const Rgba color = shape->placeholder ? Rgba(255) : rgbaOf(mesh.color);
    return {.shape = std::move(shape), .size = mesh.size, .offset = mesh.offset, .color = color};
}

ColliderLook Outfitter::lookOf(const Collider& collider, const std::vector<ComponentData>& components) {
    if (collider.shape != ColliderShape::Mesh) {
        return {collider, {}};
    }
    Mesh mesh;
    if (collider.file.path.empty()) {
        const auto first =
            std::find_if(components.begin(), components.end(), [](const auto& data) { return data.type == "Mesh"; });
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
    return {collider, lookOf(mesh)};
}

} // namespace fw::gfx
