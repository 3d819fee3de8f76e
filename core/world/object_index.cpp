#include "core/world/object_index.h"

#include <algorithm>

namespace fw::runtime {

void ObjectIndex::add(Slot slot) {
    const auto join = [&](Group& group) {
        if (group.objects.size() > 2 * group.sizeWhenPruned) {
            prune(group);
        }
        group.objects.push_back(tree_.handle(slot));
    };
    const auto [table, index] = catalog_.entryOf(tree_[slot].identity);
    join(byName_[table.listedName(index)]);
    for (const std::string& tag : table.tags(index)) {
        join(byTag_[tag]);
    }
}

void ObjectIndex::prune(Group& group) const {
    std::erase_if(group.objects, [this](ObjectHandle handle) { return tree_.find(handle) == nullptr; });
    group.sizeWhenPruned = group.objects.size();
}

std::span<const ObjectHandle> ObjectIndex::membersOf(Groups& groups, std::string_view key) {
    if (!std::exchange(built_, true)) {
        for (Slot slot = tree_.following(topLevel); slot != 0; slot = tree_.following(slot)) {
            add(slot);
        }
    }
    const auto found = groups.find(key);
    if (found == groups.end()) {
        return {};
    }
    Group& group = found->second;
    if (std::exchange(group.sortedAtMerge, order_.mergeCount()) != order_.mergeCount()) {
        prune(group);
        const auto rankOf = [this](ObjectHandle handle) { return order_.rank(handle.slot); };
        if (!std::ranges::is_sorted(group.objects, {}, rankOf)) {
            std::ranges::stable_sort(group.objects, {}, rankOf);
        }
    }
    return group.objects;
}

ObjectHandle ObjectIndex::findByName(std::string_view name, ObjectHandle from) {
    if (const ObjectHandle member = catalog_.findNamedInInstance(name, from)) {
        return member;
    }
    for (const ObjectHandle handle : membersOf(byName_, name)) {
        if (tree_.find(handle) != nullptr) {
            return handle;
        }
    }
    // One without a name of its own also goes by its whole id, such as `Coin#3`.
    const ObjectHandle withId = catalog_.lookUp(name, {}, IdSource::Scene);
    return tree_.find(withId) != nullptr && catalog_.nameOf(tree_[withId.slot].identity) == name ? withId
                                                                                                 : ObjectHandle{};
}

std::vector<ObjectHandle> ObjectIndex::findTagged(std::string_view tag) {
    std::vector<ObjectHandle> alive;
    std::ranges::copy_if(membersOf(byTag_, tag), std::back_inserter(alive),
                         [this](ObjectHandle handle) { return tree_.find(handle) != nullptr; });
    return alive;
}

std::span<const std::string> ObjectIndex::tagsOf(ObjectHandle handle) const {
    if (tree_.existence(handle) < Existence::Pending) {
        return {};
    }
    const auto [table, index] = catalog_.entryOf(tree_[handle.slot].identity);
    return table.tags(index);
}

} // namespace fw::runtime
