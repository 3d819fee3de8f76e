#include "editor/panels/problems/scene_checker.h"

#include "core/debug/history/record_text.h"
#include "core/scene/references.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/scene_walk.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/scripts/script_source.h"

#include <QGuiApplication>
#include <future>
#include <set>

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
            assets.insert(target + '\n' + (part != nullptr ? valueText(*part, Digits::Exact) : std::string()));
        });
    }
}

class SceneChecker final : public QObject {
public:
    SceneChecker(const SceneDocument& document, ScriptLibrary& scripts, QObject& owner, SceneChecked checked)
        : QObject(&owner), document_(document), scripts_(scripts), checked_(std::move(checked)), walk_(document) {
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

private:
    void schedule() {
        outdated_ = true;
        walk_.stop();
        debounce_.start();
    }

    void copyScene() {
        if (work_.valid() || document_.inGesture()) {
            debounce_.start();
            return;
        }
        outdated_ = false;
        objects_.clear();
        objects_.reserve(document_.objectCount());
        const auto visit = [this](const ObjectNode& node) {
            if (!node.member) {
                watchScripts(objects_.emplace_back(node.authored()));
            }
        };
        walk_.start(document_.sceneRoot(), visit, [this] { check(); });
    }

    void watchScripts(const SceneObject& object) {
        for (const ComponentData& component : object.components) {
            if (const FilePath* file = scriptFileOf(component)) {
                (void)scripts_.read(file->path);
            }
        }
    }

    void check() {
        Scene scene = document_.header();
        scene.objects = std::exchange(objects_, {});
        for (const Prefab& prefab : scene.prefabs) {
            for (const SceneObject& object : prefab.objects) {
                watchScripts(object);
            }
        }
        work_ = std::async(std::launch::async,
                           [this, copied = std::move(scene), stale = std::exchange(assetsStale_, false)]() mutable {
                               // Freeing the copy takes as long as making it, so that happens here too.
                               auto problems = checkCopy(std::exchange(copied, {}), stale);
                               QMetaObject::invokeMethod(this, [this, found = std::move(problems)] { finish(found); });
                           });
    }

    [[nodiscard]] std::vector<SceneProblem> checkCopy(const Scene& scene, bool assetsStale) {
        // Decoding models can take seconds, so it is not repeated for edits that name no other ones.
        std::set<std::string> assets;
        collectAssets(scene.objects, assets);
        for (const Prefab& prefab : scene.prefabs) {
            collectAssets(prefab.objects, assets);
        }
        auto problems =
            checkScene(scene, document_.registry(), {.decodeAssets = assetsStale || assets != validAssets_});
        const bool anyBroken =
            std::ranges::any_of(problems, [](const SceneProblem& it) { return it.code == "broken-file"; });
        validAssets_ = anyBroken ? std::set<std::string>() : std::move(assets);
        return problems;
    }

    void finish(const std::vector<SceneProblem>& problems) {
        work_.get();
        if (!outdated_) {
            checked_(problems);
        }
    }

    const SceneDocument& document_;
    ScriptLibrary& scripts_;
    SceneChecked checked_;
    SceneWalk walk_;
    QTimer debounce_;
    ObjectList objects_;
    bool outdated_ = false;
    bool assetsStale_ = true;
    std::set<std::string> validAssets_; ///< Those that decoded without fault. Only the worker uses it.
    std::future<void> work_;            ///< Last, so that it is waited for first.
};

} // namespace

void keepCheckingScene(const SceneDocument& document, ScriptLibrary& scripts, QObject& owner, SceneChecked checked) {
    new SceneChecker(document, scripts, owner, std::move(checked));
}

} // namespace fw
