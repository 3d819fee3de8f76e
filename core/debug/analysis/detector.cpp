#include "core/debug/analysis/detector.h"

#include "core/base/text.h"

namespace fw {

std::vector<std::unique_ptr<Detector>> makeDetectors(const WatchedRun& run, const RunSetup& setup) {
    std::vector<std::unique_ptr<Detector>> detectors;
    for (const auto make : {&detectRepeatedEffects, &detectDeadActors, &detectLostWrites, &detectFutileRequests,
                            &detectFutileAlarms, &detectEarlyUses, &detectStaleViews, &detectBlankFrames,
                            &detectCarriedState, &detectLaggingFollowers, &detectGrowth}) {
        detectors.push_back(make(run));
    }
    detectors.push_back(detectMissedKeys(run, setup.recording));
    return detectors;
}

void Detector::report(const FindingKind& kind, Certainty certainty, const Evidence& evidence, std::string message) {
    const Occurrence& first = evidence.occurrences.front();
    // A rule's number means something only with its object.
    const bool isScript = !run_.places().source(first.line).file.empty();
    if (!reported_.emplace(kind.code, certainty, first.line, isScript ? "" : object(first.call.object).kind).second) {
        return;
    }
    Finding& finding = findings_.emplace_back(Finding::of(kind, std::move(message)));
    finding.isNote = certainty == Certainty::Suspicion;
    finding.about = evidence.about;
    finding.moment = first.call.position;
    for (const Serial serial : evidence.objects) {
        finding.addObject(object(serial).id);
    }
    for (const Occurrence& occurrence : evidence.occurrences) {
        finding.addSource(run_.places().source(occurrence.line));
    }
}

ComponentRole Detector::holderOf(const WatchedPlace& property) const {
    return property.kind == PlaceKind::Property ? object(property.object).roles[property.component]
                                                : ComponentRole::Other;
}

std::string Detector::text(const CallInfo& call) const {
    if (call.object == noObject) {
        return "a request from outside";
    }
    const WatchedObject& called = object(call.object);
    std::string words = name(call.object) + "'s " + run_.profile().nameOf(call.callback);
    if (!call.argument.empty()) {
        words += " (" + inQuotes(call.argument) + ")";
    } else if (call.callback == CallbackRole::Collision) {
        words += " with " + name(call.other);
    }
    if (std::ranges::count(called.roles, called.roles[call.component]) > 1) {
        const ComponentData& component = called.origin->components[call.component];
        words += " in its " + component.type + " " +
                 (component.id.empty() ? std::to_string(call.component) : inQuotes(component.id));
    }
    return words;
}

std::string Detector::text(PlaceId id) const {
    const WatchedPlace& it = place(id);
    const std::string quoted = inQuotes(it.name.empty() ? "self" : it.name);
    return it.object == noObject ? quoted : name(it.object) + "'s " + quoted;
}

std::string Detector::text(const Operation& effect) const {
    if (effect.request == nullptr) {
        const PlaceKind kind = placeOf(effect).kind;
        return kind == PlaceKind::Contents ? (effect.shrinks ? "takes from " : "adds to ") + text(effect.place)
               : kind == PlaceKind::Force
                   ? "pushes " + name(placeOf(effect).object)
                   : "changes " + text(effect.place) + " from " + text(effect.from) + " to " + text(effect.to);
    }
    const RequestRecord& request = effect.request->record;
    const std::string target = name(request.object);
    switch (request.request.role) {
    case RequestRole::Spawn:
        return "spawns " + request.prefab;
    case RequestRole::Send:
        return "sends " + inQuotes(request.event) + " to " + target;
    case RequestRole::SetAlarm:
        return "sets alarm " + std::to_string(request.slot) + " of " + target;
    case RequestRole::SetParent:
        return "moves " + target +
               (request.parent == noObject ? " to the top level" : " under " + name(request.parent));
    case RequestRole::Set:
        return "sets a value of " + target;
    case RequestRole::LoadScene:
        return request.scene.empty() ? "restarts the scene" : "loads the scene " + request.scene;
    case RequestRole::RemoveComponent:
        return "removes a component of " + target;
    default:
        return (!request.flag() ? "removes " : *request.flag() ? "enables " : "disables ") + target;
    }
}

} // namespace fw
