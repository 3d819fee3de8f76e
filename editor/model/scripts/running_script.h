#pragma once

#include "core/scene/script_data.h"
#include "editor/model/session/play_session.h"

namespace fw {

/// The scene that a run of our own engine has changed to by the moment shown. Null while it is in the one it began in.
[[nodiscard]] const Scene* laterSceneOf(const PlaySession& session);
/// The line of the chosen stack frame, or that of an error in a script that never ran. Empty between calls.
[[nodiscard]] Source shownSource(const PlaySession& session);
/// The name of the script's object in the run, or else its id or its prefab's name.
[[nodiscard]] QString runningOwnerName(const PlaySession& session, const InlineScript& script);
/// The text that the run has for the script of that name, with `\n` between lines. None if it has not read it.
[[nodiscard]] std::optional<QString> runningTextOf(const PlaySession& session, const SceneDocument& document,
                                                   const std::string& name);

} // namespace fw
