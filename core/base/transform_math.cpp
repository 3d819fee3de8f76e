#include "core/base/transform_math.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace fw {
namespace {

template <class Number>
struct SinCos {
    Number sin;
    Number cos;
};

/// Exact at quarter turns, so that boxes which only touch still do after one.
template <class Number>
SinCos<Number> sinCosOfAngle(Number degrees) {
    const Number angle = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, Number{360});
    if (const int whole = std::isnan(angle) ? 1 : static_cast<int>(angle);
        static_cast<Number>(whole) == angle && whole % 90 == 0) {
        constexpr std::array<SinCos<Number>, 4> exact{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
        return exact[static_cast<std::size_t>(whole / 90 + 4) % 4];
    }
    return {std::sin(glm::radians(angle)), std::cos(glm::radians(angle))};
}

template <class Number>
SinCos<Number> sinCosOf(Number degrees) {
    return degrees == 0 ? SinCos<Number>{0, 1} : sinCosOfAngle(degrees);
}

template <class Number>
glm::mat<4, 4, Number> compose(const BasicTransform<Number>& transform) {
    using Column = glm::vec<4, Number>;
    const auto [sx, cx] = sinCosOf(transform.rotation.x);
    const auto [sy, cy] = sinCosOf(transform.rotation.y);
    const auto [sz, cz] = sinCosOf(transform.rotation.z);
    return {Column(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz, 0) * transform.scale.x,
            Column(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz, 0) * transform.scale.y,
            Column(sy * cx, -sx, cy * cx, 0) * transform.scale.z, Column(transform.position, 1)};
}

/// `wanted` made a unit vector at right angles to `axis`, or some such vector if there is none.
DVec3 unitAcross(DVec3 wanted, DVec3 axis) {
    for (const DVec3 candidate : {wanted, DVec3(0, 1, 0), DVec3(1, 0, 0)}) {
        const DVec3 across = candidate - axis * glm::dot(candidate, axis);
        if (glm::length(across) > 1e-9 * glm::length(candidate)) {
            return glm::normalize(across);
        }
    }
    return {0, 0, 1};
}

} // namespace

Mat4 toMatrix(const Transform& transform) {
    return compose(transform);
}

DMat4 toMatrix(const SceneTransform& transform) {
    return compose(transform);
}

Mat4 matrixUnder(const Mat4& parent, const Transform& local) {
    // Turning the parent's axes, one pair at a time, skips the angles that are 0.
    const auto turn = [](Vec4& first, Vec4& second, float degrees) {
        if (degrees != 0) {
            const auto [sin, cos] = sinCosOfAngle(degrees);
            const Vec4 turned = first * cos + second * sin;
            second = second * cos - first * sin;
            first = turned;
        }
    };
    Vec4 x = parent[0];
    Vec4 y = parent[1];
    Vec4 z = parent[2];
    const Vec4 origin = x * local.position.x + y * local.position.y + z * local.position.z + parent[3];
    turn(z, x, local.rotation.y);
    turn(y, z, local.rotation.x);
    turn(x, y, local.rotation.z);
    return {x * local.scale.x, y * local.scale.y, z * local.scale.z, origin};
}

SceneTransform decompose(const DMat4& matrix) {
    const glm::dmat3 axes(matrix);
    DVec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0) {
        scale.x = -scale.x;
    }
    // A flattened axis has no direction of its own; the other two imply one, or at least a plane.
    DVec3 x = scale.x != 0 ? axes[0] / scale.x : glm::cross(axes[1], axes[2]);
    const DVec3 other = scale.y != 0 ? axes[1] / scale.y : scale.z != 0 ? axes[2] / scale.z : DVec3(0);
    x = glm::length(x) > 0 ? glm::normalize(x) : unitAcross({1, 0, 0}, other);
    const DVec3 y = unitAcross(scale.y != 0 ? axes[1] : glm::cross(axes[2], x), x);
    const DVec3 z = glm::cross(x, y);

    const double level = std::hypot(z.x, z.z);
    DVec3 radians{std::atan2(-z.y, level), std::atan2(z.x, z.z), std::atan2(x.y, y.y)};
    if (level < 1e-7) { // Looking straight up or down, Y and Z turn about the same axis.
        radians.y = std::atan2(-x.z, x.x);
        radians.z = 0;
    }
    return {DVec3(matrix[3]), glm::degrees(radians) + 0.0, scale}; // Adding 0 turns −0 into 0.
}

Transform decompose(const Mat4& matrix) {
    return narrowed(decompose(DMat4(matrix)));
}

Transform narrowed(const SceneTransform& transform) {
    return {Vec3(transform.position), Vec3(transform.rotation), Vec3(transform.scale)};
}

bool fitsFloat(DVec3 vector) {
    constexpr double most = std::numeric_limits<float>::max();
    return std::abs(vector.x) <= most && std::abs(vector.y) <= most && std::abs(vector.z) <= most;
}

bool fitsFloat(const SceneTransform& transform) {
    return fitsFloat(transform.position) && fitsFloat(transform.rotation) && fitsFloat(transform.scale);
}

bool isFinite(const Mat4& matrix) {
    // Zero times a finite number is zero, and times any other NaN.
    const Vec4 zeros = matrix[0] * 0.0F + matrix[1] * 0.0F + matrix[2] * 0.0F + matrix[3] * 0.0F;
    return zeros.x + zeros.y + zeros.z == 0;
}

std::string overflowText(const std::string& quotedObject) {
    return "the world transform of " + quotedObject +
           " is too large for 32-bit numbers; check the positions and scales of it and its ancestors";
}

bool hasShear(const DMat4& matrix) {
    const auto isOblique = [](DVec3 a, DVec3 b) {
        return std::abs(glm::dot(a, b)) > 1e-3 * glm::length(a) * glm::length(b);
    };
    return isOblique(matrix[0], matrix[1]) || isOblique(matrix[1], matrix[2]) || isOblique(matrix[2], matrix[0]);
}

DVec3 roundedTo(DVec3 vector, double stepsPerUnit) {
    return glm::round(vector * stepsPerUnit) / stepsPerUnit + 0.0;
}

Bounds boundsOfBox(const Mat4& matrix, Vec3 offset, Vec3 size, float margin) {
    const Vec3 centre(matrix * Vec4(offset, 1));
    Vec3 reach(margin);
    for (int axis = 0; axis < 3; ++axis) {
        reach += glm::abs(Vec3(matrix[axis]) * (size[axis] / 2));
    }
    return {centre - reach, centre + reach};
}

Reparented underNewParent(const Transform& local, const DMat4& oldParent, const DMat4& newParent) {
    using enum Reparented::Loss;
    if (oldParent == newParent) {
        return {local};
    }
    SceneTransform result{local.position, local.rotation, local.scale};
    const DMat4 change = glm::inverse(newParent) * oldParent;
    bool sheared = false;
    if (glm::dmat3(oldParent) == glm::dmat3(newParent)) {
        result.position = change * DVec4(result.position, 1);
    } else {
        const DMat4 wanted = change * toMatrix(result);
        result = decompose(wanted);
        sheared = hasShear(wanted);
    }
    return fitsFloat(result) ? Reparented{narrowed(result), sheared ? Shear : None} : Reparented{local, Whole};
}

} // namespace fw
