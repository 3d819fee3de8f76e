#pragma once

#include "core/assets/model.h"
#include "core/scene/scene_folder.h"

#include <framewalk/read_scene.h>

namespace fw {

/// Reads a scene as part of a run that began in `folder`. Each file has one path in the
/// result and for `readFile`, whichever scene names it. The file of an error starts in the project's folder.
[[nodiscard]] Result<Scene> readLaterScene(const std::function<SceneReader>& reader, const FilePath& file,
                                           const SceneFolder& folder, const FileReader& readFile,
                                           const Registry& registry);

} // namespace fw
