#pragma once

#include "core/script/kept_value.h"
#include "core/script/sandbox.h"
#include "core/world/write_log.h"

#include <unordered_map>

namespace fw {
class WorldServices;
}

namespace fw::lua {

/// A raw write to a table or a vector that is about to be made. The numbers are absolute indexes and types of Lua's.
struct TableWrite {
    const void* block = nullptr; ///< The container's.
    int key = 0;
    int value = 0;
    int valueType = 0;
    int old = 0;
    int oldType = 0;
    std::string_view name; ///< The key, if that is a string.
    const Source* source = nullptr;
};

/// A key of up to 15 bytes, with its length in the last.
struct ShortKey {
    std::array<char, 16> bytes{};

    ShortKey() = default;
    explicit ShortKey(std::string_view key) {
        bytes.back() = static_cast<char>(key.copy(bytes.data(), bytes.size() - 1));
    }
    [[nodiscard]] std::string_view text() const { return {bytes.data(), static_cast<std::size_t>(bytes.back())}; }
};

/// The last writes to each place in the tables and vectors that a script's `self` leads to, whoever wrote them. Other
/// tables cost a test of one bit.
class TableWrites {
public:
    /// Of all places but the fields of `self` itself. Each takes from 0.3 to 1.5 KB.
    static constexpr std::size_t mostPlaces = 200'000;

    TableWrites(WorldServices& services, Sandbox& sandbox) : services_(services), sandbox_(sandbox) {}

    /// From now on, writes count to that value and to all that it leads to.
    void watch(lua_State* lua, int index);
    /// Where one table's or vector's writes are. It lasts as long as that does.
    struct Places;
    [[nodiscard]] Places& placesOf(const void* block) { return places_[block]; }
    /// For a container that is watched.
    void noteWrite(lua_State* lua, const TableWrite& write, Places& places, bool replaces, bool isSelf);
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
        KeptValue from;
        KeptValue to;
        bool replaces = true; ///< False if it is the same table or vector again.
    };
    using Ring = WriteRings<Entry>::Ring;

    struct KeyHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

public:
    struct Places {
        static constexpr std::size_t mostFew = 8;

        // The first short keys stand in the struct itself, so that most writes look no further.
        std::uint8_t fewCount = 0;
        bool forgotEmptied = false;
        bool incomplete = false; ///< A write was not kept.
        std::array<std::pair<ShortKey, Ring>, mostFew> few{};
        std::unordered_map<Key, Ring, KeyHash, std::equal_to<>> many;
        std::vector<Key> emptied; ///< Of `many`, in the order in which they were set to nil.

        [[nodiscard]] Ring* find(std::string_view key);
        [[nodiscard]] Ring& add(std::string_view key);
        template <class Visit>
        void forEach(Visit visit) {
            for (auto& [key, ring] : std::span(few).first(fewCount)) {
                visit(key.text(), ring);
            }
            for (auto& [key, ring] : many) {
                visit(std::string_view(key), ring);
            }
        }
    };

private:
    class Search;

    [[nodiscard]] std::string_view keyAt(lua_State* lua, int index, Key& scratch) const;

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
