#include "core/script/shared_scripts.h"

#include "core/scene/hierarchy.h"
#include "core/scene/instances.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "core/script/assignments.h"
#include "core/script/declarations.h"
#include "core/script/sandbox.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>
#include <unordered_set>

namespace fw {
namespace {

const std::string* textOfScript(const ComponentData& component, const ScriptFileText& fileText) {
    const FilePath* file = scriptFileOf(component);
    return file != nullptr ? fileText(*file) : inlineSourceOf(component);
}

bool mayShareGlobals(const Scene& scene, const ScriptFileText& fileText) {
    std::unordered_set<std::string_view> seen;
    bool found = false;
    const std::function<void(const std::string&)> scanText = [&](const std::string& text) {
        found = found || (seen.insert(text).second && mayChangeSharedGlobals(text));
    };
    const auto scanObjects = [&](const ObjectList& objects) {
        for (const SceneObject& object : objects) {
            forEachScriptText(object, fileText, scanText);
        }
    };
    scanObjects(scene.objects);
    std::ranges::for_each(scene.prefabs, scanObjects, &Prefab::objects);
    return found;
}

/// In scene order. Empty if the list is no tree.
std::vector<std::uint32_t> runningOrderOf(const ObjectList& objects) {
    auto built = buildHierarchy(objects);
    auto* hierarchy = std::get_if<Hierarchy>(&built);
    return hierarchy != nullptr ? std::move(hierarchy->order) : std::vector<std::uint32_t>();
}

} // namespace

class SharedScripts::Runner {
public:
    Runner(SharedScripts& results, const Scene& scene, const ScriptFileText& fileText)
        : results_(results), scene_(scene), fileText_(fileText),
          sandbox_(nullptr, static_cast<std::uint64_t>(scene.settings.seed), ModuleFiles{SceneFolder(scene)}) {}

    /// The scene has no linked instances.
    void run() {
        forEachProgram(scene_.objects, {}, [this](Program& program, const ObjectId& id) { start(program, id); });

        // Scripts spawn prefabs in any order, so one that fails gets another try after those that did not.
        std::vector<Program*> waiting;
        for (const Prefab& prefab : scene_.prefabs) {
            forEachProgram(prefab.objects, prefab.name, [&](Program& program, const ObjectId& /*id*/) {
                if (!std::exchange(program.started, true)) {
                    waiting.push_back(&program);
                }
            });
        }
        const auto succeeds = [this](Program* program) {
            program->outcome->firstFailure.reset();
            return start(*program, {});
        };
        for (int round = 0; round < maxRounds && std::erase_if(waiting, succeeds) > 0; ++round) {
        }
        ignoreFailuresThatNeedCallbacks(waiting);
        std::erase_if(results_.outcomes_,
                      [](const auto& entry) { return !entry.second.firstSuccess && !entry.second.firstFailure; });
    }

private:
    static constexpr int maxRounds = 16;
    /// Each takes seconds to stop. After this many, the remaining scripts are described one by one instead.
    static constexpr int maxRunaways = 3;

    struct Program {
        std::string name;
        std::string_view source;
        Outcome* outcome = nullptr;
        /// Nothing if it does not compile, which `describeScript` then reports.
        std::optional<lua::CompiledScript> topLevel;
        bool started = false;
    };

    template <class Visit>
    void forEachProgram(const ObjectList& objects, const std::string& prefab, const Visit& visit) {
        for (const std::uint32_t listed : runningOrderOf(objects)) {
            const SceneObject& object = objects[listed];
            const bool isPrefabRoot = !prefab.empty() && object.parent.empty();
            for (int index = 0; const ComponentData& component : object.components) {
                if (const std::string* text = textOfScript(component, fileText_)) {
                    const FilePath* file = scriptFileOf(component);
                    const InlineScript place{prefab, isPrefabRoot ? "" : object.id, index};
                    visit(programOf(*text, file != nullptr ? file->path : place.name()), object.id);
                }
                ++index;
            }
        }
    }

    Program& programOf(const std::string& source, const std::string& name) {
        const auto [entry, isNew] = programs_.try_emplace(source);
        if (isNew) {
            entry->second = {name, source, &results_.outcomes_[source], sandbox_.compile(source, name)};
        }
        return entry->second;
    }

    /// False if it failed.
    bool start(Program& program, const ObjectId& object) {
        program.started = true;
        if (!program.topLevel || runaways_ >= maxRunaways) {
            return true;
        }
        Outcome& outcome = *program.outcome;
        const Result<void> ran = runTopLevel(program);
        if (!ran) {
            outcome.failedObjects.insert(object);
            outcome.firstFailure = outcome.firstFailure.value_or(ran.error());
        }
        return static_cast<bool>(ran);
    }

    Result<void> runTopLevel(Program& program) {
        if (!sandbox_.runTopLevel(*program.topLevel)) {
            runaways_ += sandbox_.fault().kind != lua::Fault::Kind::Error ? 1 : 0;
            return lua::takeDiagnostic(sandbox_, program.name);
        }
        lua_State* lua = sandbox_.thread();
        const int globals = lua_gettop(lua);
        Result<void> result;
        if (!program.outcome->firstSuccess || lua::propertiesProblem(lua, globals)) {
            if (auto info = lua::describeGlobals(lua, program.source, program.name)) {
                program.outcome->firstSuccess = std::move(info);
            } else {
                result = info.error();
            }
        }
        lua_settop(lua, globals - 1);
        return result;
    }

