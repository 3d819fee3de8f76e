// How a sandbox keeps a script within its time, its memory and its stack.

#include "core/base/text.h"
#include "core/script/metered_source.h"
#include "core/script/script_system.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

constexpr const char* memoryText = "out of memory: the scripts of a world may use 1 GiB in all";
constexpr const char* overflowText = "stack overflow: calls are nested too deeply; is this an endless recursion?";

constexpr int stackValues = 105'000;
constexpr std::size_t stackValueBytes = 16;

Fault lackOfMemory(ScriptLine where = {}) {
    return {Fault::Kind::OutOfMemory, memoryText, std::move(where)};
}

/// Names a costly function, since even a short loop of it is stopped. Empty for any other.
std::string costOfRunningFunction(lua_State* lua, lua_CFunction unnamed, std::int64_t steps) {
    constexpr std::int64_t leastCost = 20;
    lua_Debug frame;
    if (steps < leastCost || lua_getstack(lua, 0, &frame) == 0 || lua_getinfo(lua, "nf", &frame) == 0) {
        return {};
    }
    const bool named =
        frame.name && lua_tocfunction(lua, -1) != unnamed && frame.namewhat != std::string_view("metamethod");
    lua_pop(lua, 1);
    return named ? ": a callback may take " + countText(Sandbox::stepLimit) + " steps, and this call of " +
                       inQuotes(frame.name) + " takes " + countText(static_cast<std::size_t>(steps))
                 : std::string();
}

} // namespace

Fault Sandbox::takeBrokenLimit() {
    if (ranAway_) {
        return runaway_;
    }
    return std::exchange(refusal_, std::nullopt).value_or(lackOfMemory());
}

int Sandbox::refuel(lua_State* lua) {
    Sandbox& sandbox = of(lua);
    sandbox.fueled_ = true;
    sandbox.spend(stepsPerRefuel - lua_tointeger(lua, 1));
    lua_pushinteger(lua, stepsPerRefuel);
    return 1;
}

/// What one call has left over would else let the next run a little longer.
void Sandbox::setFuel(int steps) {
    fueled_ = steps > 0;
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, fuelHolder_);
    lua_pushinteger(thread_, steps);
    lua_setupvalue(thread_, -2, 1);
    lua_pop(thread_, 1);
}

void Sandbox::pollStop() {
    constexpr std::int64_t stepsPerPoll = 4096;
    nextPoll_ = stepsTaken_ + stepsPerPoll;
    if (system_ && system_->stage().pollStop()) {
        lastStepOfCall_ = -1;
    }
}

void Sandbox::stopIfDue(std::int64_t lastCost) {
    if (!running_) {
        return;
    }
    pollStop();
    if (stepsTaken_ <= lastStepOfCall_) {
        return;
    }
    if (!ranAway_) {
        noteRunaway(locate(), costOfRunningFunction(thread_, &refuel, lastCost));
    }
    raise(thread_, runaway_.text);
}

void Sandbox::noteRunaway(ScriptLine where, const std::string& detail) {
    ranAway_ = true;
    runaway_ = {Fault::Kind::Runaway,
                "the script ran for too long without returning, and was stopped" + detail +
                    "; is this an endless loop?",
                std::move(where)};
}

void Sandbox::lend(std::size_t bytes) {
    if (!heap_.hasRoomFor(bytes)) {
        refusal_ = lackOfMemory(locate());
        lua_pushliteral(thread_, "not enough memory"); // Lua takes these very words for a memory error.
        lua_error(thread_);
    }
    heap_.lend(bytes);
}

void Sandbox::allowResults(std::int64_t count) {
    constexpr int most = stackValues / 5; // Passing them on copies them.
    if (count > most) {
        raise(thread_, "too many results: a function may return " + std::to_string(most) + " at most");
    }
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    if (size == 0) {
        self.heap_.release(block, oldSize);
        return nullptr;
    }
    if (self.running_ && !self.admit(block, oldSize, size)) {
        return nullptr;
    }
    constexpr std::size_t upvalueType = LUA_NUMTYPES;
    const bool hot = self.makingHotTable_ || (!block && (oldSize == LUA_TFUNCTION || oldSize == upvalueType));
    return self.heap_.resize(block, block ? oldSize : 0, size, hot);
}

void Sandbox::pushHotTable(int fieldCount) {
    makingHotTable_ = true;
    lua_createtable(thread_, 0, fieldCount);
    makingHotTable_ = false;
}

/// The collector shrinks a stack, which then doubles from another size, so that the depth at which it overflows would
/// depend on earlier calls. It never shrinks one below what was reserved.
void Sandbox::reserveStack() {
    constexpr int margin = 100;
    if (lua_checkstack(thread_, stackValues / 2 - margin) == 0) {
        throw std::bad_alloc();
    }
}

/// Lua follows a chain of `__call` values with no instruction in between, and moves all arguments up for each link. A
/// cycle of them thus runs until the stack is full, which would take minutes if it could grow to Lua's own limit.
bool Sandbox::overflowsStack(std::size_t size) const {
    constexpr std::size_t spareBytes = 5 * stackValueBytes; // A stack has these on top of its size.
    static_assert(stackValues * stackValueBytes / 2 >= Heap::smallestHugeBlock);
    // Lua does not say what a block is for. Nothing but a stack doubles all except its spare.
    return size > stackValues * stackValueBytes && heap_.holdsHugeBlockOf((size + spareBytes) / 2);
}

/// For a new block, Lua passes its type as `oldSize`. It cannot raise an error here, so the next step notices the cost.
bool Sandbox::admit(const void* block, std::size_t oldSize, std::size_t size) {
    constexpr std::size_t bytesPerStep = 256;
    constexpr std::int64_t movesPerStep = 32;
    constexpr std::int64_t stepsPerRefusal = stepLimit / 50; // Lua answers one with a full collection.
    constexpr std::size_t stackBytes = std::size_t{LUAI_MAXSTACK} * 17;

    if (!block && oldSize == LUA_TSTRING) {
        stepsTaken_ += static_cast<std::int64_t>(size / bytesPerStep);
    } else if (overflowsStack(size)) {
        const std::int64_t arguments = lua_gettop(thread_); // Many, after a cycle of `__call` values.
        stepsTaken_ += stepsPerRefusal + arguments * arguments / movesPerStep;
        if (stepsTaken_ > lastStepOfCall_ && !ranAway_) {
            noteRunaway(block ? ScriptLine{} : locate()); // A stack that is being moved cannot be read.
        }
        // The caller's line is that of a call, and so part of the recursion.
        const auto line = block ? std::nullopt : innermostLine(thread_, 1);
        refusal_ = {Fault::Kind::Error, overflowText, line.value_or(ScriptLine{})};
        return false;
    }
    const std::size_t held = block ? oldSize : 0;
    if (size <= held || heap_.hasRoomFor(size - held)) {
        return true;
    }
    // Lua calls no handler for a memory error, so the line is read here. That is unsafe while a stack is being moved.
    if (!block || size > stackBytes) {
        refusal_ = lackOfMemory(locate());
    } else if (heap_.hasRoomFor(size - held, 2 * stackBytes)) {
        return true;
    } else {
        refusal_ = lackOfMemory();
    }
    stepsTaken_ += stepsPerRefusal;
    return false;
}

} // namespace fw::lua
