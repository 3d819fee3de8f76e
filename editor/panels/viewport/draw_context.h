#pragma once

#include "editor/panels/viewport/pose.h"
#include "editor/panels/viewport/view_options.h"
#include "editor/widgets/looks.h"
#include "render/game_view.h"

namespace fw {
class PlaySession;
class Selection;
} // namespace fw

namespace fw::gfx {

/// All that goes into one drawing of the viewport. It lasts only for that drawing.
struct DrawContext {
    const RenderScene& renderScene;
    const PlaySession& session;
    const Selection& selection;
    const Theme& theme;
    const ViewOptions& options;
    bool throughCameras = false; ///< The camera views are the game's, and not the free view.
    bool running = false;        ///< In real time.
    std::vector<Pose> pending{}; ///< Where live edits will put objects.

    [[nodiscard]] bool hides(const Renderable& renderable) const { return renderable.hidden && !throughCameras; }

    /// A game that is being played is shown as its player would see it.
    [[nodiscard]] bool showsStates() const { return !(throughCameras && running); }

    /// The theme's colour, adjusted to stand out against the background.
    [[nodiscard]] QColor color(ThemeColor which) const {
        const QColor plain = theme.colors().*which;
        return throughCameras && theme.kind() == ThemeKind::Light ? plain.lighter(160) : plain;
    }
    [[nodiscard]] QColor color(ShownState state) const { return color(lookOf(state).color); }
};

} // namespace fw::gfx
