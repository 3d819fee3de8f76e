#include "core/debug/analysis/run_problems.h"

#include "core/base/text.h"
#include "core/debug/history/recorder.h"
#include <set>

namespace fw {
namespace {

/// These tell of the engine's bounds, or of what a detector judges by how the run goes on.
bool isOnlyANote(const MessageRecord& message) {
    constexpr std::array<std::string_view, 5> codes{"fixed-steps-dropped", "alarm-on-disabled", "physics-limit",
                                                    "script-property", "transform-lost"};
    return message.severity != Severity::Error && std::ranges::count(codes, message.code) > 0;
}

} // namespace

Finding findingOf(const Problem& problem, const History& history, const ObjectId& subject) {
    const MessageRecord& message = problem.message;
    // Of a request that came to nothing, the place to look is the call that made it.
    const auto request = message.by == noSeq ? history.recordAs<RequestRecord>(message.cause) : std::nullopt;
    const auto call = history.record(request ? request->by : message.by);
    const std::string caller = call ? history.info(objectOf(*call)).name + "'s " + history.callName(*call) : "";
    const std::string opening =
        request && call ? inFrameText(call->frame) + ", " + caller + " makes a request. " + inFrameText(problem.frame)
                        : inFrameText(problem.frame) + (call ? ", in " + caller : "");
    Finding finding = Finding::of(kindOfProblem(message.code, message.severity == Severity::Error),
                                  opening + ": " + asSentence(message.text));
    finding.addObject(problem.object);
    finding.addObject(subject);
    finding.addSource(message.source);
    const bool isOfTheRecording = history.profile().phases.find(problem.phase) == PhaseRole::Input && !call;
    finding.isNote = isOnlyANote(message) || (isOfTheRecording && message.severity != Severity::Error);
    finding.moment = history.before(call ? call->seq : problem.seq);
    return finding;
}

Result<RunProblems> runForProblems(RunSource& source, SearchProgress& progress) {
    History history;
    Recorder recorder(history);
    progress.beginRun();
    if (auto started = source.start(recorder); !started) {
        return started.error();
    }
    RunProblems run;
    std::vector<ObjectId> ids;  // By serial. The history forgets an object with its frames.
    std::set<std::string> seen; // The scenes.
    for (;;) {
        while (ids.size() <= history.lastSerial()) {
            ids.push_back(history.info(static_cast<Serial>(ids.size())).id);
        }
        for (std::size_t index = run.found.size(); index < std::min(history.problems().size(), mostProblems); ++index) {
            const Problem& problem = history.problems()[index];
            if (!source.wasInterrupted() || problem.message.code != "limit") {
                const Serial subject = problem.message.subject;
                const ObjectId id = subject < ids.size() ? ids[subject] : "";
                const bool isTaken = history.find(id) > subject; // It would lead to an object of a later scene.
                run.found.push_back(findingOf(problem, history, isTaken ? "" : id));
            }
        }
        if (const Scene* scene = history.sceneIn(history.lastFrame());
            scene != nullptr && seen.insert(scene->pathInProject).second) {
            run.hasPlugins = run.hasPlugins || hasPluginComponents(*scene, history.profile());
            if (scene->pathInProject != source.setup()->scene.pathInProject) {
                run.laterScenes.emplace(scene->pathInProject, history.end());
            }
        }
        if (history.lastFrame() >= source.setup()->lastFrame || !source.hasNextFrame() || !progress.advance()) {
            break;
        }
        history.dropFramesBefore(std::max(history.firstFrame(), history.lastFrame() - 1));
        source.nextFrame();
    }

    run.hasErrors = !history.errors().empty();
    run.lastFrame = history.lastFrame();
    run.recordCount = history.seqAt(history.end());
    run.stop =
        source.stopReason() && !source.wasInterrupted() ? std::optional(source.stopReason()->text) : std::nullopt;

    return run;
}

} // namespace fw
