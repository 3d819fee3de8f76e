#include "serialization/import/pyrite64_components.h"

#include "core/components/camera.h"
#include "core/components/culling.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "core/components/probe.h"
#include "core/physics/collider.h"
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

/// Converts one component.
class Pyrite64Converter {
public:
    Pyrite64Converter(Pyrite64Importer& importer, SceneObject& object, const Pyrite64Component& source, DVec3 scale,
                      const DMat4& matrix)
        : draft_(importer.draft), project_(importer.project), units_(importer.units), object_(object), source_(source),
          scope_(source.scope), data_(source.data()), scale_(scale), matrix_(matrix) {}

    void add() {
        if (!source_.isEnabled()) {
            return keepUnknown("Switched-off ");
        }
        switch (source_.kind()) {
        case Pyrite64Kind::Script:
        case Pyrite64Kind::NodeGraph:
            return addProbe();
        case Pyrite64Kind::AnimatedModel:
            draft_.count("Animated models shown in their rest pose");
            [[fallthrough]];
        case Pyrite64Kind::Model:
            return addModel();
        case Pyrite64Kind::Light:
            return addLight();
        case Pyrite64Kind::Camera:
            return addCamera();
        case Pyrite64Kind::CollisionMesh:
            return addCollisionMesh();
        case Pyrite64Kind::Collider:
            return addCollider();
        case Pyrite64Kind::Culling:
            return addCulling();
        case Pyrite64Kind::RigidBody:
            return addRigidBody();
        default:
            return keepUnknown("");
        }
    }

private:
    /// The entry that the `type` field picks; the first for one out of range.
    template <class Entry, std::size_t Count>
    Entry pickByType(const std::array<Entry, Count>& entries) {
        const double type = scope_.number(data_, "type");
        const bool known = type >= 0 && type < Count;
        draft_.count("Lights and colliders of unknown types, given the first type", !known);
        return entries[known ? static_cast<std::size_t>(type) : 0];
    }

    void keepUnknown(const std::string& why) {
        ComponentData& kept = object_.components.emplace_back();
        kept.type = "Pyrite64." + nameOfKind(source_);
        if (data_ && fitsInAScene(data_)) {
            kept.properties.push_back({"data", opaqueFrom(data_)});
        } else if (data_) {
            draft_.count("Data of components left out, since it repeats a key or is nested too deeply");
        }
        draft_.count(why + nameOfKind(source_) + " components kept as unknown components");
    }

    void addProbe() {
        if (source_.kind() == Pyrite64Kind::NodeGraph) {
            draft_.add(object_, Probe{{Callback::Init, Callback::Update, Callback::Destroy}});
            draft_.count("Node graphs that became a Probe");
            return;
        }
        draft_.count("Scripts' arguments left out", data_["args"].size);
        const auto calls = project_.callbacksOfScript(scope_.uuid(data_, "script"));
        draft_.add(object_, calls ? Probe{*calls} : Probe());
        draft_.count(calls ? "Scripts that became a Probe with their callbacks"
                           : "Scripts without a source file that became a Probe with the usual callbacks");
    }

    DVec3 sizeOf(const Pyrite64Model& model) const {
        return scale_ * (units_.scalesModels ? model.baseScale * units_.metres : 1);
    }

    float lengthOf(std::string_view field, float fallback) const {
        const double length = scope_.number(data_, field) * units_.metres;
        draft_.count("Ranges and camera distances of 0 or less, replaced by their defaults",
                     length <= 0 && data_[field]);
        return length > 0 ? static_cast<float>(length) : fallback;
    }

    void addModel() {
        const Uuid uuid = scope_.uuid(data_, "model");
        Pyrite64Model* model = uuid != 0 ? project_.model(uuid) : nullptr;
        if (model == nullptr) {
            draft_.count("Missing models shown as placeholders");
            draft_.addPlaceholder(object_, scale_ * 0.5);
            return;
        }
        Mesh mesh;
        mesh.file = model->path;
        mesh.size = sizeOf(*model);
        if (const JsonNode& material = data_["material"]; scope_.flag(material, "setPrim")) {
            mesh.color = draft_.colorOf(scope_.vector(material, "prim", DVec3(1)));
        }
        draft_.count("Models drawn without their N64 material settings");
        const auto& parts = project_.partsOf(*model, scope_.text(data_, "meshFilter"), true);
        draft_.count("Mesh filters that match nothing", parts.empty());
        for (const int part : parts) {
            mesh.part = part;
            draft_.add(object_, mesh);
        }
    }

