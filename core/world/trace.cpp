#include "core/world/observer.h"

namespace fw {

std::span<const std::string_view> namesOf(Transition /*any*/) {
    static constexpr std::array<std::string_view, 7> names{"created",   "enabled",    "disabled", "marked",
                                                           "destroyed", "reparented", "putBack"};
    return names;
}

std::string Source::text() const {
    if (rule >= 0) {
        return "rule " + std::to_string(rule);
    }
    return line > 0 ? file + ":" + std::to_string(line) : file;
}

Record CallRun::expand(std::uint32_t offset) const {
    CallRecord call;
    call.callback = callback;
    call.site = (*callList)[first + offset];
    call.camera = camera;
    return {seq + offset, frame, phase, std::move(call)};
}

void Observer::calls(const CallRun& run) {
    for (std::uint32_t offset = 0; offset < run.count; ++offset) {
        record(run.expand(offset));
    }
}

} // namespace fw
