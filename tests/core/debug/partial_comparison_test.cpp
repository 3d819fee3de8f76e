#include "tests/core/debug/race_search.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

std::string summaryWithGrid(const std::string& fill) {
    return racesIn(sceneOf({scripted("map", "function init(self) self.grid = {} " + fill + " end"), scripted("b", "")}))
        .summary();
}

TEST(Races, TheSummaryNamesAFieldThatWasComparedOnlyInPart) {
    for (const char* fill : {"for i = 1, 300 do self.grid[i] = 0 end", "for i = 1, 300 do self.grid['k' .. i] = 0 end",
                             "self.grid = {{{{{{0}}}}}}"}) {
        EXPECT_THAT(summaryWithGrid(fill), testing::HasSubstr(R"(such as the field "grid" of map)")) << fill;
    }
    EXPECT_EQ(summaryWithGrid("for i = 1, 200 do self.grid[i] = 0 end"), "No race found; 1 other order tried.");
}

} // namespace
} // namespace fw::test
