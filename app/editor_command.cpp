#include "app/commands.h"
#include "app/inputs.h"
#include "core/base/text.h"
#include "editor/window/run_editor.h"
#include "serialization/recording/recording_file.h"
#include "serialization/trace/trace_reader.h"

#include <QCoreApplication>

namespace fw {
namespace {

/// Before there is a window, so that a fault reaches the terminal and the exit status.
Result<NamedRecording> recordingFor(const std::filesystem::path& scene, const std::filesystem::path& file) {
    if (isTraceFile(scene) || isRecordingFile(scene)) {
        return failure("this is a trace or a recording, and holds no scene to run", pathToUtf8(scene));
    }
    auto loaded = loadRecording(file);
    if (!loaded) {
        return loaded.error();
    }
    report(loaded->warnings);
    return NamedRecording{std::move(loaded->recording), file};
}

ExitCode openEditor(const Arguments& arguments) {
    if (arguments.has("input") && arguments.operands.empty()) {
        return wrongUsage("--input needs the scene that it was recorded with: framewalk SCENE --input " +
                          arguments.text("input"));
    }
    auto registry = loadRegistry(arguments);
    if (!registry) {
        return fail(registry.error());
    }
    const auto file = arguments.operands.empty() ? std::filesystem::path() : pathFromUtf8(arguments.operands.front());
    std::optional<NamedRecording> input;
    if (arguments.has("input")) {
        auto recording = recordingFor(file, arguments.path("input"));
        if (!recording) {
            return fail(recording.error());
        }
        input = std::move(*recording);
    }
    QCoreApplication::setApplicationVersion(FRAMEWALK_VERSION);
    const auto ran = runEditor(arguments.program, std::move(*registry), file, std::move(input));
    return ran ? ExitCode::Fine : fail(ran.error());
}

} // namespace

Command editorCommand() {
    return {.name = "",
            .summary = "Open the editor on a project, a scene, a saved run, a trace or another tool's level",
            .operands = {"[FILE]"},
            .options = {inputOption(), pluginOption()},
            .run = openEditor};
}

} // namespace fw
