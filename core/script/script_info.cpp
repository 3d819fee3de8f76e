#include "core/script/script_info.h"

#include "core/scene/text.h"
#include "core/script/declarations.h"
#include "core/script/sandbox.h"
#include "core/script/tokens.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>
#include <charconv>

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
        findLostAssignments();
        std::ranges::stable_sort(info_.warnings, {}, &Diagnostic::line);
        return std::move(info_);
    }

private:
    void warn(std::size_t token, std::string message) {
        info_.warnings.push_back({Severity::Warning, name_, tokens_.line(token), 0, std::move(message)});
    }

    void readProperties() {
        const auto place = [this, table = tokens_.firstUse("properties")](const Field& field) {
            return tokens_.firstUse(field.name, table);
        };
        Fields declared = lua::declaredProperties(lua_, globals_);
        std::ranges::stable_sort(declared, {}, place);
        for (const Field& field : declared) {
            if (field.name == "object") {
                warn(place(field), "a property cannot be called \"object\", which is the script's own object");
            } else if (field.value.empty()) {
                warn(place(field), "the inspector cannot show the property " + inQuotes(field.name) +
                                       ": it is no number, boolean, text, vec, objectRef or prefabRef");
            } else {
                info_.properties.push_back(field);
            }
        }
    }

    bool isGlobalFunction(std::string_view name) {
        const bool found = lua::pushGlobal(lua_, globals_, name) == LUA_TFUNCTION;
        lua_pop(lua_, 1);
        return found;
    }

    void readCallbacks() {
        for (std::size_t index = 0; index < callbackCount; ++index) {
            if (const auto callback = static_cast<Callback>(index); isGlobalFunction(nameOf(callback))) {
                info_.callbacks.add(callback);
            }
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

    /// `self.object.position.x = 1` changes a copy.
    void findLostAssignments() {
        constexpr std::array<std::string_view, 5> vectors{"position", "rotation", "scale", "worldPosition",
                                                          "previousPosition"};
        for (const std::size_t at : tokens_.usesOf("object")) {
            const std::string_view vector = tokens_.text(at + 2);
            if (tokens_.text(at + 1) == "." && std::ranges::count(vectors, vector) > 0 && tokens_.text(at + 3) == "." &&
                tokens_.text(at + 5) == "=") {
                warn(at, "this changes a copy of the " + std::string(vector) + "; assign the whole vector instead");
            }
        }
    }

    lua_State* lua_;
    int globals_;
    lua::Tokens tokens_;
    const std::string& name_;
    ScriptInfo info_;
};

} // namespace

Result<ScriptInfo> describeScript(std::string_view source, const std::string& name) {
    constexpr int halvings = 2;
    lua::Sandbox sandbox(nullptr);
    const auto topLevel = sandbox.compile(source, name);
    if (!topLevel || !sandbox.runTopLevel(*topLevel, halvings)) {
        const lua::Fault fault = sandbox.takeFault();
        return Diagnostic{Severity::Error, name, fault.where.line, 0, fault.text};
    }
    return ScriptReader(sandbox.thread(), source, name).read();
}

std::optional<DVec3> vectorIn(const Value& value) {
    if (const auto* vector = value.as<DVec3>()) {
        return *vector;
    }
    const auto* list = value.as<ValueList>();
    if (!list || list->size() != 3 ||
        !std::ranges::all_of(*list, [](const Value& item) { return item.as<double>(); })) {
        return std::nullopt;
    }
    return DVec3(*(*list)[0].as<double>(), *(*list)[1].as<double>(), *(*list)[2].as<double>());
}

Result<Value> asDeclared(const Value& declared, const Value& given) {
    if (declared.data.index() == given.data.index()) {
        return given;
    }
    if (declared.as<DVec3>()) {
        const auto vector = vectorIn(given);
        return vector ? Result<Value>(*vector) : failure("expected a list of three numbers");
    }
    const auto* text = given.as<std::string>();
    const bool isName = text || given.empty();
    if (declared.as<ObjectRef>()) {
        return isName ? Result<Value>(ObjectRef{text ? *text : ""}) : failure("expected an object's id");
    }
    if (declared.as<PrefabRef>()) {
        return isName ? Result<Value>(PrefabRef{text ? *text : ""}) : failure("expected a prefab's name");
    }
    return failure(declared.as<double>() ? "expected a number"
                   : declared.as<bool>() ? "expected true or false"
                                         : "expected a text");
}

InlineScript InlineScript::of(std::string_view runningId, int component) {
    const std::size_t hash = runningId.find('#');
    if (hash == std::string_view::npos) {
        return {{}, ObjectId(runningId), component};
    }
    const std::size_t slash = runningId.find('/', hash);
    return {std::string(runningId.substr(0, hash)),
            slash == std::string_view::npos ? ObjectId{} : ObjectId(runningId.substr(slash + 1)), component};
}

std::optional<InlineScript> InlineScript::fromName(std::string_view name) {
    const std::size_t bracket = name.rfind('[');
    if (bracket == std::string_view::npos || bracket == 0 || !name.ends_with(']')) {
        return std::nullopt;
    }
    int component = 0;
    const auto [end, error] = std::from_chars(&name[bracket + 1], &name.back(), component);
    if (error != std::errc{} || end != &name.back() || component < 0) {
        return std::nullopt;
    }
    return of(name.substr(0, bracket), component);
}

std::string InlineScript::name() const {
    const std::string owner = prefab.empty() ? object : prefab + "#" + (object.empty() ? "" : "/" + object);
    return owner + "[" + std::to_string(component) + "]";
}

} // namespace fw
