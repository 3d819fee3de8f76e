#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/files/disk_state.h"
#include "editor/model/files/unpacked_files.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"

class QSettings;
class QWidget;

namespace fw {

struct SceneFilesContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    Selection& selection;
    Folding& folding;
    PlaySession& session;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
    /// Shows another window, which opens `file` unless that is empty.
    std::function<QWidget&(const std::filesystem::path& file)> openWindow;
};

/// Moves the document to and from its file. Each function reports its own errors. False means failed or cancelled.
class SceneFiles final : public QObject {
    Q_OBJECT

public:
    explicit SceneFiles(const SceneFilesContext& context);

    void newScene();
    bool open(const std::filesystem::path& path);
    void openCopy(const std::filesystem::path& path); ///< As a scene that has no file yet.
    void reload();                                    ///< Asks nothing. Keeps the selection, the folding and the scope.
    /// Takes those of the changed files that hold a prefab without edits here, as one undo step. Returns the others.
    QStringList reloadUneditedPrefabs(QStringList changed);
    bool save();
    bool saveAs(); ///< Asks where.
    bool saveTo(const std::filesystem::path& path);

    /// The document's files as they were when it was last loaded or saved.
    [[nodiscard]] const DiskState& baseline() const { return baseline_; }
    /// The prefabs as their files held them then. Saving does not write the file of an unchanged prefab.
    [[nodiscard]] const std::vector<Prefab>& baselinePrefabs() const { return baselinePrefabs_; }
    /// For a document that was recovered: it has unsaved changes, made when its files were in that state.
    void resume(DiskState state, const QStringList& editedPrefabs);
    [[nodiscard]] bool isSaving() const { return saving_; }
    [[nodiscard]] QString dialogFolder() const; ///< Where a file dialog should start.

signals:
    void baselineChanged();
    void saved(const std::filesystem::path& path);

private:
    struct Loaded {
        std::unique_ptr<SceneContent> content;
        std::vector<Diagnostic> warnings;
        DiskState files;
    };

    /// An undo step that reloaded a prefab which another program had changed.
    struct Reload {
        int undoIndex = 0; ///< After it.
        QString file;
        QString digestBefore;
    };

    [[nodiscard]] std::optional<Loaded> load(const std::filesystem::path& path);
    void adopt(Loaded loaded, const std::filesystem::path& path, const QString& name = {});
    void moveDocument(const std::filesystem::path& to, const FileCopies& copies);
    void noteNewPrefabFiles();
    void noteUndoneReloads();
    [[nodiscard]] bool isEdited(const Prefab& prefab) const;
    void keepPrefabsInScene(const QStringList& files);
    void setBaseline(DiskState state);
    [[nodiscard]] bool mayOverwrite(const std::filesystem::path& path);
    [[nodiscard]] bool offerToSave();

    const SceneFilesContext context_;
    SceneDocument& document_;
    DiskState baseline_;
    DiskState earlierBaselines_; ///< Also of the files that the document no longer names.
    std::vector<Prefab> baselinePrefabs_;
    std::vector<Reload> reloads_;
    bool saving_ = false;
};

/// Notices when another program changes the document's files. It reloads a clean document, and otherwise asks.
void watchDisk(const SceneFilesContext& context, SceneFiles& files);

} // namespace fw
