#include "core/debug/history/problem_list.h"

#include "core/scene/references.h"

#include <algorithm>

namespace fw {
namespace {

std::string siteOf(const MessageRecord& message, const ObjectInfo& object) {
    // All spawns of a prefab share their sites.
    const std::string prefab(prefabOfSpawnedId(object.id));
    const std::string owner = prefab.empty() ? object.id : prefab + '#' + object.id.substr(ownerOfId(object.id).size());
    return message.code + '\n' + owner + '\n' + (message.source.empty() ? message.text : message.source.text());
}

} // namespace

const Problem* ProblemList::find(Seq first) const {
    const auto found = std::ranges::lower_bound(problems_, first, {}, &Problem::seq);
    return found != problems_.end() && found->seq == first ? &*found : nullptr;
}

void ProblemList::add(const Record& message, const ObjectInfo& object, const std::string& phase) {
    const auto& what = std::get<MessageRecord>(message.what);
    const Seq first = what.hazard ? message.seq : sites_.emplace(siteOf(what, object), message.seq).first->second;
    if (Problem* known = edit(first)) {
        ++known->count;
    } else {
        problems_.push_back({message.seq, message.frame, phase, what, object.id, 1});
    }
}

void ProblemList::add(const note::HazardRepeated& repeat) {
    if (Problem* problem = edit(repeat.first); problem != nullptr && problem->message.hazard) {
        problem->count += repeat.times;
    }
}

void ProblemList::takeBack(const Record& message, const ObjectInfo& object) {
    const auto& what = std::get<MessageRecord>(message.what);
    const auto site = what.hazard ? sites_.end() : sites_.find(siteOf(what, object));
    if (!problems_.empty() && problems_.back().seq == message.seq) {
        problems_.pop_back();
        if (site != sites_.end()) {
            sites_.erase(site);
        }
    } else if (site != sites_.end()) {
        --edit(site->second)->count;
    }
}

void ProblemList::takeBack(const note::HazardRepeated& repeat) {
    if (Problem* problem = edit(repeat.first); problem != nullptr && problem->message.hazard) {
        problem->count -= repeat.times;
    }
}

} // namespace fw