    void addLight() {
        Light light;
        light.kind = pickByType(std::array{LightKind::Ambient, LightKind::Directional, LightKind::Point});
        light.color = draft_.colorOf(scope_.vector(data_, "color", DVec3(1)));
        if (light.kind == LightKind::Point) {
            light.range = lengthOf("size", light.range);
        }
        draft_.add(object_, light);
    }

    void addCamera() {
        if (scope_.number(data_, "targetMode") != 0) {
            return keepUnknown("Off-screen ");
        }
        Camera camera;
        camera.fovDegrees = static_cast<float>(scope_.number(data_, "fov", 65));
        camera.nearPlane = lengthOf("near", camera.nearPlane);
        camera.farPlane = lengthOf("far", camera.farPlane);
        if (scope_.number(data_, "projection") == 1) {
            camera.projection = Projection::Orthographic;
            camera.size = 2 * lengthOf("orthoSize", 3);
        }
        if (const DVec2 size = scope_.vector(data_, "vpSize"); size.x > 0 && size.y > 0) {
            camera.viewport = DVec4(DVec2(scope_.vector(data_, "vpOffset")) / units_.screen, size / units_.screen);
        }
        draft_.add(object_, camera);
        draft_.count("Cameras that keep their height, and take their width from the screen",
                     scope_.number(data_, "aspect") > 0);
    }

    void addCollisionMesh() {
        Pyrite64Model* model = project_.model(scope_.uuid(data_, "modelUUID"));
        if (model == nullptr || !model->opened) {
            return keepUnknown("Model-less ");
        }
        Collider collider;
        collider.shape = ColliderShape::Mesh;
        collider.file = model->path;
        collider.size = sizeOf(*model);
        const auto& parts = project_.partsOf(*model, scope_.text(data_, "meshFilter"), false);
        draft_.count("Mesh filters that match nothing", parts.empty());
        draft_.count("Collision masks left out", data_["maskRead"] ? 1 : 0);
        for (const int part : parts) {
            collider.part = part;
            draft_.add(object_, collider);
        }
    }

    // Its meaning changed when Pyrite64 gained rigid bodies.
    void addCollider() {
        using enum ColliderShape;
        constexpr int pyramid = 5;
        Collider collider;
        collider.shape = pickByType(std::array{Box, Sphere, Cylinder, Capsule, Cone, Cone});
        const DVec3 size = glm::abs(scope_.vector(data_, "halfExtend") * scale_) * (2 * units_.metres);
        const DVec3 offset = scope_.vector(data_, "offset") * units_.metres;
        // A newer version gives its own meaning to a collider in an old prefab.
        if (!units_.hasRigidBodies && data_["isFixed"] && glm::determinant(glm::dmat3(matrix_)) != 0) {
            placeEarlyCollider(collider, size, offset, matrix_);
            draft_.count("Colliders that scripts could push about, made static",
                         !scope_.flag(data_, "isFixed") && !scope_.flag(data_, "isTrigger"));
        } else {
            collider.size = size;
            collider.offset = offset * scale_;
            if (collider.shape == Capsule) { // In Pyrite64 the height leaves out the caps.
                collider.size.y += std::max(collider.size.x, collider.size.z);
            }
        }
        collider.trigger = scope_.flag(data_, "isTrigger");
        collider.friction = static_cast<float>(scope_.number(data_, "friction", collider.friction));
        collider.bounce = static_cast<float>(scope_.number(data_, "bounce"));
        draft_.add(object_, collider);
        draft_.count("Pyramid colliders made cones", scope_.number(data_, "type") == pyramid);
        draft_.count("Collision masks left out", data_["maskRead"] ? 1 : 0);
    }