    /// A prefab's top level may need a global that a callback sets before the spawn. Such a failure is no error.
    void ignoreFailuresThatNeedCallbacks(const std::vector<Program*>& failed) {
        const std::set<std::string_view> stored = failed.empty() ? std::set<std::string_view>() : namesStoredLater();
        for (const Program* program : failed) {
            const lua::Tokens tokens(program->source);
            const auto isUsed = [&tokens](std::string_view name) { return !tokens.usesOf(name).empty(); };
            if (std::ranges::any_of(stored, isUsed)) {
                *program->outcome = {ScriptInfo{.complete = false}, {}, {}};
            }
        }
    }

    /// The fields that a function assigns in `_G`, or in a table that is kept there.
    std::set<std::string_view> namesStoredLater() {
        std::set<std::string_view> names;
        for (const auto& [source, program] : programs_) {
            const lua::Tokens tokens(program.topLevel ? source : std::string_view());
            for (const lua::Assignment& assignment : lua::findAssignments(tokens)) {
                if (const lua::Path& target = assignment.target;
                    assignment.inFunction && !target.suffixes.empty() &&
                    isSharedTable(aliasedBy(tokens, tokens.text(target.token)))) {
                    names.insert(target.suffixes.back().name);
                }
            }
        }
        return names;
    }

    /// `Game` for `game` after `local game = Game`, and `_G` after `local game = _G.Game`. Otherwise the name itself.
    static std::string_view aliasedBy(const lua::Tokens& tokens, std::string_view name) {
        const std::size_t first = tokens.firstUse(name);
        return tokens.text(first - 1) == "local" && tokens.text(first + 1) == "=" ? tokens.text(first + 2) : name;
    }

    bool isSharedTable(std::string_view name) {
        lua_State* lua = sandbox_.thread();
        lua_pushglobaltable(lua);
        const bool found = lua::pushGlobal(lua, lua_gettop(lua), name) == LUA_TTABLE;
        lua_pop(lua, 2);
        return found;
    }

    SharedScripts& results_;
    const Scene& scene_;
    const ScriptFileText& fileText_;
    lua::Sandbox sandbox_;
    std::unordered_map<std::string_view, Program> programs_; ///< By source.
    int runaways_ = 0;
};

void forEachScriptText(const SceneObject& object, const ScriptFileText& fileText,
                       const std::function<void(const std::string&)>& visit) {
    for (const ComponentData& component : object.components) {
        if (const std::string* text = textOfScript(component, fileText)) {
            visit(*text);
        }
    }
    for (const Override& change : object.overrides) {
        const auto* file = change.value.as<FilePath>();
        const std::string* text = file != nullptr && file->path.ends_with(".lua") ? fileText(*file)
                                  : change.property == "source"                   ? change.value.as<std::string>()
                                                                                  : nullptr;
        if (text != nullptr) {
            visit(*text);
        }
    }
}

bool mayChangeSharedGlobals(std::string_view source) {
    const lua::Tokens tokens(source);
    const auto mayChange = [&tokens](std::size_t use) {
        const std::string_view afterField = tokens.text(use + 3);
        return tokens.text(use - 1) != "." && (tokens.text(use + 1) != "." || tokens.text(use - 1) == "function" ||
                                               afterField == "=" || afterField == ",");
    };
    const auto isChanged = [&](const char* library) { return std::ranges::any_of(tokens.usesOf(library), mayChange); };
    // The metatable of strings leads to their library. Modules are shared too.
    return !tokens.usesOf("require").empty() || !tokens.usesOf("_G").empty() ||
           !tokens.usesOf("getmetatable").empty() ||
           std::ranges::any_of(std::array{"math", "string", "table", "utf8", "coroutine", "world"}, isChanged);
}

SharedScripts::SharedScripts(const Scene& scene) {
    const ScriptFileText fileText = [this, folder = SceneFolder(scene)](const FilePath& file) {
        auto known = files_.find(file.path);
        if (known == files_.end()) {
            known = files_.emplace(file.path, folder.readScript(file, scriptFileBytes)).first;
        }
        return known->second ? &*known->second : nullptr;
    };
    if (!mayShareGlobals(scene, fileText)) {
        return;
    }
    if (!hasInstances(scene)) {
        Runner(*this, scene, fileText).run();
    } else if (const auto expanded = expandInstances(scene)) {
        Runner(*this, *expanded, fileText).run();
    }
}

const Result<ScriptInfo>* SharedScripts::find(const ComponentData& script, std::string_view object) const {
    const std::string* source = textOfScript(script, [this](const FilePath& file) {
        const auto known = files_.find(file.path);
        return known != files_.end() && known->second ? &*known->second : nullptr;
    });
    return source != nullptr ? find(*source, object) : nullptr;
}

const Result<ScriptInfo>* SharedScripts::find(std::string_view source, std::string_view object) const {
    const auto found = outcomes_.find(source);
    if (found == outcomes_.end()) {
        return nullptr;
    }
    const auto& [success, failure, failedObjects] = found->second;
    const bool failed = failure && (!success || object.empty() || failedObjects.contains(object));
    const auto& result = failed ? failure : success;
    return result ? &*result : nullptr;
}

} // namespace fw
