#include "core/debug/findings/suspects.h"

#include "core/debug/findings/lineup.h"

#include <algorithm>

namespace fw {
namespace {

/// The calls that wrote a value that differs, as the left run has them.
struct Writers {
    ObjectId affected;
    std::array<std::vector<const Deed*>, 2> bySide;

    [[nodiscard]] std::vector<const Deed*> all() const {
        std::vector<const Deed*> both = bySide[0];
        both.insert(both.end(), bySide[1].begin(), bySide[1].end());
        std::stable_sort(both.begin(), both.end(), [](const Deed* a, const Deed* b) { return a->place < b->place; });
        return both;
    }
};

std::vector<Writers> writersOfMismatches(const TwinRuns& twins, const Lineup& lineup) {
    constexpr std::size_t mostMismatches = 100;
    std::vector<Writers> found;
    for (const TwinRuns::Mismatch& mismatch : twins.atParting()) {
        const Difference& difference = mismatch.differences.front();
        Writers writers{difference.object, {}};
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Deed* deed : lineup.side(side).writersOf(mismatch.serials[side], difference.property)) {
                if (const Deed* left = lineup.left(*deed)) {
                    writers.bySide[side].push_back(left);
                }
            }
        }
        if (!writers.all().empty() && found.size() < mostMismatches) {
            found.push_back(std::move(writers));
        }
    }
    // A value that was written later may only follow from an earlier one.
    std::stable_sort(found.begin(), found.end(), [](const Writers& a, const Writers& b) {
        return a.all().front()->place < b.all().front()->place;
    });
    return found;
}

/// Two that wrote the same value, or one that wrote it and those that it may have read from.
std::optional<Suspects> suspectsAmong(const Writers& writers, const Lineup& lineup) {
    const auto& [left, right] = writers.bySide;
    if (!left.empty() && !right.empty() && lineup.areRivals(*left.back(), *right.back())) {
        return lineup.pair(*left.back(), *right.back());
    }
    const auto all = writers.all();
    for (const Deed* victim : all) {
        const auto rival =
            std::find_if(all.begin(), all.end(), [&](const Deed* it) { return lineup.areRivals(*victim, *it); });
        if (rival != all.end()) {
            return lineup.pair(*victim, **rival);
        }
    }
    for (const Deed* victim : all) {
        if (auto suspects = lineup.around(*victim, true)) {
            suspects->witness = victim->object;
            return suspects;
        }
    }
    return std::nullopt;
}

/// A call that only one run makes, such as that of a collision which an earlier one has undone.
std::optional<Suspects> suspectsByOrder(const Lineup& lineup) {
    for (const bool busyOnly : {true, false}) {
        for (const Deed& deed : lineup.side(0).all()) {
            if (auto suspects = busyOnly && deed.writes.empty() ? std::nullopt : lineup.around(deed, busyOnly)) {
                return suspects;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Suspects> findSuspects(const TwinRuns& twins) {
    const Lineup lineup(twins, twins.frame(), twins.partingSpan());
    const auto written = writersOfMismatches(twins, lineup);
    for (const Writers& writers : written) {
        if (auto suspects = suspectsAmong(writers, lineup)) {
            suspects->affected = writers.affected;
            return suspects;
        }
    }
    if (written.empty()) {
        return suspectsByOrder(lineup);
    }
    const Deed& victim = *written.front().all().front();
    Suspects found = lineup.around(victim, false).value_or(lineup.alone(victim));
    found.witness = victim.object;
    found.affected = written.front().affected;
    return found;
}

} // namespace fw
