// How the script system tells a `LineWatcher` of the lines that the user wrote, and of none that were added to them.

#include "core/script/line_watcher.h"
#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

void onLine(lua_State* lua, lua_Debug* frame) {
    Sandbox::of(lua).system()->reachLine(lua, *frame);
}

bool hasLevel(lua_State* lua, int level) {
    lua_Debug frame;
    return level < 0 || lua_getstack(lua, level, &frame) != 0;
}

/// Each test takes time in proportion to its level, so the levels are not counted one by one.
int levelsOf(lua_State* lua) {
    int beyond = 1;
    while (hasLevel(lua, beyond - 1)) {
        beyond *= 2;
    }
    int levels = beyond / 2;
    for (int step = beyond / 4; step > 0; step /= 2) {
        levels += hasLevel(lua, levels + step - 1) ? step : 0;
    }
    return levels;
}

int levelsOfResumers(const Sandbox& sandbox) {
    int levels = 0;
    for (lua_State* resumer : sandbox.resumers()) {
        levels += levelsOf(resumer);
    }
    return levels;
}

} // namespace

void ScriptSystem::watchLines(LineWatcher* watcher) {
    lineWatcher_ = watcher;
    if (sandbox_) {
        sandbox_->setLineHook(watcher != nullptr ? &onLine : nullptr);
    }
}

void ScriptSystem::reachLine(lua_State* lua, lua_Debug& frame) {
    lua_getinfo(lua, "Su", &frame);
    ScriptLayout* script = sandbox_->layoutOf(frame);
    // The function that is put round a top level is the only one that has a parameter and outlasts the last line.
    if (script == nullptr || frame.currentline > script->lineCount ||
        (frame.lastlinedefined > script->lineCount && frame.nparams == 1)) {
        return;
    }
    // Steps are counted at the head of a function, which has no code of its own, and once more at that of a loop.
    if (frame.lastlinedefined <= script->lineCount &&
        script->functionHeads.contains({frame.linedefined, frame.currentline})) {
        return;
    }
    const auto here = std::pair(script, frame.currentline);
    if (std::exchange(lastLine_, here) != here || !script->loopHeads.contains(frame.currentline)) {
        const Sandbox::HostWork host(*sandbox_);
        lineWatcher_->lineReached({*this, *script, frame.currentline, {}});
    }
}

void ScriptSystem::reachError(std::string_view text) {
    if (lineWatcher_ == nullptr) {
        return;
    }
    lua_Debug frame;
    if (ScriptLayout* script = sandbox_->findInnermostLine(frame)) {
        const Sandbox::HostWork host(*sandbox_);
        lineWatcher_->lineReached({*this, *script, frame.currentline, text.empty() ? "an error" : text});
    }
}

const Source& RunningLine::source() const {
    return system_.lineOf(script_, number_);
}

int RunningLine::depth() const {
    return levelsOfResumers(system_.sandbox()) + levelsOf(system_.sandbox().thread());
}

bool RunningLine::isDeeperThan(int depth) const {
    return hasLevel(system_.sandbox().thread(), depth - levelsOfResumers(system_.sandbox()));
}

} // namespace fw::lua
