#include "core/script/script_system.h"

#include "core/base/limits.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "core/script/random_streams.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

std::string_view codeOf(Fault::Kind kind) {
    constexpr std::array<std::string_view, 4> codes{"missing-file", "script-error", "script-runaway", "script-memory"};
    return codes[static_cast<std::size_t>(kind)];
}

} // namespace

void ScriptSystem::call(Instance& instance, const Call& call) {
    if (!unresolved_.empty()) [[unlikely]] {
        resolveReferences();
    }
    const int function = instance.functions[static_cast<std::size_t>(call.callback)];
    if (function == 0) [[unlikely]] {
        if (const auto fault = std::move(instance.startFault)) {
            fail(instance, *fault);
        }
        return;
    }
    Sandbox& sandbox = *sandbox_;
    lua_State* lua = sandbox.thread();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    const bool takesTime = call.callback == Callback::Update || call.callback == Callback::FixedUpdate;
    if (takesTime) {
        lua_pushnumber(lua, call.seconds);
    }
    const int argumentCount = takesTime ? 2 : 1 + pushArgument(call);

    services_.setLocator(this);
    Instance* outer = std::exchange(running_, &instance);
    const Call* outerCall = std::exchange(runningCall_, &call);
    const bool succeeded = sandbox.call(*instance.program->topLevel, argumentCount);
    runningCall_ = outerCall;
    running_ = outer;

    if (!changed_.empty()) [[unlikely]] {
        std::ranges::for_each(std::exchange(changed_, {}), [this](ComponentHandle handle) { touch(handle); });
    }
    if (!sharers_.empty()) [[unlikely]] {
        followSharedTables(instance.handle);
    }
    if (!succeeded) [[unlikely]] {
        fail(instance, takeFault(instance));
    }
}

int ScriptSystem::pushArgument(const Call& call) {
    lua_State* lua = sandbox_->thread();
    switch (call.callback) {
    case Callback::OnAlarm:
        return pushInteger(lua, call.slot);
    case Callback::OnKey:
    case Callback::OnKeyPress:
    case Callback::OnKeyRelease:
        return pushString(lua, call.key);
    case Callback::OnCollision:
        return pushObject(lua, call.other);
    case Callback::OnMouse:
        return pushValue(lua, Fields{{"button", std::string(nameOf(call.mouse->button))},
                                     {"down", call.mouse->down},
                                     {"at", DVec3(call.mouse->at, 0)}});
    case Callback::OnEvent:
        lua_createtable(lua, 0, 3);
        pushString(lua, call.event->name);
        lua_setfield(lua, -2, "name");
        pushValue(lua, call.event->value);
        lua_setfield(lua, -2, "value");
        pushObject(lua, call.event->sender);
        lua_setfield(lua, -2, "sender");
        return 1;
    default:
        return 0;
    }
}

void ScriptSystem::beginPhase(Phase phase) {
    if (!sandbox_) {
        return;
    }
    resolveReferences();
    if (phase == Phase::BeginStep) { // The events that scripts sent have just been delivered.
        sandbox_->beginFrame();
    } else if (phase == Phase::Delete && fieldWatcher_ && fieldWatcher_->isAnyMarked()) {
        reportDeepFields(); // The last chance to read those that are to go.
    }
}

void ScriptSystem::reportDeepFields() {
    if (fieldWatcher_ && std::exchange(inspected_, false)) {
        fieldWatcher_->read([this](ComponentHandle script, Fields changes) {
            services_.note(*world_.find(script.object), note::DeepFields{script.index, std::move(changes)});
        });
    }
}

Source ScriptSystem::locate() const {
    return running_ ? sourceOf(*running_, sandbox_->locate()) : Source{};
}

Source ScriptSystem::sourceOf(const Instance& instance, const ScriptLine& where) const {
    const Program& program = *instance.program;
    if (!where.script.empty() && where.script != program.name) {
        return {-1, where.script, where.line};
    }
    const ComponentHandle handle = instance.handle;
    return {-1, program.isFile ? program.name : InlineScript::of(world_.idOf(handle.object), handle.index).name(),
            where.line};
}

