#include "core/script/field_watcher.h"

#include "core/base/text.h"
#include "core/script/ordered_keys.h"
#include "core/script/script.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>
#include <bit>

namespace fw::lua {
namespace {

/// Stands for a key or a value, so that what has not changed is neither copied nor sorted.
using Digest = std::uint64_t;

/// SplitMix64's finaliser. For one `seed`, no two numbers give the same digest.
Digest mixDigest(Digest seed, std::uint64_t number) {
    Digest bits = seed * 0x9E3779B97F4A7C15U + number;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

Digest digestOfNumber(Digest seed, double number) {
    return mixDigest(seed, std::isnan(number) ? ~Digest{0} : std::bit_cast<std::uint64_t>(number));
}

Digest digestOfText(std::string_view text) {
    return std::hash<std::string_view>()(text);
}

Digest digestOfKey(const KeyOrder& key) {
    return key.group == KeyOrder::Group::String
               ? digestOfText(key.text)
               : mixDigest(digestOfNumber(static_cast<Digest>(key.group), key.number), static_cast<Digest>(key.whole));
}

/// Of any value but a table.
Digest digestOfValue(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const auto seed = static_cast<Digest>(type);
    switch (type) {
    case LUA_TBOOLEAN:
        return mixDigest(seed, static_cast<Digest>(lua_toboolean(lua, index)));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? mixDigest(seed, static_cast<Digest>(lua_tointeger(lua, index)))
                                              : digestOfNumber(~seed, lua_tonumber(lua, index));
    case LUA_TSTRING:
        return digestOfText(textAt(lua, index));
    case LUA_TUSERDATA:
        if (const auto* vector = asUserdata<VectorBox>(lua, index)) {
            return digestOfNumber(digestOfNumber(digestOfNumber(seed, vector->value.x), vector->value.y),
                                  vector->value.z);
        }
        return digestOfKey(KeyOrder::of(lua, index));
    default:
        return mixDigest(seed, 0);
    }
}

/// Where a string is cut short or mended, a checksum (FNV-1a) of the whole still tells it from others.
std::string distinctText(std::string_view bytes, std::size_t longest = std::string_view::npos) {
    std::string text = readableText(bytes.substr(0, longest));
    if (text == bytes) {
        return text;
    }
    std::uint64_t sum = 0xCBF29CE484222325U;
    for (const char byte : bytes) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    }
    return text + " (" + std::to_string(bytes.size()) + " bytes, checksum " + std::to_string(sum) + ")";
}

std::string spellNumber(double number) {
    return std::isnan(number) ? "nan" : std::isfinite(number) ? numberText(number) : number > 0 ? "inf" : "-inf";
}

/// Of any value but a table.
Value exactValue(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        return distinctText(textAt(lua, index));
    }
    if (lua_type(lua, index) == LUA_TNUMBER && !std::isfinite(lua_tonumber(lua, index))) {
        return "(" + spellNumber(lua_tonumber(lua, index)) + ")";
    }
    if (const auto* box = asUserdata<VectorBox>(lua, index)) {
        const DVec3 v = box->value;
        return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z)
                   ? Value(v)
                   : Value("(" + spellNumber(v.x) + ", " + spellNumber(v.y) + ", " + spellNumber(v.z) + ")");
    }
    return showValue(lua, index);
}

std::string stepToField(std::string_view name) {
    constexpr std::size_t longest = 100;
    const auto isDigit = [](char it) { return it >= '0' && it <= '9'; };
    const auto isOfName = [&](char it) {
        return it == '_' || (it >= 'a' && it <= 'z') || (it >= 'A' && it <= 'Z') || isDigit(it);
    };
    if (!name.empty() && name.size() <= longest && !isDigit(name.front()) && std::ranges::all_of(name, isOfName)) {
        return "." + std::string(name);
    }
    std::string step = "['";
    for (const char letter : distinctText(name, longest)) {
        step.append(letter == '\'' || letter == '\\' ? 1 : 0, '\\') += letter;
    }
    return step + "']";
}

