#include "editor/panels/problems/scene_checker.h"

#include "core/debug/history/record_text.h"
#include "core/scene/references.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/scripts/script_source.h"

#include <QGuiApplication>

namespace fw {
namespace {

/// Each as its path and the part of it that is used.
void collectAssets(const ObjectList& objects, std::set<std::string>& assets) {
    for (const SceneObject& object : objects) {
        forEachReference(object, [&](const Reference& reference, const std::string& target) {
            if (reference.kind != ReferenceKind::File) {
                return;
            }
            const auto index = static_cast<std::size_t>(reference.component);
            const Value* part =
                reference.component < 0 ? nullptr : findField(object.components[index].properties, "part");
            assets.insert(target + '\n' + (part != nullptr ? valueText(*part) : std::string()));
        });
    }
}

} // namespace

SceneChecker::SceneChecker(const SceneDocument& document, const Registry& registry, ScriptLibrary& scripts)
    : document_(document), registry_(registry), scripts_(scripts), walk_(document) {
    connect(&document, &SceneDocument::replaced, this, [this] { assetsStale_ = true; });
    debounce_.setSingleShot(true);
    debounce_.setInterval(200);
    connect(&debounce_, &QTimer::timeout, this, &SceneChecker::copyScene);
    connect(&document, &SceneDocument::changed, this, &SceneChecker::schedule);
    connect(&document, &SceneDocument::fileStateChanged, this, &SceneChecker::schedule);
    connect(&scripts, &ScriptLibrary::fileChanged, this, &SceneChecker::schedule);
    // A missing model may have been put in place meanwhile.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive) {
            assetsStale_ = true;
            schedule();
        }
    });
}

void SceneChecker::schedule() {
    outdated_ = true;
    walk_.stop();
    debounce_.start();
}

void SceneChecker::copyScene() {
    if (work_.valid() || document_.inGesture()) {
        debounce_.start();
        return;
    }
    outdated_ = false;
    objects_.clear();
    objects_.reserve(document_.objectCount());
    const auto visit = [this](const ObjectNode& node) {
        if (!node.member) {
            copy(node.authored());
        }
    };
    walk_.start(document_.sceneRoot(), visit, [this] { check(); });
}

void SceneChecker::copy(const SceneObject& object) {
    objects_.push_back(object);
    watchScripts(object);
}

void SceneChecker::watchScripts(const SceneObject& object) {
    for (const ComponentData& component : object.components) {
        if (const FilePath* file = scriptFileOf(component)) {
            (void)scripts_.read(file->path);
        }
    }
}

void SceneChecker::check() {
    Scene scene = document_.header();
    scene.objects = std::exchange(objects_, {});
    for (const Prefab& prefab : scene.prefabs) {
        std::for_each(prefab.objects.begin(), prefab.objects.end(),
                      [this](const SceneObject& it) { watchScripts(it); });
    }
    work_ = std::async(std::launch::async,
                       [this, copied = std::move(scene), stale = std::exchange(assetsStale_, false)]() mutable {
                           // Freeing the copy takes as long as making it, so that happens here too.
                           auto problems = checkCopy(std::exchange(copied, {}), stale);
                           QMetaObject::invokeMethod(this, [this, found = std::move(problems)] { finish(found); });
                       });
}

std::vector<SceneProblem> SceneChecker::checkCopy(const Scene& scene, bool assetsStale) {
    // Decoding models can take seconds, so it is not repeated for edits that name no other ones.
    std::set<std::string> assets;
    collectAssets(scene.objects, assets);
    for (const Prefab& prefab : scene.prefabs) {
        collectAssets(prefab.objects, assets);
    }
    auto problems = checkScene(scene, registry_, {.decodeAssets = assetsStale || assets != validAssets_});
    const bool anyBroken =
        std::any_of(problems.begin(), problems.end(), [](const SceneProblem& it) { return it.code == "broken-file"; });
    validAssets_ = anyBroken ? std::set<std::string>() : std::move(assets);
    return problems;
}

void SceneChecker::finish(const std::vector<SceneProblem>& problems) {
    work_.get();
    if (!outdated_) {
        emit checked(problems);
    }
}

} // namespace fw
