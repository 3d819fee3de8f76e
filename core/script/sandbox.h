#pragma once

#include "core/script/heap.h"
#include "core/script/loop_guard.h"
#include "core/script/random.h"

#include <framewalk/result.h>

#include <vector>

struct lua_State;
struct lua_Debug;

namespace fw::lua {

class ScriptSystem;

/// A line of a compiled script. Line 0 means unknown.
struct ScriptLine {
    std::string script;
    int line = 0;
};

/// Why a script could not go on.
struct Fault {
    enum class Kind : std::uint8_t { Unreadable, Error, Runaway, OutOfMemory };

    Kind kind = Kind::Error;
    std::string text;
    ScriptLine where;
};

/// A Lua state in which a stranger's script can do no harm, and behaves alike on every run.
///
/// Its limits hold inside `call` alone, so that the host can push values without a protected call.
class Sandbox {
public:
    /// Without a `system`, scripts have no world.
    explicit Sandbox(ScriptSystem* system, std::uint64_t seed = 0);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] static Sandbox& of(lua_State* lua);

    /// The thread that is running, or else the main one. The host pushes its values here.
    [[nodiscard]] lua_State* thread() const { return thread_; }
    [[nodiscard]] ScriptSystem* system() const { return system_; }

    /// Pushes a new table that lies with others of its kind, for what every call touches.
    void pushHotTable(int fieldCount);

    /// Limits that count by the frame start afresh.
    void beginFrame() {
        guard_.beginFrame();
        heap_.forgetLoans();
    }

    // After one of these three fails, `takeFault` says why.

    /// Gives a reference in the registry to the script's top level.
    [[nodiscard]] std::optional<int> compile(std::string_view source, const std::string& name);
    /// Runs a top level with globals of its own, and leaves those on the stack if it succeeds.
    [[nodiscard]] bool runTopLevel(int compiled, int halvings);
    /// Calls the function below that many arguments. `halvings` shortens the loop guard's patience.
    [[nodiscard]] bool call(int argumentCount, int halvings);

    [[nodiscard]] Fault takeFault() { return std::move(fault_); }

    /// The innermost line of Lua that is running.
    [[nodiscard]] ScriptLine locate() const;

    // For functions that scripts call.

    /// Pays for work that is about to be done. Raises an error once the callback must stop.
    void spend(std::int64_t steps) {
        if (!guard_.spend(steps)) [[unlikely]] {
            stopRunaway();
        }
    }
    /// Pays for memory outside Lua. Raises an error if there is too little.
    void lend(std::size_t bytes);
    /// Raises an error if a function may not return that many values.
    void allowResults(std::int64_t count);
    /// Calls a function that runs `coroutine`.
    int enter(lua_State* coroutine, int (*function)(lua_State*));

    /// Greater for a table, closure, coroutine or userdata that was made later.
    [[nodiscard]] std::uint64_t serialOf(lua_State* lua, int index) const;

    /// The sequence of `math.random` that all scripts share.
    [[nodiscard]] Random& random() { return random_; }

private:
    /// With a string or a script this long, one instruction or one stretch without a loop can take very long.
    static constexpr std::size_t longTextBytes = std::size_t{1} << 20U;

    [[nodiscard]] static std::optional<ScriptLine> innermostLine(lua_State* lua, int firstLevel = 0);
    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size);
    static int describeError(lua_State* lua);
    static int refuel(lua_State* lua);
    static void readClock(lua_State* lua, lua_Debug* event);

    bool admit(const void* block, std::size_t oldSize, std::size_t size);
    bool admitToStack(const void* block, std::size_t size);
    void watchEveryInstruction();
    [[noreturn]] void stopRunaway();
    bool callNested(int argumentCount);
    bool recordFault(int status);
    [[nodiscard]] Fault takeBrokenLimit();
    bool load(std::string_view source, const std::string& name);

    lua_State* thread_ = nullptr;
    bool running_ = false;
    bool ranAway_ = false;
    bool watchful_ = false;
    bool makingHotTable_ = false;
    int mostValuesInCall_ = 42'000; ///< It shrinks with each script that is stopped for it.
    LoopGuard guard_;
    Heap heap_;
    ScriptSystem* system_;
    Random random_;
    std::vector<lua_State*> resumers_; ///< The threads that wait for `thread_`, outermost first.
    std::ptrdiff_t userdataOffset_ = 0;
    int globalsMetatable_ = 0;
    ScriptLine errorLine_;
    ScriptLine runawayLine_;
    std::optional<Fault> refusal_; ///< Why memory was last refused.
    Fault fault_;
};

/// Raises a Lua error at the line that called the running function.
[[noreturn]] void raise(lua_State* lua, const std::string& message);

} // namespace fw::lua
