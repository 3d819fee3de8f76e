#pragma once

#include "core/run/accesses.h"
#include "core/script/table_writes.h"

namespace fw::lua {

class ScriptSystem;

/// Reports what scripts read and write, for `Detail::Accesses`. A table counts once a `self`, a global or a shared
/// local leads to it, and belongs to the component through which it was first reached. Other tables are a call's own,
/// and cost a test of one bit. All indexes are absolute.
class AccessWatcher {
public:
    explicit AccessWatcher(ScriptSystem& system);

    /// The tables of a component whose top level has run.
    void adoptScript(lua_State* lua, int self, int globals, ComponentHandle owner);
    /// The same for a module, whose tables all scripts share.
    void adoptModule(lua_State* lua, int exports, int globals, std::string_view name);
    void forget(const void* block) { known_.erase(block); } ///< Lua is freeing it.
    void endCall();
    void skipScript(const std::string& name); ///< Lua has no room for its hooks.

    // Tables and variables.

    void readField(lua_State* lua, int table, int key, const Source& line);
    void readContents(lua_State* lua, int table, const Source& line); ///< It need not be a table.
    void writeField(lua_State* lua, const TableWrite& write);
    /// `v.y = 1` is a write to the place from which the vector was just read. `axis` counts from 0.
    void writeAxis(const void* vector, int axis, double number, const Source& line);
    struct Variable {
        int value = 0;
        int name = 0;
        int globals = 0; ///< Of the calling function, whose upvalue it is.
    };
    /// Without a line, it only takes note of the value.
    void useVariable(lua_State* lua, Variable variable, const Source* line, bool assigned);
    void enterFunction(lua_State* lua, int globals, const Source& line);

    // The world, at the running line.

    void read(PlaceKey place, std::string_view name = {}, const Sample& value = {});
    void write(PlaceKey place, std::string_view name, const Sample& from, const Sample& to);
    void readTransform(const Object& object, PlaceKind part);
    void readSpaceOf(const Object& object); ///< The transforms of all that is above it.
    void writeTransform(const Object& object, PlaceKind part, const Transform& before);
    /// Before a change: tells whether a destroyed object's function is making it.
    void noteWhoseCodeRuns();

private:
    /// A table or a variable.
    struct Known {
        ComponentHandle owner;
        std::string name;
        std::size_t entries = 0;
        bool isHidden = true;
        bool isSelf = false;
        bool isGlobals = false;
        Sample last{}; ///< Of a variable.
    };
    struct ReadVector {
        const void* block = nullptr;
        std::uint64_t serial = 0;
        PlaceKey place;
        DVec3 value{0};
    };

    [[nodiscard]] Known* find(const void* block);
    [[nodiscard]] Known* findTable(lua_State* lua, int index);
    /// Does nothing unless the value is a table that is not yet known.
    void adopt(lua_State* lua, int index, const Known& holder, std::string_view step, int depth = 0);
    [[nodiscard]] Sample writtenSampleAt(lua_State* lua, int index, const Sample& before);
    void noteIfDead(const Known& globals, const Source& line);
    [[nodiscard]] Sample sampleAt(lua_State* lua, int index);
    [[nodiscard]] Access accessTo(lua_State* lua, const void* table, const Known& known, int key, const Source& line);
    void rememberVector(lua_State* lua, int index, const Access& read);
    void report(Access access);
    [[nodiscard]] const Known* deadOwnerOfRunningCode();

    ScriptSystem& system_;
    std::unordered_map<const void*, Known> known_; ///< By heap block.
    std::array<ReadVector, 8> readVectors_{};
    std::size_t vectorsRead_ = 0;
    std::string keyName_;
    const Source* deadFunction_ = nullptr; ///< The last that the running call has entered.
    Serial deadOwner_ = noObject;          ///< As last reported.
};

} // namespace fw::lua
