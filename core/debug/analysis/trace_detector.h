#pragma once

#include "core/base/text.h"
#include "core/debug/analysis/finding.h"
#include "core/debug/watch/traced_run.h"

namespace fw {

/// Looks for one kind of bug in a trace of any engine. A `Detector` clears a suspect by what it has read, which a trace
/// does not tell, so these ask for other evidence. It gives one finding for each line.
class TraceDetector {
public:
    explicit TraceDetector(const TracedRun& run) : run_(run) {}
    TraceDetector(const TraceDetector&) = delete;
    TraceDetector& operator=(const TraceDetector&) = delete;
    virtual ~TraceDetector() = default;

    virtual void examine(const TracedFrame& frame) = 0;
    [[nodiscard]] std::vector<Finding> takeFindings() { return std::move(findings_); }

protected:
    struct Evidence {
        const TracedEffect& effect; ///< It gives the moment, the line that counts, and what the finding is about.
        std::vector<Serial> objects;
        std::vector<Source> moreSources;
    };

    void report(const FindingKind& kind, Certainty certainty, const Evidence& evidence, std::string message);

    [[nodiscard]] const TracedRun& run() const { return run_; }
    [[nodiscard]] const History& history() const { return run_.history(); }
    /// It is still there as the frame ends, and not marked.
    [[nodiscard]] bool survives(Serial object) const;

    // Words.

    [[nodiscard]] const std::string& name(Serial object) const { return history().info(object).name; }
    [[nodiscard]] std::string text(const CallRecord& call) const;       ///< `Hero's on_hit ("hurt") with Orc`
    [[nodiscard]] std::string text(const TracedPlace& place) const;     ///< `Hero's "hp"`
    [[nodiscard]] std::string text(const RequestRecord& request) const; ///< `asks to remove Orc`
    /// Of a write, `changes Hero's "hp" from 10 to 5`
    [[nodiscard]] std::string text(const TracedEffect& effect) const;

private:
    const TracedRun& run_;
    std::vector<Finding> findings_;
    std::set<std::tuple<std::string_view, Certainty, std::string>> reported_;
};

// Each is defined in the file of its name.
[[nodiscard]] std::unique_ptr<TraceDetector> detectTracedRepeats(const TracedRun& run);
[[nodiscard]] std::unique_ptr<TraceDetector> detectTracedLateCalls(const TracedRun& run);
[[nodiscard]] std::unique_ptr<TraceDetector> detectTracedOverwrites(const TracedRun& run);

} // namespace fw
