#include "core/script/tasks.h"

#include "core/base/text.h"
#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <cmath>

namespace fw::lua {
namespace {

Tasks& enterTasks(lua_State* lua) {
    (void)enterServices(lua);
    return Sandbox::of(lua).system()->tasks();
}

bool runsTask(lua_State* lua) {
    ScriptSystem* system = Sandbox::of(lua).system();
    return system != nullptr && system->tasks().isTask(lua);
}

int startTask(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    enterTasks(lua).start(lua);
    return 0;
}

int waitSeconds(lua_State* lua) {
    const double seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, std::isfinite(seconds) && seconds >= 0, 1, "expected a finite number of seconds, 0 or more");
    return enterTasks(lua).wait(lua, std::chrono::duration<double>(seconds));
}

int waitFrames(lua_State* lua) {
    const int frames = checkInt(lua, 1);
    luaL_argcheck(lua, frames >= 0, 1, "expected a number of frames, 0 or more");
    return enterTasks(lua).wait(lua, FrameNumber{frames});
}

// To the `coroutine` library, a task is like a callback.

int yieldCoroutine(lua_State* lua) {
    if (runsTask(lua)) {
        raise(lua, "a task cannot yield; to go on in the next frame, use world.waitFrames(1)");
    }
    return original(lua)(lua);
}

int runningCoroutine(lua_State* lua) {
    if (!runsTask(lua)) {
        return original(lua)(lua);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    return 1 + pushBool(lua, true);
}

int isCoroutineYieldable(lua_State* lua) {
    return lua_isnone(lua, 1) && runsTask(lua) ? pushBool(lua, false) : original(lua)(lua);
}

} // namespace

void Tasks::start(lua_State* lua) {
    constexpr std::int64_t stepsPerTask = 100;
    const int count = lua_gettop(lua);
    system_.sandbox().spend(stepsPerTask + count);
    if (waiting_.size() + running_.size() >= mostTasks) {
        raise(lua, "a world may have " + countText(mostTasks) + " tasks at once; is one started in every frame?");
    }
    lua_State* thread = lua_newthread(lua);
    if (lua_checkstack(thread, count + 1) == 0) {
        raise(lua, "too many arguments for a task");
    }
    lua_insert(lua, 1);
    lua_pushcfunction(thread, &Sandbox::callLocatingErrors);
    lua_xmove(lua, thread, count);
    run(lua, ++lastId_);
}

void Tasks::resume(lua_State* lua, TaskId id) {
    if (const auto task = waiting_.extract({system_.running(), id})) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, task.mapped());
        luaL_unref(lua, LUA_REGISTRYINDEX, task.mapped());
        run(lua, id);
    }
}

void Tasks::run(lua_State* lua, TaskId id) {
    lua_State* thread = lua_tothread(lua, -1);
    running_.push_back({thread, id, system_.runningCall()});
    const int status = system_.sandbox().enter(thread, [](lua_State* from) {
        lua_State* task = Sandbox::of(from).thread();
        int results = 0;
        return lua_resume(task, from, lua_status(task) == LUA_OK ? lua_gettop(task) - 1 : 0, &results);
    });
    running_.pop_back();
    if (status == LUA_YIELD) {
        const Sandbox::HostWork host(system_.sandbox()); // The world has its wait, so this must not fail.
        waiting_.emplace(std::pair(system_.running(), id), luaL_ref(lua, LUA_REGISTRYINDEX));
    } else if (status != LUA_OK) {
        lua_xmove(thread, lua, 1);
        lua_error(lua);
    }
}

const char* Tasks::whyNoWait(lua_State* lua) const {
    if (running_.empty()) {
        return "only a task can wait; put this code into world.start(function() ... end)";
    }
    if (running_.back().call != system_.runningCall()) {
        return "a callback cannot wait, even if a task has caused it; start a task in it with world.start";
    }
    if (!isTask(lua)) {
        return "a coroutine of your own cannot wait; wait in the task that resumes it";
    }
    return lua_isyieldable(lua) == 0
               ? "a task cannot wait inside a function that a library calls, as table.sort and string.gsub do"
               : nullptr;
}

int Tasks::wait(lua_State* lua, WaitLength length) {
    if (const char* reason = whyNoWait(lua)) {
        raise(lua, reason);
    }
    system_.services().wait(system_, running_.back().id, length);
    return lua_yield(lua, 0);
}

void Tasks::end(const Instance& owner) {
    for (auto task = waiting_.lower_bound({&owner, 0}); task != waiting_.end() && task->first.first == &owner;) {
        luaL_unref(system_.sandbox().thread(), LUA_REGISTRYINDEX, task->second);
        task = waiting_.erase(task);
    }
}

void openTasks(lua_State* lua) {
    replaceFunctions(
        lua, "world",
        {{"start", &startTask}, {"wait", &taking<1, &waitSeconds>}, {"waitFrames", &taking<1, &waitFrames>}});
    replaceFunctions(
        lua, LUA_COLIBNAME,
        {{"yield", &yieldCoroutine}, {"running", &runningCoroutine}, {"isyieldable", &isCoroutineYieldable}});
}

} // namespace fw::lua
