#pragma once

#include <framewalk/registry.h>

#include <filesystem>

namespace fw {

/// Makes the Qt application and shows the editor until its last window closes. With no `file` it opens the last
/// scene, or else the first example. The plugins in the preferences are added to `registry`.
Result<void> runEditor(char* program, Registry registry, const std::filesystem::path& file);

} // namespace fw
