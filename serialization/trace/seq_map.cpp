#include "serialization/trace/seq_map.h"

namespace fw {

void SeqMap::add(Seq from, Seq to) {
    if (const auto later = runs_.upper_bound(from); later != runs_.begin()) {
        auto& [first, run] = *std::prev(later);
        const Seq offset = from - first;
        if (offset == run.count && to == run.to + offset) {
            ++run.count;
            return;
        }
        if (offset < run.count - 1) {
            runs_[from + 1] = {run.to + offset + 1, run.count - offset - 1};
        }
        run.count = std::min(run.count, offset);
    }
    runs_[from] = {to, 1};
}

Seq SeqMap::find(Seq from) const {
    const auto later = runs_.upper_bound(from);
    if (later == runs_.begin()) {
        return noSeq;
    }
    const auto& [first, run] = *std::prev(later);
    return from - first < run.count ? run.to + (from - first) : noSeq;
}

} // namespace fw
