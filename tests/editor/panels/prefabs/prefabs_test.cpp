#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/model/scripts/script_library.h"
#include "editor/panels/prefabs/prefab_commands.h"
#include "tests/editor/support/inspector_fixture.h"

#include <framewalk/scene_file.h>

#include <random>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using PrefabsTest = InspectorTest;

constexpr std::string_view twoLamps = R"json("prefabs": {
    "Lamp": [{"id": "lamp"}, {"id": "bulb", "parent": "lamp", "components": [{"type": "Spin", "speed": 5},
        {"type": "Script", "source": "properties = {watts = 40, owner = objectRef()}"}]}],
    "Room": [{"id": "room"}, {"id": "desk", "parent": "room", "prefab": "Lamp",
        "overrides": [{"object": "bulb", "component": 0, "property": "speed", "value": 6}]}]},
  "objects": [{"id": "a", "prefab": "Lamp"}, {"id": "b", "prefab": "Lamp"}, {"id": "c", "prefab": "Room"},
    {"id": "user", "components": [
        {"type": "Rules", "rules": [{"on": "init", "do": "spawn", "prefab": "Lamp", "parent": "a/bulb"}]},
        {"type": "Script", "source": "function init() print('Lamp') world.spawn('Lamp') end"}]}])json";

Action firstActionOf(const Value& rules) {
    return rules.as<RuleList>()->front().action;
}

TEST_F(PrefabsTest, AnOverrideIsMarkedAndCanBeRevertedOrApplied) {
    open(twoLamps);
    selection().select("a/bulb");
    type("Spin/speed", "9");
    EXPECT_TRUE(isMarkedOverridden("Spin/speed"));
    EXPECT_EQ(part<QToolButton>("overrides").text(), "1 override");
    EXPECT_EQ(propertyOf("b/bulb", 0, "speed"), Value(5));

    click("Spin/speed/reset");
    EXPECT_THAT(document().authored("a")->overrides, IsEmpty());
    EXPECT_EQ(textIn("Spin/speed"), "5");

    type("Spin/speed", "9");
    const std::string overridden = savedText();
    openContextMenu("Spin/speed");
    pickFromMenu("Apply to Prefab");
    EXPECT_THAT(document().authored("a")->overrides, IsEmpty());
    EXPECT_EQ(propertyOf("b/bulb", 0, "speed"), Value(9));
    EXPECT_EQ(propertyOf("c/desk/bulb", 0, "speed"), Value(6));
    EXPECT_EQ(selection().current(), "a/bulb");
    EXPECT_EQ(document().scope(), "");
    press(QKeySequence::Undo);
    EXPECT_EQ(savedText(), overridden);
}

TEST_F(PrefabsTest, ScriptPropertiesApplyOneByOneAndReferencesBecomeThePrefabs) {
    open(twoLamps);
    selection().select("a/bulb");
    type("Script/watts", "60");
    click("Script/owner");
    search("a");
    EXPECT_EQ(part<QToolButton>("overrides").text(), "2 overrides");
    openContextMenu("Script/owner");
    pickFromMenu("Apply to Prefab");
    EXPECT_EQ(propertyOf("b/bulb", 1, "properties"), Value(Fields{{"owner", ObjectRef{"b"}}}));
    EXPECT_TRUE(isMarkedOverridden("Script/watts"));

    click("overrides");
    pickFromMenu("Revert All");
    EXPECT_EQ(textIn("Script/watts"), "40");
}

TEST_F(PrefabsTest, MakingOneKeepsPlacesAndReferencesAndUnpackingGivesThemBack) {
    open(R"("objects": [{"id": "first"}, {"id": "x", "position": [2, 0, 0]}, {"id": "y", "position": [4, 2, 0]},
        {"id": "user", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "y"}]}]}])");
    const std::string original = savedText();
    const auto target = [&] { return firstActionOf(propertyOf("user", 0, "rules")).target; };
    selection().set({"y", "x"});
    onDialog([](QDialog& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "Pair");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);

    const ObjectId instance = selection().current();
    EXPECT_THAT(rowsOf(part<QListWidget>("prefabList")), ElementsAre("Pair"));
    EXPECT_EQ(document().node(instance)->row, 1U);
    EXPECT_EQ(target(), instance + "/y");
    EXPECT_EQ(document().worldMatrix(target())[3], DVec4(4, 2, 0, 1));

    trigger("unpackInstance");
    EXPECT_EQ(target(), "y");
    EXPECT_EQ(document().worldMatrix(target())[3], DVec4(4, 2, 0, 1));
    EXPECT_EQ(document().undoStack().count(), 2);
    document().undoStack().setIndex(0);
    EXPECT_EQ(savedText(), original);
}

