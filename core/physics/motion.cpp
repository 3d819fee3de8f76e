#include "core/physics/motion.h"

namespace fw {

Motion Motion::between(const btTransform& from, const btTransform& to) {
    Motion motion{.shift = to.getOrigin() - from.getOrigin()};
    if (from.getBasis() == to.getBasis()) {
        return motion;
    }
    btQuaternion rotation;
    to.getBasis().timesTranspose(from.getBasis()).getRotation(rotation);
    // Bullet takes the arc cosine, which in single precision cannot tell a slow turn from none.
    const btVector3 axis = btVector3(rotation.x(), rotation.y(), rotation.z()) * std::copysign(1.0F, rotation.w());
    if (const float sine = axis.length(); sine > 0) {
        motion.turn = axis * (2 * std::atan2(sine, std::abs(rotation.w())) / sine);
    }
    return motion;
}

btTransform Motion::applyTo(const btTransform& frame, float fraction) const {
    btTransform moved(frame.getBasis(), frame.getOrigin() + shift * fraction);
    if (const float angle = turn.length(); angle * fraction != 0) {
        moved.setRotation((btQuaternion(turn / angle, angle * fraction) * frame.getRotation()).normalized());
    }
    return moved;
}

} // namespace fw
