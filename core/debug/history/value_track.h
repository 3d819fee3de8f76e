#pragma once

#include "core/debug/history/moment.h"
#include "core/debug/history/value_samples.h"
#include "core/run/value_address.h"

namespace fw {

/// The value at that moment, as a track would sample it.
[[nodiscard]] ValueSample sampleAt(const Moment& moment, const ValueAddress& value);

/// One value over a run. It reads each frame once, from whichever history holds it, and keeps the samples when the
/// history drops their frames.
class ValueTrack {
public:
    /// Past this, the oldest are forgotten.
    static constexpr std::size_t mostSamples = std::size_t{1} << 20U;

    explicit ValueTrack(ValueAddress value) : value_(std::move(value)) {}

    [[nodiscard]] const ValueAddress& value() const { return value_; }
    /// In order. Frames between two of them were in no history that it read.
    [[nodiscard]] const std::vector<ValueSamples>& stretches() const { return stretches_; }

    /// Reads a few of the frames that it lacks. False if the history has none of them.
    bool readMore(const History& history);
    /// Call it before reading another history of the same run.
    void leaveHistory() { reader_.reset(); }
    void cutAfter(FrameNumber frame);
    void clear();

private:
    /// What the value is read from, at one position of the history.
    struct Reader {
        Position position{};
        Serial object = noObject;
        bool exists = false;
        Transform transform{};
        std::shared_ptr<const ComponentState> component{};
        Fields fields{};             ///< Only the one that holds the value is kept up to date.
        std::optional<Value> last{}; ///< Of the last sample, in full.
    };
    using Event = std::variant<const Change*, Move, FieldChange>;

    [[nodiscard]] Reader readerAt(const History& history, FrameNumber frame) const;
    [[nodiscard]] std::vector<Event> eventsIn(const History& history, const FrameSlice& slice, Serial object) const;
    void readFrame(const History& history, const FrameSlice& slice, Reader& reader, ValueSamples& samples) const;
    [[nodiscard]] std::optional<Value> valueIn(const History& history, const Reader& reader) const;
    [[nodiscard]] bool isThere(const Reader& reader) const;
    void forgetOldest();

    ValueAddress value_;
    std::vector<ValueSamples> stretches_;
    std::optional<Reader> reader_;
    FrameNumber firstWanted_ = 0; ///< Earlier frames have been forgotten for good.
};

} // namespace fw
