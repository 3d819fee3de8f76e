#include "app/run_inputs.h"

#include "core/base/text.h"
#include "core/local/local_source.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/run_file.h"

namespace fw {
namespace {

/// Replays a saved run up to the first checksum at or after the last frame that the command needs.
void warnIfReplayDiffers(const RunSetup& setup, const Registry& registry, const Arguments& arguments) {
    if (setup.savedChecksums.empty()) {
        return;
    }
    const auto next = setup.savedChecksums.lower_bound(arguments.count("frame", arguments.count("frames")));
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

} // namespace

Result<RunSetup> loadRunSetup(const Arguments& arguments, Registry& registry) {
    if (!arguments.operands.front().ends_with(runFileExtension)) {
        auto inputs = loadInputs(arguments);
        if (!inputs) {
            return inputs.error();
        }
        registry = std::move(inputs->registry);
        return RunSetup{std::move(inputs->scene), std::move(inputs->recording)};
    }
    auto loaded = loadRegistry(arguments);
    if (!loaded) {
        return loaded.error();
    }
    registry = std::move(*loaded);
    auto run = loadRun(pathFromUtf8(arguments.operands.front()), registry);
    if (!run) {
        return run.error();
    }
    if (arguments.has("input")) {
        auto input = loadRecording(arguments.path("input"));
        if (!input) {
            return input.error();
        }
        report(input->warnings);
        run->setup.recording = std::move(input->recording);
    } else {
        warnIfReplayDiffers(run->setup, registry, arguments);
    }
    return std::move(run->setup);
}

void reportErrors(const std::vector<Problem>& errors, const std::string& file) {
    std::vector<Diagnostic> lines;
    for (const Problem& error : errors) {
        std::string place = "frame " + std::to_string(error.frame) + ", " + error.phase;
        place += error.object.empty() ? "" : ", object " + inQuotes(error.object);
        place += error.message.source.empty() ? "" : ", " + error.message.source.text();
        lines.push_back(failure(place + ": " + error.message.text + " [" + error.message.code + ']', file));
    }
    report(lines);
}

} // namespace fw
