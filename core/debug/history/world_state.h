#pragma once

#include "core/debug/history/field_log.h"

#include <deque>
#include <map>
#include <set>

namespace fw {

/// The state of a world, as changes build it up and take it back. Serial 0 holds the top level's links.
class WorldState {
public:
    /// An unborn object for a serial that is unknown or forgotten.
    [[nodiscard]] const ObjectState& object(Serial serial) const { return states_[rowOf(serial)]; }
    [[nodiscard]] const Transform& transform(Serial serial) const { return transforms_[rowOf(serial)]; } ///< Local.
    [[nodiscard]] std::size_t aliveCount() const { return aliveCount_; }
    [[nodiscard]] const std::map<Seq, std::shared_ptr<const PendingRequest>>& queue() const { return queue_; }
    /// Those whose combined state may change, by a pending request or because they have a new parent.
    [[nodiscard]] const std::set<Serial>& unsettled() const { return unsettled_; }

    void apply(const Change& change, Direction direction);
    void apply(const FieldChange& change, Direction direction) {
        change.applyTo(editFields(change.object, change.component), direction);
    }
    /// For an object that has no state yet. Its links must be those of a whole tree that is being restored.
    void restore(Serial serial, const ObjectState& state, const Transform& transform);
    [[nodiscard]] Fields& editFields(Serial serial, std::size_t component);
    [[nodiscard]] Transform& editTransform(Serial serial) { return transforms_[ownRowOf(serial)]; }
    /// Frees an object that no change will mention again.
    void forget(Serial serial);

private:
    using Row = std::uint32_t;
    static constexpr Row unbornRow = 0; ///< Shared by all that have none of their own.

    [[nodiscard]] Row rowOf(Serial serial) const { return serial < rows_.size() ? rows_[serial] : unbornRow; }
    Row ownRowOf(Serial serial) { return rowOf(serial) != unbornRow ? rows_[serial] : addRow(serial); }
    Row addRow(Serial serial);
    ObjectState& edit(Serial serial) { return states_[ownRowOf(serial)]; }
    void unlink(Serial serial);
    void link(Serial serial);
    void set(Serial serial, const Status& status);
    void set(Serial serial, const change::Place& from, const change::Place& to);
    void set(Serial serial, const Alarm& alarm);

    std::vector<Row> rows_;                                       ///< By serial.
    std::deque<ObjectState> states_ = std::deque<ObjectState>(1); ///< By row.
    std::vector<Transform> transforms_{Transform{}}; ///< By row. They change most, and so lie close together.
    std::vector<Row> freeRows_;
    std::size_t aliveCount_ = 0;
    std::map<Seq, std::shared_ptr<const PendingRequest>> queue_;
    std::set<Serial> unsettled_;
};

} // namespace fw
