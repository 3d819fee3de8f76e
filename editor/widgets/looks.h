#pragma once

#include "editor/widgets/theme.h"
#include "render/shown_state.h"

#include <framewalk/result.h>
#include <framewalk/scene.h>

namespace fw {

struct Profile;
enum class TransitionRole : std::uint8_t;

inline constexpr std::array allShownStates{ShownState::Alive,
                                           ShownState::PendingSpawn,
                                           ShownState::Marked,
                                           ShownState::Disabled,
                                           ShownState::OffThroughParent,
                                           ShownState::AboutToChange,
                                           ShownState::JustDeleted,
                                           ShownState::Culled};

/// No two states differ by colour alone: each has its own icon, and its own pair of line and fill.
struct StateLook {
    QString label;
    QString help;
    QString iconName;
    ThemeColor color;
    Qt::PenStyle line;   ///< Of an outline, or of a bar's border.
    Qt::BrushStyle fill; ///< Of a bar.
};

[[nodiscard]] StateLook lookOf(ShownState state);
/// In that engine's words, and with no rule that it lacks.
[[nodiscard]] StateLook lookOf(ShownState state, const Profile& profile);
[[nodiscard]] bool mayOccur(ShownState state, const Profile& profile);
/// The engine's name for that transition if it has one of its own, such as `detached`, and otherwise `usual`.
[[nodiscard]] QString stateWord(const Profile& profile, TransitionRole role, const QString& usual);
[[nodiscard]] QColor stateColor(const Theme& theme, ShownState state);
[[nodiscard]] QIcon stateIcon(const Theme& theme, ShownState state);

[[nodiscard]] QIcon severityIcon(const Theme& theme, Severity severity);
/// A plugin's type, or an unknown one, gets a general icon.
[[nodiscard]] QIcon componentIcon(const Theme& theme, std::string_view type);
[[nodiscard]] QIcon prefabIcon(const Theme& theme, const Prefab& prefab); ///< A variant has its own.
/// By its link to a prefab, or else its most telling component.
[[nodiscard]] QIcon objectIcon(const Theme& theme, const SceneObject& object);

} // namespace fw
