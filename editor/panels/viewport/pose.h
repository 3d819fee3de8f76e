#pragma once

#include <framewalk/value.h>

#include <framewalk/transform.h>

namespace fw::gfx {

/// Where an object stands.
struct Pose {
    ObjectId id;
    SceneTransform local;
    DMat4 parent{1}; ///< The parent's world matrix.

    [[nodiscard]] DMat4 world() const { return parent * toMatrix(local); }
};

} // namespace fw::gfx
