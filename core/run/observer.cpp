#include "core/run/observer.h"

#include <array>

namespace fw {

std::span<const std::string_view> namesOf(RequestOutcome /*any*/) {
    static constexpr std::array<std::string_view, 3> names{"done", "overridden", "dropped"};
    return names;
}

void Observer::calls(const CallRun& run) {
    for (std::uint32_t offset = 0; offset < run.count; ++offset) {
        record(run.expand(offset));
    }
}

} // namespace fw
