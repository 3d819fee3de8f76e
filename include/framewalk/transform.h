#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace fw {

// Scenes hold doubles, so that numbers survive saving. A running world uses floats.
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat4 = glm::mat4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;
using DVec4 = glm::dvec4;
using DMat4 = glm::dmat4;

/// Local to the parent. Right-handed, Y up.
template <class Number>
struct BasicTransform {
    glm::vec<3, Number> position{0};
    glm::vec<3, Number> rotation{0}; ///< Degrees about X, Y and Z, composed as Ry·Rx·Rz.
    glm::vec<3, Number> scale{1};

    bool operator==(const BasicTransform&) const = default;
};

using Transform = BasicTransform<float>;
using SceneTransform = BasicTransform<double>;

[[nodiscard]] Mat4 toMatrix(const Transform& transform);
[[nodiscard]] DMat4 toMatrix(const SceneTransform& transform);

/// Shear is lost. A mirrored matrix gives a negative X scale.
[[nodiscard]] Transform decompose(const Mat4& matrix);
[[nodiscard]] SceneTransform decompose(const DMat4& matrix);

} // namespace fw
