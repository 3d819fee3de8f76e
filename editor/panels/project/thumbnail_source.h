#pragma once

#include "render/render_scene.h"
#include "serialization/project/project_file.h"

#include <QImage>
#include <deque>

namespace fw {

class Registry;

inline constexpr int thumbnailPixels = 96;

/// A thumbnail, as far as it can be made without OpenGL. It has neither an image nor a list if the file is broken, too
/// large or has nothing to show.
struct ThumbnailSource {
    QImage image;
    std::optional<gfx::DrawList> list;
    std::size_t triangles = 0;
    std::deque<gfx::Surface> surfaces; ///< Those of the list.
};

[[nodiscard]] bool hasThumbnail(ProjectFileKind kind);
/// It may run on any thread.
[[nodiscard]] std::shared_ptr<ThumbnailSource> readThumbnail(const std::filesystem::path& file, ProjectFileKind kind,
                                                             const Registry& registry);

} // namespace fw
