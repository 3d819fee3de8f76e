#pragma once

#include "core/run/value_address.h"
#include "core/scene/scene_folder.h"
#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_tabs.h"

#include <framewalk/input.h>

#include <QObject>
#include <functional>

namespace fw {

class Player;
class PlaySession;

/// A value that was set from outside a run, with all that is needed to find its place in a scene afterwards.
struct LiveEdit {
    FrameNumber frame = 0;
    ValueAddress address;
    Value value;
    std::string scene{}; ///< The `pathInProject` of the scene that made the object.
    std::string objectName{};
    ComponentKey component{};
    bool reparented = false; ///< Its local transform is no longer the one that the scene means.

    [[nodiscard]] std::string text() const; ///< `speed of Player`
};

/// The live edits of the run that is shown. They outlast Stop, up to the next run.
class LiveEdits final : public QObject {
    Q_OBJECT

public:
    LiveEdits(SceneTabs& tabs, PlaySession& session);

    /// The last of each value, also one that is still waiting, unless it has been kept.
    [[nodiscard]] std::vector<LiveEdit> unkept() const;
    /// The scene that made the edit's object. Null if it is open in no tab.
    [[nodiscard]] SceneDocument* documentOf(const LiveEdit& edit) const;
    [[nodiscard]] std::filesystem::path fileOf(const LiveEdit& edit) const;
    [[nodiscard]] const SceneFolder& firstSceneFolder() const { return folder_; } ///< Where the run's paths start.

    /// That edit and the earlier ones of its value are no part of a replay any more, while `holds` says that the scene
    /// has taken it.
    void markKept(const LiveEdit& edit, std::function<bool()> holds);

signals:
    void changed();

private:
    struct Kept {
        LiveEdit edit;
        std::function<bool()> holds;
    };

    void follow();
    void forgetBranchedFrames();
    void addEdits(const RecordedInput& entry, std::vector<LiveEdit>& edits) const;
    [[nodiscard]] bool isKept(const LiveEdit& edit) const;
    [[nodiscard]] bool isKept(const RecordedInput& entry) const;

    SceneTabs& tabs_;
    PlaySession& session_;
    std::pair<const Player*, std::uint64_t> run_{}; ///< With its `sceneNumber`. Only compared.
    TabId firstTab_;
    std::string firstScene_;
    SceneFolder folder_;
    std::vector<LiveEdit> recorded_; ///< By frame.
    std::vector<LiveEdit> waiting_;
    FrameNumber followedFrame_ = 0;
    std::vector<Kept> kept_;
};

} // namespace fw
