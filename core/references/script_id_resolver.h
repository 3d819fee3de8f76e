#pragma once

#include "core/references/reference_index.h"
#include "core/scene/instances.h"
#include "core/world/id_table.h"

namespace fw {

/// Tells which object a script's id means. It uses the same table as a run, which looks in the script's own prefab
/// instance first. Only the scene's prefabs are used; they must outlive it, unchanged.
class ScriptIdResolver {
public:
    explicit ScriptIdResolver(const Scene& scene) : scene_(scene), expander_(scene.prefabs) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] InstanceExpander& expander() { return expander_; }

    /// The full id, in the list that holds `listed`, that a script of `user` means by `id`. `user` is `listed` or one
    /// of its members.
    [[nodiscard]] ObjectId resolve(const SceneObject& listed, std::string_view user, std::string_view id);
    /// The same for any reference of `user`.
    [[nodiscard]] std::string targetOf(const SceneObject& listed, std::string_view user,
                                       const IndexedReference& reference);

private:
    const Scene& scene_;
    InstanceExpander expander_;
    std::unordered_map<std::string, runtime::IdTable> tables_; ///< Of one instance of each prefab.
};

} // namespace fw
