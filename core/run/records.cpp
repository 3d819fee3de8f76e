#include "core/run/records.h"

#include "core/base/overloaded.h"

namespace fw {

std::string Source::text() const {
    if (rule >= 0) {
        return "rule " + std::to_string(rule);
    }
    return line > 0 ? file + ":" + std::to_string(line) : file;
}

std::optional<bool> RequestRecord::flag() const {
    if (request == RequestRole::Enable || request == RequestRole::Disable) {
        return request == RequestRole::Enable;
    }
    return request == RequestRole::Toggle ? enabled : std::nullopt;
}

Serial objectOf(const Record& record) {
    return std::visit(Overloaded{[](const CallRecord& call) { return call.site.object; },
                                 [](const auto& other) { return other.object; }},
                      record.what);
}

Serial actorOf(const Record& record) {
    const auto* request = std::get_if<RequestRecord>(&record.what);
    return request != nullptr && request->caller != noObject ? request->caller : objectOf(record);
}

Seq causeOf(const Record& record) {
    return std::visit(Overloaded{[](const CallRecord& call) { return call.cause; },
                                 [](const RequestRecord& request) { return request.by; },
                                 [](const TransitionRecord& transition) { return transition.cause; },
                                 [](const MessageRecord& it) { return it.by != noSeq ? it.by : it.cause; }},
                      record.what);
}

void CallRun::forEachRecord(const std::function<void(const Record&)>& visit) const {
    Seq next = seq;
    auto move = moves.begin();
    for (std::uint32_t offset = 0; offset < count; ++offset) {
        CallRecord call;
        call.callback = callback;
        call.site = (*list)[first + offset];
        call.camera = camera;
        const Seq callSeq = next++;
        visit({callSeq, frame, phase, std::move(call)});
        for (; move != moves.end() && move->call == offset; ++move) {
            RequestRecord request;
            request.request = moveRequest;
            request.object = move->object;
            request.by = callSeq;
            request.caller = (*list)[first + offset].object;
            request.source = *move->source;
            request.position = move->position;
            visit({next++, frame, phase, std::move(request)});
        }
    }
}

} // namespace fw
