#include "core/base/value_text.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

TEST(ValueText, LeavesOutTheNoiseOfFloats) {
    EXPECT_EQ(valueText(7.9000006), "7.9");
    EXPECT_EQ(valueText(7.899995), "7.9");
    EXPECT_EQ(valueText(0.1 + 0.2), "0.3");
    EXPECT_EQ(valueText(static_cast<double>(12345.6F)), "12345.6");
    EXPECT_EQ(valueText(static_cast<double>(3.4e38F)), "3.4e+38");
    EXPECT_EQ(valueText(DVec3(0.99999994, -4.371139e-08, -0.0)), "(1, 0, 0)");
    EXPECT_EQ(valueText(Fields{{"at", ValueList{2.5000002}}}), "{at = {2.5}}");
}

TEST(ValueText, KeepsTheDigitsThatMeanSomething) {
    EXPECT_EQ(valueText(1.0 / 3), "0.333333");
    EXPECT_EQ(valueText(7.9001), "7.9001");
    EXPECT_EQ(valueText(1234567.89), "1234567.89");
    EXPECT_EQ(valueText(6.674e-11), "6.674e-11");
    EXPECT_EQ(valueText(123456789012.0), "123456789012");
    EXPECT_EQ(valueText(std::int64_t{9007199254740993}), "9007199254740993");
    EXPECT_EQ(valueText(-std::numeric_limits<double>::infinity()), "-inf");
}

TEST(ValueText, IsExactOnRequest) {
    EXPECT_EQ(valueText(DVec3(7.9000006, -4.371139e-08, 0), Digits::Exact), "(7.9000006, -4.371139e-08, 0)");
}

} // namespace
} // namespace fw::test
