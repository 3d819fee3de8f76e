#include "core/base/transform_math.h"

#include <glm/glm.hpp>
#include <gtest/gtest.h>

namespace fw::test {
namespace {

TEST(TransformMath, TheShortWayUnderAParentGivesTheProduct) {
    const Mat4 parent = toMatrix(Transform{{1, 2, 3}, {10, 20, 30}, {2, -1, 0.5F}});
    for (const Vec3 rotation : {Vec3(0), Vec3(33, 0, 0), Vec3(0, -47, 0), Vec3(0, 0, 400), Vec3(90, 15, -270)}) {
        const Transform local{{-4, 5, 6}, rotation, {3, 0.25F, -2}};
        const Mat4 difference = matrixUnder(parent, local) - parent * toMatrix(local);
        for (int column = 0; column < 4; ++column) {
            EXPECT_LT(glm::length(difference[column]), 1e-5F) << rotation.x << ' ' << rotation.y << ' ' << rotation.z;
        }
    }
}

TEST(TransformMath, QuarterTurnsAreExact) {
    for (const float degrees : {90.0F, -270.0F, 450.0F}) {
        EXPECT_EQ(toMatrix(Transform{.rotation = {0, degrees, 0}})[0], Vec4(0, 0, -1, 0)) << degrees;
    }
}

} // namespace
} // namespace fw::test
