#pragma once

#include "editor/panels/viewport/draw_context.h"

namespace fw::gfx {

/// Words beside an object: what has been asked for it, or what the last step did to it.
struct Tag {
    RenderableIndex renderable = noRenderable;
    RenderableIndex asker = noRenderable; ///< An arrow leads from it.
    QString text;
    QString iconName;
    ThemeColor color = &ThemeColors::text;
    bool done = false; ///< It has happened, and is no longer waiting.
};

/// For the session's moment, which `renderScene` shows. Those of selected objects come first.
[[nodiscard]] std::vector<Tag> tagsOf(const PlaySession& session, const RenderScene& renderScene,
                                      const Selection& selection);

/// As many as there is room for. While the game runs, only their arrows.
void paintTags(QPainter& painter, const DrawContext& drawContext, const View& view, const std::vector<Tag>& tags);

} // namespace fw::gfx
