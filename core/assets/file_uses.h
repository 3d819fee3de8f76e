#pragma once

#include "core/assets/model.h"
#include "core/scene/scene_folder.h"

#include <framewalk/registry.h>

#include <map>
#include <set>

namespace fw {

enum class FileUse : std::uint8_t {
    Script,
    Image,
    Model,
    Other, ///< A plugin's component names it, and only that plugin knows what it should hold.
};

/// Paths as a scene gives them, with what each is wanted for.
using FileUses = std::set<std::pair<std::string, FileUse>>;

void addFileUses(const ComponentType& type, const Fields& properties, FileUses& uses);
/// Those of its objects and prefabs, with overrides applied. The prefabs' own files are not among them.
[[nodiscard]] FileUses fileUsesOf(const Scene& scene, const Registry& registry);

struct UsableFile {
    std::string bytes;
    bool recognised = true; ///< False if only the scene, and not its name or content, says that it is an asset.
};

/// By path, the files that are what they are wanted for, with the buffers and images of the models among them.
[[nodiscard]] std::map<std::string, UsableFile> readUsableFiles(const FileUses& uses, const SceneFolder& folder,
                                                                const FileReader& read);

} // namespace fw
