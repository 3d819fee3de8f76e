#pragma once

#include "core/debug/playback/player.h"

#include <gmock/gmock.h>

// Short ways to write a scene and play it.

namespace fw::test {

[[nodiscard]] const Registry& debugRegistry();

/// From the JSON of the objects, without the brackets; `more` holds other keys of the file. Write ` for ".
[[nodiscard]] Scene jsonScene(std::string_view objects, std::string_view more = {});

/// The same as the text of a file.
[[nodiscard]] std::string sceneJson(std::string_view objects, std::string_view more = {});
/// The scene is `one.json` of a project that holds only those files.
[[nodiscard]] RunSetup projectRun(Scene scene, FileSnapshots files, FrameNumber frames, Recording recording = {});

/// An object's JSON, and a comma. `more` holds its other keys.
[[nodiscard]] std::string objectWith(std::string_view id, std::string_view components, std::string_view more = {});
[[nodiscard]] std::string probed(std::string_view id, std::string_view more = {});
[[nodiscard]] std::string ruled(std::string_view id, std::string_view rules, std::string_view more = {});
[[nodiscard]] std::string withLua(std::string_view id, std::string_view lua, std::string_view more = {});
/// A rule for `update` of that frame, and a comma.
[[nodiscard]] std::string inFrame(FrameNumber frame, std::string_view action, std::string_view target,
                                  std::string_view more = {});

/// Stands at the end of that frame.
[[nodiscard]] std::unique_ptr<Player> playThrough(Scene scene, FrameNumber frame,
                                                  std::size_t budgetBytes = History::defaultBudgetBytes);

[[nodiscard]] std::unique_ptr<Player> playThrough(RunSetup setup,
                                                  std::size_t budgetBytes = History::defaultBudgetBytes);

[[nodiscard]] const ObjectState& stateOf(const Player& player, std::string_view id);

} // namespace fw::test
