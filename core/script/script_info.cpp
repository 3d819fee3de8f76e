#include "core/script/script_info.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/scene/keys.h"
#include "core/scene/script_data.h"
#include "core/script/assignments.h"
#include "core/script/declarations.h"
#include "core/script/sandbox.h"
#include "core/script/tokens.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw {
namespace {

/// Reads a script whose top level has run, and whose globals are on top of the stack.
class ScriptReader {
public:
    ScriptReader(lua_State* state, std::string_view source, const std::string& name)
        : lua_(state), globals_(lua_gettop(state)), tokens_(source), name_(name) {}

    Result<ScriptInfo> read() {
        if (const auto problem = lua::propertiesProblem(lua_, globals_)) {
            return Diagnostic{Severity::Error, name_, tokens_.line(tokens_.firstUse("properties")), 0, *problem};
        }
        readProperties();
        readCallbacks();
        findMisnamedCallbacks();
        findUnknownKeys();
        findWritesToFixedLists();
        readSandbox();
        std::ranges::stable_sort(info_.warnings, {}, &Diagnostic::line);
        return std::move(info_);
    }

private:
    void warn(std::size_t token, std::string message) {
        info_.warnings.push_back({Severity::Warning, name_, tokens_.line(token), 0, std::move(message)});
    }

    void readSandbox() {
        lua::Sandbox& sandbox = lua::Sandbox::of(lua_);
        for (lua::Fault& warning : sandbox.takeWarnings()) {
            if (warning.where.script == name_) {
                info_.warnings.push_back({Severity::Warning, name_, warning.where.line, 0, std::move(warning.text)});
            }
        }
        for (const auto& [file, module] : sandbox.modules().byFile()) {
            if (!module.fault) {
                info_.modules.push_back({file});
            }
        }
    }

    void readProperties() {
        const auto place = [this, table = tokens_.firstUse("properties")](const lua::Declaration& field) {
            return tokens_.firstUse(field.name, table);
        };
        lua::Declarations declared = lua::declaredProperties(lua_, globals_);
        std::ranges::stable_sort(declared, {}, place);
        for (const lua::Declaration& field : declared) {
            if (field.name == "object") {
                warn(place(field), "a property cannot be called \"object\", which is the script's own object");
            } else if (field.value.empty()) {
                warn(place(field), "the inspector cannot show the property " + inQuotes(field.name) +
                                       ": it is no number, boolean, text, vec, color, objectRef or prefabRef, nor a "
                                       "list of one of those; "
                                       R"(an empty list needs its kind, as in list("number"))");
            } else {
                info_.properties.push_back({field.name, field.value});
                if (!field.item.empty()) {
                    info_.listItems.push_back({field.name, field.item});
                }
            }
        }
    }

    void readCallbacks() {
        for (std::size_t index = 0; index < callbackCount; ++index) {
            if (const auto callback = static_cast<Callback>(index);
                lua::pushGlobal(lua_, globals_, nameOf(callback)) == LUA_TFUNCTION) {
                info_.callbacks.add(callback);
            }
            lua_pop(lua_, 1);
        }
    }

    /// A function that the script never names again can only have been meant for the world to call.
    void findMisnamedCallbacks() {
        for (const std::size_t keyword : tokens_.usesOf("function")) {
            const std::string_view name = tokens_.text(keyword + 1);
            if (tokens_.text(keyword + 2) != "(" || tokens_.usesOf(name).size() > 1) {
                continue;
            }
            if (!fromName<Callback>(name)) {
                if (const std::string hint = didYouMean(name, namesOf(Callback{})); !hint.empty()) {
                    warn(keyword, inQuotes(name) + " is not a callback, and is never called" + hint);
                }
            } else if (tokens_.text(keyword - 1) == "local") {
                warn(keyword, inQuotes(name) + " is never called: a callback cannot be local");
            }
        }
    }

    /// Names that no key has, among the literals given to `isKeyHeld` or compared with a key callback's argument.
    void findUnknownKeys() {
        for (const std::size_t at : tokens_.usesOf("isKeyHeld")) {
            checkKeyLiteral(tokens_.text(at + 1) == "(" ? at + 2 : at + 1);
        }
        for (const std::string_view callback : {"onKey", "onKeyPress", "onKeyRelease"}) {
            for (const std::size_t at : tokens_.usesOf(callback)) {
                if (tokens_.text(at - 1) == "function" && tokens_.text(at + 3) == ",") {
                    checkKeyCallback(at);
                }
            }
        }
    }

    void checkKeyLiteral(std::size_t at) {
        const std::string_view text = tokens_.text(at);
        const bool isPlainString = (text.starts_with('"') || text.starts_with('\'')) && text.find('\\') == text.npos;
        if (!isPlainString || tokens_.text(at - 1) == ".." || tokens_.text(at + 1) == "..") {
            return;
        }
        if (std::string reason = whyNoSuchKey(text.substr(1, text.size() - 2)); !reason.empty()) {
            warn(at, std::move(reason));
        }
    }

