#pragma once

#include "core/check/check_scene.h"
#include "editor/model/document/scene_walk.h"

#include <future>
#include <set>

namespace fw {

class ScriptLibrary;

/// Runs `checkScene` on another thread, on a copy of the scene, soon after each change.
class SceneChecker final : public QObject {
    Q_OBJECT

public:
    SceneChecker(const SceneDocument& document, const Registry& registry, ScriptLibrary& scripts);

    void schedule();

signals:
    void checked(const std::vector<fw::SceneProblem>& problems);

private:
    void copyScene();
    void copy(const SceneObject& object);
    void watchScripts(const SceneObject& object);
    void check();
    [[nodiscard]] std::vector<SceneProblem> checkCopy(const Scene& scene, bool assetsStale);
    void finish(const std::vector<SceneProblem>& problems);

    const SceneDocument& document_;
    const Registry& registry_;
    ScriptLibrary& scripts_;
    SceneWalk walk_;
    QTimer debounce_;
    ObjectList objects_;
    bool outdated_ = false;
    bool assetsStale_ = true;
    std::set<std::string> validAssets_; ///< Those that decoded without fault. Only the worker uses it.
    std::future<void> work_;            ///< Last, so that it is waited for first.
};

} // namespace fw
