#include "core/debug/analysis/trace_search.h"

#include "core/debug/analysis/ranking.h"
#include "core/debug/analysis/run_problems.h"
#include "core/debug/analysis/trace_detector.h"

namespace fw {
namespace {

std::vector<Finding> problemsUpTo(FrameNumber lastFrame, const History& history) {
    std::vector<Finding> found;
    for (const Problem& problem : history.problems()) {
        const MessageRecord& message = problem.message;
        if (problem.frame <= lastFrame && found.size() < mostProblems) {
            Finding& finding = found.emplace_back(findingOf(problem, history, history.info(message.subject).id));
            finding.cure.clear(); // Another engine may use the same code, and has other functions.
            const bool isOfTheGame = message.object != noObject || !message.source.empty();
            finding.isNote = finding.isNote || !isOfTheGame || (message.severity != Severity::Error && !message.hazard);
        }
    }
    return found;
}

void describeTraceSearch(const TracedRun& run, FrameNumber first, FrameNumber reached, Analysis& analysis) {
    const History& history = run.history();
    const Profile& profile = history.profile();
    const std::string frames = "frames " + std::to_string(first) + " to " + std::to_string(reached);
    analysis.searched = {"The errors and warnings of " + frames + "."};
    std::vector<std::string>& notSearched = analysis.notSearched;
    notSearched = {"Other orders, frame rates and input: reruns are not offered for a trace, since its game need not "
                   "repeat.",
                   "All that depends on what a call reads, which a trace does not hold."};
    if (profile.requests.firstWith(RequestRole::Remove) || profile.requests.firstWith(RequestRole::RemoveNow) ||
        profile.transitions.firstWith(TransitionRole::Destroyed) || profile.complete) {
        analysis.searched.emplace_back("What each call writes and requests, for what is done twice or after removal.");
    } else {
        notSearched.emplace_back("What is done twice or after removal: the trace names no way to remove an object.");
    }
    run.tellsOfRelativeWrites()
        ? analysis.searched.emplace_back("Values that two handlers write in one frame.")
        : notSearched.emplace_back("Values that two handlers write: no write in the trace says if it is \"relative\".");
    if (!profile.complete) {
        notSearched.emplace_back("What the trace leaves out: it does not say that it is complete.");
    }
    if (history.framesRecorded() > static_cast<std::size_t>(history.lastFrame() - history.firstFrame()) + 1) {
        notSearched.emplace_back("The calls of earlier frames, which are no longer kept.");
    }
    if (reached < history.lastFrame()) {
        notSearched.emplace_back(analysis.cancelled ? "Later frames: the search was cancelled." : "Later frames.");
    }
}

} // namespace

Job searchTrace(const History& history, FrameNumber lastFrame, SearchProgress& progress, Analysis& analysis) {
    const FrameNumber first = history.firstFrame();
    const FrameNumber last = std::clamp(lastFrame, first, history.lastFrame());
    progress.plan(last - first + 1);
    TracedRun run(history);
    std::vector<std::unique_ptr<TraceDetector>> detectors;
    for (const auto make : {&detectTracedRepeats, &detectTracedLateCalls, &detectTracedOverwrites}) {
        detectors.push_back(make(run));
    }
    FrameNumber reached = first;
    for (bool goesOn = true; goesOn && run.readFrame(last); goesOn = progress.advance()) {
        reached = run.frame().number;
        for (const auto& detector : detectors) {
            detector->examine(run.frame());
        }
        co_yield Job::Progress();
    }
    analysis = Analysis();
    analysis.found = problemsUpTo(reached, history);
    for (const auto& detector : detectors) {
        std::ranges::move(detector->takeFindings(), std::back_inserter(analysis.found));
    }
    analysis.cancelled = progress.isCancelled();
    analysis.hasScene = false;
    describeTraceSearch(run, first, reached, analysis);
    rankFindings(analysis, {});
}

} // namespace fw
