// How a sandbox keeps a script within its time, its memory and its stack.

#include "core/script/metered_source.h"
#include "core/script/sandbox.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr const char* runawayText =
    "the script ran for too long without returning, and was stopped; is this an endless loop?";
constexpr const char* crowdedText =
    "the script ran for too long, after others had used up much of this frame's time, and was stopped";
constexpr const char* memoryText = "out of memory: the scripts of a world may use 1 GiB in all";
constexpr const char* overflowText = "stack overflow: calls are nested too deeply; is this an endless recursion?";

Fault lackOfMemory(ScriptLine where = {}) {
    return {Fault::Kind::OutOfMemory, memoryText, std::move(where)};
}

} // namespace

Fault Sandbox::takeBrokenLimit() {
    if (ranAway_) {
        return {Fault::Kind::Runaway, guard_.othersSpentMuch() ? crowdedText : runawayText, runawayLine_};
    }
    return std::exchange(refusal_, std::nullopt).value_or(lackOfMemory());
}

int Sandbox::refuel(lua_State* lua) {
    of(lua).spend(stepsPerRefuel);
    lua_pushinteger(lua, stepsPerRefuel);
    return 1;
}

void Sandbox::readClock(lua_State* lua, lua_Debug* /*event*/) {
    Sandbox& sandbox = of(lua);
    if (sandbox.running_ && !sandbox.guard_.hasTimeLeft()) {
        sandbox.stopRunaway();
    }
}

void Sandbox::watchEveryInstruction() {
    constexpr int instructionsPerReading = 8;
    watchful_ = true;
    lua_sethook(thread_, &readClock, LUA_MASKCOUNT, instructionsPerReading);
    for (lua_State* resumer : resumers_) {
        if (!lua_gethook(resumer)) {
            lua_sethook(resumer, &readClock, LUA_MASKCOUNT, instructionsPerReading);
        }
    }
}

void Sandbox::stopRunaway() {
    if (!std::exchange(ranAway_, true)) {
        runawayLine_ = locate();
    }
    raise(thread_, runawayText);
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
    const int most = mostValuesInCall_ / 2; // Passing them on copies them.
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

/// Lua follows a chain of `__call` values with no instruction in between, and moves all arguments up for each link. A
/// cycle of them thus runs until the stack is full, in a time that grows with the square of the room that was left.
bool Sandbox::admitToStack(const void* block, std::size_t size) {
    constexpr std::size_t valueBytes = 16;
    constexpr std::size_t spareBytes = 5 * valueBytes; // A stack has these on top of its size.
    constexpr int valuesOfAnyCall = 2000;
    static_assert(valuesOfAnyCall * valueBytes * 5 / 4 >= Heap::smallestHugeBlock);

    const std::size_t callBytes = static_cast<std::size_t>(mostValuesInCall_) * valueBytes;
    if (size <= callBytes) {
        return true;
    }
    // Lua does not say what a block is for. Nothing but a stack doubles all except its spare.
    const bool overflows = size > callBytes * 5 / 2 && heap_.holdsHugeBlockOf((size + spareBytes) / 2);
    if (lua_gettop(thread_) > (overflows ? valuesOfAnyCall : mostValuesInCall_)) {
        if (!std::exchange(ranAway_, true)) {
            runawayLine_ = block ? ScriptLine{} : locate(); // See `admit`.
            mostValuesInCall_ = std::max(mostValuesInCall_ / 4, valuesOfAnyCall);
        }
        (void)guard_.spend(LoopGuard::stepLimit);
        return false;
    }
    if (overflows) {
        // The caller's line is that of a call, and so part of the recursion.
        const auto line = block ? std::nullopt : innermostLine(thread_, 1);
        refusal_ = {Fault::Kind::Error, overflowText, line.value_or(ScriptLine{})};
    }
    return !overflows;
}

/// For a new block, Lua passes its type as `oldSize`.
bool Sandbox::admit(const void* block, std::size_t oldSize, std::size_t size) {
    constexpr std::size_t bytesPerStep = 64;
    constexpr std::size_t stackBytes = std::size_t{LUAI_MAXSTACK} * 17;

    if (!admitToStack(block, size)) {
        watchEveryInstruction();
        return false;
    }
    if (!block && oldSize == LUA_TSTRING && size > 2 * bytesPerStep) {
        (void)guard_.spend(static_cast<std::int64_t>(size / bytesPerStep)); // The next step notices.
        if (size >= longTextBytes && !watchful_) {
            watchEveryInstruction();
        }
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
    watchEveryInstruction(); // Each refusal costs a full collection.
    return false;
}

} // namespace fw::lua
