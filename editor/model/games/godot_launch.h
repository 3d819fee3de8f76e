#pragma once

#include "editor/model/games/game_process.h"
#include "editor/model/games/godot_project.h"

namespace fw {

enum class GameWindow : std::uint8_t { None, Shown };

/// Runs a copy of the project under adapters/godot; in a window, at 60 frames a second. Without an `engine` it takes
/// Debian's, and fails if that is missing. Nothing runs until a `GameProcess` is made.
[[nodiscard]] Result<GameLaunch> godotLaunch(const GodotProject& project, const QString& engine, GameWindow window);

} // namespace fw
