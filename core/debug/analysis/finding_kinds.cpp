#include "core/debug/analysis/finding_kinds.h"

#include <algorithm>
#include <array>

namespace fw {

FindingKind kindOfProblem(std::string_view code, bool isError) {
    constexpr std::string_view testMark = "Test isMarked() first, in a later phase than the removal.";
    constexpr std::array<FindingKind, 9> known{{
        {"stale-handle", "Use of a destroyed object", Rank::Hazard,
         "Test isAlive() first, or drop the handle in destroy."},
        {"before-init", "Used before its init", Rank::Hazard, "Use it on the event \"ready\"."},
        {"after-destroy", "Used after its destroy", Rank::Hazard, "Do the work before remove(), and not in destroy."},
        {"opposite-requests", "Opposite requests", Rank::Hazard, "Let one object decide."},
        {"event-dropped", "Event that is dropped", Rank::Hazard, testMark},
        {"spawn-dropped", "Spawn that is dropped", Rank::Hazard, testMark},
        {"pending-object", "Use of a pending object", Rank::Hazard,
         "Give the position to world.spawn, and send the rest as an event."},
        {"enable-too-late", "Enabled after removal", Rank::Hazard,
         "Take an object out of its pool when you remove it."},
        {"reparent-too-late", "Moved after removal", Rank::Hazard,
         "Move the child before its parent is removed, or use remove{keepChildren = true}."},
    }};
    const auto* found = std::ranges::find(known, code, &FindingKind::code);
    return found != known.end() ? *found
           : isError            ? FindingKind{code.empty() ? "error" : code, "Error", Rank::Error}
                                : FindingKind{code.empty() ? "warning" : code, "Warning", Rank::Hazard};
}

} // namespace fw
