#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace fw::lua {

/// SplitMix64: small enough for each script to have one, and the same on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// As a seed, it continues this sequence.
    [[nodiscard]] std::uint64_t state() const { return state_; }

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// From 0 to below 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// From 0 to `last`, without bias.
    std::uint64_t upTo(std::uint64_t last) {
        const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(last | 1U);
        std::uint64_t drawn = next() & mask;
        while (drawn > last) {
            drawn = next() & mask;
        }
        return drawn;
    }

    /// Turns this into another sequence, which depends on `text`.
    void stir(std::string_view text) {
        for (const char c : text) {
            state_ = next() ^ static_cast<unsigned char>(c);
        }
    }

private:
    std::uint64_t state_;
};

} // namespace fw::lua
