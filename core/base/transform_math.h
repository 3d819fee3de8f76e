#pragma once

#include <framewalk/transform.h>

namespace fw {

/// `parent * toMatrix(local)`, but for rounding, in less time.
[[nodiscard]] Mat4 matrixUnder(const Mat4& parent, const Transform& local);

/// False for NaN, for infinity, and for what would be infinite in a running world.
[[nodiscard]] bool fitsFloat(DVec3 vector);
[[nodiscard]] bool fitsFloat(const SceneTransform& transform);
[[nodiscard]] bool isFinite(const Mat4& matrix);
[[nodiscard]] Transform narrowed(const SceneTransform& transform);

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
