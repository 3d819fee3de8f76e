#include "core/world/change_watch.h"

#include <algorithm>

namespace fw::runtime {

void ChangeWatch::start(const std::type_info& type, std::initializer_list<const std::type_info*> related) {
    type_ = registry_.find(type);
    related_ = {type_};
    for (const std::type_info* other : related) {
        related_.push_back(registry_.find(*other));
    }
    for (Slot slot = tree_.following(topLevel); slot != 0; slot = tree_.following(slot)) {
        admit(*tree_[slot].object);
    }
}

void ChangeWatch::setState(Slot slot, State state) {
    states_.resize(std::max<std::size_t>(states_.size(), slot + 1));
    states_[slot] = state;
    if (Object* object = tree_.find(tree_.handle(slot))) {
        setFlag(*object, detail::WatchedFlag, state == State::Watched || tracesMoves_);
    }
}

void ChangeWatch::admit(const Object& object) {
    const Slot slot = ObjectAccess::slot(object);
    changed(slot); // The slot's last object has gone.
    for (std::uint16_t index = 0; index < object.componentCount() && stateOf(slot) != State::Listed; ++index) {
        if (&object.componentType(index) == type_) {
            report(slot);
        }
    }
}

void ChangeWatch::report(Slot slot) {
    setState(slot, State::Listed);
    listed_.push_back(slot);
}

void ChangeWatch::touched(const Object& object, std::uint16_t index) {
    if (const Slot slot = ObjectAccess::slot(object);
        isWatched(slot) && std::ranges::count(related_, &object.componentType(index)) > 0) {
        report(slot);
    }
}

std::vector<ObjectHandle> ChangeWatch::take() {
    for (std::size_t next = 0; next < listed_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        for (Slot child = tree_[listed_[next]].firstChild; child != 0; child = tree_[child].next) {
            changed(child);
        }
    }
    std::vector<ObjectHandle> handles;
    handles.reserve(listed_.size());
    for (const Slot slot : listed_) {
        handles.push_back(tree_.handle(slot));
        if (tree_.find(handles.back()) == nullptr) {
            setState(slot, State::Ignored);
            continue;
        }
        for (Slot above = slot; above != topLevel && !isWatched(above); above = tree_[above].parent) {
            setState(above, State::Watched);
        }
    }
    listed_.clear();
    return handles;
}

} // namespace fw::runtime
