// How the script system turns a Script component into an instance.

#include "core/script/declarations.h"
#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {

Instance& ScriptSystem::create(const Script& script, ComponentHandle handle) {
    constexpr std::size_t instancesPerRow = 512;
    if (!sandbox_) {
        sandbox_.emplace(
            this, static_cast<std::uint64_t>(world_.settings().seed),
            ModuleFiles{services_.folder(), [this](const FilePath& file) { return services_.readFile(file); }});
        if (services_.wantsDeepFields()) {
            fieldWatcher_.emplace(world_);
        }
        if (services_.tracer().wantsAccesses()) {
            accesses_ = std::make_unique<AccessWatcher>(*this);
            sandbox_->watchAccesses(*accesses_);
        } else if (services_.tracer().watchesValues()) {
            fields_ = std::make_unique<FieldReporter>(services_, *sandbox_);
            sandbox_->trackWrites(*fields_);
        }
        watchLines(lineWatcher_);
    }
    if (fieldWatcher_) {
        fieldWatcher_->add(handle);
    }
    if (spare_.empty()) {
        auto& row = instanceRows_.emplace_back(instancesPerRow);
        std::transform(row.rbegin(), row.rend(), std::back_inserter(spare_), [](Instance& spare) { return &spare; });
    }
    Instance& instance = *spare_.back();
    spare_.pop_back();
    instance.system = this;
    instance.handle = handle;
    instance.program = &programOf(script, handle);
    static const Fields none;
    instance.startFault = start(instance, script.properties ? *script.properties : none);
    return instance;
}

Program& ScriptSystem::programOf(const Script& script, ComponentHandle handle) {
    static const std::string empty;
    const bool isFile = script.file && !script.file->path.empty();
    const std::string& key = isFile ? script.file->path : script.source ? *script.source : empty;
    const auto [entry, isNew] = (isFile ? programsByFile_ : programsByText_).try_emplace(key);
    Program& program = entry->second;
    if (!isNew) {
        return program;
    }
    program.isFile = isFile;
    program.name = isFile ? key : inlineNameOf(handle);
    const Result<std::string> text = isFile ? readScript(*script.file) : key;
    if (!text) {
        program.fault = {Fault::Kind::Unreadable, text.error().message, {}};
        return program;
    }
    program.topLevel = sandbox_->compile(*text, program.name);
    if (!program.topLevel) {
        program.fault = sandbox_->takeFault();
    } else if (accesses_ && !program.topLevel->layout->tracked) {
        accesses_->skipScript(program.name);
    }
    return program;
}

std::unique_ptr<Fault> ScriptSystem::start(Instance& instance, const Fields& given) {
    const Program& program = *instance.program;
    if (!program.topLevel) {
        return std::make_unique<Fault>(program.fault);
    }
    starting_ = instance.handle.object;
    const std::size_t mark = fields_ ? enterObserved(instance) : 0;
    const bool ran = sandbox_->runTopLevel(*program.topLevel);
    if (fields_) {
        leaveObserved(instance, mark);
    }
    if (!ran) {
        return std::make_unique<Fault>(takeFault(instance));
    }
    lua_State* lua = sandbox_->thread();
    const int globals = lua_gettop(lua);
    const auto problem = propertiesProblem(lua, globals);
    if (!problem) {
        makeSelf(instance, globals, given);
        for (std::size_t index = 0; index < callbackCount; ++index) {
            if (pushGlobal(lua, globals, nameOf(static_cast<Callback>(index))) == LUA_TFUNCTION) {
                instance.functions[index] = luaL_ref(lua, LUA_REGISTRYINDEX);
            }
            lua_settop(lua, globals);
        }
    }
    lua_settop(lua, globals - 1);
    return problem ? std::make_unique<Fault>(Fault{Fault::Kind::Error, *problem, {program.name, 1}}) : nullptr;
}

void ScriptSystem::makeSelf(Instance& instance, int globals, const Fields& given) {
    lua_State* lua = sandbox_->thread();
    Declarations declared = declaredProperties(lua, globals);
    sandbox_->pushHotTable(static_cast<int>(declared.size()) + 2);
    const int self = lua_gettop(lua);
    if (pushGlobal(lua, globals, "properties") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_rawset(lua, self)) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
        }
    }
    lua_pop(lua, 1);
    properties_.initialize(instance, declared, given);
    if (!instance.program->declared) {
        instance.program->declared = std::move(declared);
    }
    pushObject(lua, instance.handle.object);
    lua_setfield(lua, self, "object");
    if (accesses_) {
        accesses_->adoptScript(lua, self, globals, instance.handle);
    }
    instance.self = luaL_ref(lua, LUA_REGISTRYINDEX);
}

} // namespace fw::lua
