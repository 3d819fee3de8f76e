#pragma once

#include "core/world/system.h"

#include <map>

struct lua_State;

namespace fw::lua {

class ScriptSystem;
struct Instance;

/// The coroutines of a world's tasks. The world keeps their schedule. No script can get hold of one, so only the world
/// resumes them.
class Tasks {
public:
    static constexpr std::size_t mostTasks = 100'000;

    explicit Tasks(ScriptSystem& system) : system_(system) {}

    // For the functions that scripts call. Each may raise a Lua error.

    /// Runs the function that is the first argument with the others, up to its first wait.
    void start(lua_State* lua);
    /// Goes on with a task of the running script, up to its next wait. An error in it is raised again here.
    void resume(lua_State* lua, TaskId id);
    /// Return what this gives.
    int wait(lua_State* lua, WaitLength length);
    /// Whether that thread is the innermost running task's own.
    [[nodiscard]] bool isTask(const lua_State* lua) const { return !running_.empty() && running_.back().thread == lua; }

    void end(const Instance& owner); ///< Drops its waiting tasks, without running them.

private:
    struct Running {
        lua_State* thread;
        TaskId id;
        const Call* call; ///< In which it was started or resumed.
    };

    /// Its thread is on top of the stack.
    void run(lua_State* lua, TaskId id);
    [[nodiscard]] const char* whyNoWait(lua_State* lua) const;

    ScriptSystem& system_;
    std::map<std::pair<const Instance*, TaskId>, int> waiting_; ///< The references of their threads.
    std::vector<Running> running_;                              ///< The innermost last.
    TaskId lastId_ = 0;
};

} // namespace fw::lua
