#pragma once

#include "core/check/check_scene.h"

#include <functional>

class QObject;

namespace fw {

class OpenProject;
class SceneTabs;
class ScriptLibrary;

using SceneChecked = std::function<void(const std::vector<SceneProblem>&)>;

/// For as long as `owner` lives, runs `checkScene` on another thread, on a copy of the front scene, soon after each
/// change of it or of the project's files.
void keepCheckingScene(const SceneTabs& tabs, ScriptLibrary& scripts, const OpenProject& project, QObject& owner,
                       SceneChecked checked);

} // namespace fw
