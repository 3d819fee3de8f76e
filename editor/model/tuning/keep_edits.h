#pragma once

#include "editor/model/tuning/live_edits.h"

#include <QStringList>

namespace fw {

struct KeptEdits {
    std::size_t count = 0;
    QStringList refusals{}; ///< A line for each edit that has no place in a scene, with the reason.
};

/// Writes the chosen edits of the document's objects into it, as one undo step. Those of a spawned object go into its
/// prefab. Adds the outcome to `kept`.
void keepEdits(LiveEdits& edits, std::span<const LiveEdit> chosen, SceneDocument& document, KeptEdits& kept);

} // namespace fw
