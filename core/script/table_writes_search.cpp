// Finding the writes that made one value what it is: to its own place, to the tables above it, and inside it.

#include "core/base/text.h"
#include "core/script/table_writes.h"
#include "core/script/userdata.h"
#include "core/script/values.h"
#include "core/world/world_services.h"

#include <lua.hpp>

#include <cstring>
#include <unordered_set>

namespace fw::lua {

class TableWrites::Search {
public:
    Search(const TableWrites& writes, lua_State* lua, const ValuePath& path)
        : writes_(writes), lua_(lua), path_(path) {}

    ValueWrites run() {
        const int top = lua_gettop(lua_);
        visited_.insert(lua_topointer(lua_, top));
        std::size_t depth = 0;
        for (; depth < path_.size() && lua_checkstack(lua_, 8) != 0 && pushKey(path_[depth]); ++depth) {
            const int container = lua_gettop(lua_) - 1;
            addWritesOnTheWay(container, depth + 1);
            pushRaw(lua_, container, container + 1);
        }
        if (depth < path_.size()) {
            lua_pushnil(lua_);
        }
        ValuePath inside = path_;
        addWritesInside(inside);
        const Value now = showValue(lua_, -1);
        lua_settop(lua_, top);

        if (replacement_) {
            found_.push_back(std::move(*replacement_));
        }
        ValueWrites answer = writes_.services_.tracer().writeLog().answer(path_, now, std::move(found_));
        answer.caveat = caveat_;
        answer.replacedTable = replacedTable_;
        return answer;
    }

private:
    [[nodiscard]] Places* placesOf(int container) const {
        const auto found = writes_.places_.find(writes_.sandbox_.blockOfContainer(lua_, container));
        return found != writes_.places_.end() ? &found->second : nullptr;
    }

    /// For the table or the vector on top of the stack. False, with nothing pushed, if it can have no such key.
    bool pushKey(const std::string& step) {
        if (asUserdata<VectorBox>(lua_, -1) != nullptr) {
            const auto axis = valueAt(DVec3(1, 2, 3), std::span(&step, 1)).value_or(Value()).integer();
            return axis && pushInteger(lua_, *axis) == 1;
        }
        if (!lua_istable(lua_, -1)) {
            return false;
        }
        if (const auto number = itemNumber(step)) {
            return pushInteger(lua_, *number) == 1;
        }
        for (lua_pushnil(lua_); step.starts_with('[') && lua_next(lua_, -2) != 0;) {
            lua_pop(lua_, 1);
            if (keyText(lua_, -1) == step) {
                return true;
            }
        }
        if (!step.starts_with('[')) {
            lua_pop(lua_, 1);
        }
        return pushString(lua_, step) == 1;
    }

    /// The key is just above the container, and `length` steps of the path lead to its value.
    void addWritesOnTheWay(int container, std::size_t length) {
        Places* places = placesOf(container);
        Key scratch;
        const Ring* ring = places != nullptr ? places->find(writes_.keyAt(lua_, container + 1, scratch)) : nullptr;
        if (ring == nullptr) {
            noteGaps(places, true);
            return;
        }
        const auto rest = std::span(path_).subspan(length);
        writes_.rings_.forEach(*ring, [&](const Entry& entry) {
            replacedTable_ |= !rest.empty() && entry.replaces && (replacement_ || !entry.from.isNil());
            if (rest.empty()) {
                found_.push_back({entry.stamp, path_, entry.from.value(), entry.to.value()});
            } else if (entry.replaces && (!replacement_ || entry.stamp.order > replacement_->stamp.order)) {
                // The writes to the tables that came before have gone with those, so only the last of these is told.
                replacement_ = {entry.stamp,
                                path_,
                                valueAt(entry.from.value(), rest),
                                valueAt(entry.to.value(), rest),
                                {path_.begin(), path_.begin() + static_cast<std::ptrdiff_t>(length)}};
            }
        });
    }

    /// Of the value on top of the stack.
    void addWritesInside(ValuePath& path) {
        constexpr std::size_t deepest = 64;
        const void* block = writes_.sandbox_.blockOfContainer(lua_, -1);
        if (block == nullptr || !visited_.insert(block).second) {
            return;
        }
        if (path.size() > deepest || lua_checkstack(lua_, 8) == 0) {
            caveat_ = "its tables nest more than " + countText(deepest) + " deep, and the inner ones were not searched";
            return;
        }
        const bool isTable = lua_istable(lua_, -1);
        std::map<Key, std::string> steps; // Of the keys that do not tell their own.
        for (lua_pushnil(lua_); isTable && lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
            path.push_back(keyText(lua_, -2));
            if (Key scratch; lua_type(lua_, -2) != LUA_TSTRING && lua_isinteger(lua_, -2) == 0) {
                steps.emplace(writes_.keyAt(lua_, -2, scratch), path.back());
            }
            addWritesInside(path);
            path.pop_back();
        }
        lua_pop(lua_, isTable ? 0 : 1);
        Places* places = placesOf(-1);
        if (places == nullptr) {
            return;
        }
        noteGaps(places, false);
        places->forEach([&](std::string_view key, Ring ring) {
            path.push_back(stepOf(Key(key), isTable, steps));
            writes_.rings_.forEach(ring, [&](const Entry& entry) { addIfRecent(entry, path); });
            path.pop_back();
        });
    }

    static std::string stepOf(const Key& key, bool ofTable, const std::map<Key, std::string>& steps) {
        lua_Integer number = 0;
        if (key.size() == 2 + sizeof number && key[0] == '\0' && key[1] == LUA_TNUMBER) {
            std::memcpy(&number, &key[2], sizeof number);
            return ofTable ? itemStep(number) : std::string(1, "xyz"[number - 1]);
        }
        const auto known = steps.find(key);
        return known != steps.end() ? known->second : key.starts_with('\0') ? "[?]" : readableText(key);
    }

    /// A large table has more writes than are worth copying.
    void addIfRecent(const Entry& entry, const ValuePath& path) {
        if (newestInside_.size() < ValueWrites::most || entry.stamp.order > *newestInside_.begin()) {
            newestInside_.insert(entry.stamp.order);
            if (newestInside_.size() > ValueWrites::most) {
                const std::uint64_t oldest = newestInside_.extract(newestInside_.begin()).value();
                std::erase_if(found_, [oldest](const runtime::FoundWrite& it) { return it.stamp.order == oldest; });
            }
            found_.push_back({entry.stamp, path, entry.from.value(), entry.to.value()});
        }
    }

    void noteGaps(const Places* places, bool ofOneKey) {
        if (places != nullptr && places->incomplete) {
            caveat_ = "writes are kept for " + countText(mostPlaces) + " places in tables, and these scripts have more";
        } else if (places != nullptr && places->forgotEmptied && ofOneKey) {
            caveat_ = "a table keeps the writes of only the last keys that were set to nil";
        }
    }

    const TableWrites& writes_;
    lua_State* lua_;
    const ValuePath& path_;
    std::vector<runtime::FoundWrite> found_;
    std::optional<runtime::FoundWrite> replacement_;
    std::set<std::uint64_t> newestInside_;
    std::unordered_set<const void*> visited_;
    std::string caveat_;
    bool replacedTable_ = false;
};

ValueWrites TableWrites::writesOf(lua_State* lua, const ValuePath& path) const {
    return Search(*this, lua, path).run();
}

} // namespace fw::lua
