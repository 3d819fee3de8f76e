#include "app/inputs.h"

#include "app/terminal_search.h"
#include "core/base/text.h"
#include "core/local/local_source.h"
#include "core/plugin/plugin_loader.h"
#include "editor/model/games/godot_project.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/run_file.h"

#include <framewalk/scene_file.h>

namespace fw {
namespace {

/// Replays a saved run up to the first checksum at or after the last frame that the command needs.
void warnIfReplayDiffers(const RunSetup& setup, const Registry& registry, const Arguments& arguments) {
    if (setup.savedChecksums.empty()) {
        return;
    }
    const auto next =
        setup.savedChecksums.lower_bound(arguments.count("frame", arguments.count("frames", setup.lastFrame)));
    const FrameNumber last = next != setup.savedChecksums.end() ? next->first : setup.savedChecksums.rbegin()->first;
    const auto started = Player::start(localSource(setup, registry), 0);
    if (!started) {
        return;
    }
    Player& player = **started;
    player.seekFrame(std::min(last, setup.lastFrame));
    player.finishJob();
    if (const std::string warning = replayWarning(player.setup()); !warning.empty()) {
        report(Diagnostic{Severity::Warning, arguments.operands.front(), 0, 0, warning});
    }
}

Result<RunSetup> loadOperand(const std::string& file, Operand operand, const Registry& registry) {
    if (operand == Operand::SceneOrRun && file.ends_with(runFileExtension)) {
        auto run = loadRun(pathFromUtf8(file), registry);
        return run ? Result<RunSetup>(std::move(run->setup)) : run.error();
    }
    if (isGodotProject(pathFromUtf8(file))) {
        return failure("this is a Godot project; write its trace with 'framewalk record', and give that", file);
    }
    auto scene = loadScene(pathFromUtf8(file), registry);
    if (!scene) {
        const bool isTrace = scene.error().line > 0 && isTraceFile(pathFromUtf8(file));
        return isTrace ? failure("this is a trace or a recording, and holds no scene to run", file) : scene.error();
    }
    report(scene->warnings);
    return RunSetup{.scene = std::move(scene->scene), .readScene = readSceneFile};
}

} // namespace

Option pluginOption() {
    return {"plugin", Option::Kind::File, "LIB", "Load C++ components from this library; may be repeated",
            Option::Use::Repeatable};
}

Option inputOption() {
    return {"input", Option::Kind::File, "RECORDING", "Apply the requests, keys and frame times in this file"};
}

Result<Registry> loadRegistry(const Arguments& arguments) {
    Registry registry = Registry::withBuiltIns();
    for (const std::string& library : arguments.all("plugin")) {
        if (const auto loaded = loadPlugin(pathFromUtf8(library), registry); !loaded) {
            return loaded.error();
        }
    }
    return registry;
}

std::variant<std::unique_ptr<Player>, ExitCode> loadTraceOperand(const Arguments& arguments) {
    const std::string& file = arguments.operands.front();
    Result<LoadedTrace> trace = Diagnostic();
    SearchProgress progress;
    searchInTerminal("Reading the trace", progress, [&] { trace = loadTrace(pathFromUtf8(file), &progress); });
    if (progress.isCancelled() || !trace) {
        return progress.isCancelled() ? ExitCode::Cancelled : fail(trace.error(), file);
    }
    report(trace->warnings);
    return std::move(trace->player);
}

InputFiles sceneFilesOf(const Arguments& arguments, const Scene& scene) {
    InputFiles files = inputFilesOf(scene);
    files.push_back(pathFromUtf8(arguments.operands.front()));
    return files;
}

Result<Inputs> loadInputs(const Arguments& arguments, Operand operand) {
    auto registry = loadRegistry(arguments);
    if (!registry) {
        return registry.error();
    }
    auto setup = loadOperand(arguments.operands.front(), operand, *registry);
    if (!setup) {
        return setup.error();
    }
    if (arguments.has("input")) {
        auto input = loadRecording(arguments.path("input"));
        if (!input) {
            return input.error();
        }
        report(input->warnings);
        setup->recording = std::move(input->recording);
    } else {
        warnIfReplayDiffers(*setup, *registry, arguments);
    }
    return Inputs{std::move(*registry), std::move(*setup)};
}

} // namespace fw
