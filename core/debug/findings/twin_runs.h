#pragma once

#include "core/debug/findings/outcome.h"
#include "core/debug/findings/races.h"
#include "core/debug/playback/recorded_run.h"

namespace fw {

/// Two runs of one scene with its siblings in different orders, frame by frame and side by side.
class TwinRuns {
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

    [[nodiscard]] static Result<TwinRuns> start(const RunSetup& left, const RunSetup& right, const RunSource& source);

    /// Runs until a frame ends differently, or through `lastFrame`. The latest frames are kept within that budget.
    [[nodiscard]] Verdict run(FrameNumber lastFrame, std::size_t budgetBytes, const std::function<bool()>& keepGoing);

    [[nodiscard]] FrameNumber frame() const { return history(0).lastFrame(); }
    [[nodiscard]] const Profile& profile() const { return history(0).profile(); }
    [[nodiscard]] const History& history(std::size_t side) const { return runs_[side]->history(); }
    [[nodiscard]] const RunSetup& setup(std::size_t side) const { return *runs_[side]->setup(); }
    [[nodiscard]] std::uint64_t lineageOf(std::size_t side, Serial object) const {
        return runs_[side]->source().lineageOf(object);
    }

    // After a verdict of `Different`.

    [[nodiscard]] const std::vector<Mismatch>& atEnd() const { return atEnd_; }
    /// The span of the last frame from which on they stay apart, and what differs as that span ends.
    [[nodiscard]] std::uint32_t partingSpan() const { return partingSpan_; }
    [[nodiscard]] const std::vector<Mismatch>& atParting() const { return atParting_; }

private:
    /// Objects that could stand for each other: one of the scene, or those spawned alike in one frame.
    using Kin = std::array<std::vector<Serial>, 2>;

    static constexpr std::uint32_t noKin = 0xFFFFFFFF;

    void noteChanges(std::size_t side);
    std::uint32_t kinOf(std::size_t side, Serial object);
    [[nodiscard]] Comparison compare(const Mirror& left, const Mirror& right) const;
    void compare(const Kin& kin, const std::array<Outcome, 2>& outcomes, Comparison& comparison) const;
    /// False if no call can be to blame: then it is rounding.
    bool findParting();

    std::array<std::unique_ptr<RecordedRun>, 2> runs_;
    std::vector<Kin> kin_;
    std::unordered_map<std::string, std::uint32_t> kinByName_;
    std::array<std::vector<std::uint32_t>, 2> kinBySerial_;
    std::vector<std::uint32_t> changed_; ///< The kin that the last frame touched.
    double roundings_ = 5;               ///< See `Likeness`.
    std::vector<Mismatch> atEnd_;
    std::uint32_t partingSpan_ = 0;
    std::vector<Mismatch> atParting_;
};

} // namespace fw
