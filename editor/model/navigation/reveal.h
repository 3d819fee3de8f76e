#pragma once

#include "core/world/trace.h"
#include "editor/shell/workspace.h"

// Going from what a check or a run reports to where it is written.

namespace fw {

class History;
struct ScenePlace;

/// Opens the script's line, or shows the rule, in the object with that id in the run. With no component, a rule is
/// taken to be in the object's first Rules.
void revealSource(Workspace& workspace, const Source& source, const ObjectId& runningId, int component = -1);
/// The component that got that call; -1 if it is no call, or is not kept.
[[nodiscard]] int componentOfCall(const History& history, Seq call);

void revealPlace(Workspace& workspace, const ScenePlace& place);
/// None if the prefab has no such object or component.
[[nodiscard]] std::optional<PropertyPlace> placeOfOverride(const SceneDocument& document, const std::string& scope,
                                                           const SceneObject& instance, const Override& change);

} // namespace fw
