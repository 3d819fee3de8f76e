#include "core/debug/findings/races.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/debug/findings/outcome_matcher.h"
#include "core/debug/findings/race_description.h"
#include "core/debug/findings/sibling_orders.h"
#include "core/debug/watch/contacts.h"
#include "core/run/value_address.h"

#include <algorithm>
#include <numeric>

namespace fw {
namespace {

/// A smaller scene is cheap enough to run in every order that is tried.
constexpr std::size_t leastObjectsToSpareOrders = 100;
/// How often a segment may be halved to get past a swap that makes bodies drift apart.
constexpr std::size_t mostBisections = 50;
/// How much of the two runs is kept when their calls are looked at.
constexpr std::size_t historyBudgetBytes = std::size_t{64} << 20U;

/// Empty if the history has all of every script's fields at its end.
std::string firstPartialField(const History& history) {
    for (Serial serial = 1; serial <= history.lastSerial(); ++serial) {
        const ObjectState& object = history.present().object(serial);
        for (const Fields& fields : object.fields) {
            if (const auto found = std::ranges::find_if(fields, isPartial, &Field::value); found != fields.end()) {
                return "the field " + inQuotes(found->name) + " of " + history.info(serial).name;
            }
        }
    }
    return {};
}

class RaceSearch {
public:
    using Order = SiblingOrders::Order;
    using Verdict = LockstepRuns::Verdict;

    RaceSearch(RunSetup setup, const RunSource& source, SearchProgress& progress, std::size_t mostRaces)
        : setup_(std::move(setup)), source_(source), progress_(progress), mostRaces_(mostRaces), orders_(setup_.scene) {
        setup_.race = RaceMode{};
    }

    Result<RaceReport> run() {
        // The first run tells which scenes there are, so until then the plan is a guess.
        const std::int64_t guess = (1 + std::ssize(orders_.others())) * setup_.lastFrame;
        progress_.plan(guess);
        if (auto repeats = runAuthored(); !repeats) {
            return repeats.error();
        }
        const std::vector<Order> others = orders_.others();
        const bool mayBeSpared = mostObjects_ >= leastObjectsToSpareOrders && !orders_.areFew();
        report_.triesAllOrders = orders_.areFew();
        progress_.plan((mayBeSpared ? 3 : 1 + std::ssize(others)) * setup_.lastFrame - guess);
        if (mayBeSpared) {
            learnWhoseOrderMatters(others);
        }
        for (auto wanted = others.begin(); wanted != others.end(); ++wanted) {
            // With each culprit back in its place, the same order may show another race.
            for (bool found = true; found && !report_.moreMayRemain;) {
                runAhead({wanted, others.end()});
                found = searchWayTo(SiblingOrders::keeping(*wanted, culprits_));
                report_.moreMayRemain |= (found && culprits_.size() >= mostRaces_) || progress_.isCancelled();
            }
        }
        report_.sparedOrders = ordered_ && report_.ordersTried < others.size() && !report_.moreMayRemain;
        if (!others.empty() && !report_.moreMayRemain && !report_.roundingFrom) {
            report_.farthestAlike = setupFor(SiblingOrders::keeping(others.front(), culprits_));
        }
        return std::move(report_);
    }

private:
    struct Trial {
        std::optional<FrameNumber> differsIn;
        std::optional<FrameNumber> driftsIn;
        FrameNumber sameThrough = -1;
        std::optional<StopReason> stop;
    };
    using TrialKey = std::pair<Order, Order>;
    /// Part of the way from the authored order to another, in swaps of neighbours.
    struct Segment {
        std::uint64_t from;
        std::uint64_t to;
    };

    /// Also reads the scene's files, so that all runs get the same.
    Result<void> runAuthored() {
        auto runs = LockstepRuns::start(setup_, setup_, source_);
        if (!runs) {
            return runs.error();
        }
        if (const Verdict verdict = runBoth(*runs, setup_.lastFrame);
            verdict == Verdict::Different || verdict == Verdict::Rounding) {
            return failure("cannot look for races: two runs in the same order differ in frame " +
                           std::to_string(runs->frame()) +
                           "; a plugin's component may use the clock or a global variable");
        }
        setup_.files = runs->setup(0).files;
        for (const std::shared_ptr<const Scene>& scene : runs->scenes()) {
            if (scene->pathInProject != setup_.scene.pathInProject) {
                orders_.addLater(scene);
                mostObjects_ = std::max(mostObjects_, scene->objects.size());
            }
        }
        const auto hasPlugins = [&](const auto& it) { return hasPluginComponents(*it, runs->profile()); };
        threads_ = std::ranges::any_of(runs->scenes(), hasPlugins) ? 1 : coreCount();
        report_.moreMayRemain = progress_.isCancelled();
        report_.errors = runs->history(0).errors();
        report_.partlyCompared = firstPartialField(runs->history(0));
        return {};
    }

