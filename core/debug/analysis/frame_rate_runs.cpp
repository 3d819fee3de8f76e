#include "core/debug/analysis/frame_rate_runs.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/debug/analysis/frame_rates.h"

#include <numeric>

namespace fw {
namespace {

constexpr FrameNumber mostFramesPerOwn = 20;

/// The two rates that make three with that of a run, far enough apart to show a trend. Some time must have passed.
std::array<int, 2> otherFrameRates(const std::vector<double>& frameEnds) {
    constexpr int slow = 30;
    constexpr int usual = 60;
    constexpr int fast = 120;
    const double own = static_cast<double>(frameEnds.size() - 1) / frameEnds.back();
    // The rate of its slowest fifth, by time. One long frame should not set it.
    std::vector<double> lengths(frameEnds.size());
    std::adjacent_difference(frameEnds.begin(), frameEnds.end(), lengths.begin());
    std::ranges::sort(lengths, std::greater{});
    auto length = lengths.begin();
    for (double sum = *length; sum < frameEnds.back() / 5; sum += *length) {
        ++length;
    }
    if (const int slowest = std::max(static_cast<int>(std::lround(1 / *length)), 10);
        slowest < slow && slowest < 0.7 * own) {
        return {slowest, own < 85 ? fast : usual};
    }
    return own < 22   ? std::array{slow, fast}
           : own < 42 ? std::array{usual, fast}
           : own < 85 ? std::array{slow, fast}
                      : std::array{slow, usual};
}

/// The same game time and the same input, at another rate. `own` is the setup's own run.
RunSetup atFrameRate(const RunSetup& setup, const WatchedRun& own, int rate) {
    const std::vector<double>& frameEnds = own.frameEnds();
    const auto frameAt = [rate](double seconds) { return static_cast<FrameNumber>(std::floor(seconds * rate + 1e-6)); };
    RunSetup other{
        .scene = setup.scene, .lastFrame = frameAt(frameEnds.back()), .files = setup.files, .sealed = setup.sealed};
    other.scene.settings.frameRate = rate;
    other.readScene = setup.readScene;
    // A later scene has a rate of its own, which only a frame's length overrides.
    const auto length = std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<double>(1.0 / rate));
    for (FrameNumber frame = 1;
         own.scenes().size() > 1 && frame <= std::min(other.lastFrame, mostFramesPerOwn * setup.lastFrame); ++frame) {
        other.recording.push_back({frame, length});
    }
    std::map<std::string, std::pair<FrameNumber, FrameNumber>> lastChanges; // Of each key: the old frame and the new.
    for (const auto& [frame, input] : setup.recording) {
        if (std::holds_alternative<std::chrono::nanoseconds>(input) || frame < 1 || frame > std::ssize(frameEnds)) {
            continue;
        }
        FrameNumber moved = frameAt(frameEnds[static_cast<std::size_t>(frame - 1)]) + 1;
        if (const auto* key = std::get_if<KeyInput>(&input)) {
            // A key that was held for a frame still is.
            auto& [oldFrame, newFrame] = lastChanges[key->key];
            moved = std::max(moved, newFrame + (frame > oldFrame && !key->down ? 1 : 0));
            std::tie(oldFrame, newFrame) = std::pair(frame, moved);
        }
        other.recording.push_back({moved, input});
    }
    std::ranges::stable_sort(other.recording, {}, &RecordedInput::frame);
    return other;
}

double secondsKept(const WatchedRun& run, const TimeSeriesRecorder& recorder) {
    return recorder.fullFrom().value_or(run.frameEnds().empty() ? 0 : run.frameEnds().back());
}

/// Fills in its series. Gives a note for each error that `own` does not have, and keeps only the time before those.
std::vector<Finding> runAtRate(RunAtRate& run, const WatchedRun& own, const RunSource& source,
                               SearchProgress& progress) {
    WatchedRun watched;
    TimeSeriesRecorder recorder(watched);
    progress.beginRun();
    static_cast<void>(watched.run(*source.restart(*run.setup), run.setup->lastFrame, {&recorder},
                                  [&] { return progress.advance(); }));
    run.series = recorder.takeSeries();
    run.seconds = secondsKept(watched, recorder);
    std::vector<Finding> notes;
    for (const auto& [position, error] : watched.errors()) {
        const auto isTheSame = [&source = error.source](const auto& it) { return it.second.source == source; };
        if (std::ranges::any_of(own.errors(), isTheSame) || progress.isCancelled()) {
            continue;
        }
        run.seconds = std::min(run.seconds, static_cast<double>(position.frame) / run.rate);
        Finding& note = notes.emplace_back(Finding::of(
            kindOfProblem(error.code, true), "Only at " + run.rateText() + " frames a second, in frame " +
                                                 std::to_string(position.frame) + ": " + asSentence(error.text)));
        note.addObject(watched.object(error.object).id);
        note.addSource(error.source);
        note.isNote = true;
        note.moment = position;
        note.run = run.setup;
        note.caveat = run.caveat();
    }
    return notes;
}

} // namespace

SearchPart tryFrameRates(const OwnRun& own, const RunSource& source, SearchProgress& progress, std::size_t threads) {
    constexpr double leastSeconds = 0.15;

    SearchPart part;
    if (own.series.countsFrames()) {
        part.notSearched.emplace_back("Other frame rates for what follows a Mover, an alarm, a rule or world.frame(): "
                                      "those count frames by design.");
    }
    std::array<RunAtRate, 3> runs{
        RunAtRate{0, own.setup, true, own.series.takeSeries(), false, secondsKept(own.watched, own.series)}};
    if (std::ranges::none_of(runs[0].series, [](const auto& it) { return it.second.integrator.has_value(); })) {
        part.searched.emplace_back(own.series.countsFrames()
                                       ? "The frame rate: nothing else builds a value up once a frame."
                                       : "The frame rate: nothing builds a value up once a frame.");
        return part;
    }
    if (runs[0].seconds < leastSeconds) {
        part.notSearched.emplace_back("Other frame rates: the run is too short to compare.");
        return part;
    }
    const std::vector<double>& frameEnds = own.watched.frameEnds();
    runs[0].rate = static_cast<double>(own.watched.frame()) / frameEnds.back();
    runs[0].varies = std::abs(frameEnds[1] * runs[0].rate - 1) > 0.1;
    const std::array<int, 2> rates = otherFrameRates(frameEnds);
    std::array<std::vector<Finding>, 2> errors;
    runInParallel(rates.size(), threads, [&](std::size_t index) {
        auto setup = std::make_shared<RunSetup>(atFrameRate(*own.setup, own.watched, rates[index]));
        setup->lastFrame = std::min({setup->lastFrame, mostFramesPerOwn * own.setup->lastFrame,
                                     static_cast<FrameNumber>(runs[0].seconds * rates[index]) + 1});
        progress.plan(setup->lastFrame);
        runs[index + 1] = {static_cast<double>(rates[index]), setup};
        errors[index] = runAtRate(runs[index + 1], own.watched, source, progress);
    });
    if (progress.isCancelled()) {
        return part;
    }
    std::ranges::sort(runs, {}, &RunAtRate::rate);
    part.found = compareFrameRates(runs, own.series.countsFrames());
    for (std::vector<Finding>& some : errors) {
        std::ranges::move(some, std::back_inserter(part.found));
    }
    const double seconds = std::ranges::min_element(runs, {}, &RunAtRate::seconds)->seconds;
    part.searched.push_back(std::to_string(rates[0]) + " and " + std::to_string(rates[1]) + " frames a second, for " +
                            numberText(std::round(seconds * 10) / 10) + " s.");
    return part;
}

} // namespace fw
