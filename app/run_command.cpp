#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "core/base/text.h"
#include "serialization/scene/state_text.h"
#include "serialization/trace/trace_writer.h"

#include <cerrno>
#include <fstream>
#include <iostream>

namespace fw {
namespace {

/// Shows a run's prints, warnings and errors on standard error.
class MessagePrinter {
public:
    explicit MessagePrinter(std::string scene) : scene_(std::move(scene)) {}

    void print(const Message& message) {
        if (message.severity != Severity::Log) {
            const std::size_t count = ++(message.severity == Severity::Error ? errors_ : warnings_);
            if (count == maxPerSeverity + 1) {
                std::cerr << "framewalk: further " << (message.severity == Severity::Error ? "errors" : "warnings")
                          << " are not shown; a trace holds them all\n";
            }
            if (count > maxPerSeverity) {
                return;
            }
        }
        show(message);
    }

    /// The message that says why a run stopped is always shown, even past the limit.
    void printStop(const std::optional<Message>& reason) const {
        if (reason && errors_ > maxPerSeverity) {
            show(*reason);
        }
    }

    [[nodiscard]] std::string tally() const { return counted(warnings_, "warning") + ", " + counted(errors_, "error"); }

private:
    static constexpr std::size_t maxPerSeverity = 100;

    void show(const Message& message) const {
        std::string place = "frame " + std::to_string(message.frame) + ", " + std::string(nameOf(message.phase));
        place += message.object.empty() ? "" : ", object " + inQuotes(message.object);
        place += message.source.empty() ? "" : ", " + message.source.text();
        const std::string code = message.code.empty() ? "" : " [" + message.code + ']';
        report(Diagnostic{message.severity, scene_, 0, 0, place + ": " + message.text + code});
    }

    std::string scene_;
    std::size_t warnings_ = 0;
    std::size_t errors_ = 0;
};

/// Where the trace goes, if one was asked for. It is written as the run goes, since it can outgrow memory.
class TraceDestination {
public:
    Result<void> open(const Arguments& arguments) {
        name_ = arguments.text("trace");
        if (name_.empty()) {
            return {};
        }
        if (name_ != "-") {
            file_.open(pathFromUtf8(name_), std::ios::binary);
        }
        const auto format = fromName<TraceFormat>(arguments.text("trace-format")).value_or(TraceFormat::Jsonl);
        writer_ = makeTraceWriter(format, stream());
        return status();
    }

    Result<void> finish() {
        const auto finished = writer_ ? writer_->finish() : Result<void>();
        stream().flush();
        return finished ? status() : finished;
    }

    [[nodiscard]] Observer* observer() const { return writer_.get(); }
    [[nodiscard]] bool failed() { return writer_ && !stream(); }

private:
    std::ostream& stream() { return name_ == "-" ? std::cout : file_; }

    Result<void> status() {
        if (failed() && name_ != "-") { // `main` reports a failure of standard output.
            return failure("cannot write the trace: " + std::generic_category().message(errno), name_);
        }
        return {};
    }

    std::string name_;
    std::ofstream file_;
    std::unique_ptr<TraceWriter> writer_;
};

std::optional<ExitCode> refuseRunOutputs(const Arguments& arguments, const Scene& scene) {
    const InputFiles inputs = sceneFilesOf(arguments, scene);
    const auto refused = refuseOutput(arguments, "trace", OutputKind::Trace, inputs);
    return refused ? refused : refuseOutput(arguments, "state", OutputKind::State, inputs);
}

ExitCode runWorld(World& world, const Arguments& arguments, TraceDestination& trace, const MessagePrinter& messages) {
    FrameNumber frame = 0;
    world.stepFrame();
    for (const FrameNumber last = arguments.count("frames"); frame < last && !world.stopReason() && !trace.failed();
         ++frame) {
        world.stepFrame();
    }
    messages.printStop(world.stopReason());

    auto written = trace.finish();
    if (written && arguments.has("state")) {
        const auto state = stateText(world, frame);
        written = state ? writeOutput(arguments.text("state"), *state)
                        : failure(state.error().message, arguments.operands.front());
    }
    if (!written) {
        return fail(written.error());
    }
    if (!arguments.has("trace") && !arguments.has("state")) {
        std::cout << (world.stopReason() ? "Stopped in frame " + std::to_string(frame)
                                         : "Ran " + counted(static_cast<std::size_t>(frame), "frame"))
                  << ": " << counted(world.objectCount(), "object") << ", " << messages.tally() << ".\n";
    }
    return world.errorCount() > 0 || world.stopReason() ? ExitCode::BadInput : ExitCode::Fine;
}

ExitCode runScene(const Arguments& arguments) {
    if (arguments.text("trace") != "-" && isSameFile(arguments.path("trace"), arguments.path("state"))) {
        return wrongUsage("--trace and --state name the same file");
    }
    if (arguments.has("trace-format") && !arguments.has("trace")) {
        return wrongUsage("--trace-format needs --trace FILE; use - for standard output");
    }
    auto inputs = loadInputs(arguments);
    if (!inputs) {
        return fail(inputs.error());
    }
    if (const auto refused = refuseRunOutputs(arguments, inputs->setup.scene)) {
        return *refused;
    }
    TraceDestination trace;
    if (const auto opened = trace.open(arguments); !opened) {
        return fail(opened.error());
    }
    MessagePrinter messages(arguments.operands.front());
    WorldOptions options;
    options.recording = std::move(inputs->setup.recording);
    options.onMessage = [&](const Message& message) { messages.print(message); };
    options.observer = trace.observer();
    options.readScene = readSceneFile;
    const auto created = World::create(inputs->setup.scene, inputs->registry, std::move(options));
    if (!created) {
        return fail(created.error(), arguments.operands.front());
    }
    inputs->setup.scene = {}; // The world needs it no more, and a large one is worth freeing.
    return runWorld(**created, arguments, trace, messages);
}

} // namespace

Command runCommand() {
    using enum Option::Kind;
    const auto formats = namesOf(TraceFormat{});
    return {"run",
            "Run a scene without a window, and write its trace or its final state",
            {"SCENE"},
            {{"frames", Count, "N", "Load, then run frames 1 to N", Option::Use::Required},
             inputOption(),
             {"trace", File, "FILE", "Write every call, request, transition and changed value; - is standard output"},
             formatOption("trace-format", "The trace's format; jsonl by default", {formats.begin(), formats.end()}),
             {"state", File, "FILE", "Write the objects after the last frame; - is standard output"},
             pluginOption()},
            runScene};
}

} // namespace fw
