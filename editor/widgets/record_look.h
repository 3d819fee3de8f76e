#pragma once

#include "core/debug/history/history.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/row_list.h"

namespace fw {

/// The state that a transition leads to, if it is one that the tree shows.
[[nodiscard]] std::optional<ShownState> stateAfter(TransitionRole transition);
[[nodiscard]] QIcon transitionIcon(const Theme& theme, TransitionRole transition);
/// The colour of the state that such a request leaves its target in while it waits.
[[nodiscard]] ThemeColor requestColor(RequestRole request);
[[nodiscard]] QIcon requestIcon(const Theme& theme, RequestRole request);
/// The first thing that came of a request: a transition, a call or a warning.
[[nodiscard]] std::optional<Record> outcomeOf(const History& history, const Record& request);
[[nodiscard]] ListRow rowOf(const Theme& theme, const History& history, const Record& record);

} // namespace fw
