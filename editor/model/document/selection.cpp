#include "editor/model/document/selection.h"

namespace fw {

void Selection::set(std::vector<ObjectId> ids) {
    std::unordered_set<ObjectId> lookup(ids.size());
    std::erase_if(ids, [&](const ObjectId& id) { return id.empty() || !lookup.insert(id).second; });
    if (ids == ids_) {
        return;
    }
    ids_ = std::move(ids);
    lookup_ = std::move(lookup);
    emit changed();
}

void Selection::add(const std::vector<ObjectId>& ids) {
    auto all = ids_;
    all.insert(all.end(), ids.begin(), ids.end());
    set(std::move(all));
}

void Selection::toggle(const ObjectId& id) {
    auto all = ids_;
    if (std::erase(all, id) == 0) {
        all.push_back(id);
    }
    set(std::move(all));
}

} // namespace fw
