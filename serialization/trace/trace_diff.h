#pragma once

#include <framewalk/result.h>

#include <array>
#include <filesystem>
#include <vector>

namespace fw {

class SearchProgress;

struct TraceDiff {
    std::uint64_t sameRecords = 0; ///< Before the first difference, or in all.
    std::string difference;        ///< A sentence; empty if there is none.
    /// Each trace's record or value there, with its file and line. Its message says so if the trace has ended.
    std::array<Diagnostic, 2> records;
    std::vector<Diagnostic> warnings;
};

/// Finds the first record or value that differs in two JSON Lines traces. Spacing and the order of keys do not count.
/// Values count only if both traces hold any. The result means nothing once `progress` is cancelled.
[[nodiscard]] Result<TraceDiff> diffTraces(const std::filesystem::path& left, const std::filesystem::path& right,
                                           SearchProgress* progress = nullptr);

} // namespace fw
