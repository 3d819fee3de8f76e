#pragma once

#include "serialization/import/draft.h"
#include "serialization/import/source_file.h"

// One for each format. The source is taken to be of that format.

namespace fw {

[[nodiscard]] Result<ImportedScene> importPyrite64Scene(const SourceFile& source, Draft& draft);
[[nodiscard]] Result<ImportedScene> importGameMakerRoom(const SourceFile& source, Draft& draft);
[[nodiscard]] Result<ImportedScene> importGltf(const SourceFile& source, Draft& draft);

// These may give an empty list.
[[nodiscard]] Result<std::vector<ProjectScene>> listPyrite64Scenes(const std::filesystem::path& project);
[[nodiscard]] Result<std::vector<ProjectScene>> listGameMakerRooms(const std::filesystem::path& project);

} // namespace fw
