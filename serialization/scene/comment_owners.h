#pragma once

#include "serialization/scene/scene_writer.h"

// A file's comments are one tree, but in a scene each object, component, override, rule, prefab and acceptance owns
// its own, so that they follow it through edits. Comments that stand alone between such parts stay with the list's
// owner.

namespace fw {

struct ParsedScene;

/// Hands the trees in `scene.comments`, and in the `contentComments` of prefabs read from files of their own, out to
/// their owners. It does nothing after an error, when the scene may not match its text.
void distributeComments(ParsedScene& parsed);

/// The inverse: one tree for the text that is about to be written. Objects are keyed by id.
[[nodiscard]] Comments gatherComments(const Scene& scene, PrefabFiles prefabFiles, const PrefabNames& leftOut);

/// Identifies an override by what it sets. The instance keeps a copy of the override's comments under this key.
[[nodiscard]] std::string overrideKey(const Override& change);

/// Takes an object's comments at "components" and "overrides", for another object that takes over those lists.
[[nodiscard]] Comments takeListComments(Comments& object);

} // namespace fw
