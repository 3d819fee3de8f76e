#include "editor/model/scripts/changed_scripts.h"

#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_library.h"

namespace fw {

ChangedScripts::ChangedScripts(SceneDocument& document, PlaySession& session, ScriptLibrary& scripts)
    : document_(document), session_(session), scripts_(scripts) {
    connect(&scripts, &ScriptLibrary::fileChanged, this, &ChangedScripts::compare);
    connect(&scripts, &ScriptLibrary::draftChanged, this, &ChangedScripts::compare);
    connect(&session, &PlaySession::historyReplaced, this, &ChangedScripts::compare);
    connect(&session, &PlaySession::momentChanged, this, [this] {
        if (session_.canAct() && session_.player()->setup().files.size() != filesOfRun_) {
            compare();
        }
    });
}

void ChangedScripts::compare() {
    std::vector<std::string> differing;
    if (session_.canAct()) {
        const FileSnapshots& files = session_.player()->setup().files;
        filesOfRun_ = files.size();
        const SceneFolder folder(document_.header());
        for (const auto& entry : files) {
            const std::string& path = entry.first;
            if (!folder.checkScriptName({path})) {
                continue;
            }
            const std::optional<QString> running = runningTextOf(session_, document_, path);
            const auto& saved = scripts_.read(path);
            if (running != scripts_.currentText(path) || (saved && running != withPlainBreaks(*saved))) {
                differing.push_back(path);
            }
        }
    }
    if (std::exchange(files_, differing) != differing) {
        emit changed();
    }
}

} // namespace fw
