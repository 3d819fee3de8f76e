#pragma once

#include "core/debug/history/moment.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/row_list.h"

namespace fw {

struct RequestLook {
    QString iconName;
    ThemeColor color = &ThemeColors::dimText;
};

/// For an object that has been created or asked for by that moment. Never `Culled`.
[[nodiscard]] ShownState shownStateAt(const Moment& moment, Serial object);
[[nodiscard]] QIcon transitionIcon(const Theme& theme, TransitionRole transition);
/// That of the state that such a request leaves its target in while it waits, if there is one.
[[nodiscard]] RequestLook lookOf(RequestRole request);
[[nodiscard]] QIcon requestIcon(const Theme& theme, RequestRole request);
/// The first thing that came of a request: a transition, a call or a warning.
[[nodiscard]] std::optional<Record> outcomeOf(const History& history, const Record& request);
[[nodiscard]] ListRow rowOf(const Theme& theme, const History& history, const Record& record);

} // namespace fw
