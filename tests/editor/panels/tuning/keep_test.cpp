#include "core/scene/script_data.h"
#include "tests/editor/support/play_test.h"

#include <QtWidgets>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view tunedScene = R"({"format": "framewalk-scene", "version": 1,
  "prefabs": {"Coin": [{"id": "coin", "components": [{"type": "Spin"}]}]},
  "objects": [
    {"id": "hero", "name": "Hero", "components": [{"type": "Mesh"}, {"type": "Script", "file": "../hero.lua"}]},
    {"id": "gold", "prefab": "Coin"},
    {"id": "music", "persistent": true, "components": [{"type": "Spin"}, {"type": "Rules", "rules": [
      {"on": "update", "if": {"frame": 1}, "do": "spawn", "prefab": "Coin"},
      {"on": "update", "if": {"frame": 6}, "do": "loadScene", "scene": "scenes/two.json"}]}]}]})";
constexpr std::string_view tunedScript = R"(properties = {speed = 1}
function init(self) self.health = 3 end
function update(self) self.object.position.x = self.object.position.x + self.speed end
)";

class KeepTest : public PlayTest {
protected:
    KeepTest() {
        folder.write("framewalk.json", R"({"format": "framewalk-project", "version": 1, "start": "scenes/one.json"})");
        folder.write("hero.lua", tunedScript);
        second = folder.write("scenes/two.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
          {"id": "hero", "name": "Other", "components": [{"type": "Spin"}]}]})");
        first = openScene(tunedScene, "scenes/one.json");
    }

    void tune(const ObjectId& id, std::uint16_t component, const std::string& name, const Value& value) {
        services().tuning.set({id, ValueAddress::Kind::Property, component, {name}}, value);
    }
    void place(const ObjectId& id, DVec3 position) {
        services().tuning.set({id, ValueAddress::Kind::Transform, 0, {"position"}}, position);
    }
    static Value valueIn(const Fields& fields, std::string_view name) {
        return findField(fields, name) != nullptr ? *findField(fields, name) : Value();
    }
    Value heroSpeed() {
        return valueIn(scriptFieldsOf(document().find("hero")->components.at(1), "properties"), "speed");
    }
    static Value spinOf(const SceneObject& object) { return valueIn(object.components.at(0).properties, "speed"); }
    std::string banner(const QString& name) {
        auto& bar = child<QWidget>(name);
        return bar.isVisible()
                   ? (bar.findChildren<QLabel*>().front()->text() + bar.findChildren<QLabel*>().back()->text())
                         .toStdString()
                   : "";
    }
    void awaitBanner(const QString& name, const std::string& text) {
        waitUntil([&] { return banner(name) == text; });
        EXPECT_EQ(banner(name), text);
    }
    void clickBanner(const QString& name, const QString& text) {
        for (auto* button : child<QWidget>(name).findChildren<QToolButton*>()) {
            if (button->text() == text) {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
    }

    std::filesystem::path first;
    std::filesystem::path second;
};

TEST_F(KeepTest, AnEditIsOneInputAndKeepingAllIsOneUndoStep) {
    stepTo(2);
    tune("hero", 1, "speed", 5);
    tune("hero", 1, "speed", 10);
    tune("hero", 0, "color", Color{255, 0, 0});
    place("gold", {0, 4, 0});
    EXPECT_EQ(session().queued().size(), 3U);
    stepTo(3);
    EXPECT_EQ(positionOf("hero").x, 12);
    EXPECT_FALSE(document().isModified());
    awaitBanner("unkeptEdits", "Changed in this run only: speed of Hero, color of Hero, and position of gold.");

    clickBanner("unkeptEdits", "Keep");
    EXPECT_EQ(heroSpeed(), Value(10));
    EXPECT_EQ(valueIn(document().find("hero")->components.at(0).properties, "color"), Value(Color{255, 0, 0}));
    EXPECT_EQ(document().find("gold")->transform.position, DVec3(0, 4, 0));
    EXPECT_EQ(document().undoStack().count(), 1);
    awaitBanner("unkeptEdits", "");

    trigger("undo");
    EXPECT_EQ(heroSpeed(), Value());
    awaitBanner("unkeptEdits", "Changed in this run only: speed of Hero, color of Hero, and position of gold.");
}

TEST_F(KeepTest, AReplayRepeatsAnEditUntilItIsKept) {
    stepTo(2);
    tune("hero", 1, "speed", 10);
    stepTo(4);
    press(Qt::Key_F6);
    waitForReplay();
    EXPECT_EQ(positionOf("hero").x, 22);

    trigger("keepLiveEdits");
    awaitBanner("outdatedRun", "Kept in one.json. A replay starts with those values, so it may go differently.");
    ASSERT_TRUE(document().change("Rename", {"gold"}, [](SceneObject& gold) { gold.name = "Gold"; }));
    awaitBanner("outdatedRun", "The run does not have your changes to one.json.");
    clickBanner("outdatedRun", "Replay");
    waitForReplay();
    EXPECT_EQ(positionOf("hero").x, 40);
    EXPECT_TRUE(session().player()->setup().recording.empty());
    awaitBanner("outdatedRun", "");
}

TEST_F(KeepTest, AValueAsARecordingsFileGivesItIsKeptWithItsType) {
    folder.write("hero.lua", R"(properties = {friends = list("object")})");
    stepTo(2);
    tune("hero", 0, "color", "#ff0000");
    tune("hero", 1, "friends", ValueList{"gold"});
    stepTo(3);
    trigger("keepLiveEdits");
    const SceneObject& hero = *document().find("hero");
    EXPECT_EQ(valueIn(hero.components.at(0).properties, "color"), Value(Color{255, 0, 0}));
    EXPECT_EQ(valueIn(scriptFieldsOf(hero.components.at(1), "properties"), "friends"),
              Value(ValueList{ObjectRef{"gold"}}));
}

TEST_F(KeepTest, OneEditCanBeKeptAlone) {
    stepTo(2);
    tune("hero", 1, "speed", 10);
    place("gold", {0, 4, 0});
    stepTo(3);
    awaitBanner("unkeptEdits", "Changed in this run only: speed of Hero and position of gold.");
    clickBanner("unkeptEdits", "Keep Only…");
    auto& menu = child<QMenu>("keepOnly");
    ASSERT_EQ(menu.actions().size(), 2);
    EXPECT_EQ(menu.actions().front()->text(), "speed of Hero = 10");
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center());
    EXPECT_EQ(heroSpeed(), Value(10));
    EXPECT_EQ(document().find("gold")->transform.position, DVec3(0));
    awaitBanner("unkeptEdits", "Changed in this run only: position of gold.");
}

