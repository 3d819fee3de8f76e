#include "core/script/modules.h"

#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

int requireModule(lua_State* lua) {
    return Sandbox::of(lua).modules().require(lua, checkText(lua, 1));
}

/// Its arguments are the module's state, its top level, and the arguments of that.
int runAndKeepExports(lua_State* lua) {
    lua_call(lua, lua_gettop(lua) - 2, 1);
    if (lua_isnil(lua, -1)) {
        pushBool(lua, true);
    }
    lua_setfield(lua, 1, "exports");
    return 0;
}

} // namespace

int Modules::require(lua_State* lua, std::string_view name) {
    sandbox_.spend(20 + static_cast<std::int64_t>(name.size()));
    const auto path = modulePathOf(name);
    if (!path) {
        raise(lua, path.error().message);
    }
    const auto known = byPath_.find(*path);
    const Module& module = known != byPath_.end() ? *known->second : load(lua, name, *path);
    refuseCycle(lua, module);
    if (module.fault) {
        pushString(lua, module.fault->where.prefix() + module.fault->text);
        return lua_error(lua);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, module.state);
    lua_getfield(lua, -1, "exports");
    return 1;
}

void Modules::refuseCycle(lua_State* lua, const Module& module) const {
    std::string chain;
    for (auto link = std::ranges::find(loading_, &module); link != loading_.end(); ++link) {
        chain += (*link)->name + " -> ";
    }
    if (!chain.empty()) {
        raise(lua, "modules require each other in a cycle: " + chain + module.name +
                       "; move what they share into another module, or call require inside a function");
    }
}

Modules::Module& Modules::load(lua_State* lua, std::string_view name, const std::string& path) {
    constexpr std::int64_t stepsPerMissingFile = 20'000;
    constexpr int stackSlots = 32;
    if (!files_) {
        lackedFiles_ = true;
        raise(lua, "there is no folder to look for modules in");
    }
    const auto file = files_->fileOf(name);
    const auto text = file ? files_->textOf(name, *file) : file.error();
    if (!text) {
        sandbox_.spend(stepsPerMissingFile);
        raise(lua, text.error().message);
    }
    luaL_checkstack(lua, stackSlots, nullptr);
    Module& module = byFile_[file->path];
    module.name = moduleNameOf(path).value_or(path);
    byPath_[path] = &module;
    const int top = lua_gettop(lua);
    loading_.push_back(&module);
    const bool ran = run(lua, module, *text, file->path);
    loading_.pop_back();
    lua_settop(lua, top);
    if (!ran) {
        module.fault = sandbox_.takeFault();
        if (module.fault->where.script.empty()) {
            module.fault->where = {file->path, 1};
        }
        luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(module.state, LUA_NOREF));
    }
    return module;
}

/// Raises no error, since only the module's own code runs under the limits.
bool Modules::run(lua_State* lua, Module& module, const std::string& text, const std::string& file) {
    std::optional<Sandbox::HostWork> host(std::in_place, sandbox_);
    lua_newtable(lua);
    const int state = lua_gettop(lua);
    lua_pushvalue(lua, state);
    module.state = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    const auto topLevel = sandbox_.compile(text, file, lua_gettop(lua));
    if (!topLevel) {
        return false;
    }
    lua_setfield(lua, state, "locals");
    lua_pushcfunction(lua, &runAndKeepExports);
    lua_pushvalue(lua, state);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, topLevel->reference);
    sandbox_.pushGlobalsFor(*topLevel);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, state, "globals");
    pushString(lua, module.name);
    ScriptSystem* system = sandbox_.system();
    if (system != nullptr) {
        system->beginModule(*topLevel->layout, state);
    }
    host.reset();
    const bool ran = sandbox_.call(*topLevel, 4);
    host.emplace(sandbox_);
    if (ran && system != nullptr) {
        system->endModule(module.name, state);
    }
    return ran;
}

bool Modules::pushState(lua_State* lua, std::string_view name) const {
    const auto path = modulePathOf(name);
    const auto found = path ? byPath_.find(*path) : byPath_.end();
    if (found == byPath_.end() || found->second->fault) {
        return false;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, found->second->state);
    return true;
}

Fields Modules::show(lua_State* lua) const {
    Fields shown;
    for (const auto& [path, module] : byPath_) {
        if (lua_checkstack(lua, 8) == 0 || !pushState(lua, module->name)) {
            continue;
        }
        Fields parts;
        for (const char* part : {"exports", "locals", "globals"}) {
            if (Value value = showPart(lua, part); !value.empty()) {
                parts.push_back({part, std::move(value)});
            }
        }
        lua_pop(lua, 1);
        shown.push_back({module->name, std::move(parts)});
    }
    return shown;
}

/// Of the state on top of the stack. Empty if nothing is left to show.
Value Modules::showPart(lua_State* lua, const char* part) const {
    const int type = lua_getfield(lua, -1, part);
    Value value = type == LUA_TFUNCTION || type == LUA_TBOOLEAN ? Value() : showValue(lua, -1);
    if (auto* fields = value.as<Fields>()) {
        std::erase_if(*fields, [&](const Field& field) {
            pushString(lua, field.name);
            const bool isCode = lua_rawget(lua, -2) == LUA_TFUNCTION || isExported(lua, lua_gettop(lua));
            lua_pop(lua, 1);
            return isCode;
        });
    }
    lua_pop(lua, 1);
    return value == Value(Fields()) || value == Value(ValueList()) ? Value() : value;
}

bool Modules::isExported(lua_State* lua, int index) const {
    return lua_istable(lua, index) && std::ranges::any_of(byFile_, [&](const auto& entry) {
               if (entry.second.fault) {
                   return false;
               }
               lua_rawgeti(lua, LUA_REGISTRYINDEX, entry.second.state);
               lua_getfield(lua, -1, "exports");
               const bool isSame = lua_rawequal(lua, -1, index) != 0;
               lua_pop(lua, 2);
               return isSame;
           });
}

void openModules(lua_State* lua) {
    lua_register(lua, "require", (&taking<1, &requireModule>));
}

} // namespace fw::lua
