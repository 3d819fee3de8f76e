#pragma once

#include "core/analyze/analyze.h"
#include "core/debug/playback/job.h"

#include <QThread>
#include <QTimer>

namespace fw {

class History;

/// One analysis, which leaves the window usable. Destroying it cancels it, and nothing is reported then.
class BugSearch final : public QObject {
public:
    using Report = std::function<void(Result<Analysis>)>;

    /// Starts at once. `report` is called on this thread, and may destroy the search.
    BugSearch(RunSetup setup, const Registry& registry, Report report);
    /// Of a trace or a live game. Only this thread may read a history, so it works between events.
    BugSearch(const History& history, Report report);
    ~BugSearch() override;

    [[nodiscard]] SearchProgress& progress() { return progress_; }

private:
    SearchProgress progress_;
    Result<Analysis> result_ = Analysis();
    std::unique_ptr<QThread> thread_;
    std::optional<Job> job_;
    QTimer slices_;
};

} // namespace fw