TEST_F(KeepTest, AnEditInThePastBranchesAndDropsTheLaterOnes) {
    stepTo(3);
    place("gold", {0, 4, 0});
    stepTo(5);
    session().seekFrame(1);
    tune("hero", 1, "speed", 10);
    waitForReplay();
    EXPECT_EQ(session().player()->lastFrame(), 1);
    stepTo(5);
    EXPECT_EQ(positionOf("hero").x, 41);
    EXPECT_EQ(positionOf("gold").y, 0);
    awaitBanner("unkeptEdits", "Changed in this run only: speed of Hero.");
}

TEST_F(KeepTest, EditsOutlastStopEvenIfTheyStillWait) {
    stepTo(2);
    tune("hero", 1, "speed", 7);
    trigger("stop");
    awaitBanner("unkeptEdits", "Changed in the last run only: speed of Hero.");
    press(Qt::SHIFT | Qt::Key_F6);
    EXPECT_EQ(heroSpeed(), Value(7));
}

TEST_F(KeepTest, ASpawnsEditGoesIntoItsPrefabAndWhatHasNoPlaceIsNamed) {
    stepTo(3);
    tune("Coin#1", 0, "speed", 5);
    place("Coin#1", {1, 2, 3});
    tune("hero", 1, "health", 9);
    stepTo(4);
    trigger("keepLiveEdits");
    EXPECT_EQ(spinOf(document().findPrefab("Coin")->objects.front()), Value(5));
    EXPECT_EQ(document().findPrefab("Coin")->objects.front().transform.position, DVec3(0));
    EXPECT_TRUE(scriptFieldsOf(document().find("hero")->components.at(1), "properties").empty());
    EXPECT_THAT(banner("notice"), HasSubstr("Not kept: position of Coin#1: it is placed by whoever spawns it"));
}

