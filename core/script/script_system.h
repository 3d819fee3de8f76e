#pragma once

#include "core/script/access_watcher.h"
#include "core/script/field_reporter.h"
#include "core/script/field_watcher.h"
#include "core/script/line_watcher.h"
#include "core/script/property_setter.h"
#include "core/script/sandbox.h"
#include "core/script/script.h"
#include "core/script/tasks.h"
#include "core/world/world_services.h"

#include <map>
#include <unordered_map>

namespace fw::lua {

/// A script's text, compiled once for all components that have it.
struct Program {
    std::string name; ///< Its file, or the first component that held it.
    bool isFile = false;
    std::optional<CompiledScript> topLevel;
    Fault fault;                            ///< Why it has no top level.
    std::optional<Declarations> declared{}; ///< As the first of its components declared them.
};

/// One Script component's side of the Lua state. The numbers are references in Lua's registry, or 0.
struct Instance {
    ScriptSystem* system = nullptr;
    Program* program = nullptr;
    int self = 0;
    std::array<int, callbackCount> functions{};
    ComponentHandle handle;
    std::unique_ptr<Fault> startFault;  ///< Reported in `init`, so that the error has a call.
    std::unique_ptr<ShownFields> shown; ///< Only while values are observed.
    SourceTable::File* file = nullptr;  ///< Its own name for a script that is kept in the scene.
};

/// Runs a world's Script components.
class ScriptSystem final : public System, public TaskRunner, private SourceLocator {
public:
    explicit ScriptSystem(WorldServices& services) : services_(services), world_(services.world()) {}

    /// Runs the script's top level and makes its `self`.
    [[nodiscard]] Instance& create(const Script& script, ComponentHandle handle);
    void destroy(Instance& instance);
    void call(Instance& instance, const Call& call);
    [[nodiscard]] Fields inspect(Instance& instance);

    // For the debugger, and only while values are observed.

    /// Of a field. None if the component is no running Script.
    [[nodiscard]] std::optional<ValueWrites> writesOf(const Object& object, const ValueAddress& value);
    /// Of a value in the state of the module `value.object`. Without a name, it gives only the state of all.
    [[nodiscard]] std::optional<ValueWrites> writesInModule(const ValueAddress& value);
    void watchLines(LineWatcher* watcher); ///< Null for none.
    /// The scripts whose callbacks or top levels are running, the innermost last.
    [[nodiscard]] const std::vector<Instance*>& runningCalls() const { return runningCalls_; }
    [[nodiscard]] FieldReporter* fields() const { return fields_.get(); } ///< Null if values are not observed.
    // What the sandbox calls.
    void reachLine(lua_State* lua, lua_Debug& frame);
    void reachError(std::string_view text);
    void warnOfArgument(std::string text);
    /// Before and after a module's top level. `state` is the absolute index of its `Modules::Module::state`.
    void beginModule(ScriptLayout& script, int state);
    void endModule(const std::string& name, int state);

    // For the functions that scripts call.

    [[nodiscard]] WorldServices& services() const { return services_; }
    [[nodiscard]] World& world() const { return world_; }
    /// There is one from the first Script on.
    [[nodiscard]] Sandbox& sandbox() { return *sandbox_; }
    [[nodiscard]] bool isInCallback() const { return running_ != nullptr; }
    [[nodiscard]] Instance* running() const { return running_; } ///< Whose callback is innermost.
    [[nodiscard]] const Call* runningCall() const { return runningCall_; }
    [[nodiscard]] Tasks& tasks() { return tasks_; }
    [[nodiscard]] std::string scriptNameOf(const Instance& instance) const { return sourceOf(instance, {}).file; }
    [[nodiscard]] bool isKeyName(std::string_view name);
    /// Pushes nothing unless the component is a Script.
    [[nodiscard]] bool pushSelfOf(ComponentHandle handle, const ComponentType& type);
    [[nodiscard]] const Source& runningLine();
    /// Components with the same text share a script, and each has its own name for it. That is `instance`'s, or by
    /// default the running one's.
    [[nodiscard]] const Source& lineOf(ScriptLayout& script, int line, Instance* instance = nullptr);
    /// What `math.random` draws from. Null unless the world has `WorldOptions::randomStreams`.
    [[nodiscard]] Random* ownRandom();

private:
    void beginPhase(Phase phase) override;
    void endPhase() override;
    void endFrame() override { reportDeepFields(); }
    bool setFields(ComponentHandle component, const Fields& fields) override;
    void resumeTask(ComponentHandle component, TaskId task) override;
    void reportDeepFields();
    [[nodiscard]] const Source& locate(SourceTable& /*sources*/) override { return runningLine(); }
    [[nodiscard]] Source sourceOf(const Instance& instance, const ScriptLine& where) const;

    /// Refuses a file that is not named as a script.
    [[nodiscard]] Result<std::string> readScript(const FilePath& file) const;
    Program& programOf(const Script& script, ComponentHandle handle);
    std::unique_ptr<Fault> start(Instance& instance, const Fields& given);
    void makeSelf(Instance& instance, int globals, const Fields& given);
    [[nodiscard]] std::string inlineNameOf(ComponentHandle handle) const;
    /// Calls the function that is on the stack below its arguments, as that script's.
    void run(Instance& instance, const Call& call, int argumentCount);
    int pushArgument(const Call& call);
    /// Gives a mark for `leaveObserved`.
    std::size_t enterObserved(Instance& instance);
    void leaveObserved(Instance& instance, std::size_t mark);
    Fault takeFault(Instance& instance);
    void fail(Instance& instance, const Fault& fault);
    void release(Instance& instance);

    WorldServices& services_;
    World& world_;
    std::optional<Sandbox> sandbox_;
    Instance* running_ = nullptr;
    const Call* runningCall_ = nullptr;
    ObjectHandle starting_;        ///< Whose top level is running.
    std::size_t stoppedCalls_ = 0; ///< For their time or their memory.
    PropertySetter properties_{*this};
    Tasks tasks_{*this};
    std::set<std::string, std::less<>> keyNames_; ///< Those that scripts have asked for.
    std::unique_ptr<FieldReporter> fields_;
    std::unique_ptr<AccessWatcher> accesses_; ///< In place of that, for an observer that wants accesses.
    std::vector<Instance*> runningCalls_;
    LineWatcher* lineWatcher_ = nullptr;
    std::pair<ScriptLayout*, int> lastLine_{};        ///< That the watcher has reached.
    std::optional<FieldWatcher> fieldWatcher_;        ///< Only for an observer that wants deep fields.
    bool ran_ = false;                                ///< Since the watcher last read: a script has run.
    std::vector<std::vector<Instance>> instanceRows_; ///< Long rows, which the processor fetches ahead.
    std::vector<Instance*> spare_;
    std::unordered_map<std::string, Program> programsByFile_;
    std::unordered_map<std::string, Program> programsByText_;
};

/// Pays for a use of the world. Raises a Lua error outside a callback.
[[nodiscard]] WorldServices& enterServices(lua_State* lua);
[[nodiscard]] inline World& enterWorld(lua_State* lua) {
    return enterServices(lua).world();
}
/// Reports a read of the world, if accesses are watched.
inline void noteRead(lua_State* lua, PlaceKey place, std::string_view name = {}) {
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) [[unlikely]] {
        accesses->read(place, name);
    }
}
/// The component must be a Script, and its object alive.
[[nodiscard]] inline const Script& scriptAt(const World& world, ComponentHandle handle) {
    return *static_cast<const Script*>(detail::ObjectAccess::component(*world.find(handle.object), handle.index));
}

} // namespace fw::lua