/// What the key at `index` adds to a path. Nothing for one that has no name, such as a table.
std::string stepTo(lua_State* lua, int index, const KeyOrder& key) {
    switch (key.group) {
    case KeyOrder::Group::String:
        return stepToField(key.text);
    case KeyOrder::Group::Number:
        return "[" + (lua_isinteger(lua, index) != 0 ? std::to_string(key.whole) : spellNumber(key.number)) + "]";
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
        scripts_.push_back(std::make_unique<Watched>());
        scripts_.back()->handle = script;
        scripts_.back()->name = world_.idOf(script.object) + "[" + std::to_string(script.index) + "]";
    }

    void read(const Report& report) {
        std::erase_if(scripts_, [this](const auto& script) { return selfOf(script->handle) == 0; });
        if (scripts_.empty()) {
            return;
        }
        lua_ = Stage::of(world_).system<ScriptSystem>().sandbox().thread();
        if (lua_checkstack(lua_, 8) == 0) {
            throw std::bad_alloc();
        }
        ++round_;
        homes_.clear();
        for (const auto& script : scripts_) {
            lua_rawgeti(lua_, LUA_REGISTRYINDEX, selfOf(script->handle));
            homes_.emplace(lua_topointer(lua_, -1), Home{script.get(), &script->self});
            lua_pop(lua_, 1);
        }
        lua_newtable(lua_);
        found_ = lua_gettop(lua_);
        for (const auto& script : scripts_) {
            readScript(*script);
            if (!changes_.empty()) {
                report(script->handle, std::exchange(changes_, {}));
            }
        }
        lua_pop(lua_, 1);
    }

private:
    /// A table whose path is longer goes by a number, or a linked list's paths would take the square of its length.
    static constexpr std::size_t longestPath = 200;

    struct Entry {
        Digest key = 0;
        std::optional<Digest> value;
        std::string step; ///< What it adds to its table's path.
    };
    /// What was last seen at one path.
    struct Table {
        std::string path; ///< Empty for `self`.
        Digest place = 0;
        std::vector<Entry> entries; ///< In Lua's own order, which stays for as long as the keys do.
        std::uint64_t round = 0;
        std::uint64_t namelessKeys = 0;
    };
    struct Watched {
        ComponentHandle handle;
        std::string name;
        Table self;
        std::unordered_map<Digest, Table> tables; ///< The others, by `place`.
        std::uint64_t deepTables = 0;
    };
    /// Where a table is listed.
    struct Home {
        const Watched* script;
        const Table* table;
    };
    /// An entry that changed, or that holds a table. Lua's own order differs from run to run, so these are sorted.
    struct Find {
        KeyOrder key;
        std::size_t entry = 0;
        Digest digest = 0;
        Value value;
        const void* table = nullptr;
        lua_Integer slot = 0; ///< Of the table, in `found_`.
    };

    /// A reference in the registry, or 0 once the script has ended.
    [[nodiscard]] int selfOf(ComponentHandle handle) const {
        if (!hasComponent(world_, handle)) {
            return 0;
        }
        const void* component = detail::ObjectAccess::component(*world_.find(handle.object), handle.index);
        const Instance* instance = static_cast<const Script*>(component)->instance;
        return instance != nullptr ? instance->self : 0;
    }

    /// Breadth first, so that depth takes up neither stack.
    void readScript(Watched& script) {
        script_ = &script;
        foundCount_ = 0;
        queue_.clear();
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, selfOf(script.handle));
        readTable(script.self);
        for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            lua_rawgeti(lua_, found_, queue_[next].second);
            readTable(*queue_[next].first);
        }
        if (script.tables.size() > queue_.size()) {
            std::erase_if(script.tables, [this](const auto& it) {
                if (it.second.round != round_) {
                    std::ranges::for_each(it.second.entries, [&](const Entry& entry) { lose(it.second, entry); });
                }
                return it.second.round != round_;
            });
        }
        std::ranges::sort(lost_);
        for (std::string& path : lost_) {
            changes_.push_back({std::move(path), {}});
        }
        lost_.clear();
    }

    /// Takes it off the stack.
    void readTable(Table& table) {
        finds_.clear();
        taken_ = 0;
        const int index = lua_gettop(lua_);
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            const KeyOrder key = KeyOrder::of(lua_, index + 1);
            if (&table == &script_->self && key.text == "object") {
                continue;
            }
            const Digest digest = digestOfKey(key);
            Entry& entry = takeEntry(table, digest);
            if (!entry.value) {
                entry.step = stepTo(lua_, index + 1, key);
            }
            look(entry, key, index + 2);
            if (key.group >= KeyOrder::Group::Component) { // A key without a name is listed as a value too.
                look(takeEntry(table, ~digest), key, index + 1);
            }
        }
        lua_pop(lua_, 1);
        for (; table.entries.size() > taken_; table.entries.pop_back()) {
            lose(table, table.entries.back());
        }
        if (!displaced_.empty()) {
            for (const auto& [key, entry] : std::exchange(displaced_, {})) {
                lose(table, entry);
            }
        }
        settleFinds(table);
    }

    /// Makes that key's entry the table's next one.
    Entry& takeEntry(Table& table, Digest key) {
        std::vector<Entry>& entries = table.entries;
        if (taken_ == entries.size() || entries[taken_].key != key) {
            for (; entries.size() > taken_; entries.pop_back()) {
                const Digest displaced = entries.back().key;
                displaced_.emplace(displaced, std::move(entries.back()));
            }
            auto known = displaced_.extract(key);
            entries.push_back(known ? std::move(known.mapped()) : Entry{key, std::nullopt, {}});
        }
        return entries[taken_++];
    }

    /// Compares the entry that was just taken with the value at `index`.
    void look(const Entry& entry, const KeyOrder& key, int index) {
        if (lua_istable(lua_, index)) {
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, found_, ++foundCount_);
            finds_.push_back({key, taken_ - 1, 0, {}, lua_topointer(lua_, index), foundCount_});
        } else if (const Digest digest = digestOfValue(lua_, index); digest != entry.value) {
            finds_.push_back({key, taken_ - 1, digest, exactValue(lua_, index), nullptr, 0});
        }
    }

    void settleFinds(Table& table) {
        const auto isBefore = [](const Find& a, const Find& b) {
            return a.key < b.key || (!(b.key < a.key) && a.entry < b.entry);
        };
        if (!std::ranges::is_sorted(finds_, isBefore)) {
            std::ranges::sort(finds_, isBefore);
        }
        for (Find& find : finds_) {
            Entry& entry = table.entries[find.entry];
            if (entry.step.empty()) {
                const std::string number = std::to_string(++table.namelessKeys) + "]";
                entry.step = "[value " + number;
                table.entries[find.entry + 1].step = "[key " + number;
            }
            if (find.table != nullptr) {
                settleTable(table, entry, find);
            } else {
                entry.value = find.digest;
                changes_.push_back({pathOf(table, entry), std::move(find.value)});
            }
        }
    }

    void settleTable(const Table& holder, Entry& entry, const Find& find) {
        const Digest place = mixDigest(holder.place + 1, entry.key);
        const auto [home, isFirst] = homes_.try_emplace(find.table);
        if (isFirst) {
            Table& table = script_->tables[place];
            if (table.round == 0) {
                table.place = place;
                table.path = pathOf(holder, entry);
                if (table.path.size() > longestPath) {
                    table.path = "(table " + std::to_string(++script_->deepTables) + ")";
                }
            }
            table.round = round_;
            queue_.emplace_back(&table, find.slot);
            home->second = {script_, &table};
        }
        const auto [owner, table] = home->second;
        const Digest digest = mixDigest(digestOfText(table->path), digestOfText(owner->name));
        if (std::exchange(entry.value, digest) == digest) {
            return;
        }
        std::string path = pathOf(holder, entry);
        Value value = isFirst && table->path == path ? Value(Fields{})
                                                     : Value("(see " + (table->path.empty() ? "self" : table->path) +
                                                             (owner == script_ ? "" : " of " + owner->name) + ")");
        changes_.push_back({std::move(path), std::move(value)});
    }

    void lose(const Table& table, const Entry& entry) { lost_.push_back(pathOf(table, entry)); }

    static std::string pathOf(const Table& table, const Entry& entry) {
        return table.path.empty() && entry.step.front() == '.' ? entry.step.substr(1) : table.path + entry.step;
    }

    const World& world_;
    std::vector<std::unique_ptr<Watched>> scripts_;
    std::uint64_t round_ = 0;

    // Of one reading.
    lua_State* lua_ = nullptr;
    std::unordered_map<const void*, Home> homes_;
    int found_ = 0; ///< The stack index of a list that holds the tables yet to be read.

    // Of one script.
    Watched* script_ = nullptr;
    lua_Integer foundCount_ = 0;
    std::vector<std::pair<Table*, lua_Integer>> queue_; ///< With the slot in `found_`.
    Fields changes_;
    std::vector<std::string> lost_;

    // Of one table.
    std::size_t taken_ = 0;
    std::unordered_map<Digest, Entry> displaced_; ///< The entries from the first that was out of order on.
    std::vector<Find> finds_;
};

FieldWatcher::FieldWatcher(const World& world) : reader_(std::make_unique<Reader>(world)) {}

FieldWatcher::~FieldWatcher() = default;

void FieldWatcher::add(ComponentHandle script) {
    reader_->add(script);
}

void FieldWatcher::read(const Report& report) {
    reader_->read(report);
}

} // namespace fw::lua
