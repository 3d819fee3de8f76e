#pragma once

#include <QObject>
#include <string>
#include <vector>

namespace fw {

class PlaySession;
class SceneDocument;
class ScriptLibrary;

/// The script files and modules that the run has read, and that now differ on disk or in the script pane.
class ChangedScripts final : public QObject {
    Q_OBJECT

public:
    ChangedScripts(SceneDocument& document, PlaySession& session, ScriptLibrary& scripts);

    [[nodiscard]] const std::vector<std::string>& files() const { return files_; } ///< As the run names them.

signals:
    void changed();

private:
    void compare();

    const SceneDocument& document_;
    const PlaySession& session_;
    ScriptLibrary& scripts_;
    std::size_t filesOfRun_ = 0; ///< A run reads more as it goes.
    std::vector<std::string> files_;
};

} // namespace fw
