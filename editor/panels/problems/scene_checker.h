#pragma once

#include "core/check/check_scene.h"

#include <functional>

class QObject;

namespace fw {

class SceneDocument;
class ScriptLibrary;

using SceneChecked = std::function<void(const std::vector<SceneProblem>&)>;

/// For as long as `owner` lives, runs `checkScene` on another thread, on a copy of the scene, soon after each change.
void keepCheckingScene(const SceneDocument& document, ScriptLibrary& scripts, QObject& owner, SceneChecked checked);

} // namespace fw
