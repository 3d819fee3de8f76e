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

Record CallRun::expand(std::uint32_t offset) const {
    CallRecord call;
    call.callback = callback;
    call.site = (*list)[first + offset];
    call.camera = camera;
    return {seq + offset, frame, phase, std::move(call)};
}

} // namespace fw
