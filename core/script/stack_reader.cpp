#include "core/script/stack_reader.h"

#include "core/script/line_watcher.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

/// The first by name of the script's globals that hold the frame's function. Lua knows no name for one that C calls.
std::string globalNameOf(lua_State* lua, lua_Debug& frame) {
    std::string name;
    lua_getinfo(lua, "f", &frame);
    pushGlobalsOf(lua, frame);
    const int globals = lua_gettop(lua);
    for (lua_pushnil(lua); lua_istable(lua, globals) && lua_next(lua, globals) != 0; lua_pop(lua, 1)) {
        if (const std::string key(textAt(lua, -2));
            lua_rawequal(lua, -1, globals - 1) != 0 && (name.empty() || key < name)) {
            name = key;
        }
    }
    lua_settop(lua, globals - 2);
    return readableText(name);
}

class StackReader {
public:
    StackReader(ScriptSystem& system, LineState& state)
        : system_(system), state_(state), calls_(system.runningCalls()) {}

    void read(lua_State* lua, lua_Debug& frame, ScriptLayout& script) {
        StackFrame& shown = state_.stack.emplace_back();
        Instance* instance = calls_.empty() ? nullptr : calls_.back();
        const std::optional<Callback> callback = instance != nullptr ? callbackOf(lua, frame, *instance) : std::nullopt;
        shown.function = frame.lastlinedefined > script.lineCount ? "top level"
                         : callback                               ? std::string(nameOf(*callback))
                         : frame.name != nullptr                  ? frame.name
                                                                  : globalNameOf(lua, frame);
        if (shown.function.empty()) {
            shown.function = "function of line " + std::to_string(frame.linedefined);
        }
        shown.source = system_.lineOf(script, frame.currentline, instance);
        shown.object = instance != nullptr ? system_.world().idOf(instance->handle.object) : ObjectId();
        forEachVariable(lua, frame, script, [&](VariableKind kind, const char* name) {
            set(kind == VariableKind::Local ? shown.locals : shown.upvalues, name, showValue(lua, -1));
        });
        ValueList extra;
        for (int number = -1; number >= -256 && lua_getlocal(lua, &frame, number) != nullptr; --number) {
            extra.push_back(showValue(lua, -1));
            lua_pop(lua, 1);
        }
        if (!extra.empty()) {
            set(shown.locals, "...", std::move(extra));
        }
        readGlobals(lua, frame, shown.globals);
        if (callback && frame.name == nullptr && calls_.size() > 1) {
            calls_.pop_back(); // What is further out belongs to the call that this one is nested in.
        }
    }

private:
    static std::optional<Callback> callbackOf(lua_State* lua, lua_Debug& frame, const Instance& instance) {
        std::optional<Callback> found;
        lua_getinfo(lua, "f", &frame);
        for (std::size_t index = 0; index < callbackCount && !found; ++index) {
            if (instance.functions[index] != 0) {
                lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.functions[index]);
                found = lua_rawequal(lua, -1, -2) != 0 ? std::optional(static_cast<Callback>(index)) : std::nullopt;
                lua_pop(lua, 1);
            }
        }
        lua_pop(lua, 1);
        return found;
    }

    void readGlobals(lua_State* lua, lua_Debug& frame, Fields& globals) {
        constexpr std::size_t mostGlobals = 256;
        pushGlobalsOf(lua, frame);
        const int table = lua_gettop(lua);
        std::set<std::string_view> names;
        for (lua_pushnil(lua); lua_istable(lua, table) && lua_next(lua, table) != 0; lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING && !lua_isfunction(lua, -1)) {
                names.insert(textAt(lua, -2));
            }
        }
        for (auto name = names.begin(); name != names.end() && globals.size() < mostGlobals; ++name) {
            pushString(lua, *name);
            lua_rawget(lua, table);
            set(globals, readableText(*name), showValue(lua, -1));
            lua_pop(lua, 1);
        }
        lua_settop(lua, table - 1);
    }

    void set(Fields& variables, const std::string& name, Value value) {
        addObjectsIn(value);
        std::erase_if(variables, [&](const Field& it) { return it.name == name; });
        variables.push_back({name, std::move(value)});
    }

    void addObjectsIn(const Value& value) {
        const World& world = system_.world();
        const auto* reference = value.as<ObjectRef>();
        const Object* object = reference != nullptr ? world.find(world.findById(reference->id)) : nullptr;
        if (object != nullptr && seen_.insert(reference->id).second) {
            state_.objects.push_back({reference->id, Fields{{"id", reference->id},
                                                            {"name", world.nameOf(object->handle())},
                                                            {"position", widen(object->position())},
                                                            {"rotation", widen(object->rotation())},
                                                            {"scale", widen(object->scale())},
                                                            {"worldPosition", widen(object->worldPosition())}}});
        } else if (const auto* list = value.as<ValueList>()) {
            std::ranges::for_each(*list, [this](const Value& item) { addObjectsIn(item); });
        } else if (const auto* fields = value.as<Fields>()) {
            std::ranges::for_each(*fields, [this](const Field& field) { addObjectsIn(field.value); });
        }
    }

    ScriptSystem& system_;
    LineState& state_;
    std::vector<Instance*> calls_;
    std::set<ObjectId> seen_;
};

} // namespace

void forEachScriptFrame(Sandbox& sandbox, const std::function<bool(lua_State*, lua_Debug&, ScriptLayout&)>& visit) {
    std::vector<lua_State*> threads{sandbox.thread()};
    threads.insert(threads.end(), sandbox.resumers().rbegin(), sandbox.resumers().rend());
    for (lua_State* lua : threads) {
        lua_Debug frame;
        for (int level = 0; lua_checkstack(lua, 8) != 0 && lua_getstack(lua, level, &frame) != 0; ++level) {
            lua_getinfo(lua, "Slnu", &frame);
            if (ScriptLayout* script = sandbox.layoutOf(frame); script != nullptr && !visit(lua, frame, *script)) {
                return;
            }
        }
    }
}

void forEachVariable(lua_State* lua, lua_Debug& frame, const ScriptLayout& script,
                     const std::function<void(VariableKind, const char* name)>& visit) {
    const auto offer = [&](VariableKind kind, const char* name) {
        if (name[0] != '(' && name != std::string_view("_ENV") && !script.addedNames.contains(name)) {
            visit(kind, name);
        }
        lua_pop(lua, 1);
    };
    lua_getinfo(lua, "f", &frame);
    for (int number = 1; const char* name = lua_getupvalue(lua, -1, number); ++number) {
        offer(VariableKind::Upvalue, name);
    }
    lua_pop(lua, 1);
    for (int number = 1; const char* name = lua_getlocal(lua, &frame, number); ++number) {
        offer(VariableKind::Local, name);
    }
}

void pushGlobalsOf(lua_State* lua, lua_Debug& frame) {
    lua_getinfo(lua, "f", &frame);
    for (int number = 1; const char* name = lua_getupvalue(lua, -1, number); ++number) {
        if (name == std::string_view("_ENV")) {
            lua_remove(lua, -2);
            return;
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    lua_pushnil(lua);
}

void RunningLine::readStack(LineState& state) const {
    constexpr std::size_t mostFrames = 64;
    StackReader reader(system_, state);
    forEachScriptFrame(system_.sandbox(), [&](lua_State* lua, lua_Debug& frame, ScriptLayout& script) {
        state.cutShort = state.stack.size() == mostFrames;
        if (!state.cutShort) {
            reader.read(lua, frame, script);
        }
        return !state.cutShort;
    });
    state.modules = system_.sandbox().modules().show(system_.sandbox().thread());
}

} // namespace fw::lua
