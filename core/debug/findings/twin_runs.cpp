#include "core/debug/findings/twin_runs.h"

#include "core/debug/findings/likeness.h"
#include "core/debug/history/record_text.h"

#include <algorithm>

namespace fw {
namespace {

bool valuesAlike(const std::string& name, const Value& left, const Value& right, const Likeness& alike) {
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
                                      const Likeness& alike) {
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
    log.moves.all().forEach([&](const Move& move) { writes[move.object] += move.initial ? 0 : 1; });
    return std::max(std::ranges::max(writes), std::uint32_t{1});
}

bool hasBody(const History& history, Serial object) {
    const auto body = history.profile().components.firstWith(ComponentRole::Body);
    const auto& origin = history.info(object).origin;
    return body && origin &&
           std::ranges::count(origin->components, history.typeName(body->index), &ComponentData::type) > 0;
}

/// Those that exist, sorted by where they are, so that an object's twin is mostly the first that is tried.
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

Result<TwinRuns> TwinRuns::start(const RunSetup& left, const RunSetup& right, const RunSource& source) {
    TwinRuns twins;
    for (std::size_t side = 0; side < 2; ++side) {
        auto run = RecordedRun::start(source.restart(side == 0 ? left : right));
        if (!run) {
            return run.error();
        }
        twins.runs_[side] = std::move(*run);
    }
    return twins;
}

TwinRuns::Verdict TwinRuns::run(FrameNumber lastFrame, std::size_t budgetBytes,
                                const std::function<bool()>& keepGoing) {
    for (;;) {
        changed_.clear();
        noteChanges(0);
        noteChanges(1);
        // Each term of a sum is rounded, up or down as it happens. Whatever follows that object drifts along.
        roundings_ += std::sqrt(mostWritesToOneObject(history(0)));
        std::sort(changed_.begin(), changed_.end());
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        Comparison comparison = compare(history(0).present(), history(1).present());
        atEnd_ = std::move(comparison.mismatches);
        if (!atEnd_.empty()) {
            return findParting() ? Verdict::Different : Verdict::Rounding;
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

void TwinRuns::noteChanges(std::size_t side) {
    const FrameLog& log = history(side).frame(frame());
    kinBySerial_[side].resize(history(side).lastSerial() + std::size_t{1}, noKin);
    for (const Change& change : log.changes) {
        changed_.push_back(kinOf(side, change.object));
    }
    log.moves.all().forEach([&](const Move& move) { changed_.push_back(kinOf(side, move.object)); });
}

/// An object's first change is its coming, so its kin is settled in that frame.
std::uint32_t TwinRuns::kinOf(std::size_t side, Serial object) {
    std::uint32_t& index = kinBySerial_[side][object];
    if (index == noKin) {
        const std::string name = withoutSpawnNumber(history(side).info(object).id) + '#' + std::to_string(frame());
        index = kinByName_.emplace(name, static_cast<std::uint32_t>(kin_.size())).first->second;
        kin_.resize(kinByName_.size());
        kin_[index][side].push_back(object);
    }
    return index;
}

TwinRuns::Comparison TwinRuns::compare(const Mirror& left, const Mirror& right) const {
    const std::array<Outcome, 2> outcomes{Outcome(history(0), left), Outcome(history(1), right)};
    Comparison comparison;
    for (const std::uint32_t index : changed_) {
        const Kin& kin = kin_[index];
        if (kin[0].size() != 1 || kin[1].size() != 1 || !outcomes[0].isIdentical(kin[0][0], outcomes[1], kin[1][0])) {
            compare(kin, outcomes, comparison);
        }
    }
    return comparison;
}

void TwinRuns::compare(const Kin& kin, const std::array<Outcome, 2>& outcomes, Comparison& comparison) const {
    const std::vector<Serial> rights = existing(kin[1], outcomes[1]);
    std::deque<Serial> unmatched(rights.begin(), rights.end());
    const Likeness alike(outcomes[0], outcomes[1], roundings_);
    std::vector<Serial> lonely;
    for (const Serial left : existing(kin[0], outcomes[0])) {
        std::optional<Fields> values;
        // Once one has no twin the kin differs, and a search through all the rest for each would only be slow.
        const auto end = lonely.empty() || unmatched.size() < 64 ? unmatched.end() : unmatched.begin() + 1;
        const auto twin = std::find_if(unmatched.begin(), end, [&](Serial right) {
            if (outcomes[0].isIdentical(left, outcomes[1], right)) {
                return true;
            }
            values = values ? std::move(values) : outcomes[0].valuesOf(left);
            return differencesOf({}, *values, outcomes[1].valuesOf(right), alike).empty();
        });
        if (twin == end) {
            lonely.push_back(left);
            continue;
        }
        comparison.bodiesDrift |=
            outcomes[0].transform(left) != outcomes[1].transform(*twin) && hasBody(history(0), left);
        unmatched.erase(twin);
    }
    for (std::size_t index = 0; index < std::max(lonely.size(), unmatched.size()); ++index) {
        const Serial left = index < lonely.size() ? lonely[index] : noObject;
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

bool TwinRuns::findParting() {
    std::array<Moment, 2> moments{Moment(history(0)), Moment(history(1))};
    const auto compareAt = [&](std::uint32_t span, std::uint32_t call) {
        for (Moment& moment : moments) {
            moment.seek({frame(), span, call});
        }
        return compare(moments[0].mirror(), moments[1].mirror()).mismatches;
    };
    const auto& spans = history(0).frame(frame()).spans;
    atParting_ = atEnd_;
    partingSpan_ = static_cast<std::uint32_t>(spans.size() - 1);
    for (; partingSpan_ > 0; --partingSpan_) {
        auto earlier = compareAt(partingSpan_ - 1, std::numeric_limits<std::uint32_t>::max());
        if (earlier.empty()) {
            break;
        }
        atParting_ = std::move(earlier);
    }
    // These two do their sums before any call, and on states that were alike.
    const PhaseId phase = spans[partingSpan_].phase;
    return (phase != PhaseRole::Physics && phase != PhaseRole::Motion) || compareAt(partingSpan_, 0).empty();
}

} // namespace fw
