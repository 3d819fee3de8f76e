// A live run and its exported trace are two sources of the same events.

#include "core/local/local_source.h"
#include "serialization/run/run_file.h"
#include "serialization/trace/trace_reader.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/debug/meddling_scene.h"
#include "tests/core/debug/moment_dump.h"
#include "tests/support/files.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

namespace fw::test {
namespace {

/// Compares the two at the end of every frame, and at every `stride`th call.
void assertTraceShowsTheRun(const RunSetup& setup, int stride) {
    const TempFolder folder;
    RC_ASSERT(static_cast<bool>(exportTrace(setup, debugRegistry(), TraceFormat::Jsonl, folder.path() / "run.jsonl")));
    const auto trace = loadTrace(folder.path() / "run.jsonl");
    RC_ASSERT(trace->warnings.empty());
    Player& read = *trace->player;
    const auto live = std::move(*Player::start(localSource(setup, debugRegistry())));
    live->seekFrame(setup.lastFrame);
    live->finishJob();
    live->seek({});
    RC_ASSERT(read.history().end() == live->history().end());

    for (int steps = 0;; ++steps) {
        RC_ASSERT(read.position() == live->position());
        if (steps % stride == 0 || live->moment().atFrameEnd()) {
            RC_ASSERT(firstDifference(dumpOf(live->moment()), dumpOf(read.moment())) == "");
        }
        if (!read.step(Step::Call)) {
            return;
        }
        live->step(Step::Call);
    }
}

TEST(TraceOfARun, GivesTheSameMomentsAndAnswersWithLuaAndPhysics) {
    forRandomSeeds(
        [](std::uint64_t seed) { assertTraceShowsTheRun({.scene = meddlingScene(seed), .lastFrame = 6}, 13); });
}

TEST(TraceOfARun, GivesTheSameMomentsAndAnswersWithSceneChangesTasksAndEdits) {
    forRandomSeeds([](std::uint64_t seed) { assertTraceShowsTheRun(meddlingProject(seed, 7), 23); });
}

TEST(TraceOfARun, GivesTheSameMomentsAndAnswersWithRulesAndInput) {
    forRandomSeeds([](std::uint64_t seed) {
        const Scene scene = randomScene(seed);
        assertTraceShowsTheRun({scene, randomRecording(seed, scene), randomFrames}, 97);
    });
}

} // namespace
} // namespace fw::test
