#pragma once

#include "core/debug/history/moment.h"
#include "core/run/run_setup.h"
#include "render/shapes.h"

#include <framewalk/registry.h>

#include <QImage>

namespace fw::gfx {

/// Reads models and textures from the scene's folder, or only from the setup itself if it is sealed.
[[nodiscard]] std::shared_ptr<Shapes> shapesFor(const RunSetup& setup);
/// Reads a trace's textures and models, from nowhere but its game's folder. With an empty path it reads none.
[[nodiscard]] std::shared_ptr<Shapes> shapesWithin(const std::filesystem::path& gameFolder);

struct Snapshot {
    QImage image;
    std::vector<Diagnostic> warnings; ///< About models and textures.
};

/// What the cameras see at that moment, or the whole scene if there are none. It needs a `QGuiApplication`.
[[nodiscard]] Result<Snapshot> drawMoment(const Moment& moment, const RunSetup& setup, const Registry& registry,
                                          QSize size, const std::vector<ObjectId>& outlined = {});

} // namespace fw::gfx
