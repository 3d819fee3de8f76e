#pragma once

#include <cstdint>
#include <string_view>

namespace fw {

/// The order of findings in a report. A cause comes before what may be only its symptom.
enum class Rank : std::uint8_t { Check, Cause, Race, Hazard, Error, Drift };

struct FindingKind {
    std::string_view code;
    std::string_view title;
    Rank rank = Rank::Cause;
    std::string_view cure{};
};

/// The kinds of docs/bugs.md. The run's warnings and the problems of `check` keep their own codes.
namespace kinds {

inline constexpr FindingKind race{
    "race", "Race", Rank::Race,
    "Move the call that reads to a later callback, such as endStep or the event \"ready\", "
    "or let one script decide. If the order is intended, accept the finding."};
inline constexpr FindingKind listedOrder{"race", "Race", Rank::Race,
                                         "Choose among the objects by id or by a property, and not by their place in "
                                         "the list. If the order is intended, accept the finding."};
inline constexpr FindingKind frameBehind{"frame-behind", "A frame behind", Rank::Hazard,
                                         "Follow in endStep, which comes after all that moves."};
inline constexpr FindingKind lostWrite{"lost-write", "Lost write", Rank::Cause,
                                       "Let one script own the value. Others ask it, through a field or an event, or "
                                       "add to the value."};
inline constexpr FindingKind doneTwice{"done-twice", "Done twice", Rank::Cause,
                                       "Return early the second time: test isMarked(), the parent, or a flag that the "
                                       "first call sets."};
inline constexpr FindingKind flippedTwice{"done-twice", "Done twice", Rank::Cause,
                                          "Set the value that you mean, as with math.abs, and do not flip it."};
inline constexpr FindingKind doneWhileMarked{
    "done-while-marked", "Done after removal", Rank::Cause,
    "Act in a later callback than the one that removes it, or test isMarked() first."};
inline constexpr FindingKind outlivedObject{"outlived-object", "Function outlives its object", Rank::Cause,
                                            "Take the function out of the list in destroy."};
inline constexpr FindingKind futileAlarm{"futile-alarm", "Alarm that never fires", Rank::Cause,
                                         "Set the alarm once, and on an object that stays enabled until it fires."};
inline constexpr FindingKind futileRequest{
    "futile-request", "Request that comes to nothing", Rank::Cause,
    "Aim the request at an object that can act on it, or make it in a later frame."};
inline constexpr FindingKind usedBeforeSetup{"used-before-setup", "Used before it is set up", Rank::Cause,
                                             "Give the position to world.spawn and set values in init. Or spawn it "
                                             "disabled, and enable it once it is set up."};
inline constexpr FindingKind staleView{"stale-view", "Decision that misses what is pending", Rank::Cause,
                                       "Count or reserve when you make the request, or decide in the next frame."};
inline constexpr FindingKind blankFrame{"blank-frame", "Blank frame", Rank::Cause,
                                        "Remove or disable the old object one frame later, as with setAlarm(0, 1)."};
inline constexpr FindingKind carriedOver{"carried-over", "State carried over", Rank::Cause,
                                         "Set every value that a use changes when the object is taken from the pool, "
                                         "or on the event \"enable\"."};
inline constexpr FindingKind onlyGrows{"only-grows", "Only grows", Rank::Drift,
                                       "Remove each one when its use ends, or give their number a limit."};
inline constexpr FindingKind lostInput{"lost-input", "Lost input", Rank::Cause,
                                       "Note the press in its callback, and clear the note only where it is used."};
inline constexpr FindingKind lostRelease{"lost-input", "Lost input", Rank::Cause,
                                         "On the event \"enable\", ask world.isKeyHeld again."};
inline constexpr FindingKind frameRate{"frame-rate", "Depends on the frame rate", Rank::Drift,
                                       "Multiply by dt, or move the code to fixedUpdate."};
inline constexpr FindingKind staleAcceptance{"stale-acceptance", "Acceptance that matches nothing", Rank::Drift,
                                             "Take the entry out of the scene's \"accepted\", unless another recording "
                                             "needs it."};

// The same for a trace, whose cures must suit any engine.

inline constexpr FindingKind tracedTwice{
    doneTwice.code, doneTwice.title, Rank::Cause,
    "Return early the second time: test a flag that the first call sets, or whether the object is on its way out."};
inline constexpr FindingKind subscribedTwice{doneTwice.code, doneTwice.title, Rank::Cause,
                                             "Subscribe once, or unsubscribe before you subscribe again."};
inline constexpr FindingKind tracedWhileMarked{
    doneWhileMarked.code, doneWhileMarked.title, Rank::Cause,
    "Return early once the object is on its way out, or switch off its calls as you remove it."};
inline constexpr FindingKind tracedWhileDisabled{
    doneWhileMarked.code, "Done while out of play", Rank::Cause,
    "Cancel its timers and subscriptions as it leaves, or have them test whether it is still in play."};
inline constexpr FindingKind tracedOutliving{outlivedObject.code, outlivedObject.title, Rank::Cause,
                                             "Cancel its timers and subscriptions as it is destroyed."};

} // namespace kinds

/// Of a warning or an error of a run.
[[nodiscard]] FindingKind kindOfProblem(std::string_view code, bool isError);

} // namespace fw
