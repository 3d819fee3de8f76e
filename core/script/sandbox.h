#pragma once

#include "core/script/heap.h"
#include "core/script/libraries.h"
#include "core/script/modules.h"
#include "core/script/random.h"
#include "core/world/source_table.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

struct lua_Debug;
struct lua_State;

namespace fw::lua {

class AccessWatcher;
class FieldReporter;
class Tokens;
class ScriptSystem;

/// What tells a script's own lines and variables from those that were added to it.
struct ScriptLayout {
    std::string name;
    int lineCount = 0;
    std::set<int> loopHeads; ///< The lines that end with the `do` of a loop.
    /// The first and the last line of each function's head that has no statement after it on its line.
    std::set<std::pair<int, int>> functionHeads;
    std::set<std::string> addedNames;
    bool tracked = true;                       ///< False if Lua had no room for the code that tracks its writes.
    SourceTable::File* file = nullptr;         ///< For the script system, like the next.
    bool isFile = false;                       ///< It is known to be one, and so has the same name for every instance.
    std::vector<NamedFunction> ownFunctions{}; ///< What its globals begin with.
};

/// A script's top level, ready to run.
struct CompiledScript {
    int reference = 0; ///< In Lua's registry.
    bool usesFuel = false;
    ScriptLayout* layout = nullptr;
};

/// A Lua state in which a stranger's script can do no harm, and behaves alike on every run.
///
/// Its limits hold inside `call` alone, so that the host can push values without a protected call. Time is counted in
/// steps, and every call gets the same number: where one is stopped depends on nothing but what it does itself.
class Sandbox {
public:
    /// A step is a short statement, or up to some 50 ns of a library's or the world's work.
    static constexpr std::int64_t stepLimit = 50'000'000;

    /// Without a `system`, scripts have no world. Without `modules`, each `require` fails.
    explicit Sandbox(ScriptSystem* system, std::uint64_t seed = 0, std::optional<ModuleFiles> modules = std::nullopt);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] static Sandbox& of(lua_State* lua);

    /// The thread that is running, or else the main one. The host pushes its values here.
    [[nodiscard]] lua_State* thread() const { return thread_; }
    [[nodiscard]] ScriptSystem* system() const { return system_; }
    [[nodiscard]] Modules& modules() { return modules_; }

    /// Pushes a new table that every call will touch. Such tables share pages, for the cache.
    void pushHotTable(int fieldCount);

    /// Stops counting what `chargeMemory` charged in the last frame.
    void beginFrame() { heap_.clearExternalBytes(); }

    // After one of these three fails, `takeFault` says why.

    /// For a module, `locals` is the absolute index of a table that will mirror its file-level locals, while writes are
    /// tracked for the debugger.
    [[nodiscard]] std::optional<CompiledScript> compile(std::string_view bytes, const std::string& name,
                                                        int locals = 0);
    /// Runs a top level with globals of its own, and leaves those on the stack if it succeeds.
    [[nodiscard]] bool runTopLevel(const CompiledScript& script);
    /// Calls a function of `script`, which is on the stack below its arguments. The caller holds a `CLocaleScope`.
    [[nodiscard]] bool call(const CompiledScript& script, int argumentCount);

    [[nodiscard]] const Fault& fault() const { return fault_; }
    [[nodiscard]] Fault takeFault() { return std::move(fault_); }
    /// Pushes a new table to serve as the script's own globals.
    void pushGlobalsFor(const CompiledScript& script);
    /// Without a system: the warnings since this was last called.
    [[nodiscard]] std::vector<Fault> takeWarnings() { return std::exchange(warnings_, {}); }

    /// The innermost line of Lua that is running.
    [[nodiscard]] ScriptLine locate() const;
    /// The same, as a frame with `Sl` filled in. Null if there is none.
    [[nodiscard]] ScriptLayout* findInnermostLine(lua_Debug& frame);
    /// Of a frame with `S` filled in. Null for a function that is no script's.
    [[nodiscard]] ScriptLayout* layoutOf(const lua_Debug& frame);

    // For the debugger.

    /// While it lives, what is done with Lua counts against no limit, so that it cannot change the run.
    class HostWork {
    public:
        explicit HostWork(Sandbox& sandbox) : sandbox_(sandbox), wasRunning_(std::exchange(sandbox.running_, false)) {}
        HostWork(const HostWork&) = delete;
        HostWork& operator=(const HostWork&) = delete;
        ~HostWork() { sandbox_.running_ = wasRunning_; }

    private:
        Sandbox& sandbox_;
        bool wasRunning_;
    };

    /// Call it before any script is compiled. `fields` must outlive all calls.
    void trackWrites(FieldReporter& fields) { fields_ = &fields; }
    /// The same for reads and writes, in place of that.
    void watchAccesses(AccessWatcher& accesses) { accesses_ = &accesses; }
    [[nodiscard]] AccessWatcher* accesses() const { return accesses_; } ///< Null in an ordinary run.
    [[nodiscard]] bool tracksWrites() const { return fields_ != nullptr || accesses_ != nullptr; }
    /// The name of a script whose writes are not tracked, if there is one.
    [[nodiscard]] std::optional<std::string> untrackedScript() const;
    using Hook = void (*)(lua_State*, lua_Debug*);
    void setLineHook(Hook hook); ///< For all coroutines too. Null for none.
    [[nodiscard]] const std::vector<lua_State*>& resumers() const { return resumers_; }
    /// Calls the function on a new thread's stack, and leaves its result or its error there. It has a small step limit
    /// of its own, and uses none of the running call's.
    [[nodiscard]] bool callAside(lua_State* thread);
    /// The heap's block of a table or a vector. Null for any other value.
    [[nodiscard]] const void* blockOfContainer(lua_State* lua, int index) const;

