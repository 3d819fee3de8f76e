#pragma once

#include <framewalk/transform.h>

namespace fw {

/// `parent * toMatrix(local)`, but for rounding, in less time.
[[nodiscard]] Mat4 matrixUnder(const Mat4& parent, const Transform& local);

/// False for NaN, for infinity, and for what would be infinite in a running world.
[[nodiscard]] bool fitsFloat(DVec3 vector);
[[nodiscard]] bool fitsFloat(const SceneTransform& transform);
[[nodiscard]] Transform narrowed(const SceneTransform& transform);

/// The local transform that keeps an object where it is in the world. Under a parent of zero scale there is
/// none, and it stays as it was.
[[nodiscard]] Transform underNewParent(const Transform& local, const DMat4& oldParent, const DMat4& newParent);

} // namespace fw
