#pragma once

#include <framewalk/registry.h>

#include <map>

namespace fw {

/// Knows the prefabs that the scenes and prefab files near a prefab file list: those of its project or, without one,
/// those in its folder and in the folder above. Files that list it count before the others.
class PrefabFinder {
public:
    PrefabFinder(const std::filesystem::path& file, const Registry& registry);

    /// What those files call it, or else the start of its own name.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// With paths that start in `folder`. One that has a file of its own comes without its objects.
    [[nodiscard]] std::optional<Prefab> find(const std::string& name, const std::filesystem::path& folder);

private:
    struct Lister {
        std::filesystem::path file;
        bool isScene = false;
        std::map<std::string, std::filesystem::path> entries{}; ///< Empty paths for the prefabs that are written out.
        std::optional<std::vector<Prefab>> prefabs{};           ///< Read when first needed.
    };

    const std::vector<Prefab>& prefabsOf(Lister& lister);

    const Registry& registry_;
    std::string name_;
    std::vector<Lister> listers_;
};

} // namespace fw
