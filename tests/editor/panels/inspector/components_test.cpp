#include "editor/model/edits/component_edits.h"
#include "editor/model/project/open_project.h"
#include "tests/editor/panels/inspector/mouse_drags.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ComponentCards : public InspectorTest {
protected:
    void openInProject(std::string_view name, const std::string& members) {
        folder.write("framewalk.json", R"({"format": "framewalk-project", "version": 1, "name": "Jam"})");
        openScene(R"({"format": "framewalk-scene", "version": 1, )" + members + "}", name);
        ASSERT_TRUE(QTest::qWaitFor([&] { return services().project.listing().find(name) != nullptr; }, 60'000));
    }

    [[nodiscard]] Fields fitted(const ObjectId& id, std::string_view type) {
        EXPECT_TRUE(addComponent(document(), {id}, *registry.find(type)));
        return document().find(id)->components.back().properties;
    }

    void chooseFor(const QString& card, const QString& entry) {
        click(card + "/componentMenu");
        pickFromMenu(entry);
    }
};

TEST_F(ComponentCards, ACopyKeepsItsFilesPrefabsAndReferencesInAnotherScene) {
    folder.write("scripts/gun.lua", "properties = {shot = prefabRef(), aim = objectRef(), rate = 1}");
    openInProject("one.json", R"("prefabs": {"Shot": [{"id": "shot"}]}, "objects": [{"id": "hero"}, {"id": "a",
        "components": [{"type": "Script", "file": "scripts/gun.lua",
                        "properties": {"shot": {"prefab": "Shot"}, "aim": {"object": "hero"}, "rate": 5}}]}])");
    selection().select("a");
    EXPECT_EQ(shown("Script").accessibleName(), "Script: gun.lua");
    chooseFor("Script", "Copy Component");

    openInProject("levels/two.json", R"("prefabs": {"Shot": [{"id": "other", "components": [{"type": "Spin"}]}]},
        "objects": [{"id": "hero"}, {"id": "b", "name": "Tower", "components": [{"type": "Spin"}]}])");
    const std::string original = savedText();
    selection().select("b");
    chooseFor("Spin", "Paste as New");
    EXPECT_EQ(propertyOf("b", 1, "file"), Value(FilePath{"../scripts/gun.lua"}));
    EXPECT_EQ(part<QPushButton>("Script/shot").text(), "Shot 2");
    EXPECT_EQ(part<QPushButton>("Script/aim").text(), "hero");

    type("Script/rate", "9");
    EXPECT_EQ(document().undoStack().undoText(), "Set rate of Tower");
    chooseFor("Script", "Paste Values");
    EXPECT_EQ(textIn("Script/rate"), "5");
    EXPECT_EQ(document().undoStack().undoText(), "Paste values into gun.lua of Tower");
    EXPECT_EQ(document().prefabs().size(), 2);
    document().undoStack().setIndex(0);
    EXPECT_EQ(savedText(), original);
}

TEST_F(ComponentCards, ACopyUsesTheEntryThatTheOtherSceneHasForAPrefabsFile) {
    folder.write("shot.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "shot"}]})");
    openInProject("one.json", R"("prefabs": {"Shot": "shot.json"}, "objects": [{"id": "a", "components": [
        {"type": "Rules", "rules": [{"on": "init", "do": "spawn", "prefab": "Shot"}]}]}])");
    selection().select("a");
    chooseFor("Rules", "Copy Component");
    openInProject("levels/two.json", R"("prefabs": {"Bullet": "../shot.json"}, "objects": [{"id": "b"}])");
    selection().select("b");
    click("addComponentButton");
    search("");
    EXPECT_THAT(rowsOf(part<QListWidget>("ruleList")), ElementsAre("0  init: spawn Bullet"));
    EXPECT_EQ(document().prefabs().size(), 1);
}

TEST_F(ComponentCards, OneThatIsSwitchedOffIsLeftOutOfTheRunAndIsAnOverrideOnAnInstance) {
    open(R"("prefabs": {"Fan": [{"id": "fan", "components": [{"type": "Spin"}]}]},
        "objects": [{"id": "a", "name": "Left", "prefab": "Fan"}, {"id": "b", "prefab": "Fan"}])");
    selection().select("a");
    click("Spin/componentOn");
    EXPECT_EQ(document().undoStack().undoText(), "Switch off Spin of Left");
    EXPECT_EQ(part<QToolButton>("overrides").text(), "1 override");
    trigger("save");
    openScene(readBytes(document().path()), "again.json");
    selection().set({"a", "b"});
    EXPECT_EQ(part<QCheckBox>("Spin/componentOn").checkState(), Qt::PartiallyChecked);

    selection().select("a");
    for (int frame = 0; frame < 3; ++frame) {
        press(Qt::Key_F10);
    }
    EXPECT_EQ(textIn("Transform/rotation", 1), "0");
    EXPECT_TRUE(part<QLineEdit>("Spin/speed").isReadOnly());
    services().session.stop();
    click("Spin/componentOn");
    EXPECT_THAT(document().authored("a")->overrides, IsEmpty());
}

