#pragma once

#include "core/scene/scene_folder.h"

#include <functional>

namespace fw {

/// The file that `require(name)` runs, from the project's folder: `lib/util.lua` for `lib.util`.
[[nodiscard]] Result<std::string> modulePathOf(std::string_view name);
/// The reverse. None for a file that no name leads to, as with a dot in the name of its folder.
[[nodiscard]] std::optional<std::string> moduleNameOf(std::string_view path);

/// Where `require` finds its files.
struct ModuleFiles {
    SceneFolder folder;
    /// Is given a path as the scene would write it. By default, it reads from the disk.
    std::function<Result<std::string>(const FilePath&)> read{};

    /// Fails for a name that leads out of the project's folder, or to no script. The file need not exist.
    [[nodiscard]] Result<FilePath> fileOf(std::string_view name) const;
    /// The error names the module and its file.
    [[nodiscard]] Result<std::string> textOf(std::string_view name, const FilePath& file) const;
};

} // namespace fw
