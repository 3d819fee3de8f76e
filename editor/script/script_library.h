#pragma once

#include "core/script/script_info.h"
#include "editor/document/scene_document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <map>

namespace fw {

/// Reads the document's scripts for the panels, each once, and watches the files that it has read.
/// Paths are as the scene gives them.
class ScriptLibrary final : public QObject {
    Q_OBJECT

public:
    ScriptLibrary(SceneDocument& document, QObject* parent);

    /// Valid until the next return to the event loop, `write` or `refresh`.
    [[nodiscard]] const Result<std::string>& read(const std::string& path);
    Result<void> write(const std::string& path, const std::string& bytes);
    /// Reads the known files again now, without waiting to be told of a change.
    void refresh();

    /// What a Script component declares, from its file or its source.
    [[nodiscard]] Result<ScriptInfo> describe(const ComponentData& script);
    [[nodiscard]] Result<ScriptInfo> describeSource(const std::string& source);

    /// The script's properties that are given as just that text, each as the kind that the script declares.
    [[nodiscard]] Fields textsAsDeclared(const ComponentData& script, const std::string& text);

signals:
    void fileChanged(const std::string& path);

private:
    [[nodiscard]] Result<std::string> readAndWatch(const std::string& path);
    void forgetFiles();

    SceneDocument& document_;
    std::filesystem::path folder_;
    std::map<std::string, Result<std::string>> files_;
    std::unordered_map<std::string, Result<ScriptInfo>> descriptions_; ///< By source.
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace fw
