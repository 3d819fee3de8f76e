#pragma once

#include "serialization/import/import.h"

// One for each format. `file` is taken to be of that format.

namespace fw {

[[nodiscard]] Result<ImportedScene> importPyrite64Scene(const std::filesystem::path& file,
                                                        const std::filesystem::path& destination);
[[nodiscard]] Result<ImportedScene> importGameMakerRoom(const std::filesystem::path& file,
                                                        const std::filesystem::path& destination);
[[nodiscard]] Result<ImportedScene> importGltf(const std::filesystem::path& file,
                                               const std::filesystem::path& destination);

// These may give an empty list.
[[nodiscard]] Result<std::vector<ProjectScene>> listPyrite64Scenes(const std::filesystem::path& project);
[[nodiscard]] Result<std::vector<ProjectScene>> listGameMakerRooms(const std::filesystem::path& project);

} // namespace fw
