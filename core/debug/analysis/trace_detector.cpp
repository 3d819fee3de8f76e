#include "core/debug/analysis/trace_detector.h"

#include "core/debug/history/record_text.h"
#include "core/scene/references.h"

namespace fw {

void TraceDetector::report(const FindingKind& kind, Certainty certainty, const Evidence& evidence,
                           std::string message) {
    const TracedEffect& effect = evidence.effect;
    const std::string line = !effect.source.file.empty()
                                 ? effect.source.text()
                                 : withoutSpawnNumber(history().info(effect.call->object()).id) + ' ' +
                                       history().profile().nameOf(effect.call->record.callback);
    if (!reported_.emplace(kind.code, certainty, line).second) {
        return;
    }
    Finding& finding = findings_.emplace_back(Finding::of(kind, std::move(message)));
    finding.isNote = certainty == Certainty::Suspicion;
    finding.about = effect.place.name;
    finding.moment = history().before(effect.call->seq);
    for (const Serial object : evidence.objects) {
        finding.addObject(history().info(object).id);
    }
    finding.addSource(effect.source);
    for (const Source& source : evidence.moreSources) {
        finding.addSource(source);
    }
}

bool TraceDetector::survives(Serial object) const {
    const Status& status = run_.state().object(object).status;
    return status.exists() && !status.marked;
}

std::string TraceDetector::text(const CallRecord& call) const {
    return name(call.site.object) + "'s " + history().profile().nameOf(call.callback) +
           (call.event.empty() ? "" : " (" + inQuotes(call.event) + ")") +
           (call.other == noObject ? "" : " with " + name(call.other));
}

std::string TraceDetector::text(const TracedPlace& place) const {
    return name(place.object) + "'s " + inQuotes(place.name);
}

std::string TraceDetector::text(const RequestRecord& request) const {
    return "asks to " +
           requestText(history().profile(), request, [this](Serial it) -> std::string_view { return name(it); });
}

std::string TraceDetector::text(const TracedEffect& effect) const {
    return effect.request != nullptr
               ? text(*effect.request)
               : "changes " + text(effect.place) + " from " + valueText(effect.from) + " to " + valueText(effect.to);
}

} // namespace fw
