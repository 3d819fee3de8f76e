// The part of PlaySession that knows of the window's tabs: what a run takes from them, and what each keeps of its runs.

#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "editor/model/document/per_tab.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/model/session/play_session.h"

#include <framewalk/read_scene.h>
#include <framewalk/scene_file.h>

namespace fw {
namespace {

bool shareProject(const SceneFolder& first, const SceneFolder& second) {
    return !first.path().empty() && !second.path().empty() && first.projectFolder() == second.projectFolder();
}

/// A script's name that means the same in every tab of the project. None if only this tab has the script.
std::optional<std::string> nameInProject(const SceneDocument& document, const std::string& name) {
    auto script = InlineScript::fromName(name);
    if (!script) {
        return document.folder().empty() ? std::nullopt
                                         : std::optional(SceneFolder(document.header()).inProject({name}));
    }
    if (script->scene.empty() && !document.path().empty() && document.homeScope().empty()) {
        script->scene = document.header().pathInProject;
    }
    return script->scene.empty() ? std::nullopt : std::optional(script->name());
}

std::string nameInDocument(const SceneDocument& document, const std::string& nameInProject) {
    auto script = InlineScript::fromName(nameInProject);
    if (!script) {
        return SceneFolder(document.header()).rebased({nameInProject}, SceneFolder()).path;
    }
    if (script->scene == document.header().pathInProject) {
        script->scene.clear();
    }
    return script->name();
}

} // namespace

void PlaySession::keepStatePerTab() {
    struct TabState {
        std::optional<LastRun> lastRun;
        std::vector<Breakpoint> breakpoints;
        double timeScale = 1;
    };
    // A run goes through a project's scenes, so the breakpoints on lines are the project's.
    const auto lines = std::make_shared<std::map<std::filesystem::path, std::vector<Breakpoint>>>();
    const auto take = [this, lines] {
        stop();
        TabState state{lastRun_, {}, timeScale_};
        for (Breakpoint breakpoint : breakpoints_) {
            auto* line = std::get_if<breakOn::Line>(&breakpoint.on);
            if (const auto name = line != nullptr ? nameInProject(document_, line->file) : std::nullopt) {
                line->file = *name;
                (*lines)[SceneFolder(document_.header()).projectFolder()].push_back(std::move(breakpoint));
            } else {
                state.breakpoints.push_back(std::move(breakpoint));
            }
        }
        return state;
    };
    const auto restore = [this, lines](std::optional<TabState> kept) {
        TabState state = std::move(kept).value_or(TabState());
        if (!document_.folder().empty()) {
            for (Breakpoint& breakpoint :
                 std::exchange((*lines)[SceneFolder(document_.header()).projectFolder()], {})) {
                std::string& file = std::get<breakOn::Line>(breakpoint.on).file;
                file = nameInDocument(document_, file);
                state.breakpoints.push_back(std::move(breakpoint));
            }
        }
        lastRun_ = std::move(state.lastRun);
        setBreakpoints(std::move(state.breakpoints));
        setTimeScale(state.timeScale);
        emit modeChanged();
    };
    keepPerTab<TabState>(document_, *this, take, restore);
}

Scene PlaySession::sceneToPlay() const {
    Scene scene = document_.snapshot();
    const Prefab* prefab = scene.findPrefab(document_.homeScope());
    if (const SceneObject* root = prefab != nullptr ? rootOf(*prefab) : nullptr) {
        SceneObject& instance = scene.objects.emplace_back();
        instance.id = root->id;
        instance.name = root->name;
        instance.transform = root->transform;
        instance.prefab = prefab->name;
    }
    return scene;
}

RunSetup PlaySession::setupToPlay() {
    emit aboutToStart();
    RunSetup setup{.scene = sceneToPlay(), .readScene = readSceneFile};
    const SceneFolder folder(setup.scene);
    for (const SceneDocument* other : tabs_.unsavedInBackground()) {
        const auto file = folder.fromProject(other->header().pathInProject);
        if (!file || !shareProject(folder, SceneFolder(other->header()))) {
            continue;
        }
        if (other->homeScope().empty()) {
            setup.files[file->path] = sceneText(other->snapshot(), document_.registry());
        } else {
            emit noticed(tr("The changes to %1 reach the scenes when you save it.").arg(other->name()));
        }
    }
    return setup;
}

} // namespace fw
