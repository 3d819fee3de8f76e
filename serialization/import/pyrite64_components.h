#pragma once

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

/// What the parts of the importer share.
struct Pyrite64Importer {
    Draft& draft;
    Pyrite64Units units;
    Pyrite64Project project;
};

/// `scale` is the part of the object's scale that its transform does not hold, and `matrix` is its world matrix.
void addPyrite64Component(Pyrite64Importer& importer, SceneObject& object, const Pyrite64Component& source, DVec3 scale,
                          const DMat4& matrix);

} // namespace fw
