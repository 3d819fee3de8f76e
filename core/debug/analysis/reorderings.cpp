#include "core/debug/analysis/reorderings.h"

#include "core/base/text.h"
#include "core/debug/analysis/hidden_state.h"
#include "core/debug/findings/lockstep_runs.h"
#include "core/scene/references.h"

namespace fw {
namespace {

std::string componentName(const WatchedObject& object, std::uint16_t index) {
    const ComponentData& component = object.origin->components[index];
    return object.name + "'s " + component.type + " " +
           (component.id.empty() ? std::to_string(index) : inQuotes(component.id));
}

Reordering reorderingOf(const WatchedRun& run, const Contacts& contacts, const Contact& contact) {
    const WatchedObject& earlier = run.object(contact.earlier.call.object);
    const WatchedObject& later = run.object(contact.later.call.object);
    return {.before = {},
            .after = {},
            .objects = {earlier.id, later.id},
            .names = {earlier.name, later.name},
            .callback = run.profile().nameOf(contact.later.call.callback),
            .phase = run.profile().nameOf(contact.later.call.phase),
            .place = run.place(contact.place).name,
            .sources = {run.places().source(contact.earlier.line), run.places().source(contact.later.line)},
            .position = contact.earlier.call.position,
            .changesHiddenState = contacts.changesHiddenState(contact.earlier.call.object) ||
                                  contacts.changesHiddenState(contact.later.call.object)};
}

std::vector<Reordering> swapsOfComponents(const WatchedRun& run, const Contacts& contacts) {
    std::vector<Reordering> swaps;
    std::set<std::tuple<ObjectId, int, int>> pairs;
    std::set<std::pair<LineId, LineId>> lines; // A crowd that shares its scripts needs one try.
    for (const Contact& contact : contacts.all()) {
        const CallInfo& earlier = contact.earlier.call;
        const CallInfo& later = contact.later.call;
        const WatchedObject& object = run.object(earlier.object);
        const std::uint16_t first = std::min(earlier.component, later.component);
        const std::uint16_t second = std::max(earlier.component, later.component);
        if (earlier.object == later.object && lines.emplace(contact.earlier.line, contact.later.line).second &&
            pairs.emplace(object.kind, first, second).second) {
            Reordering& swap = swaps.emplace_back(reorderingOf(run, contacts, contact));
            swap.after.swapped = {object.kind, first, second};
            swap.names = {componentName(object, first), componentName(object, second)};
        }
    }
    return swaps;
}

/// A spawn is moved ahead of one sibling after another, the nearest first, so that each try has one more pair flipped.
std::vector<Reordering> earlySpawns(const WatchedRun& run, const Contacts& contacts) {
    std::map<ObjectId, std::map<ObjectId, std::pair<Serial, Reordering>>> bySpawn;
    for (const Contact& contact : contacts.all()) {
        const WatchedObject& spawn = run.object(contact.laterSibling);
        const WatchedObject& sibling = run.object(contact.earlierSibling);
        if (contact.laterSibling == noObject || spawn.spawnRoot != contact.laterSibling || spawn.kind == sibling.kind ||
            contact.earlierSibling > contact.laterSibling) {
            continue;
        }
        const auto [entry, isNew] =
            bySpawn[spawn.kind].try_emplace(sibling.kind, contact.earlierSibling, reorderingOf(run, contacts, contact));
        Reordering& early = entry->second.second;
        // Between two spawns, such as a shot and its target, nobody has chosen an order that a frame's lag could spoil.
        const bool isHarmless =
            contact.onlyFreshReads || (contact.later.call.isPeriodic() && sibling.spawnRoot != noObject);
        if (!isNew && early.isLikelyHarmless && !isHarmless) {
            early = reorderingOf(run, contacts, contact);
        }
        early.after.early = {spawn.kind, sibling.kind};
        early.isLikelyHarmless = (isNew || early.isLikelyHarmless) && isHarmless;
    }
    std::vector<Reordering> all;
    for (const auto& [kind, bySibling] : bySpawn) {
        std::map<Serial, Reordering, std::greater<>> nearestFirst;
        for (const auto& [sibling, numbered] : bySibling) {
            nearestFirst.insert(numbered);
        }
        RaceMode before;
        for (auto& [serial, early] : nearestFirst) {
            early.before = std::exchange(before, early.after);
            all.push_back(std::move(early));
        }
    }
    return all;
}

std::array<RunSetup, 2> setupsOf(const Reordering& reordering, const RunSetup& setup, RaceMode::Random random) {
    std::array setups{setup, setup};
    setups[0].race = reordering.before;
    setups[1].race = reordering.after;
    setups[0].race->random = setups[1].race->random = random;
    return setups;
}

ComparedRun comparedRun(const std::array<std::string, 2>& names, bool isReordered,
                        std::shared_ptr<const RunSetup> setup, FrameNumber frame, FrameNumber callFrame) {
    const std::string order = names[isReordered ? 1 : 0] + " before " + names[isReordered ? 0 : 1];
    return {(isReordered ? "Reordered: " : "As authored: ") + order, std::move(setup), frame, callFrame,
            isReordered ? "This run is reordered, with " + order +
                              ". Replay with My Edits goes back to the scene's own order, so test a fix with Find Bugs."
                        : ""};
}

/// `holder` names the object whose value is the first of the `differences`.
Finding raceOf(const Reordering& reordering, const std::array<RunSetup, 2>& setups, FrameNumber frame,
               std::vector<Difference> differences, const std::string& holder) {
    const auto& [earlier, later] = reordering.names;
    const char* decides = reordering.after.swapped ? " The order of the object's components decides it."
                          : reordering.after.early ? " A spawn comes after the siblings that were there before it."
                                                   : "";
    Finding finding = Finding::of(
        kinds::race, earlier + " and " + later + " race in " + reordering.callback +
                         (reordering.place.empty() ? "" : ", where both use " + inQuotes(reordering.place)) + ". " +
                         differenceText(differences.front(), frame, holder, earlier, later) + decides);
    finding.isNote = reordering.isLikelyHarmless;
    finding.about = reordering.callback;
    finding.moment = reordering.position.frame <= frame ? reordering.position : Position{frame, 0, 0};
    RunComparison& comparison = finding.comparison.emplace(RunComparison{{}, std::move(differences), reordering.phase});
    for (std::size_t side = 0; side < 2; ++side) {
        finding.addObject(reordering.objects[side]);
        finding.addSource(reordering.sources[side]);
        comparison.runs[side] =
            comparedRun(reordering.names, side == 1, std::make_shared<RunSetup>(setups[side]), frame, frame);
    }
    if (reordering.before.early) {
        comparison.runs[0].title = earlier + " before " + later;
        comparison.runs[0].caveat = "In this run, " + later + " is spawned ahead of some of its siblings.";
    }
    return finding;
}

Finding noteOfStop(const Reordering& reordering, const StopReason& stop) {
    Finding note = Finding::of(kindOfProblem("limit", true), "Only with " + reordering.names[1] + " before " +
                                                                 reordering.names[0] + ", in frame " +
                                                                 std::to_string(stop.frame) + ", " + stop.text + ".");
    std::ranges::for_each(reordering.objects, [&](const ObjectId& it) { note.addObject(it); });
    note.isNote = true;
    return note;
}

} // namespace

std::vector<Reordering> reorderingsOf(const WatchedRun& run, const Contacts& contacts) {
    std::vector<Reordering> all = swapsOfComponents(run, contacts);
    std::ranges::move(earlySpawns(run, contacts), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, &Reordering::isLikelyHarmless);
    return all;
}

std::optional<Finding> tryReordering(const Reordering& reordering, const RunSetup& setup, const RunSource& source,
                                     SearchProgress& progress) {
    using Verdict = LockstepRuns::Verdict;
    const auto keepGoing = [&progress] { return progress.advance(); };
    const std::array<RunSetup, 2> setups = setupsOf(reordering, setup, RaceMode::Random::PerObject);
    progress.beginRun();
    auto runs = LockstepRuns::start(setups[0], setups[1], source);
    const Verdict verdict = runs ? runs->run(setup.lastFrame, 0, keepGoing) : Verdict::Same;
    if (verdict != Verdict::Different) {
        if (const auto stop = runs ? runs->stopOfOne() : StopReason{0, runs.error().message};
            stop && !progress.isCancelled()) {
            return noteOfStop(reordering, *stop);
        }
        const auto hidden = verdict == Verdict::Same && reordering.changesHiddenState
                                ? compareHiddenState(setups, source, progress)
                                : std::nullopt;
        return hidden ? std::optional(raceOf(reordering, setups, hidden->frame, {hidden->difference}, hidden->holder))
                      : std::nullopt;
    }
    // The two may differ only in who got which random number.
    const std::array<RunSetup, 2> alike = setupsOf(reordering, setup, RaceMode::Random::PerFrame);
    if (auto again = LockstepRuns::start(alike[0], alike[1], source);
        again && again->run(setup.lastFrame, 0, keepGoing) != Verdict::Different) {
        return std::nullopt;
    }
    const std::vector<Difference> differences = runs->differencesAtEnd();
    const Serial affected = runs->history(0).find(differences.front().object);
    return raceOf(reordering, setups, runs->frame(), differences,
                  affected != noObject ? runs->history(0).info(affected).name : differences.front().object);
}

std::optional<Finding> findHiddenRace(const RunSetup& setup, const RunSetup& reordered, const WatchedRun& run,
                                      const Contacts& contacts, const RunSource& source, SearchProgress& progress) {
    std::vector<Reordering> suspects;
    for (const Contact& contact : contacts.all()) {
        const bool involvesSiblings =
            contact.earlierSibling != noObject && run.object(contact.laterSibling).spawnRoot != contact.laterSibling;
        if (Reordering pair = reorderingOf(run, contacts, contact); involvesSiblings && pair.changesHiddenState) {
            suspects.push_back(std::move(pair));
        }
    }
    std::array setups{setup, reordered};
    setups[0].race = RaceMode{reordered.race.value_or(RaceMode()).random};
    const auto hidden = suspects.empty() ? std::nullopt : compareHiddenState(setups, source, progress);
    if (!hidden) {
        return std::nullopt;
    }
    // The pair that had met by then, has the writer in it, and met in the callback of that write.
    const auto likelihood = [&](const Reordering& it) {
        const auto isWriter = [&](const ObjectId& id) {
            return withoutSpawnNumber(id) == withoutSpawnNumber(hidden->difference.object);
        };
        return std::tuple(it.position.frame <= hidden->frame, std::ranges::any_of(it.objects, isWriter),
                          it.callback == hidden->callback);
    };
    Finding finding = raceOf(*std::ranges::max_element(suspects, {}, likelihood), setups, hidden->frame,
                             {hidden->difference}, hidden->holder);
    finding.addSource(hidden->source);
    return finding;
}

Finding findingOf(const Race& race, const WatchedRun& run, const Contacts& contacts) {
    const LineId listing = race.reader.empty() ? 0 : contacts.listingLineOf(withoutSpawnNumber(race.reader));
    Finding finding =
        Finding::of(listing != 0 ? kinds::listedOrder : kinds::race, race.text(Race::Ids::OnlyForNamesakes));
    for (const ObjectId& id : {race.reader, race.receiver, race.first, race.second}) {
        finding.addObject(id);
    }
    finding.about = race.callback.empty() ? race.phase : race.callback;
    finding.moment = race.position;
    finding.run = race.authored;
    finding.scene = race.scene;
    const auto isOf = [&](const Occurrence& it, const ObjectId& id) {
        return run.object(it.call.object).kind == withoutSpawnNumber(id) && run.otherSceneIn(it.frame()) == race.scene;
    };
    for (const bool inItsPhase : {true, false}) {
        for (const Contact& contact : contacts.all()) {
            const bool isTheirs = (isOf(contact.earlier, race.first) && isOf(contact.later, race.second)) ||
                                  (isOf(contact.earlier, race.second) && isOf(contact.later, race.first));
            if (isTheirs && finding.sources.empty() &&
                (!inItsPhase || run.profile().nameOf(contact.later.call.callback) == race.callback)) {
                finding.addSource(run.places().source(contact.earlier.line));
                finding.addSource(run.places().source(contact.later.line));
            }
        }
    }
    finding.addSource(run.places().source(listing));
    const auto nameOf = [&](const ObjectId& id) { return race.names.contains(id) ? race.names.at(id) : id; };
    const std::array names{nameOf(race.first), nameOf(race.second)};
    finding.comparison = {{comparedRun(names, false, race.authored, race.frame, race.callFrame),
                           comparedRun(names, true, race.reordered, race.frame, race.callFrame)},
                          race.differences,
                          race.phase};
    return finding;
}

} // namespace fw
