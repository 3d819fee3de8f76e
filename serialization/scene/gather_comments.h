#pragma once

#include "serialization/scene/scene_writer.h"

// The inverse of `distributeComments`: one tree for the text that is about to be written. Objects are keyed by id.

namespace fw {

[[nodiscard]] Comments gatherComments(const Scene& scene, PrefabFiles prefabFiles);
/// For a prefab's own file.
[[nodiscard]] Comments gatherComments(const ObjectList& objects, const Comments& file);

} // namespace fw
