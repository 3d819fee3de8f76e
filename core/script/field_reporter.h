#pragma once

#include "core/script/table_writes.h"

#include <cmath>

namespace fw::lua {

struct Instance;

struct StaleField {
    std::string name;
    double number = NAN; ///< Its value, if the write has shown a plain number. Otherwise it must be read.
};

/// What the observer has been told of one script's `self`, and what has changed since.
struct ShownFields {
    const void* block = nullptr; ///< Of `self`, like `places`.
    TableWrites::Places* places = nullptr;
    std::uint64_t reading = 0; ///< The number of its last whole reading.
    std::size_t entries = 0;   ///< At least as many as a whole reading would take now.
    bool byName = false;       ///< It is shown as fields, so that one of them can be told alone.
    bool isHeld = false;       ///< It is shown inside a `self` too.
    bool listed = false;       ///< It is among those that wait to be told.
    bool allStale = false;
    std::vector<StaleField> stale;

    /// What a write will need. Each is an allocation of its own, and was last used a frame ago.
    void prefetch() const {
        detail::prefetch(places);
        detail::prefetch(stale.data());
    }
};

/// Tells the observer which fields of which scripts have changed, from the writes themselves. A table may be part of
/// the `self` of many scripts, and any script may write to it.
class FieldReporter {
public:
    FieldReporter(WorldServices& services, Sandbox& sandbox) : services_(services), sandbox_(sandbox) {}

    [[nodiscard]] const TableWrites& writes() const { return writes_; }
    void watch(lua_State* lua, int index) { writes_.watch(lua, index); } ///< What no `self` need lead to.

    /// Reads all of a `self`, which is on top of the stack.
    [[nodiscard]] Value readAll(lua_State* lua, Instance& instance);
    /// For a container that is marked. `running` may be null.
    void noteWrite(lua_State* lua, const TableWrite& write, Instance* running);
    void markStale(Instance& instance); ///< All its fields.
    void forget(const void* block);     ///< Lua is freeing it.

    /// Gives a mark for `tellSince`.
    [[nodiscard]] std::size_t beginCall() {
        writes_.beginCall();
        return stale_.size();
    }
    /// Tells the changes since that mark, and all of the script that has just run.
    void tellSince(std::size_t mark, Instance& caller);
    /// Also tells those that have waited for the end of the phase.
    void endPhase();

private:
    /// One field of one script.
    struct Holder {
        Instance* instance = nullptr;
        std::uint64_t reading = 0; ///< It counts only while that is the script's.
        std::string field;

        auto operator<=>(const Holder&) const = default;
    };
    /// Where a table or a vector is shown.
    struct Holders {
        Holder self; ///< If it is a `self`.
        std::vector<Holder> inside;
        std::size_t tidyAt = 4; ///< The length of `inside` at which repeats are taken out.
        /// To read all of them again after each write would take the square of their number. They wait for their own
        /// calls, or for the end of the phase.
        bool many = false;
    };

    [[nodiscard]] static bool isCurrent(const Holder& holder);
    void addHolder(lua_State* lua, int index, Instance& instance, const std::string& field);
    void markStale(Instance& instance, std::string_view field, bool later, double number = NAN);
    void markWritten(lua_State* lua, Instance& instance, const TableWrite& write); ///< To its `self`.
    void list(Instance& instance);
    void tell(Instance& instance);

    /// False if all must be read again.
    bool tellField(const Object& object, Instance& instance, const StaleField& stale);

    WorldServices& services_;
    Sandbox& sandbox_;
    TableWrites writes_{services_, sandbox_};
    std::unordered_map<const void*, Holders> holders_; ///< By block.
    std::vector<Instance*> stale_;
    std::vector<Instance*> later_;
    std::uint64_t readings_ = 0;
};

} // namespace fw::lua
