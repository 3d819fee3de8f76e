#pragma once

#include "core/debug/history/moment.h"

namespace fw::test {

enum class Past : bool {
    Whole,
    Any, ///< Leaves out what depends on which other frames the history keeps: objects that are gone, and Why.
};

/// All that a panel can read of a moment, as lines. Objects go by id, since each source gives its own serials.
[[nodiscard]] std::vector<std::string> dumpOf(const Moment& moment, Past past = Past::Whole);
/// Empty if there is none.
[[nodiscard]] std::string firstDifference(const std::vector<std::string>& expected,
                                          const std::vector<std::string>& found);

} // namespace fw::test
