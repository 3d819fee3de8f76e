#pragma once

/// The keys in the settings of what the Preferences dialog edits, and their defaults.
namespace fw::preference {

inline constexpr auto theme = "window/theme";
inline constexpr auto plugins = "plugins/libraries";
inline constexpr auto godot = "games/godot";
inline constexpr auto historyMegabytes = "history/megabytes";
inline constexpr auto autosaveSeconds = "files/autosaveSeconds";

inline constexpr int defaultAutosaveSeconds = 10;
inline constexpr int longestAutosaveSeconds = 25;

} // namespace fw::preference
