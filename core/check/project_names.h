#pragma once

#include "core/check/object_labels.h"

#include <set>

namespace fw {

/// The ids and prefabs of all of a project's scenes. Persistent objects carry references from one scene to the next, so
/// a name that its own scene lacks need not be wrong.
class ProjectNames {
public:
    void add(const Scene& scene);

    /// Whether some scene has it. Takes `instance/member` and `Coin#2`.
    [[nodiscard]] bool hasObject(std::string_view id) const;
    [[nodiscard]] bool hasPrefab(std::string_view name) const { return prefabs_.contains(name); }
    /// Whether it can outlast the scene that has it.
    [[nodiscard]] bool isPersistent(std::string_view id) const;
    [[nodiscard]] const ObjectLabels& labels() const { return labels_; }

private:
    using Names = std::set<std::string, std::less<>>;

    ObjectLabels labels_;
    Names ids_;
    Names prefabs_;
    Names persistentIds_;
    Names persistentPrefabs_;
};

} // namespace fw
