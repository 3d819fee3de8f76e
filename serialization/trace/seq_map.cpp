#include "serialization/trace/seq_map.h"

namespace fw {

void SeqMap::add(Seq from, Seq to) {
    Run* last = runs_.empty() ? nullptr : &runs_.back();
    if (last != nullptr && from - last->from < last->count) {
        outOfOrder_[from] = to;
    } else if (last != nullptr && from - last->from == last->count && to - last->to == last->count) {
        ++last->count;
    } else {
        runs_.push_back({from, to, 1});
    }
}

Seq SeqMap::find(Seq from) const {
    if (const auto found = outOfOrder_.find(from); found != outOfOrder_.end()) {
        return found->second;
    }
    // Most links are to the last few records.
    const bool isRecent = !runs_.empty() && from >= runs_.back().from;
    const auto later = isRecent ? runs_.end() : std::ranges::upper_bound(runs_, from, {}, &Run::from);
    if (later == runs_.begin()) {
        return noSeq;
    }
    const Run& run = *std::prev(later);
    return from - run.from < run.count ? run.to + (from - run.from) : noSeq;
}

} // namespace fw
