#include "core/debug/findings/lockstep_runs.h"

#include "core/debug/findings/outcome_matcher.h"
#include "core/debug/history/record_text.h"
#include "core/scene/references.h"

#include <algorithm>

namespace fw {
namespace {

bool valuesAlike(const std::string& name, const Value& left, const Value& right, const OutcomeMatcher& alike) {
    const auto* a = left.as<DVec3>();
    const auto* b = right.as<DVec3>();
    if (name != "rotation" || a == nullptr || b == nullptr) {
        return alike(left, right);
    }
    const DVec3 turn{std::remainder(b->x - a->x, 360), std::remainder(b->y - a->y, 360),
                     std::remainder(b->z - a->z, 360)};
    return alike(left, *a + turn);
}

std::vector<Difference> differencesOf(const ObjectId& id, const Fields& left, const Fields& right,
                                      const OutcomeMatcher& alike) {
    std::vector<Difference> found;
    for (const Field& field : left) {
        const Value* other = findField(right, field.name);
        if (other == nullptr || !valuesAlike(field.name, field.value, *other, alike)) {
            auto [authored, reordered] = alike.describe(field.value, other != nullptr ? *other : Value());
            found.push_back({id, field.name, std::move(authored), std::move(reordered)});
        }
    }
    for (const Field& field : right) {
        if (findField(left, field.name) == nullptr) {
            found.push_back({id, field.name, valueText({}), valueText(field.value)});
        }
    }
    return found;
}

/// In the last frame, and at least 1.
std::uint32_t mostWritesToOneObject(const History& history) {
    const FrameLog& log = history.frame(history.lastFrame());
    std::vector<std::uint32_t> writes(history.lastSerial() + std::size_t{1});
    for (const Change& change : log.changes) {
        const auto* component = std::get_if<change::Component>(&change.what);
        writes[change.object] += component != nullptr && !component->initial ? 1 : 0;
    }
    log.fields.all().forEach(
        [&](const FieldChange& change) { writes[change.object] += change.kind != FieldChange::Kind::Initial ? 1 : 0; });
    log.moves.all().forEach([&](const Move& move) { writes[move.object] += move.initial ? 0 : 1; });
    return std::max(std::ranges::max(writes), std::uint32_t{1});
}

/// Those that exist, sorted by where they are, so that an object's match is mostly the first that is tried.
std::vector<Serial> existing(std::vector<Serial> serials, const Outcome& outcome) {
    std::erase_if(serials, [&](Serial it) { return !outcome.exists(it); });
    std::stable_sort(serials.begin(), serials.end(), [&](Serial left, Serial right) {
        const Vec3 a = outcome.transform(left).position;
        const Vec3 b = outcome.transform(right).position;
        return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
    });
    return serials;
}

} // namespace

Result<LockstepRuns> LockstepRuns::start(const RunSetup& left, const RunSetup& right, const RunSource& source) {
    LockstepRuns runs;
    for (std::size_t side = 0; side < 2; ++side) {
        auto run = RecordedRun::start(source.restart(side == 0 ? left : right));
        if (!run) {
            return run.error();
        }
        runs.runs_[side] = std::move(*run);
    }
    return runs;
}

LockstepRuns::Verdict LockstepRuns::run(FrameNumber lastFrame, std::size_t budgetBytes,
                                        const std::function<bool()>& keepGoing) {
    for (;;) {
        if (runs_[0]->source().wasInterrupted() || runs_[1]->source().wasInterrupted()) {
            return Verdict::Stopped;
        }
        if (const EnteredScene* entered = history(0).sceneAt(history(0).end());
            entered != nullptr && std::ranges::count(scenes_, entered->scene) == 0) {
            scenes_.push_back(entered->scene);
        }
        changed_.clear();
        noteChanges(0);
        noteChanges(1);
        // Rounding errors of a sum grow with the square root of its terms, and spread to whatever reads the sum.
        roundings_ += std::sqrt(mostWritesToOneObject(history(0)));
        std::sort(changed_.begin(), changed_.end());
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        Comparison comparison = compare(history(0).present(), history(1).present());
        atEnd_ = std::move(comparison.mismatches);
        if (!atEnd_.empty()) {
            return findDivergence() ? Verdict::Different : Verdict::Rounding;
        }
        if (comparison.bodiesDrift) {
            return Verdict::Rounding;
        }
        if (frame() >= lastFrame || !runs_[0]->canRun() || !runs_[1]->canRun()) {
            return Verdict::Same;
        }
        if (!keepGoing()) {
            return Verdict::Stopped;
        }
        for (const auto& run : runs_) {
            run->keepWithin(budgetBytes);
            run->runFrame();
        }
    }
}

std::optional<StopReason> LockstepRuns::stopOfOne() const {
    const auto left = runs_[0]->source().stopReason();
    const auto right = runs_[1]->source().stopReason();
    return left.has_value() == right.has_value() ? std::nullopt : left ? left : right;
}

std::vector<Difference> LockstepRuns::differencesAtEnd() const {
    std::vector<Difference> all;
    for (const Mismatch& mismatch : atEnd_) {
        all.insert(all.end(), mismatch.differences.begin(), mismatch.differences.end());
    }
    return all;
}

void LockstepRuns::noteChanges(std::size_t side) {
    const FrameLog& log = history(side).frame(frame());
    groupBySerial_[side].resize(history(side).lastSerial() + std::size_t{1}, noGroup);
    for (const Change& change : log.changes) {
        changed_.push_back(groupOf(side, change.object));
    }
    log.fields.all().forEach([&](const FieldChange& change) { changed_.push_back(groupOf(side, change.object)); });
    log.moves.all().forEach([&](const Move& move) { changed_.push_back(groupOf(side, move.object)); });
}

/// An object's first change is its creation or spawn request, so its group is that of the frame in which it came.
std::uint32_t LockstepRuns::groupOf(std::size_t side, Serial object) {
    std::uint32_t& index = groupBySerial_[side][object];
    if (index == noGroup) {
        const std::string name = withoutSpawnNumber(history(side).info(object).id) + '#' + std::to_string(frame());
        index = groupByName_.emplace(name, static_cast<std::uint32_t>(groups_.size())).first->second;
        groups_.resize(groupByName_.size());
        groups_[index][side].push_back(object);
    }
    return index;
}

LockstepRuns::Comparison LockstepRuns::compare(const WorldState& left, const WorldState& right) const {
    const std::array<Outcome, 2> outcomes{Outcome(history(0), left), Outcome(history(1), right)};
    Comparison comparison;
    if (outcomes[0].nextScene() != outcomes[1].nextScene()) {
        comparison.mismatches.push_back(
            {{}, {{{}, std::string(nextSceneName), outcomes[0].nextScene(), outcomes[1].nextScene()}}});
    }
    for (const std::uint32_t index : changed_) {
        const MatchGroup& group = groups_[index];
        if (group[0].size() != 1 || group[1].size() != 1 ||
            !outcomes[0].isIdentical(group[0][0], outcomes[1], group[1][0])) {
            compare(group, outcomes, comparison);
        }
    }
    return comparison;
}

void LockstepRuns::compare(const MatchGroup& group, const std::array<Outcome, 2>& outcomes,
                           Comparison& comparison) const {
    const std::vector<Serial> rights = existing(group[1], outcomes[1]);
    std::deque<Serial> unmatched(rights.begin(), rights.end());
    const OutcomeMatcher alike(outcomes[0], outcomes[1], roundings_);
    std::vector<Serial> unmatchedLeft;
    for (const Serial left : existing(group[0], outcomes[0])) {
        std::optional<Fields> values;
        // Once one has no match the group differs, and a search through all the rest for each would only be slow.
        const auto end = unmatchedLeft.empty() || unmatched.size() < 64 ? unmatched.end() : unmatched.begin() + 1;
        const auto match = std::find_if(unmatched.begin(), end, [&](Serial right) {
            if (outcomes[0].isIdentical(left, outcomes[1], right)) {
                return true;
            }
            values = values ? std::move(values) : outcomes[0].valuesOf(left);
            return differencesOf({}, *values, outcomes[1].valuesOf(right), alike).empty();
        });
        if (match == end) {
            unmatchedLeft.push_back(left);
            continue;
        }
        comparison.bodiesDrift |= outcomes[0].transform(left) != outcomes[1].transform(*match) &&
                                  history(0).hasComponent(left, ComponentRole::Body);
        unmatched.erase(match);
    }
    for (std::size_t index = 0; index < std::max(unmatchedLeft.size(), unmatched.size()); ++index) {
        const Serial left = index < unmatchedLeft.size() ? unmatchedLeft[index] : noObject;
        const Serial right = index < unmatched.size() ? unmatched[index] : noObject;
        const ObjectId& id = left != noObject ? history(0).info(left).id : history(1).info(right).id;
        auto differences =
            left != noObject && right != noObject
                ? differencesOf(id, outcomes[0].valuesOf(left), outcomes[1].valuesOf(right), alike)
                : std::vector<Difference>{{id, "exists", valueText(left != noObject), valueText(right != noObject)}};
        if (!differences.empty()) {
            comparison.mismatches.push_back({{left, right}, std::move(differences)});
        }
    }
}

bool LockstepRuns::findDivergence() {
    std::array<Moment, 2> moments{Moment(history(0)), Moment(history(1))};
    const auto compareAt = [&](std::uint32_t span, std::uint32_t call) {
        for (Moment& moment : moments) {
            moment.seek({frame(), span, call});
        }
        return compare(moments[0].state(), moments[1].state()).mismatches;
    };
    const auto& spans = history(0).frame(frame()).spans;
    atDivergence_ = atEnd_;
    divergingSpan_ = static_cast<std::uint32_t>(spans.size() - 1);
    for (; divergingSpan_ > 0; --divergingSpan_) {
        auto earlier = compareAt(divergingSpan_ - 1, std::numeric_limits<std::uint32_t>::max());
        if (earlier.empty()) {
            break;
        }
        atDivergence_ = std::move(earlier);
    }
    // Physics and motion compute before their calls. If the runs differ by then, it is only by rounding.
    const PhaseId phase = spans[divergingSpan_].phase;
    return (phase != PhaseRole::Physics && phase != PhaseRole::Motion) || compareAt(divergingSpan_, 0).empty();
}

} // namespace fw
