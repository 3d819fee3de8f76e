#pragma once

#include "core/run/records.h"

#include <unordered_map>

namespace fw {

/// Takes one numbering of records to another. Numbers that rise together are kept as one run.
class SeqMap {
public:
    /// Replaces what `from` led to. `from` must not be negative.
    void add(Seq from, Seq to);
    /// `noSeq` for a number that was not added.
    [[nodiscard]] Seq find(Seq from) const;

private:
    struct Run {
        Seq from = 0;
        Seq to = 0;
        Seq count = 0;
    };

    std::vector<Run> runs_;
    std::unordered_map<Seq, Seq> outOfOrder_;
};

} // namespace fw
