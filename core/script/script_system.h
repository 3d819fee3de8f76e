#pragma once

#include "core/script/field_watcher.h"
#include "core/script/sandbox.h"
#include "core/script/script.h"
#include "core/world/world_services.h"

#include <map>
#include <unordered_map>

namespace fw::lua {

/// A script's text, compiled once for all components that have it.
struct Program {
    std::string name; ///< Its file, or the first component that held it.
    bool isFile = false;
    std::optional<CompiledScript> topLevel;
    Fault fault; ///< Why it has no top level.
};

/// One Script component's side of the Lua state. The numbers are references in Lua's registry, or 0.
struct Instance {
    ScriptSystem* system = nullptr;
    Program* program = nullptr;
    int self = 0;
    std::array<int, callbackCount> functions{};
    ComponentHandle handle;
    std::unique_ptr<Fault> startFault; ///< Reported in `init`, so that the error has a call.
};

/// Runs a world's Script components.
class ScriptSystem final : public System, private SourceLocator {
public:
    explicit ScriptSystem(WorldServices& services) : services_(services), world_(services.world()) {}

    /// Runs the script's top level and makes its `self`.
    [[nodiscard]] Instance& create(const Script& script, ComponentHandle handle);
    void destroy(Instance& instance);
    void call(Instance& instance, const Call& call);
    [[nodiscard]] Fields inspect(const Instance& instance) const;

    // For the functions that scripts call.

    [[nodiscard]] WorldServices& services() const { return services_; }
    [[nodiscard]] World& world() const { return world_; }
    /// There is one from the first Script on.
    [[nodiscard]] Sandbox& sandbox() { return *sandbox_; }
    [[nodiscard]] bool isInCallback() const { return running_ != nullptr; }
    /// Pushes nothing unless the component is a Script.
    [[nodiscard]] bool pushSelfOf(ComponentHandle handle, const ComponentType& type);
    /// Has the history look at that script's fields when the running callback ends.
    void mayChange(ComponentHandle handle);
    /// That script and the running one now hold the same table, so that either may change the other's fields.
    void shareWith(ComponentHandle handle);
    /// What `math.random` draws from. Null unless the world has `WorldOptions::randomStreams`.
    [[nodiscard]] Random* ownRandom();

private:
    /// A property that waits for all objects of its load or spawn to be there.
    struct Reference {
        Instance* instance;
        ComponentHandle owner; ///< Differs from the instance's if that has been destroyed.
        std::string property;
        ObjectRef target;
        bool picked; ///< The scene gives it as a reference. A default or a text is an id as written in code.
    };

    void beginPhase(Phase phase) override;
    void endPhase() override { touchSharers(); }
    void endFrame() override { reportDeepFields(); }
    void reportDeepFields();
    [[nodiscard]] Source locate() const override;
    [[nodiscard]] Source sourceOf(const Instance& instance, const ScriptLine& where) const;

    /// Refuses a file that is not named as a script.
    [[nodiscard]] Result<std::string> readScript(const FilePath& file) const;
    Program& programOf(const Script& script, ComponentHandle handle);
    std::unique_ptr<Fault> start(Instance& instance, const Fields& given);
    void makeSelf(Instance& instance, int globals, const Fields& given);
    void setProperty(Instance& instance, const Field& declared, const Value* given);
    void resolveReferences();
    int pushArgument(const Call& call);
    void touch(ComponentHandle handle);
    void followSharedTables(ComponentHandle caller);
    void touchSharers();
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
    std::vector<Reference> unresolved_;
    std::vector<ComponentHandle> changed_;
    std::map<std::pair<Serial, std::uint32_t>, ComponentHandle> sharers_; ///< By object and index.
    bool sharerRan_ = false;
    std::optional<FieldWatcher> fieldWatcher_; ///< Only for an observer that wants deep fields.
    mutable bool inspected_ = false;           ///< Since the watcher last read: a script has run, or was written to.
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
/// Whether there is a table of options at `index`. Raises a Lua error if it has a key that is not among `names`.
[[nodiscard]] bool checkOptions(lua_State* lua, int index, std::initializer_list<std::string_view> names);
/// The component must be a Script, and its object alive.
[[nodiscard]] inline const Script& scriptAt(const World& world, ComponentHandle handle) {
    return *static_cast<const Script*>(detail::ObjectAccess::component(*world.find(handle.object), handle.index));
}

} // namespace fw::lua
