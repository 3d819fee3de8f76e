#pragma once

#include <framewalk/registry.h>

namespace fw {

/// All that is wrong with a scene file, in the order of the text: what keeps it from loading, and what `checkScene`
/// finds in as much of it as can be read.
[[nodiscard]] std::vector<Diagnostic> checkSceneFile(const std::filesystem::path& path, const Registry& registry);

} // namespace fw
