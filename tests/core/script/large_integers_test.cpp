#include "core/debug/history/record_text.h"
#include "tests/core/debug/race_search.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

constexpr std::int64_t oddPastDoubles = 9'007'199'254'740'993;

TEST(LargeIntegers, AValueGivesTheNearestDoubleAndTheExactInteger) {
    Value value(oddPastDoubles);
    EXPECT_EQ(*value.as<double>(), 0x1p53);
    EXPECT_EQ(value.integer(), oddPastDoubles);
    EXPECT_NE(value, Value(oddPastDoubles - 1));
    EXPECT_NE(value, Value(0x1p53));
    EXPECT_EQ(Value(oddPastDoubles - 1), Value(0x1p53));
    EXPECT_EQ(Value(std::int64_t{3}), Value(3.0));
    EXPECT_EQ(Value(0x1p63).integer(), std::nullopt);

    *value.as<double>() = 4;
    EXPECT_EQ(value.integer(), 4);
    EXPECT_EQ(value, Value(4));
}

TEST(LargeIntegers, EventsCarryThemExactly) {
    ScriptRun run(sceneOf({scripted("a", R"(
        function init(self)
          self.object:send("all", {9007199254740993, math.mininteger, math.maxinteger, {1 << 53, 2.0 ^ 53}})
        end
        function onEvent(self, event)
          local all = event.value
          if all then print(all[1], all[2], all[3], math.type(all[4][1]), math.type(all[4][2])) end
        end)")}));
    EXPECT_EQ(run.through(1).logs,
              Lines{"9007199254740993\t-9223372036854775808\t9223372036854775807\tinteger\tfloat"});
}

TEST(LargeIntegers, SelfShowsThemAsValuesAndAsKeys) {
    ScriptRun run(
        sceneOf({scripted("a", "function init(self) self.seen = {[9007199254740993] = -9007199254740995} end")}));
    EXPECT_EQ(valueText(run.through(0).fields("a")), "{seen = {[9007199254740993] = -9007199254740995}}");
}

TEST(LargeIntegers, ARaceInTheLastBitIsFound) {
    const auto writer = [](const char* id, const std::string& number) {
        return scripted(id, "function update() world.find('store'):component('Script').id = " + number + " end");
    };
    const RaceReport report =
        racesIn(sceneOf({scripted("store", ""), writer("a", "9007199254740992"), writer("b", "9007199254740993")}), 1);
    ASSERT_EQ(report.races.size(), 1U);
    EXPECT_EQ(report.races[0].differences[0].authored, "9007199254740993");
    EXPECT_EQ(report.races[0].differences[0].reordered, "9007199254740992");
}

} // namespace
} // namespace fw::test
