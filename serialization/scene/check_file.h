#pragma once

#include "core/check/check_scene.h"

namespace fw {

struct ParsedScene;

/// All that is wrong with a scene file, in the order of the text: what keeps it from loading, and what `checkScene`
/// finds in as much of it as can be read.
[[nodiscard]] std::vector<Diagnostic> checkSceneFile(const std::filesystem::path& path, const Registry& registry,
                                                     const ProjectNames* project = nullptr);

/// The same for a scene that has been read with `DiagnosticList::Detail::Full`.
[[nodiscard]] std::vector<Diagnostic> checkParsedScene(ParsedScene& parsed, const Registry& registry,
                                                       CheckOptions options);

} // namespace fw
