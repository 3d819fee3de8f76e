#pragma once

#include "serialization/merge/versions.h"

#include <span>
#include <string>
#include <vector>

namespace fw {

inline constexpr std::size_t unmatched = static_cast<std::size_t>(-1);

/// The places of a longest rising run, which need not be adjacent.
[[nodiscard]] std::vector<std::size_t> longestRise(std::span<const std::size_t> numbers);

/// A patience diff: for each of `one`, the index of its equal in `other`, or `unmatched`. The indexes rise.
[[nodiscard]] std::vector<std::size_t> matchInOrder(std::span<const std::string_view> one,
                                                    std::span<const std::string_view> other);

struct MergedLines {
    /// Where both sides changed the same or neighbouring lines, each text has its own side's. `base` stays empty.
    Versions<std::string> text;
    std::vector<TextVersions> conflicts;
    std::vector<int> lines; ///< Of each conflict, in ours.
};

[[nodiscard]] MergedLines mergeLines(const TextVersions& texts);

/// One text, with git's conflict markers round the lines in which the two differ.
[[nodiscard]] std::string withConflictMarkers(std::string_view ours, std::string_view theirs);

} // namespace fw
