#include "core/debug/history/value_samples.h"

#include "core/base/value_text.h"

#include <algorithm>

namespace fw {

std::size_t ValueSample::numberCount() const {
    return kind != Kind::Numbers ? 0 : value.as<DVec4>() != nullptr ? 4 : value.as<DVec3>() != nullptr ? 3 : 1;
}

double ValueSample::number(std::size_t index) const {
    if (const auto* vector = value.as<DVec3>()) {
        return (*vector)[static_cast<int>(index)];
    }
    const auto* rect = value.as<DVec4>();
    return rect != nullptr ? (*rect)[static_cast<int>(index)] : std::get<double>(value.data);
}

std::string ValueSample::text() const {
    return kind == Kind::Absent ? "does not exist"
           : kind == Kind::Text ? std::get<std::string>(value.data)
                                : valueText(value);
}

void ValueSpread::include(const ValueSample& sample) {
    for (std::size_t index = 0, count = sample.numberCount(); index < count; ++index) {
        const double number = sample.number(index);
        low[index] = std::min(low[index], number);
        high[index] = std::max(high[index], number);
    }
}

void ValueSpread::include(const ValueSpread& other) {
    for (std::size_t index = 0; index < mostNumbers; ++index) {
        low[index] = std::min(low[index], other.low[index]);
        high[index] = std::max(high[index], other.high[index]);
    }
}

ValueSpread ValueSamples::spread(std::size_t first, std::size_t end) const {
    ValueSpread sum;
    const auto takeEnds = [&](const auto& entries) {
        while (first < end && first % fanOut != 0) {
            sum.include(entries[first++]);
        }
        while (first < end && end % fanOut != 0) {
            sum.include(entries[--end]);
        }
        first /= fanOut;
        end /= fanOut;
    };
    takeEnds(samples_);
    for (const auto& level : levels_) {
        takeEnds(level);
    }
    return sum;
}

void ValueSamples::add(ValueSample sample) {
    samples_.push_back(std::move(sample));
    summarize();
}

void ValueSamples::cutAfter(FrameNumber frame) {
    lastFrame_ = std::min(lastFrame_, frame);
    samples_.erase(std::ranges::upper_bound(samples_, frame, {}, &ValueSample::frame), samples_.end());
    std::size_t count = samples_.size();
    for (std::vector<ValueSpread>& level : levels_) {
        count /= fanOut;
        level.resize(count);
    }
}

void ValueSamples::summarize() {
    const auto sumOfLast = [](const auto& entries) {
        ValueSpread sum;
        for (const auto& entry : std::span(entries).last(fanOut)) {
            sum.include(entry);
        }
        return sum;
    };
    for (std::size_t level = 0, below = samples_.size(); below % fanOut == 0; ++level, below /= fanOut) {
        levels_.resize(std::max(levels_.size(), level + 1));
        levels_[level].push_back(level == 0 ? sumOfLast(samples_) : sumOfLast(levels_[level - 1]));
    }
}

} // namespace fw
