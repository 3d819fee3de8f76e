#include "editor/panels/bugs/bug_search.h"

#include "core/debug/analysis/trace_search.h"
#include "core/debug/history/history.h"
#include "serialization/project/scene_project.h"

#include <QDeadlineTimer>

namespace fw {

BugSearch::BugSearch(RunSetup setup, const Registry& registry, Report report)
    : thread_(QThread::create([this, &registry, setup = std::move(setup)]() mutable {
          auto project = namesInProjectOf(setup.scene, registry);
          result_ = analyze(std::move(setup), registry, progress_, std::move(project));
      })) {
    connect(
        thread_.get(), &QThread::finished, this, [this, report = std::move(report)] { report(std::move(result_)); },
        Qt::QueuedConnection);
    constexpr uint stackBytes = 8U << 20U; // As the main thread has, for deeply nested callbacks.
    thread_->setStackSize(stackBytes);
    thread_->start(QThread::LowPriority);
}

BugSearch::BugSearch(const History& history, Report report)
    : job_(searchTrace(history, history.lastFrame(), progress_, *result_)) {
    connect(&slices_, &QTimer::timeout, this, [this, report = std::move(report)] {
        constexpr int sliceMilliseconds = 20;
        for (const QDeadlineTimer slice(sliceMilliseconds); job_ && !slice.hasExpired();) {
            if (!job_->advance()) {
                job_.reset();
                slices_.stop();
                QTimer::singleShot(0, this, [this, report] { report(std::move(result_)); });
            }
        }
    });
    slices_.start();
}

BugSearch::~BugSearch() {
    progress_.cancel();
    if (thread_) {
        thread_->wait();
    }
}

} // namespace fw