TEST_F(KeepTest, EachEditGoesToTheSceneThatMadeItsObject) {
    stepTo(2);
    place("hero", {0, 1, 0});
    stepTo(8);
    place("hero", {0, 2, 0});
    tune("music", 0, "speed", 5);
    stepTo(9);
    trigger("keepLiveEdits");

    const SceneDocument* one = services().tabs.find(first);
    const SceneDocument* two = services().tabs.find(second);
    ASSERT_NE(two, nullptr);
    EXPECT_EQ(one->find("hero")->transform.position, DVec3(0, 1, 0));
    EXPECT_EQ(two->find("hero")->transform.position, DVec3(0, 2, 0));
    EXPECT_EQ(spinOf(*one->find("music")), Value(5));
}

TEST_F(KeepTest, KeepingIntoALaterSceneOpensItBehindAndLeavesTheRunGoing) {
    stepTo(8);
    tune("hero", 0, "speed", 5);
    trigger("keepLiveEdits");
    EXPECT_EQ(spinOf(*services().tabs.find(second)->find("hero")), Value(5));
    awaitBanner("outdatedRun", "Kept in two.json. A replay starts with those values, so it may go differently.");
    clickBanner("outdatedRun", "Replay");
    waitForReplay();
    EXPECT_EQ(valueIn(session().moment()->componentData(session().moment()->find("hero"), 0).properties, "speed"),
              Value(5));
    awaitBanner("outdatedRun", "");
}

TEST_F(KeepTest, APrefabFilePlaysByItselfAndKeepsItsEdits) {
    openScene(R"({"format": "framewalk-prefab", "version": 1, "objects": [
        {"id": "gem", "components": [{"type": "Spin"}]}, {"id": "glow", "parent": "gem"}]})",
              "gem.json");
    stepTo(1);
    tune("gem", 0, "speed", 5);
    place("gem/glow", {0, 3, 0});
    trigger("keepLiveEdits");
    EXPECT_EQ(spinOf(*document().find("gem")), Value(5));
    EXPECT_EQ(document().find("glow")->transform.position, DVec3(0, 3, 0));
}

TEST_F(KeepTest, ARunLoadsWhatAnUnsavedTabShows) {
    services().openers.open(second);
    ASSERT_TRUE(document().change("Move", {"hero"}, [](SceneObject& hero) { hero.transform.position.z = 9; }));
    services().openers.open(first);
    stepTo(7);
    EXPECT_EQ(positionOf("hero").z, 9);
}

TEST_F(KeepTest, AScriptThatChangesUnderARunIsNamed) {
    stepTo(2);
    folder.write("hero.lua", "function update(self) self.object.position.x = -1 end");
    awaitBanner("outdatedRun", "The run does not have your changes to hero.lua.");
    clickBanner("outdatedRun", "Replay");
    waitForReplay();
    EXPECT_EQ(positionOf("hero").x, -1);
    awaitBanner("outdatedRun", "");
}

TEST_F(KeepTest, ATabKeepsItsLastRunAndAFilesBreakpointsGoWithTheUser) {
    stepTo(2);
    session().addBreakpoint({breakOn::Line{"../hero.lua", 3}});
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": []})", "top.json");
    EXPECT_FALSE(session().canReplay());
    EXPECT_THAT(session().breakpoints(), ElementsAre(Breakpoint{breakOn::Line{"hero.lua", 3}}));

    services().openers.open(first);
    press(Qt::Key_F6);
    waitForReplay();
    EXPECT_EQ(positionOf("hero").x, 2);
}

} // namespace
} // namespace fw::test
