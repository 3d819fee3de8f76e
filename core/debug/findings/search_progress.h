#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace fw {

/// How far long work has come: a search in frames run, or a trace in bytes read. Any thread may read it, and cancel.
class SearchProgress {
public:
    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool isCancelled() const { return cancelled_; }
    /// From 0 to 1. It never falls, though a search adds to its plan as it learns more.
    [[nodiscard]] double share() const {
        const double now =
            static_cast<double>(done_) / static_cast<double>(std::max<std::int64_t>(planned_, done_) + 1);
        return shown_ = std::max(shown_.load(), now);
    }
    [[nodiscard]] bool hasPlan() const { return planned_ > 0; } ///< A pipe has no size.
    [[nodiscard]] std::int64_t runsBegun() const { return runs_; }

    // For the search.

    void plan(std::int64_t units) { planned_ += units; }
    void beginRun() { ++runs_; }
    /// False once the work is cancelled.
    bool advance(std::int64_t units = 1) {
        done_ += units;
        return !cancelled_;
    }

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<std::int64_t> planned_ = 0;
    std::atomic<std::int64_t> done_ = 0;
    std::atomic<std::int64_t> runs_ = 0;
    mutable std::atomic<double> shown_ = 0;
};

} // namespace fw
