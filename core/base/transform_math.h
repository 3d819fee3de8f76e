#pragma once

#include <framewalk/transform.h>

#include <string>

namespace fw {

/// `parent * toMatrix(local)`, but for rounding, in less time.
[[nodiscard]] Mat4 matrixUnder(const Mat4& parent, const Transform& local);

/// False for NaN, for infinity, and for what would be infinite in a running world.
[[nodiscard]] bool fitsFloat(DVec3 vector);
[[nodiscard]] bool fitsFloat(const SceneTransform& transform);
[[nodiscard]] bool isFinite(const Mat4& matrix);
/// The message for a world transform that is not finite.
[[nodiscard]] std::string overflowText(const std::string& quotedObject);
[[nodiscard]] Transform narrowed(const SceneTransform& transform);

/// Whether two of its axes are further from a right angle than rounding explains.
[[nodiscard]] bool hasShear(const DMat4& matrix);
/// To the nearest step, and never −0.
[[nodiscard]] DVec3 roundedTo(DVec3 vector, double stepsPerUnit);

/// A box that is aligned with the world's axes.
struct Bounds {
    Vec3 min;
    Vec3 max;

    /// Boxes that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y &&
               min.z < other.max.z && other.min.z < max.z;
    }
};

/// Of a box in the space of `matrix`, with `margin` added on each side.
[[nodiscard]] Bounds boundsOfBox(const Mat4& matrix, Vec3 offset, Vec3 size, float margin = 0);

/// An object's local transform under a new parent.
struct Reparented {
    enum class Loss : std::uint8_t {
        None,
        Shear, ///< It would need shear, which a transform cannot hold.
        Whole, ///< None would do, as under a parent of zero scale. It stays as it was.
    };

    Transform local;
    Loss loss = Loss::None;
};

/// Keeps the object where it is in the world, as far as a transform can.
[[nodiscard]] Reparented underNewParent(const Transform& local, const DMat4& oldParent, const DMat4& newParent);

} // namespace fw
