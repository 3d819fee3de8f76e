#pragma once

#include "core/debug/analysis/finding.h"

namespace fw {

/// A finding as the panel lists it.
struct ListedFinding {
    enum class Group : std::uint8_t { Bug, Note, Accepted };

    std::shared_ptr<const Finding> finding;
    Group group = Group::Bug;
    /// The index of the scene's acceptance that accepts it or, for a note, that it reports as stale.
    std::optional<std::size_t> entry{};
};

/// A search's findings, ranked by the acceptances that the scene has now. So accepting and undoing need no new search.
class FindingList {
public:
    FindingList() = default;
    explicit FindingList(Analysis analysis) : analysis_(std::move(analysis)) {}

    void rank(const std::vector<Acceptance>& accepted);
    [[nodiscard]] const std::vector<ListedFinding>& rows() const { return rows_; }
    [[nodiscard]] int
    rowOf(const Finding& finding) const; ///< Of one from an earlier ranking too. -1 if it is not listed.
    [[nodiscard]] bool hasBugs() const { return !rows_.empty() && rows_.front().group == ListedFinding::Group::Bug; }
    [[nodiscard]] const Analysis& analysis() const { return analysis_; } ///< As it is ranked now.

private:
    Analysis analysis_;
    std::vector<ListedFinding> rows_;
};

} // namespace fw
