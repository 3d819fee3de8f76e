#pragma once

#include "core/debug/history/history.h"

#include <set>

namespace fw {

struct CallFilter {
    bool onlyChanges = false; ///< Leave out the calls that asked for nothing.
    bool idlePhases = false;
    std::optional<std::vector<Serial>> objects; ///< Sorted.
    std::set<std::string, std::less<>> folded;  ///< Names of phases. The one that the run is paused in stays open.
};

/// One frame as a list: each phase's heading, then its records. Unfiltered, it costs nothing per record.
class CallRows {
public:
    struct Item {
        std::uint32_t span = 0;
        Seq seq = noSeq; ///< None for a heading.
        bool folded = false;
    };

    CallRows() = default;
    CallRows(const History& history, Position position, const CallFilter& filter);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Item at(std::size_t row) const;
    /// The first row that shows that record or a later one, or the heading that hides it; `size` if there is none.
    [[nodiscard]] std::size_t rowFrom(Seq seq) const;

private:
    struct Section {
        std::size_t headingRow = 0;
        std::uint32_t span = 0;
        Seq first = 0; ///< A record, or with `chosen_` an index into that.
        Seq count = 0;
        bool folded = false;
    };

    [[nodiscard]] Seq placeOf(Seq seq) const;

    std::vector<Section> sections_;
    std::optional<std::vector<Seq>> chosen_;
    std::size_t size_ = 0;
};

} // namespace fw
