#pragma once

#include "core/scene/scene_folder.h"
#include "core/world/catalog.h"

#include <map>

namespace fw::runtime {

/// The files of a run. Each scene among them is read and checked once, however often it is entered.
class SceneLibrary {
public:
    SceneLibrary(const Scene& first, const WorldOptions& options, const Registry& registry, const TypeTable& types,
                 Catalog& catalog)
        : folder_(first), options_(options), registry_(registry), types_(types), catalog_(catalog) {}

    [[nodiscard]] const SceneFolder& folder() const { return folder_; } ///< The first scene's.
    [[nodiscard]] Result<std::string> readFile(const FilePath& file) const;

    /// `path` starts in the project's folder, like the file of an error. With none, it gives the running scene.
    [[nodiscard]] Result<const ScenePlan*> find(std::optional<std::string_view> path);

private:
    [[nodiscard]] Result<const ScenePlan*> read(const FilePath& file);

    const SceneFolder folder_;
    const WorldOptions& options_;
    const Registry& registry_;
    const TypeTable& types_;
    Catalog& catalog_;

    std::map<std::string, Result<const ScenePlan*>> scenes_; ///< By path from the first scene's folder.
};

} // namespace fw::runtime
