#pragma once

#include "core/debug/history/change.h"

#include <array>
#include <limits>
#include <span>

namespace fw {

/// What a value is from one instant until the next sample.
struct ValueSample {
    enum class Kind : std::uint8_t {
        Absent,  ///< Its object or component does not exist.
        Numbers, ///< A number, a vector or a rectangle, all finite.
        Text,    ///< Anything else. `value` holds it in words, cut short.
    };

    FrameNumber frame = 0;
    Instant at;
    Kind kind = Kind::Absent;
    Value value;

    [[nodiscard]] std::size_t numberCount() const; ///< 0 unless it is of `Numbers`.
    [[nodiscard]] double number(std::size_t index) const;
    [[nodiscard]] std::string text() const;
};

/// The least and the greatest of each number of some samples. `low` is above `high` where there was none.
struct ValueSpread {
    static constexpr std::size_t mostNumbers = 4;
    static constexpr double endless = std::numeric_limits<double>::infinity();

    std::array<double, mostNumbers> low{endless, endless, endless, endless};
    std::array<double, mostNumbers> high{-endless, -endless, -endless, -endless};

    void include(const ValueSample& sample);
    void include(const ValueSpread& other);
};

/// The samples of consecutive frames, in order. The first gives the value with which `firstFrame` begins.
class ValueSamples {
public:
    explicit ValueSamples(ValueSample first) : lastFrame_(first.frame - 1) { add(std::move(first)); }

    [[nodiscard]] FrameNumber firstFrame() const { return samples_.front().frame; }
    [[nodiscard]] FrameNumber lastFrame() const { return lastFrame_; }
    [[nodiscard]] std::span<const ValueSample> all() const { return samples_; }
    /// Of the samples from `first` up to `end`. It costs the logarithm of their number.
    [[nodiscard]] ValueSpread spread(std::size_t first, std::size_t end) const;

    void add(ValueSample sample);
    void extendTo(FrameNumber frame) { lastFrame_ = frame; }
    void cutAfter(FrameNumber frame); ///< Not before `firstFrame`.

private:
    static constexpr std::size_t fanOut = 8;

    void summarize(); ///< Adds what `levels_` lacks.

    std::vector<ValueSample> samples_;
    /// Each entry sums up `fanOut` entries of the level below, or at level 0, that many samples.
    std::vector<std::vector<ValueSpread>> levels_;
    FrameNumber lastFrame_;
};

} // namespace fw
