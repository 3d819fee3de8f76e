#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

#include <functional>

namespace fw {

class Registry;

/// Reads a scene that a running world changes to, and its prefabs' files, all through `readFile`. `file`, what is given
/// to `readFile`, and the paths in the result all start in the folder of the world's first scene.
using SceneReader = Result<Scene>(const FilePath& file,
                                  const std::function<Result<std::string>(const FilePath&)>& readFile,
                                  const Registry& registry);

/// The `SceneReader` for scene files. Link with Framewalk::serialization.
[[nodiscard]] Result<Scene> readSceneFile(const FilePath& file,
                                          const std::function<Result<std::string>(const FilePath&)>& readFile,
                                          const Registry& registry);

} // namespace fw
