#include "core/script/field_watcher.h"

#include "core/base/fnv_hash.h"
#include "core/base/text.h"
#include "core/script/ordered_keys.h"
#include "core/script/random.h"
#include "core/script/script_system.h"
#include "core/script/tokens.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>
#include <bit>

namespace fw::lua {
namespace {

/// Keys and values are compared by hash, so that an unchanged one is neither copied nor sorted.
using Hash = std::uint64_t;

/// For one `seed`, no two numbers give the same hash.
Hash mixHash(Hash seed, std::uint64_t number) {
    return Random(seed * 0x9E3779B97F4A7C15U + number).next();
}

Hash hashOfNumber(Hash seed, double number) {
    return mixHash(seed, std::isnan(number) ? ~Hash{0} : std::bit_cast<std::uint64_t>(number));
}

Hash hashOfText(std::string_view text) {
    return std::hash<std::string_view>()(text);
}

Hash hashOfKey(const KeyOrder& key) {
    return key.group == KeyOrder::Group::String
               ? hashOfText(key.text)
               : mixHash(hashOfNumber(static_cast<Hash>(key.group), key.number), static_cast<Hash>(key.whole));
}

/// Takes any value but a table.
Hash hashOfValue(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const auto seed = static_cast<Hash>(type);
    switch (type) {
    case LUA_TBOOLEAN:
        return mixHash(seed, static_cast<Hash>(lua_toboolean(lua, index)));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? mixHash(seed, static_cast<Hash>(lua_tointeger(lua, index)))
                                              : hashOfNumber(~seed, lua_tonumber(lua, index));
    case LUA_TSTRING:
        return hashOfText(textAt(lua, index));
    case LUA_TUSERDATA:
        if (const auto* vector = asUserdata<VectorBox>(lua, index)) {
            return hashOfNumber(hashOfNumber(hashOfNumber(seed, vector->value.x), vector->value.y), vector->value.z);
        }
        return hashOfKey(KeyOrder::of(lua, index));
    default:
        return mixHash(seed, 0);
    }
}

/// A string that is truncated or not UTF-8 gets a checksum of all its bytes, so that changes still show.
std::string distinctText(std::string_view bytes, std::size_t longest = std::string_view::npos) {
    std::string text = readableText(bytes.substr(0, longest));
    if (text == bytes) {
        return text;
    }
    FnvHash sum;
    sum.addBytes(bytes);
    return text + " (" + std::to_string(bytes.size()) + " bytes, checksum " + std::to_string(sum.value) + ")";
}

std::string anyNumberText(double number) {
    return std::isnan(number) ? "nan" : std::isfinite(number) ? numberText(number) : number > 0 ? "inf" : "-inf";
}

/// Takes any value but a table.
Value exactValue(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        return distinctText(textAt(lua, index));
    }
    if (lua_type(lua, index) == LUA_TNUMBER && !std::isfinite(lua_tonumber(lua, index))) {
        return "(" + anyNumberText(lua_tonumber(lua, index)) + ")";
    }
    if (const auto* box = asUserdata<VectorBox>(lua, index)) {
        const DVec3 v = box->value;
        return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z)
                   ? Value(v)
                   : Value("(" + anyNumberText(v.x) + ", " + anyNumberText(v.y) + ", " + anyNumberText(v.z) + ")");
    }
    return showValue(lua, index);
}

std::string fieldSuffixOf(std::string_view name) {
    constexpr std::size_t longest = 100;
    if (name.size() <= longest && isNameToken(name) && std::ranges::all_of(name, isWordPart)) {
        return "." + std::string(name);
    }
    std::string suffix = "['";
    for (const char letter : distinctText(name, longest)) {
        suffix.append(letter == '\'' || letter == '\\' ? 1 : 0, '\\') += letter;
    }
    return suffix + "']";
}

/// What the key at `index` adds to a path. Nothing for one that has no name, such as a table.
std::string pathSuffixOf(lua_State* lua, int index, const KeyOrder& key) {
    switch (key.group) {
    case KeyOrder::Group::String:
        return fieldSuffixOf(key.text);
    case KeyOrder::Group::Number:
        return "[" + (lua_isinteger(lua, index) != 0 ? std::to_string(key.whole) : anyNumberText(key.number)) + "]";
    case KeyOrder::Group::Boolean:
        return key.whole != 0 ? "[true]" : "[false]";
    case KeyOrder::Group::Object:
        return "[object " + std::string(textOf<ObjectBox>(lua, index)) + "]";
    default:
        return {};
    }
}

} // namespace

class FieldWatcher::Reader {
public:
    explicit Reader(const World& world) : world_(world) {}

    void add(ComponentHandle script) {
        scripts_.push_back(std::make_unique<WatchedScript>());
        scripts_.back()->handle = script;
        scripts_.back()->name = world_.idOf(script.object) + "[" + std::to_string(script.index) + "]";
    }

