#pragma once

#include "core/run/questions.h"

struct lua_State;

namespace fw::lua {

class ScriptSystem;
struct ScriptLayout;

/// A script that stands at the start of a line, or has just failed on it. All but `number` take some time.
class RunningLine {
public:
    RunningLine(ScriptSystem& system, ScriptLayout& script, int number, std::string_view error)
        : system_(system), script_(script), number_(number), error_(error) {}

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] std::string_view error() const { return error_; } ///< Empty at the start of a line.
    [[nodiscard]] const Source& source() const;
    /// How many functions are running, in its coroutine and in those that wait for that.
    [[nodiscard]] int depth() const;
    [[nodiscard]] bool isDeeperThan(int depth) const;
    /// Fills in all but the `stop`.
    void readStack(LineState& state) const;
    /// Whether a Lua expression is true there. It may read anything, and call no function that could change the run.
    [[nodiscard]] Result<bool> holds(const std::string& condition) const;

private:
    ScriptSystem& system_;
    ScriptLayout& script_;
    int number_;
    std::string_view error_;
};

/// Follows a world's scripts line by line, which makes them several times slower.
class LineWatcher {
public:
    /// A callback or a top level is about to run, and is not nested in another.
    virtual void scriptEntered() = 0;
    virtual void lineReached(const RunningLine& line) = 0;

protected:
    ~LineWatcher() = default;
};

/// Refuses what is no Lua expression.
[[nodiscard]] Result<void> checkCondition(const std::string& condition);

} // namespace fw::lua
