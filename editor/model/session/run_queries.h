#pragma once

#include "core/debug/history/history.h"
#include "editor/model/document/selection.h"

namespace fw {

/// The selected objects that the run knows, sorted.
[[nodiscard]] std::vector<Serial> serialsOf(const History& history, const Selection& selection);
/// A request's caller, and otherwise the object that the record is about.
[[nodiscard]] Serial actorOf(const Record& record);
/// The component that got that call; -1 if it is no call, or is not kept.
[[nodiscard]] int componentOfCall(const History& history, Seq call);

} // namespace fw
