#include "core/world/scene_changes.h"

namespace fw::runtime {

void SceneChanges::request(std::optional<std::string_view> path) {
    const Result<const ScenePlan*> scene = library_.find(path);
    if (!scene) {
        reporter_.error("scene-error", (path ? "cannot load a scene: " : "cannot restart: ") + scene.error().text(),
                        stack_.running().object, stack_.source());
        return;
    }
    Seq seq = noSeq;
    if (tracer_.isOn()) {
        RequestRecord request = tracer_.draftRequest(idOf(ActionKind::LoadScene), noObject);
        request.due = {position_.frameOfNext(Phase::Spawn), idOf(Phase::Spawn)};
        request.scene = path ? (*scene)->path : "";
        seq = tracer_.record(std::move(request));
    }
    if (const Change earlier = std::exchange(requested_, {*scene, seq}); earlier.scene != nullptr) {
        tracer_.writeNote(noObject, note::RequestEnded{earlier.request, RequestOutcome::Overridden, seq});
    }
}

void SceneChanges::begin() {
    underWay_ = std::exchange(requested_, {});
    spawner_.takeQueue();
    catalog_.leaveScene();
    remover_.beginDeleteScene(underWay_.request);
}

void SceneChanges::finish() {
    const auto [scene, request] = std::exchange(underWay_, {});
    spawner_.dropSpawnsOfOldScene(request);
    events_.dropUndeliverable(request);
    settings_ = scene->kept->settings;
    catalog_.enterScene(*scene);
    tracer_.enterScene();
    spawner_.finishSceneChange(request);
    tracer_.writeNote(noObject, note::RequestEnded{request, RequestOutcome::Done});
    reporter_.findOverflows();
}

} // namespace fw::runtime
