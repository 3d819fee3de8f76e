#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

Outcome runPhysicsScene(const std::string& name, const std::string& frames) {
    return runProgram({"run", name, "--frames", frames, "--state", "-"}, sourceFolder() / "tests/data/faults/physics");
}

/// The first two numbers of the object's position in the printed state.
std::pair<double, double> finalPlaceOf(const std::string& id, const Outcome& outcome) {
    const std::size_t x = outcome.out.find('[', outcome.out.find("\"position\"", outcome.out.find('"' + id + '"'))) + 1;
    return {std::stod(outcome.out.substr(x)), std::stod(outcome.out.substr(outcome.out.find(',', x) + 1))};
}

TEST(PhysicsRun, ACrateRidesAPlatformThatMovesInUpdate) {
    const auto [x, y] = finalPlaceOf("crate", runPhysicsScene("platform-in-update.json", "480"));
    EXPECT_NEAR(x, 15.55, 0.1); // It slips while friction brings it up to speed.
    EXPECT_NEAR(y, 0.75, 0.01);
}

TEST(PhysicsRun, ACompoundStopsAtAThinWall) {
    EXPECT_NEAR(finalPlaceOf("b", runPhysicsScene("compound-through-wall.json", "50")).first, 9.95, 0.1);
}

TEST(PhysicsRun, ABallKeepsItsSpeedOnAMesh) {
    const auto [x, y] = finalPlaceOf("b", runPhysicsScene("ball-on-mesh.json", "150"));
    EXPECT_NEAR(x, 15, 1e-3);
    EXPECT_NEAR(y, 0.5, 1e-3);
}

TEST(PhysicsRun, HundredsOfRaysAmongThousandsOfCollidersFinish) {
    const Outcome outcome = runPhysicsScene("rays.json", "3");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("done"));
}

} // namespace
} // namespace fw::test
