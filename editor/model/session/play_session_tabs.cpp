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

bool isInScriptFile(const Breakpoint& breakpoint) {
    const auto* line = std::get_if<breakOn::Line>(&breakpoint.on);
    return line != nullptr && !InlineScript::fromName(line->file);
}

bool shareProject(const SceneFolder& first, const SceneFolder& second) {
    return !first.path().empty() && !second.path().empty() && first.projectFolder() == second.projectFolder();
}

/// A project's script files are the same in all its tabs, and so are their breakpoints.
void carryFileBreakpoints(const std::vector<Breakpoint>& from, const SceneFolder& fromFolder,
                          std::vector<Breakpoint>& to, const SceneFolder& toFolder) {
    std::erase_if(to, isInScriptFile);
    for (const Breakpoint& breakpoint : from) {
        if (isInScriptFile(breakpoint)) {
            std::string& file = std::get<breakOn::Line>(to.emplace_back(breakpoint).on).file;
            file = toFolder.rebased({file}, fromFolder).path;
        }
    }
}

} // namespace

void PlaySession::keepStatePerTab() {
    struct TabState {
        std::optional<LastRun> lastRun;
        std::vector<Breakpoint> breakpoints;
        double timeScale = 1;
    };
    const auto leftFolder = std::make_shared<SceneFolder>();
    const auto take = [this, leftFolder] {
        stop();
        *leftFolder = SceneFolder(document_.header());
        return TabState{lastRun_, breakpoints_, timeScale_};
    };
    const auto restore = [this, leftFolder](std::optional<TabState> kept) {
        TabState state = std::move(kept).value_or(TabState());
        if (const SceneFolder folder(document_.header()); shareProject(*leftFolder, folder)) {
            carryFileBreakpoints(breakpoints_, *leftFolder, state.breakpoints, folder);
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
    if (const std::string& prefab = document_.homeScope(); !prefab.empty()) {
        SceneObject& instance = scene.objects.emplace_back();
        instance.id = prefab;
        instance.prefab = prefab;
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
