#pragma once

#include "serialization/import/pyrite64_components.h"

namespace fw {

/// In world space and metres. Pyrite64 multiplies scales axis by axis, so it has no shear.
struct Pyrite64Placement {
    DVec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    DVec3 scale{1};
};

/// An object with its prefab and overrides applied.
struct Pyrite64Object {
    std::string name;
    bool enabled = true;
    bool lacksPrefab = false;
    Pyrite64Placement placement;
    std::vector<Pyrite64Component> components;
    std::vector<Pyrite64Object> children;
};

/// Reads a scene's objects, and expands its prefab instances.
class Pyrite64TreeReader {
public:
    explicit Pyrite64TreeReader(Pyrite64Importer& importer)
        : draft_(importer.draft), project_(importer.project), units_(importer.units) {}

    [[nodiscard]] Result<Pyrite64Object> readSceneObject(const SourceFile& file, const JsonNode& node);
    /// With its root at the origin.
    [[nodiscard]] Result<Pyrite64Object> readPrefab(const Pyrite64Prefab& prefab);
    /// In the order of their first instances.
    [[nodiscard]] const std::vector<const Pyrite64Prefab*>& usedPrefabs() const { return used_; }

private:
    struct Context {
        const SourceFile* file;
        OverrideScope scope;
        const Pyrite64Placement* parent = nullptr; ///< Null in the scene itself, where transforms are the world's.
        int depth = 0;
    };

    Result<Pyrite64Object> read(const JsonNode& node, const Context& context, bool isPrefabRoot = false);
    Result<void> readChildren(Pyrite64Object& object, const JsonNode& parent, const Context& context);
    Result<void> check(const JsonNode& node, const Context& context);
    const Pyrite64Prefab* prefabOf(const JsonNode& node, Pyrite64Object& object);
    [[nodiscard]] Pyrite64Placement place(const JsonNode& stored, const OverrideScope& scope,
                                          const Pyrite64Placement* parent) const;

    Draft& draft_;
    Pyrite64Project& project_;
    Pyrite64Units units_;
    std::vector<const Pyrite64Prefab*> used_;
    std::size_t size_ = 0; ///< Objects and components so far.
};

} // namespace fw
