// How the script system shows the state of scripts and modules to the debugger.

#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

void noteUntracked(const Sandbox& sandbox, ValueWrites& writes) {
    if (const auto script = sandbox.untrackedScript()) {
        writes.caveat =
            "a function of " + *script + " has so many variables that the script's writes cannot be followed";
    }
}

} // namespace

Fields ScriptSystem::inspect(Instance& instance) {
    ran_ = true;
    lua_State* lua = sandbox_->thread();
    if (instance.self == 0 || accesses_ || lua_checkstack(lua, 1) == 0) {
        return {};
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    const Sandbox::HostWork host(*sandbox_);
    Value self = fields_ ? fields_->readAll(lua, instance) : showValue(lua, -1);
    lua_pop(lua, 1);
    if (auto* fields = self.as<Fields>()) {
        eraseField(*fields, "object");
        return std::move(*fields);
    }
    return {{"self", std::move(self)}};
}

std::optional<ValueWrites> ScriptSystem::writesOf(const Object& object, const ValueAddress& value) {
    const Instance* instance = scriptAt(world_, {object.handle(), value.component}).instance;
    lua_State* lua = sandbox_->thread();
    const Sandbox::HostWork host(*sandbox_);
    if (instance == nullptr || instance->self == 0 || lua_checkstack(lua, 1) == 0) {
        return std::nullopt;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
    ValueWrites writes = fields_->writes().writesOf(lua, value.path);
    lua_pop(lua, 1);
    noteUntracked(*sandbox_, writes);
    return writes;
}

std::optional<ValueWrites> ScriptSystem::writesInModule(const ValueAddress& value) {
    if (!fields_ || lua_checkstack(sandbox_->thread(), 1) == 0) {
        return std::nullopt;
    }
    lua_State* lua = sandbox_->thread();
    const Sandbox::HostWork host(*sandbox_);
    if (value.object.empty()) {
        return ValueWrites{sandbox_->modules().show(lua), {}, {}};
    }
    if (!sandbox_->modules().pushState(lua, value.object)) {
        return std::nullopt;
    }
    ValueWrites writes = fields_->writes().writesOf(lua, value.path);
    lua_pop(lua, 1);
    noteUntracked(*sandbox_, writes);
    return writes;
}

void ScriptSystem::beginModule(ScriptLayout& script, int state) {
    script.file = &services_.sources().file(script.name);
    script.isFile = true;
    if (fields_) {
        fields_->watch(sandbox_->thread(), state);
    } else if (accesses_ && !script.tracked) {
        accesses_->skipScript(script.name);
    }
}

void ScriptSystem::endModule(const std::string& name, int state) {
    lua_State* lua = sandbox_->thread();
    lua_getfield(lua, state, "exports");
    const int exports = lua_gettop(lua);
    lua_getfield(lua, state, "globals");
    if (fields_) {
        fields_->watch(lua, exports);
    } else if (accesses_) {
        accesses_->adoptModule(lua, exports, exports + 1, name);
    }
    lua_pop(lua, 2);
}

} // namespace fw::lua
