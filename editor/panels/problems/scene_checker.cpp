#include "editor/panels/problems/scene_checker.h"
#include "core/scene/scene_folder.h"
#include "editor/model/document/scene_tabs.h"

#include "core/base/text.h"
#include "core/check/project_names.h"
#include "core/debug/history/record_text.h"
#include "core/references/script_paths.h"
#include "core/scene/references.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/scene_walk.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/scripts/script_source.h"

#include <QGuiApplication>
#include <future>
#include <set>

#include <framewalk/scene_file.h>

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

/// What the project's other scenes name. They are read again only when one of them has changed. The open scene's file
/// is left out, since it may still have what was just deleted.
class OtherScenes {
public:
    struct Listing {
        std::filesystem::path folder{}; ///< Empty without a project.
        std::vector<ProjectEntry> files{};
        std::shared_ptr<const std::vector<Scene>> unsaved{}; ///< As other tabs have them.

        bool operator==(const Listing&) const = default;
    };

    [[nodiscard]] static Listing list(const OpenProject& project, const Scene& scene) {
        Listing listing{.folder = project.hasProjectFile() ? project.folder() : std::filesystem::path()};
        std::ranges::copy_if(project.listing().entries, std::back_inserter(listing.files), [&](const ProjectEntry& it) {
            return it.kind == ProjectFileKind::Scene && it.path != scene.pathInProject;
        });
        return listing;
    }

    /// Null without a project.
    [[nodiscard]] const ProjectNames* names(const Listing& listing, const Registry& registry) {
        if (listing.folder.empty()) {
            return nullptr;
        }
        if (std::exchange(listing_, listing) != listing) {
            names_ = {};
            for (const ProjectEntry& entry : listing.files) {
                if (const auto loaded = loadScene(listing.folder / pathFromUtf8(entry.path), registry)) {
                    names_.add(loaded->scene);
                }
            }
            std::ranges::for_each(*listing.unsaved, [&](const Scene& scene) { names_.add(scene); });
        }
        return &names_;
    }

private:
    Listing listing_;
    ProjectNames names_;
};

class SceneChecker final : public QObject {
public:
    SceneChecker(const SceneTabs& tabs, ScriptLibrary& scripts, const OpenProject& project, QObject& owner,
                 SceneChecked checked)
        : QObject(&owner), tabs_(tabs), document_(tabs.front()), scripts_(scripts), project_(project),
          checked_(std::move(checked)), walk_(document_) {
        const SceneDocument& document = document_;
        connect(&document, &SceneDocument::replaced, this, [this] { assetsStale_ = true; });
        connect(&tabs, &SceneTabs::changed, this, [this] {
            unsavedStale_ = true;
            schedule();
        });
        debounce_.setSingleShot(true);
        debounce_.setInterval(200);
        connect(&debounce_, &QTimer::timeout, this, &SceneChecker::copyScene);
        connect(&document, &SceneDocument::changed, this, &SceneChecker::schedule);
        connect(&document, &SceneDocument::fileStateChanged, this, &SceneChecker::schedule);
        connect(&scripts, &ScriptLibrary::fileChanged, this, &SceneChecker::schedule);
        connect(&project, &OpenProject::filesChanged, this, [this](const std::vector<std::string>& paths) {
            const auto isAsset = [](const std::string& path) {
                return !path.ends_with(".json") && !path.ends_with(".lua");
            };
            assetsStale_ = assetsStale_ || std::ranges::any_of(paths, isAsset);
            schedule();
        });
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
        watched_.clear();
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
                watchFile(*file);
            } else if (const std::string* source = inlineSourceOf(component)) {
                watchModules(*source);
            }
        }
    }

    /// Reading a file makes the library watch it.
    void watchFile(const FilePath& file) {
        if (watched_.insert(file.path).second) {
            if (const auto& source = scripts_.read(file.path)) {
                watchModules(*source);
            }
        }
    }

    void watchModules(const std::string& source) {
        if (source.find("require") == std::string::npos) {
            return;
        }
        const SceneFolder folder(document_.header());
        for (const ScriptPath& used : findScriptPaths(source)) {
            if (const auto file = used.path.ends_with(".lua") ? folder.fromProject(used.path) : failure({})) {
                watchFile(*file);
            }
        }
    }

    /// Those of this project's other tabs. They are copied again only when one of them has changed.
    [[nodiscard]] std::shared_ptr<const std::vector<Scene>> unsavedScenes() {
        std::vector<const SceneDocument*> others = tabs_.unsavedInBackground();
        std::erase_if(others, [&](const SceneDocument* it) {
            return !it->homeScope().empty() ||
                   SceneFolder(it->header()).projectFolder() != SceneFolder(document_.header()).projectFolder();
        });
        if (std::exchange(unsavedStale_, false) && !(others.empty() && unsaved_->empty())) {
            std::vector<Scene> scenes;
            std::ranges::transform(others, std::back_inserter(scenes), &SceneDocument::snapshot);
            unsaved_ = std::make_shared<const std::vector<Scene>>(std::move(scenes));
        }
        return unsaved_;
    }

    void check() {
        Scene scene = document_.header();
        scene.objects = std::exchange(objects_, {});
        for (const Prefab& prefab : scene.prefabs) {
            for (const SceneObject& object : prefab.objects) {
                watchScripts(object);
            }
        }
        const CheckOptions options{.decodeAssets = std::exchange(assetsStale_, false),
                                   .prefabsAlone = !document_.homeScope().empty()};
        OtherScenes::Listing others = OtherScenes::list(project_, scene);
        others.unsaved = unsavedScenes();
        work_ = std::async(std::launch::async,
                           [this, options, copied = std::move(scene), listed = std::move(others)]() mutable {
                               // Freeing the copy takes as long as making it, so that happens here too.
                               auto problems = checkCopy(std::exchange(copied, {}), options, listed);
                               QMetaObject::invokeMethod(this, [this, found = std::move(problems)] { finish(found); });
                           });
    }

    [[nodiscard]] std::vector<SceneProblem> checkCopy(const Scene& scene, CheckOptions options,
                                                      const OtherScenes::Listing& others) {
        // Decoding models can take seconds, so it is not repeated for edits that name no other ones.
        std::set<std::string> assets;
        collectAssets(scene.objects, assets);
        for (const Prefab& prefab : scene.prefabs) {
            collectAssets(prefab.objects, assets);
        }
        options.decodeAssets = options.decodeAssets || assets != validAssets_;
        options.project = otherScenes_.names(others, document_.registry());
        auto problems = checkScene(scene, document_.registry(), options);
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

    const SceneTabs& tabs_;
    const SceneDocument& document_;
    ScriptLibrary& scripts_;
    const OpenProject& project_;
    SceneChecked checked_;
    SceneWalk walk_;
    QTimer debounce_;
    ObjectList objects_;
    std::set<std::string> watched_; ///< The script files of the copy that is being made.
    bool outdated_ = false;
    bool assetsStale_ = true;
    bool unsavedStale_ = true;
    std::shared_ptr<const std::vector<Scene>> unsaved_ = std::make_shared<const std::vector<Scene>>();
    std::set<std::string> validAssets_; ///< Those that decoded without fault. Only the worker uses it.
    OtherScenes otherScenes_;           ///< Only the worker uses it.
    std::future<void> work_;            ///< Last, so that it is waited for first.
};

} // namespace

void keepCheckingScene(const SceneTabs& tabs, ScriptLibrary& scripts, const OpenProject& project, QObject& owner,
                       SceneChecked checked) {
    new SceneChecker(tabs, scripts, project, owner, std::move(checked));
}

} // namespace fw