Fault ScriptSystem::takeFault(Instance& instance) {
    Fault fault = sandbox_->takeFault();
    if (fault.kind == Fault::Kind::Runaway || fault.kind == Fault::Kind::OutOfMemory) {
        // Each takes long, so a crowd of them would look like a hang.
        if (++stoppedCalls_ == limits::stoppedScriptCalls) {
            services_.reporter().stop(std::to_string(stoppedCalls_) +
                                      " calls of scripts went past their limits, the last at " +
                                      sourceOf(instance, fault.where).text() + ": " + fault.text);
        }
    }
    if (fault.kind == Fault::Kind::OutOfMemory) {
        release(instance); // Or else the memory that it holds would be missing for all other scripts.
        lua_gc(sandbox_->thread(), LUA_GCCOLLECT);
    }
    return fault;
}

void ScriptSystem::fail(Instance& instance, const Fault& fault) {
    if (!world_.stopReason()) {
        services_.fail(instance.handle, codeOf(fault.kind), fault.text, sourceOf(instance, fault.where));
    }
}

void ScriptSystem::release(Instance& instance) {
    const auto drop = [lua = sandbox_->thread()](int& reference) {
        if (reference != 0) {
            luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(reference, 0));
        }
    };
    std::ranges::for_each(instance.functions, drop);
    drop(instance.self);
}

void ScriptSystem::destroy(Instance& instance) {
    release(instance);
    instance = Instance();
    spare_.push_back(&instance);
}

Fields ScriptSystem::inspect(const Instance& instance) const {
    inspected_ = true;
    lua_State* lua = sandbox_->thread();
    if (instance.self == 0 || lua_checkstack(lua, 1) == 0) {
        return {};
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    Value self = showValue(lua, -1);
    lua_pop(lua, 1);
    if (auto* fields = self.as<Fields>()) {
        eraseField(*fields, "object");
        return std::move(*fields);
    }
    return {{"self", std::move(self)}};
}

bool ScriptSystem::pushSelfOf(ComponentHandle handle, const ComponentType& type) {
    if (*type.ops.identity != typeid(Script)) {
        return false;
    }
    const Instance* instance = scriptAt(world_, handle).instance;
    lua_State* lua = sandbox_->thread();
    if (instance && instance->self != 0) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
    } else {
        lua_newtable(lua);
    }
    return true;
}

void ScriptSystem::mayChange(ComponentHandle handle) {
    if (services_.isObserved() && (changed_.empty() || changed_.back() != handle)) {
        changed_.push_back(handle);
    }
}

void ScriptSystem::shareWith(ComponentHandle handle) {
    if (services_.isObserved() && running_ && running_->handle != handle) {
        for (const ComponentHandle sharer : {handle, running_->handle}) {
            sharers_.try_emplace({sharer.object.generation, sharer.index}, sharer);
        }
    }
}

/// A write to a table cannot be seen, so all who might hold it are read again. If they are many, that waits for the end
/// of the phase.
void ScriptSystem::followSharedTables(ComponentHandle caller) {
    constexpr std::size_t mostReadAfterEachCall = 32;
    sharerRan_ = sharerRan_ || sharers_.contains({caller.object.generation, caller.index});
    if (sharers_.size() <= mostReadAfterEachCall) {
        touchSharers();
    }
}

void ScriptSystem::touchSharers() {
    if (std::exchange(sharerRan_, false)) {
        std::erase_if(sharers_, [this](const auto& entry) { return world_.find(entry.second.object) == nullptr; });
        for (const auto& [key, sharer] : sharers_) {
            touch(sharer);
        }
    }
}

Random* ScriptSystem::ownRandom() {
    RandomStreams* streams = services_.options().randomStreams;
    return streams != nullptr ? &streams->streamFor(running_ ? running_->handle.object : starting_, runningCall_)
                              : nullptr;
}

Result<std::string> ScriptSystem::readScript(const FilePath& file) const {
    const auto named = services_.folder().checkScriptName(file);
    return named ? services_.readFile(file) : named.error();
}

void ScriptSystem::touch(ComponentHandle handle) {
    if (const Object* object = world_.find(handle.object)) {
        services_.touched(*object, handle.index);
    }
}

} // namespace fw::lua
