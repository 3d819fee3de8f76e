#pragma once

#include "core/run/records.h"
#include "core/scene/script_data.h"
#include "editor/model/document/places.h"
#include "editor/model/document/scene_document.h"

// Where a Script component's text is kept.

namespace fw {

/// For an instance that takes its script from its prefab, the prefab's component; otherwise `owner` itself.
[[nodiscard]] PropertyPlace whereSourceIsWritten(const SceneDocument& document, PropertyPlace owner);

/// The place that a running script names.
[[nodiscard]] ScriptPlace scriptPlaceOf(const SceneDocument& document, const Source& source);
/// What the object with that id in a run was made from.
[[nodiscard]] PropertyPlace authoredPlaceOf(const SceneDocument& document, std::string_view runningId);

} // namespace fw
