// Holds the adapter's profile against the real engine. tests/data/godot/probe/rules.gd tells how to read the cases.

#include "tests/app/godot_game.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

nlohmann::json godotProfile() {
    return nlohmann::json::parse(readBytes(sourceFolder() / "adapters/godot/recorder/profile.json"));
}

/// What follows `prefix` in each line that begins with it.
std::vector<std::string> probedAs(const std::string& output, const std::string& prefix) {
    std::vector<std::string> found;
    std::istringstream text(output);
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(prefix)) {
            found.push_back(line.substr(prefix.size()));
        }
    }
    return found;
}

TEST(GodotProfile, TheEngineKeepsEachRule) {
    const std::string all = "a.process b.process c.process d.process";
    const std::string without = "| a.process b.process";
    const std::map<std::string, std::string> cases{
        {"nothing", "/ c.process d.process | c.physics " + all},
        {"start", ".init .init x.enter y.enter y.ready x.ready / c.process d.process | x.physics y.physics c.physics "
                  "a.process x.process y.process b.process c.process d.process"},
        {"callOrder", "/ c.process d.process | c.physics d.process b.process a.process c.process"},
        {"spawnWaits", ".init e.enter e.ready / c.process d.process | c.physics " + all + " e.process"},
        {"disabledAtOnce", "/ d.process | c.physics a.process b.process d.process"},
        {"pause", "/ d.process | d.process"},
        {"resumedWaits", "/ d.process | c.physics " + all},
        {"markedIsStillCalled", "c.signal / c.process d.process c.deferred d.exit c.exit d.freed c.freed " + without},
        {"free_now", "d.exit c.exit d.freed c.freed / " + without},
        {"childrenInheritEnabled", "d.exit c.exit / " + without},
        {"add_again", "d.exit c.exit c.enter d.enter / | c.physics " + all},
        {"events", "a.signal c.signal / c.process d.process c.deferred a.deferred | c.physics " + all},
        {"input", "d.input c.input b.input a.input / c.process d.process | c.physics " + all},
        {"noCallback", "/ d.process | c.physics a.process b.process d.process"}};
    const std::string output = GodotGame("probe").playPlainly();
    for (const auto& [name, calls] : cases) {
        EXPECT_THAT(probedAs(output, name + ": a.process b.process "), testing::ElementsAre(calls)) << name;
    }
    const nlohmann::json profile = godotProfile();
    for (const auto& rule : profile["rules"].items()) {
        EXPECT_TRUE(cases.contains(rule.key())) << rule.key() << " needs a case";
    }
    EXPECT_EQ(profile["childrenInheritEnabled"], true);
}

TEST(GodotProfile, ThePhasesComeInItsOrderAndTheRecorderNamesEach) {
    std::vector<std::string> phases;
    const nlohmann::json profile = godotProfile();
    for (const nlohmann::json& phase : profile["phases"]) {
        phases.push_back(phase.is_string() ? phase : phase["name"]);
    }
    std::erase(phases, "input"); // Only a window has any.
    GodotGame game("probe");
    EXPECT_EQ(probedAs(game.playPlainly(), "phase "), phases);
    game.record(5);
    for (const std::string& phase : phases) {
        EXPECT_EQ(game.lineLike({{"message", "phase " + phase}})["phase"], phase);
    }
}

TEST(GodotProfile, RecordingChangesNoCallAndWhyCitesTheRules) {
    GodotGame game("probe");
    game.record(100);
    EXPECT_EQ(game.prints(), game.playPlainly());

    const auto whyAfter = [&](const char* request, const char* source) {
        const nlohmann::json line = game.lineLike({{"request", request}, {"source", source}, {"phase", "process"}});
        return game.why(line.value("object", ""), line.value("frame", 0));
    };
    const nlohmann::json rules = godotProfile()["rules"];
    EXPECT_THAT(whyAfter("add_child", "rules.gd:46"), HasSubstr(rules["spawnWaits"]));
    EXPECT_THAT(whyAfter("set_process", "rules.gd:74"), HasSubstr(rules["disabledAtOnce"]));
    EXPECT_THAT(whyAfter("set_process", "rules.gd:83"), HasSubstr(rules["resumedWaits"]));
    EXPECT_THAT(whyAfter("queue_free", "rules.gd:87"), HasSubstr(rules["markedIsStillCalled"]));
    EXPECT_THAT(whyAfter("free", "rules.gd:94"), HasSubstr("was destroyed"));
    EXPECT_THAT(whyAfter("remove_child", "rules.gd:98"), HasSubstr("is detached"));
    const int pausedIn = game.lineLike({{"request", "set_pause"}, {"value", true}}).value("frame", 0);
    EXPECT_THAT(game.why("part#24", pausedIn + 1), HasSubstr("the tree is paused"));
    EXPECT_THAT(game.linesLike({{"kind", "request"}, {"byEngine", "the engine"}}), testing::IsEmpty());
}

} // namespace
} // namespace fw::test
