#include "core/debug/findings/suspects.h"

#include "core/debug/findings/call_alignment.h"

#include <algorithm>

namespace fw {
namespace {

/// The calls that wrote a value that differs, as the left run has them.
struct Writers {
    ObjectId affected;
    std::array<std::vector<const CallEffect*>, 2> bySide;

    [[nodiscard]] std::vector<const CallEffect*> all() const {
        std::vector<const CallEffect*> both = bySide[0];
        both.insert(both.end(), bySide[1].begin(), bySide[1].end());
        std::ranges::stable_sort(both, {}, &CallEffect::place);
        return both;
    }
};

std::vector<Writers> writersOfMismatches(const LockstepRuns& runs, const CallAlignment& alignment) {
    constexpr std::size_t mostMismatches = 100;
    std::vector<Writers> found;
    for (const LockstepRuns::Mismatch& mismatch : runs.atDivergence()) {
        const Difference& difference = mismatch.differences.front();
        Writers writers{difference.object, {}};
        for (std::size_t side = 0; side < 2; ++side) {
            for (const CallEffect* call : alignment.side(side).writersOf(mismatch.serials[side], difference.property)) {
                if (const CallEffect* left = alignment.left(*call)) {
                    writers.bySide[side].push_back(left);
                }
            }
        }
        if (!writers.all().empty() && found.size() < mostMismatches) {
            found.push_back(std::move(writers));
        }
    }
    // A value that was written later may only follow from an earlier one.
    std::ranges::stable_sort(found, {}, [](const Writers& it) { return it.all().front()->place; });
    return found;
}

/// Two calls that wrote the same value; failing that, one writer and the calls whose results it may have read.
std::optional<Suspects> suspectsAmong(const Writers& writers, const CallAlignment& alignment) {
    const auto& [left, right] = writers.bySide;
    if (!left.empty() && !right.empty() && alignment.conflict(*left.back(), *right.back())) {
        return alignment.pair(*left.back(), *right.back());
    }
    const auto all = writers.all();
    for (const CallEffect* subject : all) {
        const auto conflicting = std::find_if(all.begin(), all.end(),
                                              [&](const CallEffect* it) { return alignment.conflict(*subject, *it); });
        if (conflicting != all.end()) {
            return alignment.pair(*subject, **conflicting);
        }
    }
    for (const CallEffect* subject : all) {
        if (auto suspects = alignment.around(*subject, true)) {
            suspects->reader = subject->object;
            return suspects;
        }
    }
    return std::nullopt;
}

/// A call that only one run makes, such as that of a collision which an earlier one has undone.
std::optional<Suspects> suspectsByOrder(const CallAlignment& alignment) {
    for (const bool writersOnly : {true, false}) {
        for (const CallEffect& call : alignment.side(0).all()) {
            if (auto suspects =
                    writersOnly && call.writes.empty() ? std::nullopt : alignment.around(call, writersOnly)) {
                return suspects;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Suspects> findSuspects(const LockstepRuns& runs) {
    const CallAlignment alignment(runs, runs.frame(), runs.divergingSpan());
    const auto written = writersOfMismatches(runs, alignment);
    for (const Writers& writers : written) {
        if (auto suspects = suspectsAmong(writers, alignment)) {
            suspects->affected = writers.affected;
            return suspects;
        }
    }
    if (written.empty()) {
        return suspectsByOrder(alignment);
    }
    const CallEffect& subject = *written.front().all().front();
    Suspects found = alignment.around(subject, false).value_or(alignment.alone(subject));
    found.reader = subject.object;
    found.affected = written.front().affected;
    return found;
}

} // namespace fw
