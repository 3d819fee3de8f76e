#pragma once

#include "core/script/script_info.h"

#include <framewalk/scene.h>

#include <functional>
#include <map>
#include <set>

namespace fw {

/// A script file's text, which must stay valid for the whole call that takes this. Null if it cannot be read.
using ScriptFileText = std::function<const std::string*(const FilePath&)>;

/// Calls `visit` with the text of each script that the object's components and overrides give.
void forEachScriptText(const SceneObject& object, const ScriptFileText& fileText,
                       const std::function<void(const std::string&)>& visit);

/// False if the script surely leaves `_G`, the modules and the library tables as they are.
[[nodiscard]] bool mayChangeSharedGlobals(std::string_view source);

/// What a scene's scripts declare, if they may share things through `_G` or the library tables. As in a run, all top
/// levels then run in one Lua state: those of the scene's objects in scene order, and then those of its prefabs.
class SharedScripts {
public:
    SharedScripts() = default;
    explicit SharedScripts(const Scene& scene); ///< Reads its script files.

    /// Null if `describeScript` tells the same. It is an error if the top level fails for any component or, given an
    /// object of the scene, for that object's.
    [[nodiscard]] const Result<ScriptInfo>* find(std::string_view source, std::string_view object = {}) const;
    [[nodiscard]] const Result<ScriptInfo>* find(const ComponentData& script, std::string_view object = {}) const;

private:
    class Runner;

    struct Outcome {
        std::optional<Result<ScriptInfo>> firstSuccess;
        std::optional<Result<ScriptInfo>> firstFailure;
        std::set<ObjectId, std::less<>> failedObjects;
    };

    std::map<std::string, Outcome, std::less<>> outcomes_; ///< By source.
    std::map<std::string, Result<std::string>> files_;     ///< By path.
};

} // namespace fw
