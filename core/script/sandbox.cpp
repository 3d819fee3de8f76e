#include "core/script/sandbox.h"

#include "core/base/c_locale.h"
#include "core/base/encoding.h"
#include "core/script/libraries.h"
#include "core/script/metered_source.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <charconv>
#include <cstdlib>

namespace fw::lua {
namespace {

constexpr int errorHandlerIndex = 1; // On the main thread, while nothing runs.
constexpr int hostStackSlots = 1000; // For what the host pushes between calls.

/// Moves a leading `script:12: ` from the text to `where`. Lua cuts a long name short.
bool takePosition(Fault& fault, const std::string& script) {
    const std::size_t length = fault.text.starts_with(script) ? script.size() : LUA_IDSIZE - 1;
    const std::string lead = script.substr(0, length) + ":";
    if (!fault.text.starts_with(lead)) {
        return false;
    }
    int line = 0;
    const char* end = fault.text.data() + fault.text.size();
    const auto [rest, error] = std::from_chars(fault.text.data() + lead.size(), end, line);
    if (error != std::errc{} || !std::string_view(rest, end).starts_with(": ")) {
        return false;
    }
    fault = {fault.kind, std::string(rest + 2, end), {script, line}};
    return true;
}

void pushLockedMetatable(lua_State* lua) {
    lua_newtable(lua);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
}

} // namespace

void raise(lua_State* lua, const std::string& message) {
    luaL_error(lua, "%s", message.c_str());
    std::abort();
}

Sandbox::Sandbox(ScriptSystem* system, std::uint64_t seed, std::optional<ModuleFiles> modules)
    : system_(system), random_(seed), modules_(*this, std::move(modules)) {
    thread_ = lua_newstate(&allocate, this);
    if (!thread_) {
        throw std::bad_alloc();
    }
    lua_State* lua = thread_;
    *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
    // Most garbage is a call's vectors. This way it stays small, and checkpoints share the pages of what is old.
    lua_gc(lua, LUA_GCGEN, 0, 0);
    const auto* userdata = static_cast<const char*>(lua_newuserdatauv(lua, 1, 0));
    userdataOffset_ = userdata - static_cast<const char*>(heap_.newestBlock());
    openLibraries(lua);

    lua_pushglobaltable(lua); // The host reads it without limits, so no script may give it metamethods.
    pushLockedMetatable(lua);
    lua_setmetatable(lua, -2);
    pushLockedMetatable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    globalsMetatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);

    luaL_loadstring(lua, "");
    fuelHolder_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    setFuel(0);

    lua_settop(lua, 0);
    if (lua_checkstack(lua, hostStackSlots) == 0) {
        throw std::bad_alloc();
    }
    lua_pushcfunction(lua, &describeError);
}

Sandbox::~Sandbox() {
    fields_ = nullptr;
    accesses_ = nullptr;
    lua_close(thread_);
}

Sandbox& Sandbox::of(lua_State* lua) {
    return **static_cast<Sandbox**>(lua_getextraspace(lua));
}

void Sandbox::pushGlobalsFor(const CompiledScript& script) {
    lua_newtable(thread_);
    for (const auto& [name, function] : script.layout->ownFunctions) {
        lua_pushcfunction(thread_, function);
        lua_setfield(thread_, -2, name);
    }
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, globalsMetatable_);
    lua_setmetatable(thread_, -2);
}

bool Sandbox::runTopLevel(const CompiledScript& script) {
    const CLocaleScope locale;
    pushGlobalsFor(script);
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, script.reference);
    lua_pushvalue(thread_, -2);
    if (call(script, 1)) {
        return true;
    }
    lua_pop(thread_, 1);
    return false;
}