    [[nodiscard]] bool isAnyMarked() const {
        return std::ranges::any_of(scripts_,
                                   [this](const auto& script) { return world_.isMarked(script->handle.object); });
    }

    void read(const Report& report) {
        std::erase_if(scripts_, [this](const auto& script) { return selfOf(script->handle) == 0; });
        if (scripts_.empty()) {
            return;
        }
        lua_ = WorldServices::of(world_).system<ScriptSystem>().sandbox().thread();
        if (lua_checkstack(lua_, 8) == 0) {
            throw std::bad_alloc();
        }
        ++round_;
        listings_.clear();
        for (const auto& script : scripts_) {
            lua_rawgeti(lua_, LUA_REGISTRYINDEX, selfOf(script->handle));
            listings_.emplace(lua_topointer(lua_, -1), Listing{script.get(), &script->self});
            lua_pop(lua_, 1);
        }
        lua_newtable(lua_);
        pendingTables_ = lua_gettop(lua_);
        for (const auto& script : scripts_) {
            readScript(*script);
            if (!changes_.empty()) {
                report(script->handle, std::exchange(changes_, {}));
            }
        }
        lua_pop(lua_, 1);
    }

private:
    /// A table with a longer path is named by a number. Otherwise a linked list's paths would take quadratic space.
    static constexpr std::size_t longestPath = 200;

    struct Entry {
        Hash key = 0;
        std::optional<Hash> value;
        std::string suffix; ///< What it adds to its table's path.
    };
    /// What was last seen at one path.
    struct Table {
        std::string path; ///< Empty for `self`.
        Hash pathHash = 0;
        std::vector<Entry> entries; ///< In Lua's own order, which stays for as long as the keys do.
        std::uint64_t round = 0;
        std::uint64_t namelessKeys = 0;
    };
    struct WatchedScript {
        ComponentHandle handle;
        std::string name;
        Table self;
        std::unordered_map<Hash, Table> tables; ///< The others, by `pathHash`.
        std::uint64_t deepTables = 0;
    };
    /// The one path at which a table is listed, however many lead to it.
    struct Listing {
        const WatchedScript* script;
        const Table* table;
    };
    /// An entry that changed, or that holds a table. Lua's own order differs from run to run, so these are sorted.
    struct Candidate {
        KeyOrder key;
        std::size_t entry = 0;
        Hash hash = 0;
        Value value;
        const void* table = nullptr;
        lua_Integer slot = 0; ///< Of the table, in `pendingTables_`.
    };

    /// A reference in the registry, or 0 once the script has ended.
    [[nodiscard]] int selfOf(ComponentHandle handle) const {
        const Instance* instance = world_.typeOf(handle) != nullptr ? scriptAt(world_, handle).instance : nullptr;
        return instance != nullptr ? instance->self : 0;
    }

