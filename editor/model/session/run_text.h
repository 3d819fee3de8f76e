#pragma once

#include "core/debug/history/moment.h"
#include "core/debug/history/record_text.h"
#include "core/run/questions.h"

#include <framewalk/input.h>

#include <QString>

// How the panels word the parts of a run. All of it is plain text.

namespace fw {

/// With its spawn number, if it has one, so that two bullets can be told apart.
[[nodiscard]] QString objectText(const History& history, Serial object);
/// `level1` for `scenes/level1.json`.
[[nodiscard]] QString sceneName(const Scene& scene);
/// `fixedUpdate 2`, `draw · Left camera`
[[nodiscard]] QString spanText(const History& history, const PhaseSpan& span);
/// `Frame 12 · update · call 3 of 40`
[[nodiscard]] QString positionText(const Moment& moment);
/// `Frame 12 · update · guard.lua:14`
[[nodiscard]] QString positionText(const Moment& moment, const LineStop& line);
/// `guard.lua:14`, without the file's folder.
[[nodiscard]] QString lineText(const History& history, const Source& source);
/// `16.67 ms, 1 fixed step`
[[nodiscard]] QString frameLengthText(const FrameLog& frame);

/// `update Turret`, `disable Door`, `Door disabled`, or a message's text.
[[nodiscard]] QString recordText(const History& history, const Record& record);
/// A call's component and arguments, a request's source, or who asked for a transition.
[[nodiscard]] QString recordDetail(const History& history, const Record& record);
[[nodiscard]] QString requestText(const History& history, const RequestRecord& request);
/// `by Turret in update of frame 2 (rule 0)`
[[nodiscard]] QString askedText(const History& history, const RequestRecord& request, std::string_view phase,
                                FrameNumber frame);
[[nodiscard]] QString transitionText(const Profile& profile, TransitionId transition);
/// `press Space`, `disable Door`
[[nodiscard]] QString inputText(const History& history, const Input& input);

} // namespace fw