    /// `at` is the name in `function onKey(self, key)`.
    void checkKeyCallback(std::size_t at) {
        const std::string_view key = tokens_.text(at + 4);
        const auto compares = [&](std::size_t index) {
            return tokens_.text(index) == "==" || tokens_.text(index) == "~=";
        };
        int depth = 1;
        for (at += 5; depth > 0 && at < tokens_.size(); ++at) {
            const std::string_view word = tokens_.text(at);
            depth += word == "function" || word == "if" || word == "do" ? 1 : (word == "end" ? -1 : 0);
            if (word != key || tokens_.text(at - 1) == ".") {
                continue;
            }
            if (tokens_.text(at + 1) == "=") {
                return; // From here on it may hold anything, such as `key:lower()`.
            }
            if (compares(at + 1)) {
                checkKeyLiteral(at + 2);
            } else if (compares(at - 1) && tokens_.text(at + 1) != ":" && tokens_.text(at + 1) != "..") {
                checkKeyLiteral(at - 2);
            }
        }
    }

    /// A run refuses `rules.rules[1].target = "door"`, as it does any change to a fixed property.
    void findWritesToFixedLists() {
        for (const auto& [type, property] : {std::pair("Rules", "rules"), std::pair("Probe", "calls")}) {
            if (tokens_.usesOf(property).empty()) {
                continue;
            }
            for (const lua::Assignment& assignment : lua::findAssignments(tokens_)) {
                const auto& suffixes = assignment.target.suffixes;
                const auto list = std::ranges::find(suffixes, property, &lua::Suffix::name);
                if (list != suffixes.end() && endsWithComponent(list->token, type)) {
                    warn(list->token, std::string(type) + "." + property + " cannot be changed in a running world");
                }
            }
        }
    }

    /// Whether what stands before `end` is `:component("Type")`, or a name that is assigned that on some line.
    [[nodiscard]] bool endsWithComponent(std::size_t end, std::string_view type) const {
        const auto isLookup = [&](std::size_t use) {
            const std::string_view text = tokens_.text(use + (tokens_.text(use + 1) == "(" ? 2 : 1));
            return text.size() == type.size() + 2 && text.substr(1, type.size()) == type;
        };
        const auto isAssignedLookup = [&](std::size_t use) {
            const std::size_t lookup = tokens_.firstUse("component", use);
            return tokens_.text(use + 1) == "=" && tokens_.line(lookup) == tokens_.line(use) && isLookup(lookup);
        };
        return (tokens_.text(end - 4) == "component" && isLookup(end - 4)) ||
               (tokens_.text(end - 2) == "component" && isLookup(end - 2)) ||
               std::ranges::any_of(tokens_.usesOf(tokens_.text(end - 1)), isAssignedLookup);
    }

    lua_State* lua_;
    int globals_;
    lua::Tokens tokens_;
    const std::string& name_;
    ScriptInfo info_;
};

} // namespace

Result<Value> ScriptInfo::convert(std::string_view name, const Value& given) const {
    const Value* declared = findField(properties, name);
    if (declared == nullptr) {
        return failure("the script does not declare the property " + inQuotes(name) +
                       didYouMean(name, listNames(properties)));
    }
    const Value* item = findField(listItems, name);
    auto value = asDeclared(*declared, given, item != nullptr ? *item : Value());
    return value ? value : failure(inQuotes(name) + ": " + value.error().message);
}

Result<ScriptInfo> lua::describeGlobals(lua_State* lua, std::string_view source, const std::string& name) {
    return ScriptReader(lua, source, name).read();
}

Diagnostic lua::takeDiagnostic(Sandbox& sandbox, const std::string& name) {
    const Fault fault = sandbox.takeFault();
    const auto& [script, line] = fault.where;
    if (sandbox.modules().byFile().contains(script)) {
        return {Severity::Error, script, line, 0, fault.text};
    }
    if (script.empty() || script == name) {
        return {Severity::Error, name, line, 0, fault.text};
    }
    return {Severity::Error, name, 0, 0, "in " + script + ":" + std::to_string(line) + ": " + fault.text};
}

Result<void> checkScriptSyntax(std::string_view source, const std::string& name) {
    lua::Sandbox sandbox(nullptr);
    return sandbox.compile(source, name) ? Result<void>() : lua::takeDiagnostic(sandbox, name);
}

Result<ScriptInfo> describeScript(std::string_view source, const std::string& name,
                                  const std::optional<ModuleFiles>& modules) {
    const auto text = decodeText(std::string(source), name);
    if (!text) {
        return text.error();
    }
    lua::Sandbox sandbox(nullptr, 0, modules);
    const auto topLevel = sandbox.compile(*text, name);
    if (!topLevel || !sandbox.runTopLevel(*topLevel)) {
        return sandbox.modules().lackedFiles() ? Result<ScriptInfo>(ScriptInfo{.complete = false})
                                               : lua::takeDiagnostic(sandbox, name);
    }
    return lua::describeGlobals(sandbox.thread(), *text, name);
}

} // namespace fw
