#pragma once

#include "core/physics/collider.h"
#include "serialization/import/pyrite64_overrides.h"

namespace fw {

enum class Pyrite64Kind : std::uint8_t {
    Script,
    Model,
    Light,
    Camera,
    CollisionMesh,
    Collider,
    Audio,
    Constraint,
    Culling,
    NodeGraph,
    AnimatedModel,
    RigidBody,
    CharacterBody,
    Surface,
    Unknown,
};

struct Pyrite64Component {
    const JsonNode* node;
    OverrideScope scope;

    [[nodiscard]] Pyrite64Kind kind() const;
    [[nodiscard]] const JsonNode& data() const { return (*node)["data"]; }
    [[nodiscard]] bool isEnabled() const { return scope.flag(*node, "enabled", true); }
    [[nodiscard]] bool isSun() const { return kind() == Pyrite64Kind::Light && scope.number(data(), "type") == 1; }
    /// Whether turning its object changes it.
    [[nodiscard]] bool hasShape() const;
};

/// What a scene's lengths mean.
struct Pyrite64Units {
    double metres = 1;         ///< Of one unit.
    bool scalesModels = false; ///< By their `baseScale`.
    DVec2 screen{320, 240};
    bool hasRigidBodies = true; ///< False up to March 2026, when a collider's lengths lay along the world's axes.
};

/// Converts components one at a time.
class Pyrite64Converter {
public:
    Pyrite64Converter(Draft& draft, Pyrite64Project& project, const Pyrite64Units& units)
        : draft_(draft), project_(project), units_(units) {}

    /// `scale` is the part of the object's scale that its transform does not hold, and `matrix` is its world matrix.
    void add(SceneObject& object, const Pyrite64Component& source, DVec3 scale, const DMat4& matrix);

private:
    void addProbe(SceneObject& object, const Pyrite64Component& source);
    void addModel(SceneObject& object, const Pyrite64Component& source, DVec3 scale);
    void addLight(SceneObject& object, const Pyrite64Component& source);
    void addCamera(SceneObject& object, const Pyrite64Component& source);
    void addCollisionMesh(SceneObject& object, const Pyrite64Component& source, DVec3 scale);
    void addCollider(SceneObject& object, const Pyrite64Component& source, DVec3 scale, const DMat4& matrix);
    void placeEarlyCollider(Collider& collider, DVec3 size, DVec3 offset, const glm::dmat3& axes);
    void addCulling(SceneObject& object, const Pyrite64Component& source, DVec3 scale);
    void addRigidBody(SceneObject& object, const Pyrite64Component& source);
    void keepUnknown(SceneObject& object, const Pyrite64Component& source, const std::string& why);
    [[nodiscard]] DVec3 sizeOf(const Pyrite64Model& model, DVec3 scale) const;
    [[nodiscard]] float lengthOf(const Pyrite64Component& source, std::string_view field, float fallback) const;

    /// The entry that a `type` field picks; the first for one out of range.
    template <class Entry, std::size_t Count>
    Entry pickByType(const Pyrite64Component& source, const std::array<Entry, Count>& entries) {
        const double type = source.scope.number(source.data(), "type");
        const bool known = type >= 0 && type < Count;
        draft_.count("Lights and colliders of unknown types, given the first type", !known);
        return entries[known ? static_cast<std::size_t>(type) : 0];
    }

    Draft& draft_;
    Pyrite64Project& project_;
    Pyrite64Units units_;
};

} // namespace fw
