#include "core/script/script_system.h"

#include "core/base/limits.h"
#include "core/scene/keys.h"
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

[[gnu::always_inline]] inline void ScriptSystem::run(Instance& instance, const Call& call, int argumentCount) {
    services_.setLocator(this);
    const std::size_t mark = fields_ ? enterObserved(instance) : 0;
    Instance* outer = std::exchange(running_, &instance);
    const Call* outerCall = std::exchange(runningCall_, &call);
    const bool succeeded = sandbox_->call(*instance.program->topLevel, argumentCount);
    runningCall_ = outerCall;
    running_ = outer;

    if (!succeeded) [[unlikely]] {
        fail(instance, takeFault(instance));
    }
    if (fields_) [[unlikely]] {
        leaveObserved(instance, mark);
    } else if (accesses_) [[unlikely]] {
        accesses_->endCall();
    }
}

void ScriptSystem::call(Instance& instance, const Call& call) {
    if (properties_.hasWaiting()) [[unlikely]] {
        properties_.finishWaiting();
    }
    const int function = instance.functions[static_cast<std::size_t>(call.callback)];
    if (function == 0) [[unlikely]] {
        if (const auto fault = std::move(instance.startFault)) {
            fail(instance, *fault);
        }
        return;
    }
    lua_State* lua = sandbox_->thread();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    const bool takesTime = call.callback == Callback::Update || call.callback == Callback::FixedUpdate;
    if (takesTime) {
        lua_pushnumber(lua, call.seconds);
    }
    const int argumentCount = takesTime ? 2 : 1 + pushArgument(call);
    run(instance, call, argumentCount);
}

void ScriptSystem::resumeTask(ComponentHandle component, TaskId task) {
    const CLocaleScope locale;
    lua_State* lua = sandbox_->thread();
    lua_pushcfunction(lua, [](lua_State* lua) {
        Sandbox::of(lua).system()->tasks().resume(lua, static_cast<TaskId>(lua_tointeger(lua, 1)));
        return 0;
    });
    lua_pushinteger(lua, static_cast<lua_Integer>(task));
    run(*scriptAt(world_, component).instance, Call(), 1);
}

bool ScriptSystem::setFields(ComponentHandle component, const Fields& fields) {
    if (*world_.typeOf(component)->ops.identity != typeid(Script)) {
        return false;
    }
    Instance* instance = scriptAt(world_, component).instance;
    if (instance == nullptr || instance->self == 0 || !instance->program->declared) {
        services_.reporter().hazard("script-property", "cannot set a field of a script that has failed to start",
                                    component.object);
        return true;
    }
    const Sandbox::HostWork host(*sandbox_);
    const std::size_t mark = fields_ ? fields_->beginCall() : 0;
    properties_.set(*instance, *instance->program->declared, fields);
    ran_ = true;
    if (fields_) {
        fields_->tellSince(mark, *instance);
    }
    return true;
}

std::size_t ScriptSystem::enterObserved(Instance& instance) {
    if (lineWatcher_ != nullptr && runningCalls_.empty()) {
        lastLine_ = {};
        lineWatcher_->scriptEntered();
    }
    runningCalls_.push_back(&instance);
    if (instance.shown) {
        instance.shown->prefetch();
    }
    return fields_->beginCall();
}

void ScriptSystem::leaveObserved(Instance& instance, std::size_t mark) {
    runningCalls_.pop_back();
    ran_ = true;
    if (!instance.program->topLevel->layout->tracked || instance.self == 0) {
        fields_->markStale(instance);
    }
    fields_->tellSince(mark, instance);
}

void ScriptSystem::endPhase() {
    if (fields_) {
        fields_->endPhase();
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
    properties_.finishWaiting();
    if (phase == Phase::BeginStep) { // The events that scripts sent have just been delivered.
        sandbox_->beginFrame();
    } else if (phase == Phase::Delete && fieldWatcher_ && fieldWatcher_->isAnyMarked()) {
        reportDeepFields(); // The last chance to read those that are to go.
    }
}

void ScriptSystem::reportDeepFields() {
    if (fieldWatcher_ && std::exchange(ran_, false)) {
        fieldWatcher_->read([this](ComponentHandle script, Fields changes) {
            services_.note(*world_.find(script.object), note::DeepFields{script.index, std::move(changes)});
        });
    }
}

const Source& ScriptSystem::runningLine() {
    if (const Source* known = sandbox_->assigningLine()) {
        return *known;
    }
    lua_Debug frame;
    if (ScriptLayout* script = sandbox_->findInnermostLine(frame)) {
        return lineOf(*script, frame.currentline);
    }
    return running_ != nullptr ? lineOf(*running_->program->topLevel->layout, 0) : services_.sources().none();
}

const Source& ScriptSystem::lineOf(ScriptLayout& script, int line, Instance* instance) {
    if (script.isFile) {
        return script.file->line(line);
    }
    instance = instance != nullptr                            ? instance
               : running_ != nullptr || runningCalls_.empty() ? running_
                                                              : runningCalls_.back();
    const bool isOwn =
        instance != nullptr && !instance->program->isFile && instance->program->topLevel->layout == &script;
    SourceTable::File*& file = isOwn ? instance->file : script.file;
    if (file == nullptr) {
        file = &services_.sources().file(isOwn ? sourceOf(*instance, {}).file : script.name);
    }
    script.isFile = instance != nullptr && instance->program->isFile && instance->program->topLevel->layout == &script;
    return file->line(line);
}

Source ScriptSystem::sourceOf(const Instance& instance, const ScriptLine& where) const {
    const Program& program = *instance.program;
    if (!where.script.empty() && where.script != program.name) {
        return {-1, where.script, where.line};
    }
    return {-1, program.isFile ? program.name : inlineNameOf(instance.handle), where.line};
}

std::string ScriptSystem::inlineNameOf(ComponentHandle handle) const {
    InlineScript script = InlineScript::of(world_.idOf(handle.object), handle.index);
    script.scene = services_.laterSceneOf(handle.object);
    return script.name();
}

void ScriptSystem::warnOfArgument(std::string text) {
    services_.setLocator(this); // A top level has none yet.
    services_.reporter().hazard("script-argument", std::move(text), {});
}

bool ScriptSystem::isKeyName(std::string_view name) {
    return keyNames_.contains(name) || (!name.empty() && keyNameFor(name) == name && keyNames_.emplace(name).second);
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
    tasks_.end(instance);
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
    tasks_.end(instance);
    std::ranges::for_each(instance.functions, drop);
    drop(instance.self);
}

void ScriptSystem::destroy(Instance& instance) {
    release(instance);
    instance = Instance();
    spare_.push_back(&instance);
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

Random* ScriptSystem::ownRandom() {
    RandomStreams* streams = services_.options().randomStreams;
    return streams != nullptr ? &streams->streamFor(running_ ? running_->handle.object : starting_, runningCall_)
                              : nullptr;
}

Result<std::string> ScriptSystem::readScript(const FilePath& file) const {
    const auto named = services_.folder().checkScriptName(file);
    return named ? services_.readFile(file) : named.error();
}

} // namespace fw::lua
