#include "core/debug/findings/race_description.h"

#include "core/debug/findings/cause_search.h"
#include "core/debug/findings/suspects.h"

#include <algorithm>

namespace fw {
namespace {

Position positionOfCalls(const Race& race, const History& history) {
    const auto objects = history.findAll({race.first, race.second, race.receiver, race.reader});
    for (const Record& record : history.recordsAbout(race.callFrame, objects)) {
        const bool isCall = std::holds_alternative<CallRecord>(record.what);
        if (isCall && (race.callback.empty() ? history.phaseName(record) == race.phase
                                             : history.callName(record) == race.callback)) {
            return history.before(record.seq).value_or(Position{race.callFrame, 0, 0});
        }
    }
    return {race.callFrame, 0, 0};
}

/// `race` has the siblings as its two objects so far.
void nameCulprits(const LockstepRuns& runs, const Elimination& elimination, Suspects suspects, Race& race) {
    // In these phases the order also matters between calls, where suppressing calls cannot show it.
    const bool collides = suspects.phase == PhaseRole::Collision || suspects.phase == PhaseRole::Physics;
    if (suspects.reader != noObject && (suspects.partners.empty() || !collides)) {
        suspects = searchForCause(runs, elimination, suspects.reader).value_or(suspects);
    }
    if (suspects.partners.empty()) {
        race.reader = runs.history(0).info(suspects.reader).id;
        race.callback = runs.profile().nameOf(suspects.callback);
        for (ObjectId* sibling : {&race.first, &race.second}) {
            const auto within = race.prefab.empty() ? elimination.culpritWithin(*sibling, race.reader) : std::nullopt;
            *sibling = within.value_or(*sibling);
        }
        return;
    }
    std::vector<ObjectId> ids;
    std::ranges::transform(suspects.partners, std::back_inserter(ids), &Suspects::Actor::id);
    const Suspects::Actor& partner = suspects.partners[elimination.culpritAmong(ids)];
    race.first = partner.first ? partner.id : suspects.subject.id;
    race.second = partner.first ? suspects.subject.id : partner.id;
    race.callback = runs.profile().nameOf(suspects.callback);
    race.phase = runs.profile().nameOf(suspects.phase);
    race.collide = suspects.callback == CallbackRole::Collision;
    race.callFrame = suspects.frame;
    race.receiver = partner.receiver == suspects.subject.receiver ? partner.receiver : "";
}

} // namespace

void describeRace(const LockstepRuns& runs, const RunSource& source, const Elimination::Run& run, Race& race) {
    const auto suspects = findSuspects(runs);
    race.frame = race.callFrame = runs.frame();
    if (const Scene* scene = runs.history(0).sceneIn(race.frame);
        scene != nullptr && scene->pathInProject != runs.setup(0).scene.pathInProject) {
        race.scene = scene->pathInProject;
    }
    race.phase = runs.profile().nameOf(runs.history(0).span({race.frame, runs.divergingSpan(), 0}).phase);
    if (suspects) {
        nameCulprits(runs, Elimination(runs, source, suspects->affected, run), *suspects, race);
    }
    race.position = positionOfCalls(race, runs.history(0));
    race.differences = runs.differencesAtEnd();
    std::stable_partition(race.differences.begin(), race.differences.end(),
                          [&](const Difference& it) { return suspects && it.object == suspects->affected; });
    for (const ObjectId& id : {race.first, race.second, race.firstSibling, race.secondSibling, race.receiver,
                               race.reader, race.differences.front().object}) {
        if (const Serial serial = runs.history(0).find(id); serial != noObject) {
            race.names.emplace(id, runs.history(0).info(serial).name);
        }
    }
    race.authored = std::make_shared<const RunSetup>(runs.setup(0));
    race.reordered = std::make_shared<const RunSetup>(runs.setup(1));
}

} // namespace fw
