#pragma once

#include <framewalk/transform.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace fw {

/// A transform's numbers: x, y and z of the position, then of the rotation, then of the scale.
inline constexpr std::size_t transformPartCount = 9;
static_assert(sizeof(Transform) == transformPartCount * sizeof(std::uint32_t));

/// A bit for each of those numbers.
using TransformParts = std::uint16_t;
inline constexpr TransformParts positionParts = 0007;
inline constexpr TransformParts rotationParts = 0070;
inline constexpr TransformParts scaleParts = 0700;
inline constexpr TransformParts allParts = 0777;

[[nodiscard]] inline std::uint32_t bitsOf(const Transform& transform, int part) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const std::byte*>(&transform) + part * sizeof bits, sizeof bits);
    return bits;
}

inline void setBits(Transform& transform, int part, std::uint32_t bits) {
    std::memcpy(reinterpret_cast<std::byte*>(&transform) + part * sizeof bits, &bits, sizeof bits);
}

/// Calls `visit` with the number of each part, rising.
template <class Visit>
void forEachPart(unsigned parts, Visit visit) {
    for (; parts != 0; parts &= parts - 1) {
        visit(std::countr_zero(parts));
    }
}

[[nodiscard]] inline TransformParts differingParts(const Transform& left, const Transform& right) {
    unsigned parts = 0;
    for (int part = 0; part < static_cast<int>(transformPartCount); ++part) {
        parts |= (bitsOf(left, part) != bitsOf(right, part) ? 1U : 0U) << part;
    }
    return static_cast<TransformParts>(parts);
}

} // namespace fw
