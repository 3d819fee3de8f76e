#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

#include <unordered_map>
#include <unordered_set>

namespace fw {

[[nodiscard]] bool hasInstances(const Scene& scene);

/// The scene with every linked instance, those in prefabs too, replaced by plain objects. Overrides are
/// applied, and an instance's references to its prefab's own ids are rewritten to its members' ids. Each
/// instance's root keeps `prefab`, for the debugger. Refuses recursion, a missing prefab and too many objects.
[[nodiscard]] Result<Scene> expandInstances(const Scene& scene);

/// Expands instances one at a time, and each prefab only once. The prefabs must outlive it, unchanged.
class InstanceExpander {
public:
    static constexpr int maxNesting = 100;

    explicit InstanceExpander(const std::vector<Prefab>& prefabs);

    /// Whether `objects` can be expanded, without doing so: it costs no more than reading the lists.
    Result<void> check(const ObjectList& objects);
    /// The same for all the prefabs, used or not.
    Result<void> checkPrefabs();

    /// What a linked instance stands for: its root, under the instance's id, then the members, `id/member`.
    /// An override that names nothing in the prefab is passed over.
    [[nodiscard]] Result<ObjectList> expand(const SceneObject& instance);
    [[nodiscard]] Result<ObjectList> expand(const ObjectList& objects);

    /// The prefab with the instances in it expanded, root first. Valid as long as the expander.
    [[nodiscard]] Result<const ObjectList*> prefabObjects(const std::string& name);

private:
    struct Extent {
        std::uint64_t objects = 0;
        std::uint64_t bytes = 0;
        int nesting = 0;
    };
    struct Entry {
        const Prefab* prefab = nullptr;
        std::optional<Extent> extent;
        std::optional<ObjectList> objects;
        std::unordered_set<std::string_view> ids; ///< Of the prefab as listed.
    };

    Result<Extent> measure(const ObjectList& objects, std::vector<std::string_view>& path);
    Result<Extent> measurePrefab(const std::string& name, std::vector<std::string_view>& path);
    const Entry& expanded(const std::string& name);
    ObjectList instantiate(const SceneObject& instance);
    ObjectList instantiateAll(const ObjectList& objects);

    const std::vector<Prefab>& prefabs_;
    std::unordered_map<std::string_view, Entry> entries_;
};

} // namespace fw
