#include "tests/benchmarks/compare.h"
#include "tests/benchmarks/core/godot.h"
#include "tests/support/files.h"

namespace fw::bench {
namespace {

enum class FileWork : std::uint8_t { Save, Load };
enum class FileCost : std::uint8_t { Time, Memory };

/// Saves and loads 100,000 objects on both sides, each time in a fresh process.
class FileTrials {
public:
    [[nodiscard]] double ours(FileWork work, FileCost cost, int roots = 1000) const {
        const std::string path = (folder_.path() / (std::to_string(roots) + ".json")).string();
        return amountOf(figuresFrom({FRAMEWALK_SCENE_IO_TRIAL, modeOf(work), path, std::to_string(roots)}), cost);
    }

    /// Negative if Godot is not installed.
    [[nodiscard]] double godot(FileWork work, FileCost cost) const {
        return amountOf(runGodot("scene_io.gd", {modeOf(work), (folder_.path() / "big.tscn").string()}), cost);
    }

private:
    static std::string modeOf(FileWork work) { return work == FileWork::Save ? "save" : "load"; }

    static double amountOf(const std::optional<Figures>& figures, FileCost cost) {
        if (!figures) {
            return -1;
        }
        double seconds = 0;
        for (const auto& [name, value] : *figures) {
            seconds += name.ends_with("_s") ? value : 0;
        }
        return cost == FileCost::Time ? seconds : figures->at("peak_rss_mb") * 1024 * 1024;
    }

    test::TempFolder folder_;
};

void sceneFile(benchmark::State& state, FileWork work, FileCost cost, Target target) {
    const FileTrials trials;
    if (trials.godot(FileWork::Save, cost) < 0) {
        skip(state, "godot3-server is not installed");
        return;
    }
    static_cast<void>(trials.ours(FileWork::Save, cost));
    compare(
        state, [&] { return trials.ours(work, cost); }, "Godot 3", [&] { return trials.godot(work, cost); }, target);
}
BENCHMARK_CAPTURE(sceneFile, loadIntoWorld, FileWork::Load, FileCost::Time, fasterBy(4))->Iterations(5);
BENCHMARK_CAPTURE(sceneFile, save, FileWork::Save, FileCost::Time, fasterBy(10))->Iterations(3);
BENCHMARK_CAPTURE(sceneFile, loadPeakMemory, FileWork::Load, FileCost::Memory, atMost(0.5).inBytes())->Iterations(1);
BENCHMARK_CAPTURE(sceneFile, savePeakMemory, FileWork::Save, FileCost::Memory, atMost(0.5).inBytes())->Iterations(1);

void sceneFileTenfold(benchmark::State& state, FileWork work, FileCost cost, Target target) {
    const FileTrials trials;
    for (const int roots : {1000, 10'000}) {
        static_cast<void>(trials.ours(FileWork::Save, cost, roots));
    }
    compare(
        state, [&] { return trials.ours(work, cost, 10'000); }, "a tenth of the objects",
        [&] { return trials.ours(work, cost); }, target);
}
BENCHMARK_CAPTURE(sceneFileTenfold, loadIntoWorld, FileWork::Load, FileCost::Time, atMost(14))->Iterations(3);
BENCHMARK_CAPTURE(sceneFileTenfold, save, FileWork::Save, FileCost::Time, atMost(14))->Iterations(3);
BENCHMARK_CAPTURE(sceneFileTenfold, loadPeakMemory, FileWork::Load, FileCost::Memory, atMost(14).inBytes())
    ->Iterations(1);

} // namespace
} // namespace fw::bench
