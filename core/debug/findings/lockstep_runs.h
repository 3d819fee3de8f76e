#pragma once

#include "core/debug/findings/outcome.h"
#include "core/debug/findings/races.h"
#include "core/debug/playback/recorded_run.h"

namespace fw {

/// Two runs of one scene with its siblings in different orders, frame by frame and side by side.
class LockstepRuns {
public:
    /// An object that the two disagree on. Either serial is none if that run lacks it.
    struct Mismatch {
        std::array<Serial, 2> serials{};
        std::vector<Difference> differences;
    };
    struct Comparison {
        std::vector<Mismatch> mismatches;
        bool bodiesDrift = false; ///< Rigid bodies are alike, but not to the last bit.
    };
    enum class Verdict : std::uint8_t { Same, Different, Rounding, Stopped };

    [[nodiscard]] static Result<LockstepRuns> start(const RunSetup& left, const RunSetup& right,
                                                    const RunSource& source);

    /// Runs until a frame ends differently, or through `lastFrame`. The latest frames are kept within that budget.
    [[nodiscard]] Verdict run(FrameNumber lastFrame, std::size_t budgetBytes, const std::function<bool()>& keepGoing);

    [[nodiscard]] FrameNumber frame() const { return history(0).lastFrame(); }
    [[nodiscard]] const Profile& profile() const { return history(0).profile(); }
    [[nodiscard]] const History& history(std::size_t side) const { return runs_[side]->history(); }
    [[nodiscard]] const RunSetup& setup(std::size_t side) const { return *runs_[side]->setup(); }
    [[nodiscard]] std::uint64_t lineageOf(std::size_t side, Serial object) const {
        return runs_[side]->source().lineageOf(object);
    }

    /// Those that the left run has entered, each once.
    [[nodiscard]] const std::vector<std::shared_ptr<const Scene>>& scenes() const { return scenes_; }
    /// The limit that has ended one of the two, and not the other.
    [[nodiscard]] std::optional<StopReason> stopOfOne() const;

    // After a verdict of `Different`.

    [[nodiscard]] std::vector<Difference> differencesAtEnd() const;
    /// The span of the last frame in which they diverge for good, and what differs as that span ends.
    [[nodiscard]] std::uint32_t divergingSpan() const { return divergingSpan_; }
    [[nodiscard]] const std::vector<Mismatch>& atDivergence() const { return atDivergence_; }

private:
    /// The objects, by run, that may match each other: one authored object, or one frame's spawns of one prefab.
    using MatchGroup = std::array<std::vector<Serial>, 2>;

    static constexpr std::uint32_t noGroup = 0xFFFFFFFF;

    void noteChanges(std::size_t side);
    std::uint32_t groupOf(std::size_t side, Serial object);
    [[nodiscard]] Comparison compare(const WorldState& left, const WorldState& right) const;
    void compare(const MatchGroup& group, const std::array<Outcome, 2>& outcomes, Comparison& comparison) const;
    /// False if the difference arose outside any call, and so comes from rounding.
    bool findDivergence();

    std::array<std::unique_ptr<RecordedRun>, 2> runs_;
    std::vector<std::shared_ptr<const Scene>> scenes_;
    std::vector<MatchGroup> groups_;
    std::unordered_map<std::string, std::uint32_t> groupByName_;
    std::array<std::vector<std::uint32_t>, 2> groupBySerial_;
    std::vector<std::uint32_t> changed_; ///< The groups that the last frame touched.
    double roundings_ = 5;               ///< See `OutcomeMatcher`.
    std::vector<Mismatch> atEnd_;
    std::uint32_t divergingSpan_ = 0;
    std::vector<Mismatch> atDivergence_;
};

} // namespace fw
