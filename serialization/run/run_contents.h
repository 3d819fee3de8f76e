#pragma once

#include "core/assets/file_uses.h"
#include "core/run/run_setup.h"

// Which files go into a saved run.

namespace fw {

/// The paths, as the scene gives them, of those that a saved run holds only if the user agrees: files and prefabs from
/// outside the project's folder, and files that cannot be told from private data.
[[nodiscard]] std::set<std::string> filesNeedingConsent(const RunSetup& setup, const Registry& registry);

/// Leaves the setup with just the `files` that may be shared: those that its scenes and scripts name or that the run
/// gave a component, and that are what they are used for. Those that lack consent join `leftOut`, and a prefab among
/// them becomes an empty object.
void packForSharing(RunSetup& setup, const Registry& registry, const std::set<std::string>& approved);

/// By path, with or without consent.
[[nodiscard]] std::map<std::string, UsableFile> usableFilesOf(const RunSetup& setup, const Registry& registry);

/// Adds the path to `uses` as a script, a model or an image, guessed from its extension.
void addLikelyUse(const std::string& path, FileUses& uses);

} // namespace fw
