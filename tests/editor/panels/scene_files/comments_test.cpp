#include "editor/model/base/qt_text.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/scene_files/file_menu.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"
#include "tests/support/comments.h"

#include <QListWidget>
#include <QToolButton>

namespace fw::test {
namespace {

class EditedComments : public TreeTest {
protected:
    /// Without white space and quotes.
    static std::string squeezedFile(const std::filesystem::path& path) {
        std::string text = readBytes(path);
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '"'; });
        return text;
    }

    testing::AssertionResult savesWith(const std::string& part) {
        trigger("save");
        return squeezedFile(file).find(part) != std::string::npos ? testing::AssertionSuccess()
                                                                  : testing::AssertionFailure() << readBytes(file);
    }

    std::vector<std::string> savedComments() {
        trigger("save");
        return commentsIn(readBytes(file));
    }

    void set(const ObjectId& id, const PropertyAddress& address, const Value& value) {
        ASSERT_TRUE(document().change("Set", {id}, [&](SceneObject& it) { address.write(it, value); }));
    }

    std::filesystem::path file = openScene(sceneJson(R"(
        // squeaks
        {"id": "door", "position": [1, 0, 0], // by the wall
         "components": [
            {"type": "Mesh", "visible": false /* ghost */}, // frame
            {"type": "Mesh"}, // handle
            // {"type": "Light"},
            {"type": "Rules", "rules": [
                {"on": "init", "do": "enable"}, // first
                {"on": "init", "do": "disable"} // second
            ]}]},
        {"id": "bonus", "prefab": "Coin", "overrides": [
            {"object": "coin", "component": 0, "property": "speed", "value": 5} // lazy
        ]}, // hidden
        {"id": "lamp"} /* , {"id": "boss"} */)",
                                                     R"("prefabs": { // things
        // money
        "Coin": [{"id": "coin", /* turns */ "components": [{"type": "Spin"}]}]},)"));
    const std::vector<std::string> all = commentsIn(readBytes(file));
};

TEST_F(EditedComments, StayAtAValueThatIsChangedOrReset) {
    set("door", {.property = "position"}, DVec3(0));
    set("door", {{"Mesh"}, "visible"}, {});
    EXPECT_TRUE(savesWith("position:[0,0,0],//bythewall"));
    EXPECT_TRUE(savesWith("{type:Mesh,visible:true/*ghost*/},//frame"));
    EXPECT_EQ(savedComments(), all);
}

TEST_F(EditedComments, FollowAnObjectThatIsRenamedAndMoved) {
    set("door", {.property = "name"}, "Gate");
    dragRow("Gate", "lamp");
    EXPECT_TRUE(savesWith("{id:lamp},//squeaks{id:door,name:Gate,parent:lamp"));
    EXPECT_EQ(savedComments(), all);
}

TEST_F(EditedComments, FollowComponentsAndRules) {
    ASSERT_TRUE(moveComponent(document(), {"door"}, {"Mesh", 1}, true));
    EXPECT_TRUE(savesWith("[{type:Mesh},//handle{type:Mesh,visible:false/*ghost*/},//frame"));
    ASSERT_TRUE(removeComponent(document(), {"door"}, {"Mesh", 0}));
    EXPECT_TRUE(savesWith("[{type:Mesh,visible:false/*ghost*/},//frame"));
    EXPECT_TRUE(savesWith("//{type:Light},"));

    clickRow("door");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window().findChild<QToolButton*>("ruleDown") != nullptr; }));
    child<QToolButton>("ruleDown").click();
    EXPECT_TRUE(savesWith("[{on:init,do:disable},//second{on:init,do:enable}//first]"));
    child<QListWidget>("ruleList").setCurrentRow(0);
    child<QToolButton>("removeRule").click();
    EXPECT_TRUE(savesWith("[{on:init,do:enable}//first]"));
}

TEST_F(EditedComments, GoWithADeletedObjectAndComeBackWithUndo) {
    trigger("save");
    const std::string before = readBytes(file);
    ASSERT_TRUE(document().remove("Delete", {"door", "bonus", "lamp"}));
    EXPECT_THAT(savedComments(),
                testing::ElementsAre(R"(/* , {"id": "boss"} */)", "/* turns */", "// money", "// things"));
    trigger("undo");
    trigger("save");
    EXPECT_EQ(readBytes(file), before);
}

TEST_F(EditedComments, AreCutAndPastedWithTheirObjects) {
    clickRow("door");
    clickRow("bonus", Qt::ControlModifier);
    press(QKeySequence("Ctrl+X"));
    ASSERT_EQ(outline(), "lamp");
    press(QKeySequence("Ctrl+V"));
    EXPECT_TRUE(savesWith("{id:lamp},//squeaks{"));
    EXPECT_EQ(savedComments(), all);
}

TEST_F(EditedComments, StayWithAnOverrideThatPassesThePrefabsValue) {
    set("bonus", {{"Spin"}, "speed"}, 90);
    set("bonus", {{"Spin"}, "speed"}, 100);
    EXPECT_TRUE(savesWith("property:speed,value:100}//lazy]"));
    ASSERT_TRUE(applyToPrefab(document(), "bonus", {0}));
    EXPECT_EQ(savedComments(), all);
}

TEST_F(EditedComments, SurviveMakingRenamingAndMovingOutAPrefab) {
    ASSERT_TRUE(makePrefab(document(), {"door"}, "Door"));
    EXPECT_TRUE(savesWith("//squeaks{id:door,prefab:Door,position:[1,0,0]//bythewall}"));
    EXPECT_EQ(savedComments(), all);

    ASSERT_TRUE(renamePrefab(document(), "Coin", "Gem"));
    ASSERT_TRUE(setPrefabFile(document(), "Gem", {"gem.json"}));
    EXPECT_TRUE(savesWith("//moneyGem:gem.json"));
    EXPECT_THAT(squeezedFile(folder.path() / "gem.json"), testing::HasSubstr("/*turns*/components"));
}

TEST_F(EditedComments, SurviveUnpacking) {
    ASSERT_TRUE(unpackInstances(document(), {"bonus"}));
    EXPECT_TRUE(savesWith("{type:Spin,speed:5}]//lazy},//hidden"));
    EXPECT_EQ(savedComments(), all);
}

TEST_F(EditedComments, SurviveRecoveryAndSaveAs) {
    trigger("addBox");
    reopenWindow();
    const auto moved = folder.write("levels/.keep", "").parent_path() / "moved.json";
    const DialogScript dialogs({"Recover", pathText(moved)});
    trigger("recover");
    trigger("saveAs");
    EXPECT_EQ(commentsIn(readBytes(moved)), all);
}

TEST_F(EditedComments, OneThatChangesOnDiskIsTakenAndNotOverwrittenLater) {
    const auto coinWith = [](const std::string& comment) {
        return comment + R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}]})";
    };
    const auto prefab = folder.write("coin.json", coinWith("/* old */"));
    openScene(sceneJson("", R"("prefabs": {"Coin": "coin.json"},)"), "other.json");
    trigger("addBox");
    const DialogScript none({});
    folder.write("coin.json", coinWith("/* new */"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return document().undoStack().count() == 2; }, 60'000));

    document().setScope("Coin");
    set("c", {.property = "enabled"}, false);
    trigger("save");
    EXPECT_THAT(squeezedFile(prefab), testing::AllOf(testing::StartsWith("/*new*/"), testing::HasSubstr("false")));
}

} // namespace
} // namespace fw::test
