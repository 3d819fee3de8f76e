#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

// Timings swing from run to run, so every target is a ratio to a baseline that is measured in the same run.
//
//     void updateFresh(benchmark::State& state) {
//         ...
//         compare(state, [&] { return timed(ours); }, "floor", [&] { return timed(floor); }, atMost(2));
//     }
//     BENCHMARK(updateFresh)->Iterations(50);

namespace fw::bench {

/// Measures once, and gives the amount: seconds, unless the target says otherwise.
using Trial = std::function<double()>;

/// The processor time that all threads of this process spent on `work`, so that other programs disturb it little.
[[nodiscard]] double timed(const std::function<void()>& work);
/// For work that waits, for the disk or another process.
[[nodiscard]] double wallTimed(const std::function<void()>& work);
/// What this process has allocated and not freed.
[[nodiscard]] double heapBytes();

struct Target {
    double ratio = 1;
    bool inverse = false; ///< The ratio is the baseline's amount over ours, and a lower bound.
    bool bytes = false;

    [[nodiscard]] Target inBytes() const { return {ratio, inverse, true}; }
};

[[nodiscard]] inline Target atMost(double timesBaseline) {
    return {timesBaseline};
}
[[nodiscard]] inline Target fasterBy(double times) {
    return {times, true};
}

/// Takes the two by turns, once for each iteration, and holds the ratio of their medians against the target.
void compare(benchmark::State& state, const Trial& ours, const std::string& baselineName, const Trial& baseline,
             Target target);
/// For a baseline that is not installed. It does not count as a miss.
void skip(benchmark::State& state, const std::string& reason);

/// Runs the benchmarks that the command line selects and prints a table. The exit status is 1 if a target was missed.
int runBenchmarks(int argc, char** argv);

} // namespace fw::bench
