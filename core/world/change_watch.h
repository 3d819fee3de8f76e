#pragma once

#include "core/world/component_state.h"
#include "core/world/tree.h"

#include <typeinfo>

namespace fw::runtime {

/// Lists the objects that have changed, among those with components of certain types, so that an index of them can
/// be kept without looking at the rest. An object reports only its first change, and until `start` none does.
class ChangeWatch {
public:
    ChangeWatch(const Registry& registry, Tree& tree) : registry_(registry), tree_(tree) {}

    /// From now on every object keeps its `WatchedFlag`, since an observer wants all moves.
    void traceMoves() { tracesMoves_ = true; }

    /// See `WorldServices::watchChanges`.
    void start(const std::type_info& type, std::initializer_list<const std::type_info*> related);
    [[nodiscard]] std::vector<ObjectHandle> take();

    void created(const Object& object) {
        if (type_ != nullptr) {
            admit(object);
        }
    }
    /// Its transform, its parent or `isEnabled` has changed.
    void changed(Slot slot) {
        if (isWatched(slot)) {
            report(slot);
        }
    }
    /// That component was written to or removed.
    void touched(const Object& object, std::uint16_t index);

private:
    enum class State : std::uint8_t { Ignored, Watched, Listed };

    [[nodiscard]] State stateOf(Slot slot) const { return slot < states_.size() ? states_[slot] : State::Ignored; }
    [[nodiscard]] bool isWatched(Slot slot) const { return stateOf(slot) == State::Watched; }
    void setState(Slot slot, State state);
    void admit(const Object& object);
    void report(Slot slot);

    const Registry& registry_;
    Tree& tree_;

    bool tracesMoves_ = false;
    const ComponentType* type_ = nullptr;
    std::vector<const ComponentType*> related_; ///< With `type_`.
    std::vector<State> states_;                 ///< By slot. A watched object's ancestors are watched or listed.
    std::vector<Slot> listed_;                  ///< Slots, not handles, so that it stays short if nobody takes it.
};

} // namespace fw::runtime
