#include "tests/benchmarks/compare.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <malloc.h>
#include <sstream>

namespace fw::bench {
namespace {

double median(std::vector<double> amounts) {
    std::ranges::sort(amounts);
    return amounts[amounts.size() / 2];
}

std::string amountText(double amount, bool bytes) {
    std::ostringstream text;
    text << std::setprecision(4);
    if (bytes) {
        text << (amount < 1e5 ? amount : amount / 1e6) << (amount < 1e5 ? " B" : " MB");
    } else {
        text << amount * 1e3 << " ms";
    }
    return text.str();
}

class TableReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        PrintBasicContext(&std::cout, context);
        std::cout << "| benchmark | ours | baseline | ratio | target | |\n| --- | --- | --- | --- | --- | --- |\n";
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            std::cout << "| " << run.run_name.function_name << " | "
                      << (run.error_occurred ? "FAILED: " + run.error_message : run.report_label) << " |" << std::endl;
            allMet = allMet && !run.error_occurred && !run.counters.contains("missed");
        }
    }

    bool allMet = true;
};

} // namespace

double timed(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double wallTimed(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double heapBytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void compare(benchmark::State& state, const Trial& ours, const std::string& baselineName, const Trial& baseline,
             Target target) {
    std::vector<double> ourAmounts;
    std::vector<double> baselineAmounts;
    while (state.KeepRunning()) {
        baselineAmounts.push_back(baseline());
        ourAmounts.push_back(ours());
    }
    if (ourAmounts.empty()) { // It failed before it began.
        return;
    }
    const double ourAmount = median(ourAmounts);
    const double baselineAmount = median(baselineAmounts);
    const double ratio = target.inverse ? baselineAmount / ourAmount : ourAmount / baselineAmount;
    const bool met = target.inverse ? ratio >= target.ratio : ratio <= target.ratio;
    const char* times = target.inverse ? "× faster" : "×";
    std::ostringstream row;
    row << amountText(ourAmount, target.bytes) << " | " << baselineName << ", "
        << amountText(baselineAmount, target.bytes) << " | " << std::fixed << std::setprecision(2) << ratio << times
        << std::defaultfloat << std::setprecision(3) << " | " << (target.inverse ? "≥ " : "≤ ") << target.ratio
        << "× | " << (met ? "met" : "MISSED");
    state.SetLabel(row.str());
    if (!met) {
        state.counters["missed"] = 1;
    }
}

void skip(benchmark::State& state, const std::string& reason) {
    while (state.KeepRunning()) {
    }
    state.SetLabel("skipped: " + reason);
}

int runBenchmarks(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    TableReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return reporter.allMet ? 0 : 1;
}

} // namespace fw::bench