    /// Breadth first, so that deep tables overflow neither the C++ stack nor Lua's.
    void readScript(WatchedScript& script) {
        script_ = &script;
        pendingCount_ = 0;
        queue_.clear();
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, selfOf(script.handle));
        readTable(script.self);
        for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            lua_rawgeti(lua_, pendingTables_, queue_[next].second);
            readTable(*queue_[next].first);
        }
        if (script.tables.size() > queue_.size()) {
            std::erase_if(script.tables, [this](const auto& it) {
                if (it.second.round != round_) {
                    std::ranges::for_each(it.second.entries,
                                          [&](const Entry& entry) { noteRemoved(it.second, entry); });
                }
                return it.second.round != round_;
            });
        }
        std::ranges::sort(removedPaths_);
        for (std::string& path : removedPaths_) {
            changes_.push_back({std::move(path), {}});
        }
        removedPaths_.clear();
    }

    /// Reads the table on top of the stack, and pops it.
    void readTable(Table& table) {
        candidates_.clear();
        entriesSeen_ = 0;
        const int index = lua_gettop(lua_);
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            const KeyOrder key = KeyOrder::of(lua_, index + 1);
            if (&table == &script_->self && key.text == "object") {
                continue;
            }
            const Hash hash = hashOfKey(key);
            Entry& entry = nextEntry(table, hash);
            if (!entry.value) {
                entry.suffix = pathSuffixOf(lua_, index + 1, key);
            }
            compareEntry(entry, key, index + 2);
            if (key.group >= KeyOrder::Group::Component) { // A key without a name is listed as a value too.
                compareEntry(nextEntry(table, ~hash), key, index + 1);
            }
        }
        lua_pop(lua_, 1);
        for (; table.entries.size() > entriesSeen_; table.entries.pop_back()) {
            noteRemoved(table, table.entries.back());
        }
        if (!displaced_.empty()) {
            for (const auto& [key, entry] : std::exchange(displaced_, {})) {
                noteRemoved(table, entry);
            }
        }
        reportCandidates(table);
    }

    /// Finds or adds the entry of `key`, and moves it to the next position, so that entries keep Lua's order.
    Entry& nextEntry(Table& table, Hash key) {
        std::vector<Entry>& entries = table.entries;
        if (entriesSeen_ == entries.size() || entries[entriesSeen_].key != key) {
            for (; entries.size() > entriesSeen_; entries.pop_back()) {
                const Hash displaced = entries.back().key;
                displaced_.emplace(displaced, std::move(entries.back()));
            }
            auto known = displaced_.extract(key);
            entries.push_back(known ? std::move(known.mapped()) : Entry{key, std::nullopt, {}});
        }
        return entries[entriesSeen_++];
    }

    /// Compares the entry that `nextEntry` just gave with the value at `index`.
    void compareEntry(const Entry& entry, const KeyOrder& key, int index) {
        if (lua_istable(lua_, index)) {
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, pendingTables_, ++pendingCount_);
            candidates_.push_back({key, entriesSeen_ - 1, 0, {}, lua_topointer(lua_, index), pendingCount_});
        } else if (const Hash hash = hashOfValue(lua_, index); hash != entry.value) {
            candidates_.push_back({key, entriesSeen_ - 1, hash, exactValue(lua_, index), nullptr, 0});
        }
    }

    void reportCandidates(Table& table) {
        const auto isBefore = [](const Candidate& a, const Candidate& b) {
            return a.key < b.key || (!(b.key < a.key) && a.entry < b.entry);
        };
        if (!std::ranges::is_sorted(candidates_, isBefore)) {
            std::ranges::sort(candidates_, isBefore);
        }
        for (Candidate& candidate : candidates_) {
            Entry& entry = table.entries[candidate.entry];
            if (entry.suffix.empty()) {
                const std::string number = std::to_string(++table.namelessKeys) + "]";
                entry.suffix = "[value " + number;
                table.entries[candidate.entry + 1].suffix = "[key " + number;
            }
            if (candidate.table != nullptr) {
                reportTable(table, entry, candidate);
            } else {
                entry.value = candidate.hash;
                changes_.push_back({pathOf(table, entry), std::move(candidate.value)});
            }
        }
    }

    void reportTable(const Table& holder, Entry& entry, const Candidate& candidate) {
        const Hash pathHash = mixHash(holder.pathHash + 1, entry.key);
        const auto [listing, isFirst] = listings_.try_emplace(candidate.table);
        if (isFirst) {
            Table& table = script_->tables[pathHash];
            if (table.round == 0) {
                table.pathHash = pathHash;
                table.path = pathOf(holder, entry);
                if (table.path.size() > longestPath) {
                    table.path = "(table " + std::to_string(++script_->deepTables) + ")";
                }
            }
            table.round = round_;
            queue_.emplace_back(&table, candidate.slot);
            listing->second = {script_, &table};
        }
        const auto [owner, table] = listing->second;
        const Hash hash = mixHash(hashOfText(table->path), hashOfText(owner->name));
        if (std::exchange(entry.value, hash) == hash) {
            return;
        }
        std::string path = pathOf(holder, entry);
        Value value = isFirst && table->path == path ? Value(Fields{})
                                                     : Value("(see " + (table->path.empty() ? "self" : table->path) +
                                                             (owner == script_ ? "" : " of " + owner->name) + ")");
        changes_.push_back({std::move(path), std::move(value)});
    }

    void noteRemoved(const Table& table, const Entry& entry) { removedPaths_.push_back(pathOf(table, entry)); }

    static std::string pathOf(const Table& table, const Entry& entry) {
        return table.path.empty() && entry.suffix.front() == '.' ? entry.suffix.substr(1) : table.path + entry.suffix;
    }

    const World& world_;
    std::vector<std::unique_ptr<WatchedScript>> scripts_;
    std::uint64_t round_ = 0;

    // State during one `read`.
    lua_State* lua_ = nullptr;
    std::unordered_map<const void*, Listing> listings_;
    int pendingTables_ = 0; ///< The stack index of a list that holds the tables yet to be read.

    // State during one `readScript`.
    WatchedScript* script_ = nullptr;
    lua_Integer pendingCount_ = 0;
    std::vector<std::pair<Table*, lua_Integer>> queue_; ///< With the slot in `pendingTables_`.
    Fields changes_;
    std::vector<std::string> removedPaths_;

    // State during one `readTable`.
    std::size_t entriesSeen_ = 0;
    std::unordered_map<Hash, Entry> displaced_; ///< The entries from the first that was out of order on.
    std::vector<Candidate> candidates_;
};

FieldWatcher::FieldWatcher(const World& world) : reader_(std::make_unique<Reader>(world)) {}

FieldWatcher::~FieldWatcher() = default;

void FieldWatcher::add(ComponentHandle script) {
    reader_->add(script);
}

bool FieldWatcher::isAnyMarked() const {
    return reader_->isAnyMarked();
}

void FieldWatcher::read(const Report& report) {
    reader_->read(report);
}

} // namespace fw::lua
