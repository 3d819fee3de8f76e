#pragma once

#include "core/script/sandbox.h"
#include "core/world/write_log.h"

#include <unordered_map>

namespace fw {
class WorldServices;
}

namespace fw::lua {

/// The last writes to each place in the tables and vectors that a script's `self` leads to, whoever wrote them. Other
/// tables cost a test of one bit.
class TableWrites {
public:
    /// Of all places but the fields of `self` itself. Each takes from 0.3 to 1.5 KB.
    static constexpr std::size_t mostPlaces = 200'000;

    TableWrites(WorldServices& services, Sandbox& sandbox) : services_(services), sandbox_(sandbox) {}

    /// From now on, writes count to that value and to all that it leads to.
    void watch(lua_State* lua, int index);
    /// Before a raw write to a table or a vector that is watched. The indexes are absolute. True if it changes a value.
    bool noteWrite(lua_State* lua, int container, int key, int value, const Source& source, bool isSelf);
    void forget(const void* block); ///< Lua is freeing it.
    void beginCall() { tablesLeft_ = tablesPerCall; }

    /// Of the value at that path in the table on top of the stack.
    [[nodiscard]] ValueWrites writesOf(lua_State* lua, const ValuePath& path) const;

private:
    /// So many tables are copied in part as they are written, in one call. A loop over more would be too slow.
    static constexpr int tablesPerCall = 32;

    /// A string key's bytes; for any other, a zero byte, its type and what tells it from others of that type.
    using Key = std::string;
    struct Entry {
        runtime::WriteStamp stamp;
        Value from;
        Value to;
        bool replaces = true; ///< False if it is the same table or vector again.
    };
    using Ring = WriteRings<Entry>::Ring;

    struct KeyHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    struct Places {
        std::vector<std::pair<Key, Ring>> few; ///< The first, which are quicker to find so.
        std::unordered_map<Key, Ring, KeyHash, std::equal_to<>> many;
        std::vector<Key> emptied; ///< Of `many`, in the order in which they were set to nil.
        bool forgotEmptied = false;
        bool incomplete = false; ///< A write was not kept.

        [[nodiscard]] Ring* find(std::string_view key);
    };

    class Search;

    [[nodiscard]] std::string_view keyAt(lua_State* lua, int index, Key& scratch) const;
    [[nodiscard]] Value keep(lua_State* lua, int index);
    void forgetEmptied(Places& places);

    WorldServices& services_;
    Sandbox& sandbox_;
    mutable std::unordered_map<const void*, Places> places_; ///< By block.
    WriteRings<Entry> rings_;
    int tablesLeft_ = tablesPerCall;
};

/// Pushes what a table or a vector holds under that key, without metamethods. A vector's key must be its axis, from 1.
int pushRaw(lua_State* lua, int container, int key);

} // namespace fw::lua
