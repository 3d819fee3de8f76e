#pragma once

#include "editor/model/document/scene_tabs.h"
#include "editor/model/files/baseline.h"
#include "editor/model/files/unpacked_files.h"
#include "editor/model/project/open_project.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"

class QSettings;
class QWidget;

namespace fw {

class Theme;

struct SceneFilesContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document; ///< The front tab's.
    SceneTabs& tabs;
    OpenProject& project;
    PlaySession& session;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
    std::function<void()> openWindow;
};

/// Moves the tabs' documents to and from their files. Each function reports its own errors. False means failed or
/// cancelled. A `document` may be any tab's, and stays where it is.
class SceneFiles final : public QObject {
    Q_OBJECT

public:
    SceneFiles(const SceneFilesContext& context, QObject& parent);

    void newScene();
    bool open(const std::filesystem::path& path);     ///< A scene or a prefab. If it is open, its tab is shown.
    void openCopy(const std::filesystem::path& path); ///< As a scene that has no file yet, in a spare tab.
    bool show(TabId tab);
    bool close(TabId tab); ///< Offers to save it. An empty scene takes the place of the last.

    /// Asks nothing, and forgets the history. With `quietly`, a file that cannot be read is not reported.
    bool reload(SceneDocument& document, bool quietly = false);
    /// Takes those of the changed files that hold a prefab without edits here, as one undo step. Returns the others.
    QStringList reloadUneditedPrefabs(SceneDocument& document, QStringList changed);

    bool save(SceneDocument& document);
    bool saveAs(SceneDocument& document); ///< Asks where.
    bool saveAll();
    [[nodiscard]] bool isSaving() const { return saving_; }

    [[nodiscard]] const Baseline& baseline(TabId tab) { return baselines_[tab]; }
    void setBaseline(TabId tab, Baseline baseline);
    [[nodiscard]] QString dialogFolder() const; ///< Where the Open dialog should start.

signals:
    void baselineChanged(fw::TabId tab);
    void shown(); ///< The user has asked for the front tab.
    void saved(const std::filesystem::path& path);
    void closed(const std::filesystem::path& path);

private:
    [[nodiscard]] Scene emptyScene() const;
    void startAfresh();
    void openBehind(const std::filesystem::path& scene);
    void followHistory(TabId tab);
    void followProject();
    void noteWarnings(TabId tab, std::vector<Diagnostic> warnings);
    void showUnseenWarnings();

    [[nodiscard]] bool offerToSave(SceneDocument& document);
    bool saveAsProject(SceneDocument& document);
    [[nodiscard]] QString folderToSaveIn(const SceneDocument& document) const;
    [[nodiscard]] Result<void> checkTarget(const SceneDocument& document, const std::filesystem::path& file) const;
    [[nodiscard]] bool mayOverwrite(SceneDocument& document, const std::filesystem::path& path);
    void keepPrefabsInScene(SceneDocument& document, const QStringList& files);
    bool saveTo(SceneDocument& document, const std::filesystem::path& path);
    [[nodiscard]] Result<void> write(SceneDocument& document, const std::filesystem::path& file);
    void moveDocument(SceneDocument& document, const std::filesystem::path& to, const FileCopies& copies);

    const SceneFilesContext context_;
    SceneTabs& tabs_;
    std::map<TabId, Baseline> baselines_;
    std::map<TabId, std::vector<Diagnostic>> unseenWarnings_; ///< Of their loading.
    bool saving_ = false;
};

/// Notices when another program, or another tab, changes a tab's files. It reloads a clean tab, and otherwise asks once
/// that tab is in front.
void watchDisk(const SceneFilesContext& context, SceneFiles& files);

/// Updates every tab when the project's files are renamed or moved.
void followMovedFiles(const SceneFilesContext& context, SceneFiles& files);

} // namespace fw
