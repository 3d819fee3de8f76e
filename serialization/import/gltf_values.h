#pragma once

#include "core/components/camera.h"
#include "core/components/light.h"
#include "serialization/import/draft.h"
#include "serialization/import/source_file.h"

namespace fw {

[[nodiscard]] SceneTransform transformOfNode(const JsonNode& node);
[[nodiscard]] Camera cameraFromGltf(const JsonNode& source);
/// Counts what it loses in the draft's report.
[[nodiscard]] Light lightFromGltf(const JsonNode& source, Draft& draft);

} // namespace fw
