#pragma once

#include "core/run/records.h"
#include "core/scene/script_data.h"
#include "editor/model/document/places.h"
#include "editor/model/document/scene_document.h"

#include <set>

// Where a Script component's text is kept.

namespace fw {

/// For an instance that takes its script from its prefab, the prefab's component; otherwise `owner` itself.
[[nodiscard]] PropertyPlace whereSourceIsWritten(const SceneDocument& document, PropertyPlace owner);

[[nodiscard]] bool isOfAnotherScene(const SceneDocument& document, const InlineScript& script);
/// The place that a running script names. One that is written in another scene has its name as its `file`.
[[nodiscard]] ScriptPlace scriptPlaceOf(const SceneDocument& document, const Source& source);
/// The reverse, for a script that is kept in the scene.
[[nodiscard]] InlineScript inlineScriptAt(const SceneDocument& document, const PropertyPlace& owner);
/// All the names under which that script may run: those in its prefab's instances, or each spelling of its path.
[[nodiscard]] std::set<std::string> runningNamesOf(const SceneDocument& document, const std::string& name);
/// What the object with that id in a run was made from.
[[nodiscard]] PropertyPlace authoredPlaceOf(const SceneDocument& document, std::string_view runningId);

} // namespace fw