    /// Two orders that agree on the objects that have a value in common come to the same, so one run does for both.
    void learnWhoseOrderMatters(const std::vector<Order>& others) {
        WatchedRun watched;
        Contacts contacts(watched);
        progress_.beginRun();
        if (watched.run(*source_.restart(setup_), setup_.lastFrame, {&contacts},
                        [this] { return progress_.advance(); })) {
            ordered_ = contacts.orderedObjects();
        }
        std::set<TrialKey> keys;
        std::ranges::transform(others, std::inserter(keys, keys.end()), [&](const Order& it) { return keyOf(it, it); });
        progress_.plan((std::ssize(keys) - 1) * setup_.lastFrame);
    }

    [[nodiscard]] TrialKey keyOf(const Order& from, const Order& to) const {
        return ordered_ ? TrialKey(orders_.only(from, *ordered_), orders_.only(to, *ordered_)) : TrialKey(from, to);
    }

    Verdict runBoth(LockstepRuns& runs, FrameNumber lastFrame, std::size_t budgetBytes = 0) const {
        progress_.beginRun();
        return progress_.isCancelled() ? Verdict::Stopped
                                       : runs.run(lastFrame, budgetBytes, [this] { return progress_.advance(); });
    }

    [[nodiscard]] RunSetup setupFor(const Order& order) const {
        RunSetup setup{setup_.scene, setup_.recording, setup_.lastFrame, setup_.files, setup_.sealed};
        setup.readScene = setup_.readScene;
        orders_.apply(order, setup.scene, setup.race.emplace(RaceMode{setup_.race->random}));
        return setup;
    }

    /// None if the search is cancelled meanwhile.
    [[nodiscard]] std::optional<Trial> compare(const Order& from, const Order& to, FrameNumber lastFrame) const {
        Trial trial;
        trial.sameThrough = lastFrame;
        if (auto runs = LockstepRuns::start(setupFor(from), setupFor(to), source_); !runs) {
            trial.stop = StopReason{0, runs.error().message};
        } else if (const Verdict verdict = runBoth(*runs, lastFrame); verdict == Verdict::Same) {
            trial.stop = runs->stopOfOne();
        } else {
            (verdict == Verdict::Different ? trial.differsIn : trial.driftsIn) = runs->frame();
        }
        return progress_.isCancelled() ? std::nullopt : std::optional(trial);
    }

    /// Compares the next few orders with the authored one, one on each core, unless the first has been.
    void runAhead(std::span<const Order> wanted) {
        const Order authored = orders_.authored();
        std::vector<std::pair<TrialKey, Order>> goals;
        for (std::size_t index = 0; index < wanted.size() && goals.size() < threads_ && (index == 0 || !goals.empty());
             ++index) {
            Order goal = SiblingOrders::keeping(wanted[index], culprits_);
            TrialKey key = keyOf(authored, goal);
            if (goal != authored && !trials_.contains(key) && !ranAhead_.contains(key) &&
                std::ranges::count(goals, key, &std::pair<TrialKey, Order>::first) == 0) {
                goals.emplace_back(std::move(key), std::move(goal));
            }
        }
        std::vector<std::optional<Trial>> results(goals.size());
        runInParallel(goals.size(), threads_, [&](std::size_t index) {
            results[index] = compare(authored, goals[index].second, setup_.lastFrame);
        });
        for (std::size_t index = 0; index < goals.size(); ++index) {
            ranAhead_.emplace(goals[index].first, results[index]);
        }
    }

    /// Compares the orders at the two ends of the segment.
    Trial trySegment(const Order& goal, Segment segment, FrameNumber lastFrame) {
        const Order from = SiblingOrders::partWayTo(goal, segment.from).first;
        const Order to = SiblingOrders::partWayTo(goal, segment.to).first;
        const TrialKey key = keyOf(from, to);
        Trial& trial = trials_[key];
        if (!trial.differsIn && !trial.driftsIn && trial.sameThrough < lastFrame && !progress_.isCancelled()) {
            const auto ready = ranAhead_.extract(key);
            if (const auto made = ready ? ready.mapped() : compare(from, to, lastFrame)) {
                trial = *made;
                report_.ordersTried += tried_.insert(to).second ? 1U : 0U;
                report_.rerunStop = report_.rerunStop ? report_.rerunStop : trial.stop;
            }
        }
        return trial;
    }

    void forgetTrials() {
        trials_.clear();
        ranAhead_.clear();
    }

    /// True if it learnt something, so that the order is worth another try. Runs that drift apart say nothing of later
    /// frames, so then the two halves of the way are compared, each by itself.
    bool searchWayTo(const Order& goal) {
        std::deque<Segment> segments{{0, SiblingOrders::distanceTo(goal)}};
        for (; !segments.empty() && segments.front().to > 0; segments.pop_front()) {
            const Segment segment = segments.front();
            const Trial trial = trySegment(goal, segment, setup_.lastFrame);
            if (trial.differsIn) {
                return narrowDown(goal, segment, *trial.differsIn);
            }
            if (trial.driftsIn && segment.to - segment.from > 1 && bisections_ < mostBisections) {
                ++bisections_;
                segments.push_back({segment.from, std::midpoint(segment.from, segment.to)});
                segments.push_back({segments.back().to, segment.to});
            } else if (trial.driftsIn) {
                report_.roundingFrom = std::min(report_.roundingFrom.value_or(setup_.lastFrame), *trial.driftsIn);
            }
        }
        return false;
    }

