#include "core/world/runtime.h"

#include <algorithm>

namespace fw::runtime {

void ChangeWatch::start(const std::type_info& type, std::initializer_list<const std::type_info*> related) {
    type_ = runtime_.registry.find(type);
    related_ = {type_};
    for (const std::type_info* other : related) {
        related_.push_back(runtime_.registry.find(*other));
    }
    const Tree& tree = runtime_.tree;
    for (Slot slot = tree.following(topLevel); slot != 0; slot = tree.following(slot)) {
        admit(*tree[slot].object);
    }
}

void ChangeWatch::setState(Slot slot, State state) {
    states_.resize(std::max<std::size_t>(states_.size(), slot + 1));
    states_[slot] = state;
    if (Object* object = runtime_.tree.find(runtime_.tree.handle(slot))) {
        setFlag(*object, detail::WatchedFlag, state == State::Watched || runtime_.tracer.watchesValues());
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
    const Tree& tree = runtime_.tree;
    for (std::size_t next = 0; next < listed_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        for (Slot child = tree[listed_[next]].firstChild; child != 0; child = tree[child].next) {
            changed(child);
        }
    }
    std::vector<ObjectHandle> handles;
    handles.reserve(listed_.size());
    for (const Slot slot : listed_) {
        handles.push_back(tree.handle(slot));
        if (tree.find(handles.back()) == nullptr) {
            setState(slot, State::Ignored);
            continue;
        }
        for (Slot above = slot; above != topLevel && !isWatched(above); above = tree[above].parent) {
            setState(above, State::Watched);
        }
    }
    listed_.clear();
    return handles;
}

} // namespace fw::runtime
