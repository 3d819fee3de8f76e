#pragma once

#include "core/components/camera.h"
#include "core/components/light.h"
#include "serialization/import/draft.h"
#include "serialization/import/source_file.h"

namespace fw {

// Each counts what it loses in the draft's report.

[[nodiscard]] SceneTransform transformOfNode(const JsonNode& node, Draft& draft);
[[nodiscard]] Camera cameraFromGltf(const JsonNode& source, Draft& draft);
[[nodiscard]] Light lightFromGltf(const JsonNode& source, Draft& draft);

/// Counts what a mesh that is shown loses.
void reportMeshLosses(const JsonNode& mesh, Draft& draft);
/// Counts the extensions that are not supported, and warns of those among them that the file requires.
void reportExtensions(const JsonNode& root, Draft& draft);

} // namespace fw
