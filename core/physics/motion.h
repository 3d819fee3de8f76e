#pragma once

#include "core/physics/pose.h"

namespace fw {

/// A steady move: the origin goes in a straight line, and the axes turn about one axis through it.
struct Motion {
    [[nodiscard]] static Motion between(const btTransform& from, const btTransform& to);

    /// `frame` after that fraction of the move. A negative fraction undoes it.
    [[nodiscard]] btTransform applyTo(const btTransform& frame, float fraction = 1) const;
    /// No point within `radius` of the origin goes further.
    [[nodiscard]] float reach(float radius) const { return shift.length() + turn.length() * radius; }
    [[nodiscard]] bool isStill() const { return shift.isZero() && turn.isZero(); }
    [[nodiscard]] Motion operator*(float factor) const { return {shift * factor, turn * factor}; }

    btVector3 shift{0, 0, 0};
    btVector3 turn{0, 0, 0}; ///< The axis, with the angle in radians as its length.
};

} // namespace fw
