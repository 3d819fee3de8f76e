#include "app/commands.h"
#include "app/outputs.h"
#include "app/terminal_search.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/games/godot_launch.h"
#include "editor/model/games/live_source.h"

#include <QCoreApplication>
#include <iostream>

namespace fw {
namespace {

/// Keeps the game's errors, and the adapter's warnings of what it cannot record.
class GameProblems final : public Observer {
public:
    explicit GameProblems(std::string project) : project_(std::move(project)) {}

    void record(const Record& record) override {
        constexpr std::size_t mostKept = 1000;
        const auto* message = std::get_if<MessageRecord>(&record.what);
        if (message == nullptr || message->severity == Severity::Log || found_.size() >= mostKept) {
            return;
        }
        const std::string text = (message->source.empty() ? "" : ", " + message->source.text()) + ": " + message->text;
        if (seen_.insert(text).second) {
            found_.push_back({message->severity, project_, 0, 0, "frame " + std::to_string(record.frame) + text});
        }
    }

    [[nodiscard]] const std::vector<Diagnostic>& found() const { return found_; }

private:
    std::string project_;
    std::set<std::string> seen_;
    std::vector<Diagnostic> found_;
};

struct RecordedGame {
    FrameNumber frames = 0; ///< With the load.
    std::vector<Diagnostic> faults;
    std::optional<GameEnd> end; ///< If it came early.
};

RecordedGame recordFrames(const std::shared_ptr<GameProcess>& game, FrameNumber lastFrame, Observer& observer,
                          SearchProgress& progress) {
    constexpr FrameNumber mostAhead = 100;
    RecordedGame recorded;
    std::optional<LiveSource> source;
    progress.plan(lastFrame);
    while (recorded.frames <= lastFrame && !recorded.end && !progress.isCancelled()) {
        if (!game->hasFrame(std::chrono::milliseconds(100))) {
            recorded.end = game->end();
            continue;
        }
        if (source) {
            source->nextFrame();
        } else if (const auto started = source.emplace(game).start(observer); !started) {
            recorded.faults.push_back(started.error());
            break;
        }
        game->allow(std::min(lastFrame - recorded.frames++, mostAhead));
        progress.advance();
    }
    game->stop();
    std::ranges::copy(source ? source->warnings() : std::vector<Diagnostic>(), std::back_inserter(recorded.faults));
    return recorded;
}

ExitCode recordGame(const Arguments& arguments) {
    const std::string& file = arguments.operands.front();
    const auto project = readGodotProject(pathFromUtf8(file));
    if (!project) {
        return fail(project.error());
    }
    if (const auto refused =
            refuseOutput(arguments, "output", OutputKind::Trace, {project->folder / "project.godot"})) {
        return *refused;
    }
    int argumentCount = 1;
    std::array<char*, 2> words{arguments.program, nullptr};
    const QCoreApplication application(argumentCount, words.data());
    auto launch = godotLaunch(*project, toQString(arguments.text("godot")), GameWindow::None);
    if (!launch) {
        return fail(failure(launch.error().text() + (arguments.has("godot") ? "" : ", or give its path with --godot")));
    }
    constexpr std::int64_t aYear = std::int64_t{365} * 24 * 3600;
    launch->timeout = std::chrono::seconds(std::clamp<std::int64_t>(arguments.count("timeout", 30), 1, aYear));

    std::shared_ptr<GameProcess> game;
    GameProblems problems(file);
    RecordedGame recorded;
    SearchProgress progress;
    searchInTerminal("Recording", progress, [&] {
        game = std::make_shared<GameProcess>(std::move(*launch));
        recorded = recordFrames(game, arguments.count("frames"), problems, progress);
    });
    report(problems.found());
    report(recorded.faults);
    if (recorded.frames > 0) {
        const std::filesystem::path output = arguments.text("output") == "-" ? "/dev/stdout" : arguments.path("output");
        if (const auto saved = game->saveTrace(output); !saved) {
            return fail(saved.error());
        }
    }
    if (const std::string why = game->whySavingEnded(); !why.empty()) {
        return fail(failure(why, file));
    }
    const GameEnd end = recorded.end.value_or(GameEnd{"cancelled"});
    if (recorded.end || progress.isCancelled()) {
        for (const QString& line : end.output) {
            std::cerr << "  " << printable(line.toStdString()) << '\n';
        }
        report({end.isFault ? Severity::Error : Severity::Warning, file, 0, 0,
                end.text + (recorded.frames > 0 ? "; the trace holds what was recorded" : "")});
    }
    return progress.isCancelled()                    ? ExitCode::Cancelled
           : end.isFault || !recorded.faults.empty() ? ExitCode::BadInput
                                                     : ExitCode::Fine;
}

} // namespace

Command recordCommand() {
    Option output = outputOption("The trace to write");
    output.valueName = "TRACE";
    output.use = Option::Use::Required;
    return {"record",
            "Run a Godot 3 game without a window, and write its trace. This runs the project's own code",
            {"PROJECT"},
            {{"frames", Option::Kind::Count, "N", "Record the load and frames 1 to N", Option::Use::Required},
             output,
             {"godot", Option::Kind::File, "PATH", "The Godot 3 program; godot3-server by default"},
             {"timeout", Option::Kind::Count, "SECONDS", "A frame that takes longer counts as a hang; 30 by default"}},
            recordGame};
}

} // namespace fw