bool Sandbox::call(const CompiledScript& script, int argumentCount) {
    if (running_) [[unlikely]] {
        return callNested(argumentCount);
    }
    lastStepOfCall_ = stepsTaken_ + stepLimit;
    refuelsInCall_ = 0;
    if (script.usesFuel) { // Most calls need no more than this, and so never ask for any.
        setFuel(stepsPerRefuel);
        stepsTaken_ += stepsPerRefuel;
        if (stepsTaken_ >= nextPoll_) {
            pollStop();
        }
    } else if (fueled_) {
        setFuel(0);
    }
    running_ = true;
    ranAway_ = false;
    const int status = lua_pcall(thread_, argumentCount, 0, errorHandlerIndex);
    running_ = false;
    return (status == LUA_OK && !ranAway_) || recordFault(status);
}

/// A call inside another, such as a `destroy`. It gets its own step limit, and uses none of its caller's.
bool Sandbox::callNested(int argumentCount) {
    const std::int64_t callersSteps = lastStepOfCall_ - stepsTaken_;
    const unsigned callersRefuels = std::exchange(refuelsInCall_, 0);
    const bool callerRanAway = std::exchange(ranAway_, false);
    lastStepOfCall_ = stepsTaken_ + stepLimit;
    setFuel(0);

    const int handler = lua_gettop(thread_) - argumentCount;
    lua_pushcfunction(thread_, &describeError);
    lua_insert(thread_, handler);
    const int status = lua_pcall(thread_, argumentCount, 0, handler);
    lua_remove(thread_, handler);
    const bool succeeded = (status == LUA_OK && !ranAway_) || recordFault(status);

    setFuel(0);
    lastStepOfCall_ = stepsTaken_ + callersSteps;
    refuelsInCall_ = callersRefuels;
    ranAway_ = callerRanAway;
    return succeeded;
}

bool Sandbox::recordFault(int status) {
    if (ranAway_ || status == LUA_ERRMEM) {
        fault_ = takeLimitFault();
    } else {
        fault_ = {Fault::Kind::Error, readableText(textAt(thread_, -1)), std::exchange(errorLine_, {})};
        adoptPosition(fault_);
    }
    lua_pop(thread_, status == LUA_OK ? 0 : 1);
    return false;
}

/// The text begins with the line that Lua or the script blames. Each coroutine that it passed through has put its own
/// in front.
void Sandbox::adoptPosition(Fault& fault) const {
    const auto blamesOneOf = [&fault](const auto& scripts) {
        const std::string name = fault.text.substr(0, fault.text.rfind(':', fault.text.find(": ") - 1));
        const auto script = scripts.lower_bound(name);
        return script != scripts.end() && takePosition(fault, script->first);
    };
    while (takePosition(fault, fault.where.script) || blamesOneOf(layouts_) || blamesOneOf(modules_.byFile())) {
    }
}

int Sandbox::callLocatingErrors(lua_State* lua) {
    const lua_KFunction finish = [](lua_State* lua, int status, lua_KContext /*context*/) {
        if (status == LUA_OK || status == LUA_YIELD) {
            return 0;
        }
        const ScriptLine where = std::exchange(of(lua).errorLine_, {});
        if (status == LUA_ERRRUN && where.line > 0 && !textAt(lua, -1).starts_with(where.prefix())) {
            pushString(lua, where.prefix() + readableText(textAt(lua, -1)));
        }
        return lua_error(lua);
    };
    lua_pushcfunction(lua, &describeError);
    lua_insert(lua, 1);
    return finish(lua, lua_pcallk(lua, lua_gettop(lua) - 2, 0, 1, 0, finish), 0);
}

void Sandbox::warn(std::string text) {
    lua_Debug frame;
    const ScriptLayout* script = findInnermostLine(frame);
    if (script == nullptr || !warnedLines_.emplace(script, frame.currentline).second) {
        return;
    }
    if (system_ != nullptr) {
        system_->warnOfArgument(std::move(text));
    } else {
        warnings_.push_back({Fault::Kind::Error, std::move(text), {script->name, frame.currentline}});
    }
}

int Sandbox::describeError(lua_State* lua) {
    Sandbox& sandbox = of(lua);
    if (!sandbox.ranAway_) {
        sandbox.errorLine_ = sandbox.locate();
        pushText(lua, 1);
    }
    if (sandbox.system_ != nullptr) {
        sandbox.system_->reachError(sandbox.ranAway_ ? sandbox.runaway_.text : textAt(lua, -1));
    }
    return 1;
}