    /// Finds one swap of neighbours on that segment that makes the difference. False if there is none.
    bool narrowDown(const Order& goal, Segment segment, FrameNumber frame) {
        std::uint64_t same = segment.from;
        std::uint64_t different = segment.to;
        while (different - same > 1) {
            const std::uint64_t middle = std::midpoint(same, different);
            const auto found = trySegment(goal, {segment.from, middle}, frame).differsIn;
            (found && *found <= frame ? different : same) = middle;
            frame = std::min(found.value_or(frame), frame);
        }
        const Order before = SiblingOrders::partWayTo(goal, same).first;
        const auto [after, pair] = SiblingOrders::partWayTo(goal, different);
        auto runs = LockstepRuns::start(setupFor(before), setupFor(after), source_);
        if (!runs || runBoth(*runs, frame, historyBudgetBytes) != Verdict::Different) {
            // If orders were spared, something mattered that was not seen to. The search then goes on with all.
            const bool wasSparing = std::exchange(ordered_, std::nullopt).has_value();
            if (wasSparing) {
                forgetTrials();
            }
            return wasSparing;
        }
        if (differOnlyInRandomNumbers(*runs)) {
            setup_.race->random = RaceMode::Random::PerFrame;
            forgetTrials();
            return true;
        }
        addRace(*runs, pair);
        return culprits_.insert(pair).second;
    }

    /// Whether the two differ only in who gets which random number, as when a script hands them out to its children.
    bool differOnlyInRandomNumbers(const LockstepRuns& runs) {
        if (setup_.race->random == RaceMode::Random::PerFrame) {
            return false;
        }
        const auto agree = [&](RunSetup left, RunSetup right, FrameNumber lastFrame) {
            left.race->random = right.race->random = RaceMode::Random::PerFrame;
            auto again = LockstepRuns::start(left, right, source_);
            // A script that draws until it gets another number cannot run that way.
            return again && runBoth(*again, lastFrame) == Verdict::Same &&
                   again->history(0).errors().size() <= report_.errors.size();
        };
        // With one seed alone, a race that needs luck might just not come about.
        constexpr int seeds = 8;
        for (int seed = 0; seed < seeds; ++seed) {
            std::array<RunSetup, 2> setups{runs.setup(0), runs.setup(1)};
            setups[0].scene.settings.seed = setups[1].scene.settings.seed ^= seed;
            if (!agree(std::move(setups[0]), std::move(setups[1]), runs.frame())) {
                return false;
            }
        }
        return agree(setup_, setup_, setup_.lastFrame);
    }

    void addRace(const LockstepRuns& runs, const SiblingOrders::Pair& pair) {
        Race race;
        race.first = race.firstSibling = orders_.idOf(pair.group, pair.first);
        race.second = race.secondSibling = orders_.idOf(pair.group, pair.second);
        race.prefab = orders_.prefabOf(pair.group);
        describeRace(
            runs, source_, [this](LockstepRuns& again, FrameNumber last) { return runBoth(again, last); }, race);
        if (std::ranges::none_of(report_.races, [&](const Race& it) {
                return it.first == race.first && it.second == race.second && it.callback == race.callback &&
                       it.scene == race.scene;
            })) {
            report_.races.push_back(std::move(race));
        }
    }

    RunSetup setup_;
    const RunSource& source_;
    SearchProgress& progress_;
    std::size_t mostRaces_;
    std::size_t threads_ = 1;
    std::size_t mostObjects_ = setup_.scene.objects.size(); ///< In one scene.
    SiblingOrders orders_;
    std::optional<std::set<ObjectId>> ordered_; ///< If it is known, those whose order could matter.
    std::map<TrialKey, Trial> trials_;
    std::map<TrialKey, std::optional<Trial>> ranAhead_;
    std::set<Order> tried_;
    std::size_t bisections_ = 0;
    std::set<SiblingOrders::Pair> culprits_;
    RaceReport report_;
};

} // namespace

Result<RaceReport> findRaces(std::unique_ptr<RunSource> source, SearchProgress& progress, std::size_t mostRaces) {
    if (source->setup() == nullptr) {
        return failure("cannot look for races: this run cannot be repeated");
    }
    return RaceSearch(std::move(*source->setup()), *source, progress, mostRaces).run();
}

bool hasPluginComponents(const Scene& scene, const Profile& profile) {
    const auto hasOne = [&](const ObjectList& objects) {
        return std::ranges::any_of(objects, [&](const SceneObject& object) {
            return std::ranges::any_of(object.components, [&](const ComponentData& component) {
                return profile.components.find(component.type) == ComponentRole::Other;
            });
        });
    };
    return hasOne(scene.objects) || std::ranges::any_of(scene.prefabs, hasOne, &Prefab::objects);
}

} // namespace fw
