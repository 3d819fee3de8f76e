#include "tests/editor/support/tree_test.h"

#include <QApplication>
#include <QClipboard>
#include <QStatusBar>

namespace fw::test {
namespace {

class Copies : public TreeTest {
protected:
    Copies() {
        openScene(sceneJson(R"(
            {"id": "room", "position": [10, 0, 0]},
            {"id": "switch", "parent": "room", "position": [1, 0, 0], "rotation": [0, 370, 0], "components": [
                {"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "lamp"},
                                            {"on": "init", "do": "disable", "target": "door"},
                                            {"on": "init", "do": "spawn", "prefab": "Coin"}]},
                {"type": "Mesh", "texture": "art/wood.png"}]},
            {"id": "lamp", "parent": "switch"},
            {"id": "door"})",
                            R"("prefabs": {"Coin": [{"id": "coin"}], "Unused": [{"id": "x"}]},)"),
                  "levels/one.json");
    }

    static const Action& ruleAction(const SceneObject& object, std::size_t rule) {
        return findField(object.components.at(0).properties, "rules")->as<RuleList>()->at(rule).action;
    }

    void expectRewiredCopy(const ObjectId& id) {
        const ObjectNode& copy = *document().node(id);
        ASSERT_EQ(copy.children.size(), 1U);
        EXPECT_NE(copy.object.id, "switch");
        EXPECT_NE(copy.children[0]->object.id, "lamp");
        EXPECT_EQ(ruleAction(copy.object, 0).target, copy.children[0]->object.id);
        EXPECT_EQ(ruleAction(copy.object, 1).target, "door");
        EXPECT_EQ(copy.object.transform.rotation, DVec3(0, 370, 0));
    }
};

TEST_F(Copies, ADuplicateHasFreshIdsAndItsInnerReferencesFollow) {
    clickRow("switch");
    press(QKeySequence("Ctrl+D"));
    EXPECT_EQ(outline(), "room(switch(lamp) switch 2(lamp)) door");
    expectRewiredCopy(selection().current());
    EXPECT_EQ(ruleAction(*document().find("switch"), 0).target, "lamp");
}

TEST_F(Copies, ReferencesFollowAcrossCopiesUnderDifferentParents) {
    clickRow("door");
    clickRow("switch", Qt::ControlModifier);
    press(QKeySequence("Ctrl+D"));
    EXPECT_EQ(outline(), "room(switch(lamp) switch 2(lamp)) door door 2");
    EXPECT_EQ(ruleAction(objectNamed("switch 2"), 1).target, objectNamed("door 2").id);
    EXPECT_EQ(document().undoStack().count(), 1);
}

TEST_F(Copies, APasteKeepsItsPlaceInTheWorldAndAPasteAsChildItsLocalOne) {
    clickRow("switch");
    press(QKeySequence("Ctrl+C"));
    clickRow("door");
    press(QKeySequence("Ctrl+V"));
    expectRewiredCopy(selection().current());
    EXPECT_EQ(document().find(selection().current())->transform.position, DVec3(11, 0, 0));

    clickRow("door");
    press(QKeySequence("Ctrl+Shift+V"));
    EXPECT_EQ(outline(), "room(switch(lamp)) door(switch(lamp)) switch(lamp)");
    EXPECT_EQ(document().find(selection().current())->transform.position, DVec3(1, 0, 0));
    EXPECT_EQ(document().prefabs().size(), 2U);
}

TEST_F(Copies, APasteInAnotherWindowBringsItsPrefabsAndKeepsItsPathsWorking) {
    clickRow("switch");
    press(QKeySequence("Ctrl+X"));
    EXPECT_EQ(outline(), "room door");

    MainWindow other(registry, settings);
    ASSERT_TRUE(other.services().openers.open(
        folder.write("two.json", sceneJson("", R"("prefabs": {"Coin": [{"id": "silver"}]},)"))));
    other.services().commands.find("paste")->trigger();
    other.services().commands.find("paste")->trigger();

    const Scene pasted = other.services().document.snapshot();
    ASSERT_EQ(pasted.objects.size(), 4U);
    ASSERT_EQ(pasted.prefabs.size(), 2U);
    EXPECT_EQ(pasted.findPrefab("Coin")->objects.at(0).id, "silver");
    EXPECT_EQ(pasted.findPrefab("Coin 2")->objects.at(0).id, "coin");
    EXPECT_EQ(ruleAction(pasted.objects[2], 2).prefab, "Coin 2");
    EXPECT_EQ(findField(pasted.objects[0].components.at(1).properties, "texture")->as<FilePath>()->path,
              "levels/art/wood.png");
}

TEST_F(Copies, AnyScenesTextCanBePastedAndOtherTextIsRefused) {
    QApplication::clipboard()->setText("a shopping list");
    press(QKeySequence("Ctrl+V"));
    EXPECT_EQ(window().statusBar()->currentMessage().toStdString(), "The clipboard holds no objects.");
    EXPECT_FALSE(document().isModified());

    QApplication::clipboard()->setText(QString::fromStdString(sceneJson(R"({"id": "door"})")));
    press(QKeySequence("Ctrl+V"));
    EXPECT_EQ(outline(), "room(switch(lamp)) door door 2");
}

TEST_F(Copies, APrefabThatComesAlongFollowsTheCopiesToo) {
    QApplication::clipboard()->setText(QString::fromStdString(sceneJson(
        R"({"id": "door", "name": "bell"}, {"id": "rope", "prefab": "Rope"})",
        R"("prefabs": {"Rope": [{"id": "r", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "door"}]}]}]},)")));
    press(QKeySequence("Ctrl+V"));
    const SceneObject* target = document().find(ruleAction(document().findPrefab("Rope")->objects.at(0), 0).target);
    ASSERT_NE(target, nullptr);
    EXPECT_EQ(target->name, "bell");
}

TEST_F(Copies, APasteThatRenamesANestedPrefabLeavesTheSharedFileAlone) {
    const std::string lamp =
        R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "l", "prefab": "Bulb"}]})";
    const auto file = folder.write("lamp.json", lamp);
    openScene(
        sceneJson(R"({"id": "mine", "prefab": "Lamp"})", R"("prefabs": {"Bulb": [{"id": "b"}], "Lamp": "lamp.json"},)"),
        "a.json");
    clickRow("mine");
    press(QKeySequence("Ctrl+C"));
    openScene(sceneJson("", R"("prefabs": {"Bulb": [{"id": "other"}]},)"), "b.json");
    trigger("paste");
    trigger("save");
    EXPECT_EQ(document().findPrefab("Lamp")->objects.at(0).prefab, "Bulb 2");
    EXPECT_FALSE(document().isModified());
    EXPECT_EQ(readBytes(file), lamp);
}

} // namespace
} // namespace fw::test
