#pragma once

#include "editor/panels/viewport/scenery.h"

namespace fw::gfx {

/// Words beside an object: what has been asked for it, or what the last step did to it.
struct Tag {
    FigureIndex figure = noFigure;
    FigureIndex asker = noFigure; ///< An arrow leads from it.
    QString text;
    QString iconName;
    ThemeColor color = &ThemeColors::text;
    bool done = false; ///< It has happened, and is no longer waiting.
};

/// For the session's moment, which `picture` shows. Those of selected objects come first.
[[nodiscard]] std::vector<Tag> tagsOf(const PlaySession& session, const Picture& picture, const Selection& selection);

/// As many as there is room for. While the game runs, only their arrows.
void paintTags(QPainter& painter, const Scenery& scenery, const View& view, const std::vector<Tag>& tags);

} // namespace fw::gfx