    // It lies along the world's axes: the object neither turns it, nor turns or scales its offset. Whatever is not a
    // box collides as a sphere, as wide as it is high.
    void placeEarlyCollider(Collider& collider, DVec3 size, DVec3 offset, const glm::dmat3& axes) {
        const DVec3 lengths(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
        const DVec3 worldSize = size * lengths;
        const double worldLength = std::max({lengths.x, lengths.y, lengths.z});
        const auto rounded = [&](DVec3 local) { return draft_.rounded({local}, worldLength).position; };
        collider.offset = rounded(glm::inverse(axes) * offset);
        if (collider.shape != ColliderShape::Box) {
            draft_.count("Cylinder colliders made spheres, as which this version of Pyrite64 runs them",
                         collider.shape != ColliderShape::Sphere);
            collider.shape = ColliderShape::Sphere;
            collider.size = rounded(worldSize.y / lengths);
            return;
        }
        bool squareToWorld = true;
        DVec3 alongWorld(0);
        for (int axis = 0; axis < 3; ++axis) {
            const DVec3 direction = glm::abs(axes[axis]) / lengths[axis];
            squareToWorld = squareToWorld && direction.x + direction.y + direction.z < 1.001;
            alongWorld[axis] = glm::dot(glm::round(direction), worldSize) / lengths[axis];
        }
        collider.size = squareToWorld ? rounded(alongWorld) : size;
        draft_.count("Box colliders turned with their object, which this version of Pyrite64 does not do",
                     !squareToWorld);
    }

    void addCulling() {
        const DVec3 half = glm::abs(scope_.vector(data_, "halfExtend") * scale_);
        const double offset = glm::length(scope_.vector(data_, "offset") * scale_);
        const bool isSphere = scope_.number(data_, "type") == 1;
        const double radius = isSphere ? std::max({half.x, half.y, half.z}) : glm::length(half);
        draft_.add(object_, Culling{static_cast<float>((radius + offset) * units_.metres)});
        draft_.count("Culling bounds widened to a sphere about the object", !isSphere || offset > 0);
    }

    Vec3 freeAxes(const std::string& prefix) const {
        const auto isFree = [&](char axis) { return !scope_.flag(data_, prefix + axis); };
        return {isFree('X'), isFree('Y'), isFree('Z')};
    }

    void addRigidBody() {
        RigidBody body;
        body.mass = static_cast<float>(scope_.number(data_, "mass", 1));
        body.kinematic = scope_.flag(data_, "isKinematic");
        body.gravityScale =
            scope_.flag(data_, "hasGravity", true) ? static_cast<float>(scope_.number(data_, "gravityScalar", 1)) : 0;
        body.angularDamping = static_cast<float>(scope_.number(data_, "angularDamping", body.angularDamping));
        body.moveAxes = freeAxes("constrainPos");
        body.turnAxes = freeAxes("constrainRot");
        // In Pyrite64 friction belongs to the collider. Here a RigidBody's friction overrides it.
        std::set<float> frictions;
        for (const ComponentData& other : object_.components) {
            if (other.type == "Collider") {
                const Value* friction = findField(other.properties, "friction");
                body.friction = friction != nullptr ? static_cast<float>(*friction->as<double>()) : Collider().friction;
                frictions.insert(body.friction);
            }
        }
        draft_.count("Rigid bodies whose colliders differ in friction, given that of the last", frictions.size() > 1);
        draft_.add(object_, body);
        draft_.count("Rigid bodies' time scales left out", scope_.number(data_, "timeScalar", 1) != 1);
    }

    Draft& draft_;
    Pyrite64Project& project_;
    const Pyrite64Units& units_;
    SceneObject& object_;
    const Pyrite64Component& source_;
    const OverrideScope& scope_;
    const JsonNode& data_;
    DVec3 scale_;
    const DMat4& matrix_;
};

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

void addPyrite64Component(Pyrite64Importer& importer, SceneObject& object, const Pyrite64Component& source, DVec3 scale,
                          const DMat4& matrix) {
    Pyrite64Converter(importer, object, source, scale, matrix).add();
}

} // namespace fw
