#include "serialization/import/pyrite64_components.h"

#include "core/components/camera.h"
#include "core/components/culling.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "core/components/probe.h"
#include "core/physics/rigid_body.h"
#include "serialization/json/json_text.h"

namespace fw {

namespace {

std::string nameOfKind(const Pyrite64Component& source) {
    constexpr std::array names{"Script",        "Model",     "Light",         "Camera",  "CollisionMesh",
                               "Collider",      "Audio",     "Constraint",    "Culling", "NodeGraph",
                               "AnimatedModel", "RigidBody", "CharacterBody", "Surface"};
    return source.kind() == Pyrite64Kind::Unknown ? "Component" + std::to_string(integerIn((*source.node)["id"], -1))
                                                  : names.at(static_cast<std::size_t>(source.kind()));
}

Vec3 freeAxes(const Pyrite64Component& source, const std::string& prefix) {
    const auto isFree = [&](char axis) { return !source.scope.flag(source.data(), prefix + axis); };
    return {isFree('X'), isFree('Y'), isFree('Z')};
}

} // namespace

Pyrite64Kind Pyrite64Component::kind() const {
    const auto id = static_cast<unsigned>(integerIn((*node)["id"], -1));
    return static_cast<Pyrite64Kind>(std::min(id, static_cast<unsigned>(Pyrite64Kind::Unknown)));
}

bool Pyrite64Component::hasShape() const {
    using enum Pyrite64Kind;
    const Pyrite64Kind it = kind();
    return it == Model || it == AnimatedModel || it == Camera || it == CollisionMesh || it == Collider;
}

void Pyrite64Converter::add(SceneObject& object, const Pyrite64Component& source, DVec3 scale, const DMat4& matrix) {
    if (!source.isEnabled()) {
        return keepUnknown(object, source, "Switched-off ");
    }
    switch (source.kind()) {
    case Pyrite64Kind::Script:
    case Pyrite64Kind::NodeGraph:
        return addProbe(object, source);
    case Pyrite64Kind::AnimatedModel:
        draft_.count("Animated models shown in their rest pose");
        [[fallthrough]];
    case Pyrite64Kind::Model:
        return addModel(object, source, scale);
    case Pyrite64Kind::Light:
        return addLight(object, source);
    case Pyrite64Kind::Camera:
        return addCamera(object, source);
    case Pyrite64Kind::CollisionMesh:
        return addCollisionMesh(object, source, scale);
    case Pyrite64Kind::Collider:
        return addCollider(object, source, scale, matrix);
    case Pyrite64Kind::Culling:
        return addCulling(object, source, scale);
    case Pyrite64Kind::RigidBody:
        return addRigidBody(object, source);
    default:
        return keepUnknown(object, source, "");
    }
}

void Pyrite64Converter::keepUnknown(SceneObject& object, const Pyrite64Component& source, const std::string& why) {
    ComponentData& kept = object.components.emplace_back();
    kept.type = "Pyrite64." + nameOfKind(source);
    if (source.data() && fitsInAScene(source.data())) {
        kept.properties.push_back({"data", opaqueFrom(source.data())});
    } else if (source.data()) {
        draft_.count("Data of components left out, since it repeats a key or is nested too deeply");
    }
    draft_.count(why + nameOfKind(source) + " components kept as unknown components");
}

void Pyrite64Converter::addProbe(SceneObject& object, const Pyrite64Component& source) {
    if (source.kind() == Pyrite64Kind::NodeGraph) {
        draft_.add(object, Probe{{Callback::Init, Callback::Update, Callback::Destroy}});
        draft_.count("Node graphs that became a Probe");
        return;
    }
    draft_.count("Scripts' arguments left out", source.data()["args"].size);
    const auto calls = project_.callbacksOfScript(source.scope.uuid(source.data(), "script"));
    draft_.add(object, calls ? Probe{*calls} : Probe());
    draft_.count(calls ? "Scripts that became a Probe with their callbacks"
                       : "Scripts without a source file that became a Probe with the usual callbacks");
}

DVec3 Pyrite64Converter::sizeOf(const Pyrite64Model& model, DVec3 scale) const {
    return scale * (units_.scalesModels ? model.baseScale * units_.metres : 1);
}

float Pyrite64Converter::lengthOf(const Pyrite64Component& source, std::string_view field, float fallback) const {
    const double length = source.scope.number(source.data(), field) * units_.metres;
    draft_.count("Ranges and camera distances of 0 or less, replaced by their defaults",
                 length <= 0 && source.data()[field]);
    return length > 0 ? static_cast<float>(length) : fallback;
}

void Pyrite64Converter::addModel(SceneObject& object, const Pyrite64Component& source, DVec3 scale) {
    const Uuid uuid = source.scope.uuid(source.data(), "model");
    Pyrite64Model* model = uuid != 0 ? project_.model(uuid) : nullptr;
    if (model == nullptr) {
        draft_.count("Missing models shown as placeholders");
        draft_.addPlaceholder(object, scale * 0.5);
        return;
    }
    Mesh mesh;
    mesh.file = model->path;
    mesh.size = sizeOf(*model, scale);
    if (const JsonNode& material = source.data()["material"]; source.scope.flag(material, "setPrim")) {
        mesh.color = draft_.colorOf(source.scope.vector(material, "prim", DVec3(1)));
    }
    draft_.count("Models drawn without their N64 material settings");
    const auto& parts = project_.partsOf(*model, source.scope.text(source.data(), "meshFilter"), true);
    draft_.count("Mesh filters that match nothing", parts.empty());
    for (const int part : parts) {
        mesh.part = part;
        draft_.add(object, mesh);
    }
}

void Pyrite64Converter::addLight(SceneObject& object, const Pyrite64Component& source) {
    Light light;
    light.kind = pickByType(source, std::array{LightKind::Ambient, LightKind::Directional, LightKind::Point});
    light.color = draft_.colorOf(source.scope.vector(source.data(), "color", DVec3(1)));
    if (light.kind == LightKind::Point) {
        light.range = lengthOf(source, "size", light.range);
    }
    draft_.add(object, light);
}

void Pyrite64Converter::addCamera(SceneObject& object, const Pyrite64Component& source) {
    const OverrideScope& scope = source.scope;
    if (scope.number(source.data(), "targetMode") != 0) {
        return keepUnknown(object, source, "Off-screen ");
    }
    Camera camera;
    camera.fovDegrees = static_cast<float>(scope.number(source.data(), "fov", 65));
    camera.nearPlane = lengthOf(source, "near", camera.nearPlane);
    camera.farPlane = lengthOf(source, "far", camera.farPlane);
    if (scope.number(source.data(), "projection") == 1) {
        camera.projection = Projection::Orthographic;
        camera.size = 2 * lengthOf(source, "orthoSize", 3);
    }
    if (const DVec2 size = scope.vector(source.data(), "vpSize"); size.x > 0 && size.y > 0) {
        camera.viewport = DVec4(DVec2(scope.vector(source.data(), "vpOffset")) / units_.screen, size / units_.screen);
    }
    draft_.add(object, camera);
    draft_.count("Cameras that keep their height, and take their width from the screen",
                 scope.number(source.data(), "aspect") > 0);
}

void Pyrite64Converter::addCollisionMesh(SceneObject& object, const Pyrite64Component& source, DVec3 scale) {
    Pyrite64Model* model = project_.model(source.scope.uuid(source.data(), "modelUUID"));
    if (model == nullptr || !model->opened) {
        return keepUnknown(object, source, "Model-less ");
    }
    Collider collider;
    collider.shape = ColliderShape::Mesh;
    collider.file = model->path;
    collider.size = sizeOf(*model, scale);
    const auto& parts = project_.partsOf(*model, source.scope.text(source.data(), "meshFilter"), false);
    draft_.count("Mesh filters that match nothing", parts.empty());
    draft_.count("Collision masks left out", source.data()["maskRead"] ? 1 : 0);
    for (const int part : parts) {
        collider.part = part;
        draft_.add(object, collider);
    }
}

void Pyrite64Converter::addCulling(SceneObject& object, const Pyrite64Component& source, DVec3 scale) {
    const DVec3 half = glm::abs(source.scope.vector(source.data(), "halfExtend") * scale);
    const double offset = glm::length(source.scope.vector(source.data(), "offset") * scale);
    const bool isSphere = source.scope.number(source.data(), "type") == 1;
    const double radius = isSphere ? std::max({half.x, half.y, half.z}) : glm::length(half);
    draft_.add(object, Culling{static_cast<float>((radius + offset) * units_.metres)});
    draft_.count("Culling bounds widened to a sphere about the object", !isSphere || offset > 0);
}

void Pyrite64Converter::addRigidBody(SceneObject& object, const Pyrite64Component& source) {
    const OverrideScope& scope = source.scope;
    const JsonNode& data = source.data();
    RigidBody body;
    body.mass = static_cast<float>(scope.number(data, "mass", 1));
    body.kinematic = scope.flag(data, "isKinematic");
    body.gravityScale =
        scope.flag(data, "hasGravity", true) ? static_cast<float>(scope.number(data, "gravityScalar", 1)) : 0;
    body.angularDamping = static_cast<float>(scope.number(data, "angularDamping", body.angularDamping));
    body.moveAxes = freeAxes(source, "constrainPos");
    body.turnAxes = freeAxes(source, "constrainRot");
    // In Pyrite64 friction belongs to the collider. Here a RigidBody's friction overrides it.
    std::set<float> frictions;
    for (const ComponentData& other : object.components) {
        if (other.type == "Collider") {
            const Value* friction = findField(other.properties, "friction");
            body.friction = friction != nullptr ? static_cast<float>(*friction->as<double>()) : Collider().friction;
            frictions.insert(body.friction);
        }
    }
    draft_.count("Rigid bodies whose colliders differ in friction, given that of the last", frictions.size() > 1);
    draft_.add(object, body);
    draft_.count("Rigid bodies' time scales left out", scope.number(data, "timeScalar", 1) != 1);
}

} // namespace fw
