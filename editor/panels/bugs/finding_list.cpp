#include "editor/panels/bugs/finding_list.h"

#include "core/debug/analysis/ranking.h"

#include <algorithm>

namespace fw {
namespace {

std::optional<std::size_t> indexOfEntry(const std::vector<Acceptance>& accepted, const Acceptance& wanted) {
    const auto found = std::ranges::find_if(accepted, [&](const Acceptance& entry) {
        return entry.code == wanted.code && entry.objects == wanted.objects && entry.about == wanted.about;
    });
    return found != accepted.end() ? std::optional(static_cast<std::size_t>(found - accepted.begin())) : std::nullopt;
}

} // namespace

void FindingList::rank(const std::vector<Acceptance>& accepted) {
    using Group = ListedFinding::Group;
    rankFindings(analysis_, analysis_.hasScene ? std::span(accepted) : std::span<const Acceptance>());
    rows_.clear();
    for (const auto& [group, findings] : {std::pair(Group::Bug, &analysis_.findings),
                                          {Group::Note, &analysis_.notes},
                                          {Group::Accepted, &analysis_.accepted}}) {
        for (const Finding& finding : *findings) {
            rows_.push_back({std::make_shared<const Finding>(finding), group,
                             finding.entry ? indexOfEntry(accepted, *finding.entry) : std::nullopt});
        }
    }
}

int FindingList::rowOf(const Finding& finding) const {
    const auto found = std::ranges::find_if(rows_, [&](const ListedFinding& it) {
        return it.finding->code == finding.code && it.finding->message == finding.message;
    });
    return found != rows_.end() ? static_cast<int>(found - rows_.begin()) : -1;
}

} // namespace fw