bool Sandbox::findLine(lua_Debug& frame) const {
    const auto hasLine = [&frame](lua_State* lua) {
        for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
            lua_getinfo(lua, "l", &frame);
            if (frame.currentline > 0) {
                return lua_getinfo(lua, "S", &frame) != 0;
            }
        }
        return false;
    };
    return hasLine(thread_) || std::any_of(resumers_.rbegin(), resumers_.rend(), hasLine);
}

ScriptLine Sandbox::locate() const {
    lua_Debug frame;
    return findLine(frame) ? ScriptLine{frame.source + 1, frame.currentline} : ScriptLine{};
}

ScriptLayout* Sandbox::findInnermostLine(lua_Debug& frame) {
    return findLine(frame) ? layoutOf(frame) : nullptr;
}

ScriptLayout* Sandbox::layoutOf(const lua_Debug& frame) {
    if (frame.source != lastLayout_.first) {
        const auto found = frame.what[0] == 'C' ? layouts_.end() : layouts_.find(std::string_view(frame.source + 1));
        if (found == layouts_.end()) {
            return nullptr;
        }
        lastLayout_ = {frame.source, &found->second};
    }
    return lastLayout_.second;
}

std::optional<std::string> Sandbox::untrackedScript() const {
    const auto found = std::ranges::find_if(layouts_, [](const auto& it) { return !it.second.tracked; });
    return found != layouts_.end() ? std::optional(found->first) : std::nullopt;
}

void Sandbox::setLineHook(Hook hook) {
    lineHook_ = hook;
    applyLineHook(thread_);
    std::ranges::for_each(resumers_, [this](lua_State* lua) { applyLineHook(lua); });
}

void Sandbox::applyLineHook(lua_State* lua) const {
    lua_sethook(lua, lineHook_, LUA_MASKLINE, 0);
}

bool Sandbox::callAside(lua_State* thread) {
    const auto before = std::tuple(running_, ranAway_, stepsTaken_, lastStepOfCall_, nextPoll_, runaway_);
    running_ = true;
    ranAway_ = false;
    lastStepOfCall_ = stepsTaken_ + stepLimit / 100;
    resumers_.push_back(std::exchange(thread_, thread));
    const int status = lua_pcall(thread, 0, 1, 0);
    thread_ = resumers_.back();
    resumers_.pop_back();
    std::tie(running_, ranAway_, stepsTaken_, lastStepOfCall_, nextPoll_, runaway_) = before;
    return status == LUA_OK;
}

const void* Sandbox::blockOfContainer(lua_State* lua, int index) const {
    const int type = lua_type(lua, index);
    const void* vector = type == LUA_TUSERDATA ? asUserdata<VectorBox>(lua, index) : nullptr;
    return type == LUA_TTABLE  ? lua_topointer(lua, index)
           : vector != nullptr ? static_cast<const char*>(vector) - userdataOffset_
                               : nullptr;
}

int Sandbox::enter(lua_State* coroutine, int (*function)(lua_State*)) {
    struct Return {
        Sandbox& sandbox;
        ~Return() {
            sandbox.thread_ = sandbox.resumers_.back();
            sandbox.resumers_.pop_back();
        }
    };
    lua_State* resumer = resumers_.emplace_back(std::exchange(thread_, coroutine));
    const Return onExit{*this};
    applyLineHook(coroutine);
    return function(resumer);
}

std::uint64_t Sandbox::serialOf(lua_State* lua, int index) const {
    switch (lua_type(lua, index)) {
    case LUA_TUSERDATA:
        return Heap::serialOf(static_cast<const char*>(lua_touserdata(lua, index)) - userdataOffset_);
    case LUA_TTHREAD:
        return Heap::serialOf(lua_getextraspace(lua_tothread(lua, index)));
    default:
        return Heap::serialOf(lua_topointer(lua, index));
    }
}

} // namespace fw::lua