TEST_F(PrefabsTest, IsEditedInIsolationWhereRecursionIsRefusedAndOverridesFollowComponents) {
    open(twoLamps);
    selection().select("b/bulb");
    click("openPrefab");
    EXPECT_EQ(document().scope(), "Lamp");
    EXPECT_EQ(selection().current(), "bulb");
    type("Spin/speed", "7");
    click("Spin/componentMenu");
    pickFromMenu("Move Down");

    clickRow(part<QListWidget>("prefabList"), 1);
    click("placePrefab");
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("contain itself"));

    click("backToScene");
    EXPECT_FALSE(isShown("scopeBanner"));
    EXPECT_EQ(selection().current(), "b/bulb");
    EXPECT_EQ(propertyOf("a/bulb", 1, "speed"), Value(7));
    EXPECT_EQ(propertyOf("c/desk/bulb", 1, "speed"), Value(6));
}

TEST_F(PrefabsTest, RenamingUpdatesInstancesRulesAndScripts) {
    const auto script = folder.write("s.lua", "properties = {what = prefabRef \"Lamp\", say = ''}");
    open(twoLamps);
    ASSERT_TRUE(document().change("Add", {"user"}, [](SceneObject& user) {
        user.components.push_back(
            {"Script", {}, {{"file", FilePath{"s.lua"}}, {"properties", Fields{{"what", "Lamp"}, {"say", "Lamp"}}}}});
    }));
    auto& list = part<QListWidget>("prefabList");
    clickRow(list, 0);
    press(Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "Torch");
    answerWith("Update the Files");
    press(Qt::Key_Return);
    ASSERT_TRUE(QTest::qWaitFor([&] { return readBytes(script).find("Torch") != std::string::npos; }, 60'000));

    EXPECT_THAT(rowsOf(list), ElementsAre("Torch", "Room"));
    EXPECT_NE(document().find("c/desk/bulb"), nullptr);
    EXPECT_EQ(document().authored("a")->prefab, "Torch");
    EXPECT_EQ(firstActionOf(propertyOf("user", 0, "rules")).prefab, "Torch");
    EXPECT_EQ(propertyOf("user", 1, "source"), Value("function init() print('Lamp') world.spawn('Torch') end"));
    EXPECT_EQ(propertyOf("user", 2, "properties"), Value(Fields{{"what", PrefabRef{"Torch"}}, {"say", "Lamp"}}));
    EXPECT_EQ(document().undoStack().count(), 2);
    EXPECT_FALSE(renamePrefab(document(), "Torch", "Room"));
    EXPECT_FALSE(renamePrefab(document(), "Torch", "a/b"));
}

TEST_F(PrefabsTest, ARowCarriesItsPrefabInADrag) {
    open(twoLamps);
    const QAbstractItemModel& model = *part<QListWidget>("prefabList").model();
    const std::unique_ptr<QMimeData> dragged(model.mimeData({model.index(1, 0)}));
    EXPECT_EQ(draggedPrefab(*dragged), "Room");
}

TEST_F(PrefabsTest, OneInAFileOfItsOwnIsSharedBetweenScenes) {
    const auto first = open(twoLamps);
    clickRow(part<QListWidget>("prefabList"), 0);
    click("prefabMenu");
    answerWithFile(folder.path() / "Lamp.json");
    pickFromMenu("Move to a File");
    press(QKeySequence::Save);
    EXPECT_THAT(readBytes(first), Not(HasSubstr("watts")));

    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": []})", "second.json");
    answerWithFile(folder.path() / "Lamp.json");
    trigger("addPrefabFile");
    clickRow(part<QListWidget>("prefabList"), 0);
    click("placePrefab");
    selection().select(selection().current() + "/bulb");
    type("Spin/speed", "12");
    trigger("applyOverrides");
    press(QKeySequence::Save);

    ASSERT_TRUE(services().openers.open(first));
    EXPECT_EQ(propertyOf("a/bulb", 0, "speed"), Value(12));
}

TEST_F(PrefabsTest, ANewNameGoesIntoAnotherPrefabsFileOnlyIfYouAgree) {
    open(twoLamps);
    ASSERT_TRUE(setPrefabFile(document(), "Room", {"room.json"}));
    answerWith("Cancel");
    renamePrefabAndScripts(window(), document(), services().notices, services().scripts, "Lamp", "Torch");
    EXPECT_NE(document().findPrefab("Lamp"), nullptr);
    answerWith("Rename");
    renamePrefabAndScripts(window(), document(), services().notices, services().scripts, "Lamp", "Torch");
    EXPECT_NE(document().findPrefab("Torch"), nullptr);
}

TEST_F(PrefabsTest, DeletingOneUnpacksItsInstancesEverywhere) {
    open(twoLamps);
    clickRow(part<QListWidget>("prefabList"), 0);
    answerWith("Delete");
    press(Qt::Key_Delete);
    EXPECT_EQ(document().findPrefab("Lamp"), nullptr);
    EXPECT_EQ(document().node("a")->children.at(0)->object.id, firstActionOf(propertyOf("user", 0, "rules")).parent);
    EXPECT_EQ(propertyOf(document().node("c/desk")->children.at(0)->object.id, 0, "speed"), Value(6));
}

TEST_F(PrefabsTest, RandomEditsAlwaysLeaveASceneThatLoadsAndUndoToTheSameBytes) {
    open(twoLamps);
    SceneDocument& scene = document();
    const std::string original = savedText();
    std::mt19937 random(1);
    const auto anyObject = [&] {
        std::vector<ObjectId> ids;
        forEachBelow(scene.root(), [&](const ObjectNode& node, std::size_t) { ids.push_back(node.object.id); });
        return ids[random() % ids.size()];
    };
    const auto anyPrefab = [&] {
        return scene.prefabs().empty() ? std::string() : scene.prefabs()[random() % scene.prefabs().size()].name;
    };
    const auto anyInstance = [&] {
        return ObjectId(QString::fromStdString(anyObject()).section('/', 0, 0).toStdString());
    };
    const std::vector<std::function<Result<void>()>> edits{
        [&] {
            return makePrefab(scene, {anyObject(), anyObject()}, unusedPrefabName(scene, "P"));
        },
        [&] { return makePrefab(scene, {anyObject()}, unusedPrefabName(scene, "P")); },
        [&] { return placeInstance(scene, anyPrefab(), {.parent = anyObject()}); },
        [&] { return unpackInstances(scene, {anyObject()}); },
        [&] { return renamePrefab(scene, anyPrefab(), unusedPrefabName(scene, "R")); },
        [&] { return deletePrefab(scene, anyPrefab()); },
        [&] { return addComponent(scene, {anyObject()}, *registry.find(random() % 2 == 0 ? "Spin" : "Mover")); },
        [&] { return removeComponent(scene, {anyObject()}, {"Spin"}); },
        [&] { return moveComponent(scene, {anyObject()}, {"Spin"}, random() % 2 == 0); },
        [&] { return applyAllToPrefab(scene, anyInstance()); },
        [&] { return revertOverride(scene, anyInstance(), {0}); },
        [&] {
            return scene.change("Set", {anyObject(), anyObject()}, [&](SceneObject& object) {
                PropertyAddress{{"Spin"}, "speed"}.write(object, static_cast<double>(random() % 50));
            });
        }};
    for (int round = 0; round < 200; ++round) {
        if (random() % 6 == 0) {
            scene.setScope(random() % 2 == 0 ? anyPrefab() : std::string());
        }
        const std::string before = savedText();
        const std::size_t kind = random() % edits.size();
        if (!edits[kind]()) {
            ASSERT_EQ(savedText(), before) << "a refused edit of kind " << kind;
        }
        const auto loaded = parseScene(savedText(), registry);
        ASSERT_TRUE(loaded) << "edit of kind " << kind << ": " << loaded.error().text();
    }
    const std::string last = savedText();
    EXPECT_GT(scene.undoStack().count(), 50);
    scene.undoStack().setIndex(0);
    EXPECT_EQ(savedText(), original);
    scene.undoStack().setIndex(scene.undoStack().count());
    EXPECT_EQ(savedText(), last);
}

} // namespace
} // namespace fw::test