TEST_F(ComponentCards, ANewColliderOrHitboxFitsTheMesh) {
    // One triangle, between 0, 0, 0 and 2, 4, 1.
    folder.write("wedge.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgEAAAIA/"}]})");
    open(R"("objects": [{"id": "none"}, {"id": "cube", "name": "Crate", "components": [{"type": "Mesh"}]},
        {"id": "pill", "components": [{"type": "Mesh", "shape": "capsule", "size": [-1, 2, 1], "offset": [0, 1, 0]}]},
        {"id": "floor", "components": [{"type": "Mesh", "shape": "plane", "size": [20, 1, 10]}]},
        {"id": "wedge", "components": [{"type": "Mesh", "file": "wedge.gltf", "size": [2, 1, 1]}]}])");
    EXPECT_THAT(fitted("none", "Collider"), IsEmpty());
    EXPECT_THAT(fitted("cube", "Collider"), IsEmpty());
    EXPECT_EQ(document().undoStack().undoText(), "Add Collider to Crate");
    EXPECT_EQ(fitted("pill", "Collider"),
              (Fields{{"shape", "capsule"}, {"size", DVec3(1, 2, 1)}, {"offset", DVec3(0, 1, 0)}}));
    EXPECT_EQ(fitted("pill", "Hitbox"), (Fields{{"size", DVec3(1, 2, 1)}, {"offset", DVec3(0, 1, 0)}}));
    EXPECT_EQ(fitted("floor", "Collider"), (Fields{{"size", DVec3(20, 0.1, 10)}, {"offset", DVec3(0, -0.05, 0)}}));
    EXPECT_EQ(fitted("wedge", "Collider"), (Fields{{"size", DVec3(4, 4, 1)}, {"offset", DVec3(2, 2, 0.5)}}));

    selection().select("cube");
    choose("Mesh/shape", "sphere");
    chooseFor("Collider", "Fit to Mesh");
    EXPECT_EQ(propertyOf("cube", 1, "shape"), Value("sphere"));
}

TEST_F(ComponentCards, TheProjectsFilesArePickedOrDropped) {
    const auto image = folder.write("art/Wall Brick.PNG", "");
    const auto script = folder.write("scripts/gun.lua", "properties = {shot = prefabRef()}");
    const auto prefab = folder.write("prefabs/Shot.json",
                                     R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "shot"}]})");
    folder.write("art/ship.glb", "");
    openInProject("scenes/one.json", R"("objects": [{"id": "a", "name": "Tower", "components": [{"type": "Mesh"}]}])");
    selection().select("a");
    click("Mesh/file/browse");
    EXPECT_THAT(rowsOf(*QApplication::activePopupWidget()->findChild<QTreeWidget*>()),
                ElementsAre("None", "ship.glb", "Other File…"));
    search("ship");
    EXPECT_EQ(propertyOf("a", 0, "file"), Value(FilePath{"../art/ship.glb"}));

    EXPECT_TRUE(dropFileOnWidget(part<QLineEdit>("Mesh/texture"), image));
    EXPECT_EQ(propertyOf("a", 0, "texture"), Value(FilePath{"../art/Wall Brick.PNG"}));
    EXPECT_TRUE(dropFileOnWidget(part<QLineEdit>("Mesh/texture"), script));
    EXPECT_EQ(document().undoStack().undoText(), "Add gun.lua to Tower");
    EXPECT_TRUE(dropFileOnWidget(part<QPushButton>("Script/shot"), prefab));
    EXPECT_EQ(propertyOf("a", 1, "properties"), Value(Fields{{"shot", PrefabRef{"Shot"}}}));
    EXPECT_EQ(document().findPrefab("Shot")->file.path, "../prefabs/Shot.json");
    EXPECT_EQ(document().undoStack().count(), 4);
}

TEST_F(ComponentCards, ANewScriptIsProposedInTheScriptsFolderUnderAFreeName) {
    folder.write("scripts/big_door.lua", "-- taken");
    openInProject("scenes/one.json",
                  R"("objects": [{"id": "a", "name": "Big Door", "components": [{"type": "Script"}]}])");
    selection().select("a");
    onDialog([](QDialog& dialog) { dialog.accept(); });
    click("Script/newScriptFile");
    EXPECT_EQ(propertyOf("a", 0, "file"), Value(FilePath{"../scripts/big_door_2.lua"}));
    EXPECT_THAT(part<QPlainTextEdit>("scriptText").toPlainText().toStdString(), HasSubstr("function update"));
}

TEST_F(ComponentCards, RulesSetValuesSpawnWithATransformAndLoadAScene) {
    folder.write("scenes/two.json", R"({"format": "framewalk-scene", "version": 1, "objects": []})");
    openInProject(
        "scenes/one.json",
        R"json("prefabs": {"Coin": [{"id": "coin", "components": [{"type": "Script", "source": "properties = {worth = 1}"}]}]},
        "objects": [{"id": "a", "components": [{"type": "Rules"}, {"type": "Light"}]}])json");
    selection().select("a");
    click("addRule");
    choose("Rules/do", "set");
    choose("Rules/component", "Light");
    click("Rules/addValue");
    search("color");
    type("Rules/properties/color", "#ff0000");
    click("addRule");
    choose("Rules/do", "spawn");
    click("Rules/prefab");
    search("Coin");
    type("Rules/scale", "2");
    click("Rules/addValue");
    search("worth");
    type("Rules/properties/worth", "+=4");
    click("addRule");
    type("Rules/if.frame", "9");
    choose("Rules/do", "loadScene");
    EXPECT_FALSE(isShown("Rules/target"));
    click("Rules/scene/browse");
    search("two");
    EXPECT_THAT(rowsOf(part<QListWidget>("ruleList")).back(), HasSubstr("load scenes/two.json"));

    trigger("save");
    openScene(readBytes(document().path()), "scenes/again.json");
    selection().select("a");
    part<QListWidget>("ruleList").setCurrentRow(0);
    EXPECT_EQ(textIn("Rules/properties/color"), "#ff0000");
    for (int frame = 0; frame <= 2; ++frame) {
        press(Qt::Key_F10);
    }
    EXPECT_EQ(textIn("Light/color"), "#ff0000");
    selection().select("Coin#1");
    EXPECT_EQ(textIn("Script/worth"), "5");
    EXPECT_EQ(textIn("Transform/scale", 0) + textIn("Transform/scale", 1), "21");
}

} // namespace
} // namespace fw::test
