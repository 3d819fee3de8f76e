#pragma once

#include "core/scene/scene_folder.h"
#include "core/script/shared_scripts.h"
#include "editor/model/document/scene_document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <map>

namespace fw {

/// Reads the document's scripts for the panels, each once, and watches the files that it has read.
/// Paths are as the scene gives them.
class ScriptLibrary final : public QObject {
    Q_OBJECT

public:
    explicit ScriptLibrary(SceneDocument& document);

    /// The decoded text. Valid until the next return to the event loop, `write` or `refresh`.
    [[nodiscard]] const Result<std::string>& read(const std::string& path);
    Result<void> write(const std::string& path, const std::string& source); ///< The file keeps its encoding.
    /// Reads the known files again now, without waiting to be told of a change.
    void refresh();

    /// Text that is typed for a file, by its full path, and not written yet. None once it is, or is given up.
    void setDraft(const QString& file, const std::optional<QString>& text);
    /// The draft, or else what is on disk, with `\n` between lines. None if it cannot be read.
    [[nodiscard]] std::optional<QString> currentText(const std::string& path);

    /// What a Script component declares, from its file or its source, after the scripts that run before it.
    [[nodiscard]] Result<ScriptInfo> describe(const ComponentData& script);
    [[nodiscard]] Result<ScriptInfo> describeSource(const std::string& source);

signals:
    void fileChanged(const std::string& path);
    void draftChanged();

private:
    [[nodiscard]] Result<std::string> readAndWatch(const std::string& path);
    void followFolder();
    void updateShared();

    SceneDocument& document_;
    SceneFolder folder_;
    std::map<std::string, Result<std::string>> files_;
    std::unordered_map<std::string, Result<ScriptInfo>> descriptions_; ///< By source.
    std::map<std::filesystem::path, QString> drafts_;                  ///< By real path.
    SharedScripts shared_;
    bool sharedOutdated_ = true;
    std::size_t sharedHash_ = 0;                     ///< Of the scripts and their order, as `shared_` ran them.
    std::unordered_map<std::size_t, bool> mayShare_; ///< By the hash of a source.
    QFileSystemWatcher watcher_;
    QTimer debounce_;
};

} // namespace fw