    /// Says on which line the very next thing is an assignment to an object's member.
    void expectAssignment(const Source* line) { expectedLine_ = line; }
    /// While it lives, that line is the `assigningLine`.
    class Assignment {
    public:
        explicit Assignment(Sandbox& sandbox)
            : sandbox_(sandbox),
              outer_(std::exchange(sandbox.assigningLine_, std::exchange(sandbox.expectedLine_, nullptr))) {}
        Assignment(const Assignment&) = delete;
        Assignment& operator=(const Assignment&) = delete;
        ~Assignment() { sandbox_.assigningLine_ = outer_; }

    private:
        Sandbox& sandbox_;
        const Source* outer_;
    };
    [[nodiscard]] const Source* assigningLine() const { return assigningLine_; } ///< Null if it is not known.

    // For functions that scripts call.

    /// Pays for work that is about to be done. Raises an error once the callback must stop.
    void spend(std::int64_t steps) {
        stepsTaken_ += steps;
        if (stepsTaken_ > lastStepOfCall_ || stepsTaken_ >= nextPoll_) [[unlikely]] {
            stopIfDue(steps);
        }
    }
    /// Pays for memory outside Lua. Raises an error if there is too little.
    void chargeMemory(std::size_t bytes);
    /// Raises an error if a function may not return that many values.
    void allowResults(std::int64_t count);
    /// Tells of an argument that is ignored or is taken for something else, once for each line.
    void warn(std::string text);
    /// A coroutine's body. It calls its first argument with the others, and puts the place before the text of an error.
    static int callLocatingErrors(lua_State* lua);
    /// Calls `function`, which resumes or closes `coroutine`, and meanwhile makes that the running thread.
    int enter(lua_State* coroutine, int (*function)(lua_State*));

    /// Greater for a table, closure, coroutine or userdata that was made later.
    [[nodiscard]] std::uint64_t serialOf(lua_State* lua, int index) const;

    /// The sequence of `math.random` that all scripts share.
    [[nodiscard]] Random& random() { return random_; }

private:
    [[nodiscard]] bool findLine(lua_Debug& frame) const;
    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size);
    static int describeError(lua_State* lua);
    static int refuel(lua_State* lua);
    static void checkCallDepth(lua_State* lua);

    bool mayAllocate(const void* block, std::size_t oldSize, std::size_t size);
    [[nodiscard]] bool hasTooManyValues() const;
    void pollStop();
    void stopIfDue(std::int64_t lastCost);
    void noteRunaway(ScriptLine where, const std::string& detail = {});
    void setFuel(int steps);
    bool callNested(int argumentCount);
    bool recordFault(int status);
    void adoptPosition(Fault& fault) const;
    void pushHooks(ScriptLayout& layout, int locals);
    [[nodiscard]] Fault takeLimitFault();
    bool load(std::string_view source, const std::string& name);
    ScriptLayout& layOut(const Tokens& tokens, const std::string& name);
    void applyLineHook(lua_State* lua) const;

    lua_State* thread_ = nullptr;
    bool running_ = false;
    bool ranAway_ = false;
    bool fueled_ = false; ///< Scripts have fuel left: steps that are counted but not yet run.
    bool makingHotTable_ = false;
    unsigned refuelsInCall_ = 0;
    std::int64_t stepsTaken_ = 0; ///< By all calls so far.
    std::int64_t lastStepOfCall_ = 0;
    std::int64_t nextPoll_ = 0;
    Heap heap_;
    ScriptSystem* system_;
    Random random_;
    Modules modules_;
    std::vector<lua_State*> resumers_; ///< The threads that wait for `thread_`, outermost first.
    std::ptrdiff_t userdataOffset_ = 0;
    int globalsMetatable_ = 0;
    int fuelHolder_ = 0; ///< A function whose one upvalue is the fuel of all scripts.
    ScriptLine errorLine_;
    Fault runaway_;
    std::optional<Fault> memoryFault_; ///< Why memory was last refused.
    Fault fault_;
    std::set<std::pair<const ScriptLayout*, int>> warnedLines_;
    std::vector<Fault> warnings_;
    FieldReporter* fields_ = nullptr;
    AccessWatcher* accesses_ = nullptr;
    Hook lineHook_ = nullptr;
    const Source* expectedLine_ = nullptr;
    const Source* assigningLine_ = nullptr;
    std::map<std::string, ScriptLayout, std::less<>> layouts_;
    std::pair<const char*, ScriptLayout*> lastLayout_{}; ///< By the address of its chunk's name.
};

/// Raises a Lua error at the line that called the running function.
[[noreturn]] void raise(lua_State* lua, const std::string& message);

} // namespace fw::lua
