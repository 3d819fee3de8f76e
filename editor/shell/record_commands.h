#pragma once

#include "core/debug/breakpoints/breakpoints.h"

#include <QPoint>
#include <QString>

namespace fw {

class Selection;
class Workspace;

// What a user can do with a record or an object of the run, in whichever panel it is shown.

void selectObject(Workspace& workspace, Serial object);
[[nodiscard]] std::vector<Serial> serialsOf(const History& history, const Selection& selection); ///< Sorted.
/// The object that acted or was acted on: a request's caller, and otherwise the one that the record is about.
[[nodiscard]] Serial actorOf(const Record& record);
/// With its object's name in place of the id.
[[nodiscard]] QString breakpointText(Workspace& workspace, Breakpoint breakpoint);
/// Goes to its moment and selects its actor.
void goToRecord(Workspace& workspace, Seq seq, std::optional<FrameNumber> frame = std::nullopt);
/// Offers its moment, its cause, its effect, its source, and a breakpoint.
void showRecordMenu(Workspace& workspace, Seq seq, QPoint globalPosition);

} // namespace fw
