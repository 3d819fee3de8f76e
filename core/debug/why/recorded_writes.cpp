#include "core/debug/why/recorded_writes.h"

#include "core/debug/history/value_history.h"
#include "core/debug/history/value_names.h"

namespace fw {
namespace {

bool wasPutBack(const FrameLog& log, Serial object, Instant at) {
    return std::ranges::any_of(log.notes, [&](const KeptNote& kept) {
        return kept.object == object && kept.at == at && std::holds_alternative<note::PutBack>(kept.what);
    });
}

} // namespace

Seq editBefore(const History& history, FrameNumber frame, Instant at) {
    const FrameLog& log = history.frame(frame);
    const Seq last = log.first + at.records - 1;
    const auto request = last >= log.spans[at.span].first ? history.recordAs<RequestRecord>(last) : std::nullopt;
    return request && request->request == RequestRole::Set && request->by == noSeq ? last : noSeq;
}

ValueWrites recordedWrites(const Moment& moment, Serial object, const ValueAddress& value) {
    const History& history = moment.history();
    ValueWrites found{valueOf(moment, object, value).value_or(Value()), {}, {}};
    forEachChangeOf(moment, object, value, history.begin(), [&](const ValueChange& change) {
        const FrameLog& log = history.frame(change.frame);
        ValueWrite& write = found.writes.emplace_back();
        write.path = value.path;
        write.from = change.from;
        write.to = change.to;
        write.frame = change.frame;
        write.time = {change.at.span, log.first + change.at.records};
        write.phase = log.spans[change.at.span].phase;

        const Position after = history.positionOf(change.frame, change.at);
        const bool putBack = value.kind == ValueAddress::Kind::Transform && wasPutBack(log, object, change.at);
        const Seq lastCall =
            after.call > 0 && !putBack ? history.seqAt({after.frame, after.span, after.call - 1}) : noSeq;
        const note::Writer stated = change.writer.value_or(note::Writer{lastCall});
        const auto call = history.recordAs<CallRecord>(stated.by);
        write.source = stated.source;
        if (call) {
            const ObjectInfo& writer = history.info(call->site.object);
            write.object = writer.id;
            write.objectName = writer.name;
            write.components = writer.origin ? writer.origin->components : std::vector<ComponentData>();
            write.component = call->site.component;
            write.callback = call->callback;
        } else if (editBefore(history, change.frame, change.at) != noSeq) {
            write.enginePart = outsideEditText;
        } else if (!stated.byEngine.empty()) {
            write.enginePart = stated.byEngine + " (no script)";
        } else if (change.writer && !putBack && write.phase != PhaseRole::Physics && write.phase != PhaseRole::Motion) {
            write.enginePart = "a writer that the trace does not name";
        } else {
            write.enginePart = putBack ? "a put-back" : history.profile().nameOf(write.phase);
        }
        return found.writes.size() < ValueWrites::most;
    });
    if (moment.object(object).status.life != Life::Pending) {
        const bool hasLines =
            std::ranges::any_of(found.writes, [](const ValueWrite& it) { return !it.source.empty(); });
        found.caveat = std::string("a trace holds only the writes that changed a value") +
                       (hasLines ? "" : ", and not their lines");
    }
    return found;
}

} // namespace fw
