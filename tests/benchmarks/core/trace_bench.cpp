// Opening a trace of a million lines.

#include "serialization/trace/trace_reader.h"
#include "tests/benchmarks/compare.h"
#include "tests/support/files.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

namespace fw::bench {
namespace {

/// As an adapter prints it: calls with their lines, nested calls, signals, and values with their writers.
class AdapterTrace {
public:
    static constexpr int lines = 1'000'000;

    AdapterTrace() {
        constexpr int objects = 1000;
        out_ << R"({"kind":"profile","complete":true})" << '\n';
        for (int turn = 0; written_ < lines; ++turn) {
            frame_ = turn / objects;
            object_ = turn % objects;
            addTurn();
        }
        out_.close();
    }

    [[nodiscard]] std::filesystem::path path() const { return folder_.path() / "game.jsonl"; }

private:
    std::ostream& line(std::string_view kind) {
        ++written_;
        return out_ << R"({"frame":)" << frame_ << R"(,"phase":"process","kind":")" << kind
                    << R"(","object":"Main/Level/Enemy#)" << object_ << R"(","source":"enemy/enemy.gd:)" << kind.size()
                    << R"(",)";
    }

    std::ostream& call(std::string_view name) {
        return line("call") << R"("seq":)" << seq_++ << R"(,"component":0,"type":"Script","call":")" << name << '"';
    }

    void addTurn() {
        const auto number = [this] { return static_cast<double>(random_() % 100'000) / 100; };
        const std::int64_t outer = seq_;
        call("_process") << "}\n";
        line("values") << R"("relative":true,"by":)" << outer << R"(,"values":{"position":[)" << number() << ','
                       << number() << "]}}\n";
        if (random_() % 2 == 0) {
            call("think") << R"(,"inside":)" << outer << "}\n";
            line("values") << R"("relative":false,"by":)" << outer + 1 << R"(,"component":0,"fields":{"timer":)"
                           << number() << "}}\n";
        }
        if (random_() % 10 == 0) {
            const std::int64_t request = seq_++;
            line("request") << R"("seq":)" << request << R"(,"request":"emit","event":"moved","by":)" << outer << "}\n";
            call("_on_moved") << R"(,"event":"moved","inside":)" << outer << R"(,"cause":)" << request << "}\n";
        }
    }

    test::TempFolder folder_;
    std::ofstream out_{path()};
    std::mt19937 random_{1};
    int written_ = 0;
    int frame_ = 0;
    int object_ = 0;
    std::int64_t seq_ = 0;
};

void openingATrace(benchmark::State& state) {
    const AdapterTrace trace;
    const auto checkSyntax = [&] {
        std::ifstream in(trace.path());
        for (std::string line; std::getline(in, line);) {
            benchmark::DoNotOptimize(nlohmann::json::accept(line));
        }
    };
    const auto open = [&] { benchmark::DoNotOptimize(loadTrace(trace.path())->player->lastFrame()); };
    compare(
        state, [&] { return timed(open); }, "checking its syntax", [&] { return timed(checkSyntax); }, atMost(1));
}
BENCHMARK(openingATrace)->Iterations(5);

void traceMemoryForEachLine(benchmark::State& state) {
    const AdapterTrace trace;
    const auto ours = [&] {
        const double before = heapBytes();
        const auto loaded = loadTrace(trace.path());
        return (heapBytes() - before) / AdapterTrace::lines;
    };
    compare(
        state, ours, "allowance", [] { return 75.0; }, atMost(1).inBytes());
}
BENCHMARK(traceMemoryForEachLine)->Iterations(1);

} // namespace
} // namespace fw::bench
