#pragma once

#include "core/base/text.h"
#include "core/debug/analysis/finding.h"
#include "core/debug/analysis/sample_text.h"
#include "core/debug/watch/watched_run.h"

namespace fw {

/// Looks for one kind of bug in a watched run. It gives one finding for each line.
class Detector : public RunListener {
public:
    explicit Detector(const WatchedRun& run) : run_(run) {}

    [[nodiscard]] std::vector<Finding> takeFindings() { return std::move(findings_); }

protected:
    struct Evidence {
        std::vector<Serial> objects;
        std::string about;
        std::vector<Occurrence> occurrences; ///< The first gives the moment, and the line that counts.
    };

    void report(const FindingKind& kind, Certainty certainty, const Evidence& evidence, std::string message);

    [[nodiscard]] const WatchedRun& run() const { return run_; }
    [[nodiscard]] const WatchedObject& object(Serial serial) const { return run_.object(serial); }
    [[nodiscard]] const WatchedPlace& place(PlaceId id) const { return run_.place(id); }
    [[nodiscard]] const WatchedPlace& placeOf(const Operation& operation) const { return run_.place(operation.place); }
    /// What kind of component holds a `Property`.
    [[nodiscard]] ComponentRole holderOf(const WatchedPlace& property) const;

    // Words.

    [[nodiscard]] std::string name(Serial serial) const { return run_.objects().nameOf(serial); }
    [[nodiscard]] std::string text(const CallInfo& call) const; ///< `Hero's onEvent ("hurt")`
    [[nodiscard]] std::string text(PlaceId place) const;        ///< `Hero's "hp"`
    [[nodiscard]] std::string text(const Sample& value) const { return sampleText(value, run_.objects()); }
    /// `changes Hero's "hp" from 10 to 5`, `spawns Coin`
    [[nodiscard]] std::string text(const Operation& effect) const;
    [[nodiscard]] static std::string inFrame(FrameNumber frame) { return lowerCased(inFrameText(frame)); }
    [[nodiscard]] static std::string opening(FrameNumber frame) { return inFrameText(frame) + ", "; }

private:
    const WatchedRun& run_;
    std::vector<Finding> findings_;
    std::set<std::tuple<std::string_view, Certainty, LineId, ObjectId>> reported_;
};

/// One of each kind. The setup is that of the run, and must outlive them.
[[nodiscard]] std::vector<std::unique_ptr<Detector>> makeDetectors(const WatchedRun& run, const RunSetup& setup);

// Each is defined in the file of its name.
[[nodiscard]] std::unique_ptr<Detector> detectLostWrites(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectRepeatedEffects(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectDeadActors(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectFutileAlarms(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectFutileRequests(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectEarlyUses(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectStaleViews(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectBlankFrames(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectCarriedState(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectLaggingFollowers(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectGrowth(const WatchedRun& run);
[[nodiscard]] std::unique_ptr<Detector> detectMissedKeys(const WatchedRun& run, const Recording& recording);

} // namespace fw
