#include "core/check/check_scene.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/edits/id_edits.h"
#include "editor/model/edits/object_edits.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

class ObjectCard : public InspectorTest {
protected:
    void openGates() {
        folder.write("find.lua", "function init() world.find('gate/hinge'):disable() end");
        open(R"json("prefabs": {"Gate": [{"id": "frame", "tags": ["solid"]},
                {"id": "hinge", "parent": "frame", "components": [{"type": "Spin"},
                    {"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "frame"}]}]}]},
            "accepted": [{"code": "stale-handle", "objects": ["gate/hinge"], "reason": "meant"}],
            "objects": [{"id": "first"}, {"id": "gate", "name": "Gate", "prefab": "Gate", "overrides": [
                    {"object": "hinge", "component": 0, "property": "speed", "value": 1}]},
                {"id": "lamp", "parent": "gate"},
                {"id": "key", "components": [{"type": "Script", "file": "find.lua"},
                    {"type": "Script", "source": "properties = {all = list('object')} function init() world.find('gate') end",
                     "properties": {"all": ["gate", {"object": "gate/hinge"}]}},
                    {"type": "Rules", "rules": [{"on": "init", "do": "toggle", "target": "gate/hinge"}]}]}])json");
    }

    [[nodiscard]] std::vector<std::string> sceneProblems() {
        std::vector<std::string> messages;
        for (const SceneProblem& problem : checkScene(document().snapshot(), registry)) {
            messages.push_back(problem.message);
        }
        return messages;
    }

    void toggleTag(const QString& tag) {
        click("inspector/tags");
        search(tag);
    }
};

TEST_F(ObjectCard, AllThatNamesAnObjectFollowsItsNewIdInOneStep) {
    openGates();
    const std::string original = savedText();
    ASSERT_THAT(sceneProblems(), IsEmpty());
    selection().select("gate");
    auto& field = part<QLineEdit>("inspector/id");
    field.setFocus();
    field.selectAll();
    field.insert(" tür ");
    press(Qt::Key_Return);

    EXPECT_THAT(selection().ids(), ElementsAre("tür"));
    EXPECT_EQ(document().node("tür")->row, 1);
    EXPECT_EQ(document().find("lamp")->parent, "tür");
    EXPECT_EQ(propertyOf("tür/hinge", 0, "speed"), Value(1));
    EXPECT_THAT(document().accepted().at(0).objects, ElementsAre("tür/hinge"));
    EXPECT_EQ(propertyOf("key", 0, "aliases"), Value(Fields{{"gate/hinge", ObjectRef{"tür/hinge"}}}));
    EXPECT_THAT(savedText(), HasSubstr("world.find('tür')"));
    EXPECT_THAT(sceneProblems(), IsEmpty());
    EXPECT_EQ(document().undoStack().undoText(), "Set id of Gate");

    press(QKeySequence::Undo);
    EXPECT_EQ(savedText(), original);
    EXPECT_THAT(selection().ids(), ElementsAre("gate"));
}

TEST_F(ObjectCard, ANewIdInAPrefabReachesTheMembersOfItsInstances) {
    openGates();
    document().setScope("Gate");
    ASSERT_TRUE(changeId(document(), "hinge", "pivot"));
    ASSERT_TRUE(changeId(document(), "frame", "arch"));
    EXPECT_THAT(changeId(document(), "pivot", "lamp").error().message, HasSubstr("could then no longer name"));
    document().setScope({});
    EXPECT_EQ(propertyOf("gate/pivot", 0, "speed"), Value(1));
    EXPECT_EQ(propertyOf("gate/pivot", 1, "rules").as<RuleList>()->front().action.target, "gate");
    EXPECT_THAT(sceneProblems(), IsEmpty());
}

TEST_F(ObjectCard, ABadOrTakenIdIsRefusedWithTheCause) {
    openGates();
    selection().select("key");
    for (const auto& [id, cause] : std::vector<std::pair<const char*, const char*>>{
             {"gate", "taken by \"Gate\""}, {"a/b", "must not contain"}, {"$self", "must not start"}, {" ", "empty"}}) {
        type("inspector/id", id);
        EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr(cause));
        EXPECT_EQ(textIn("inspector/id"), "key");
    }
    EXPECT_FALSE(changeId(document(), "gate/hinge", "free"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(ObjectCard, NewIdsAreReadableAndNeverTheSame) {
    open(R"("objects": [{"id": "crate-k3x9q"}])");
    EXPECT_THAT(freshId(document(), "Point Light 2"), MatchesRegex("point-light-[0-9a-z]{5}"));
    EXPECT_THAT(freshId(document(), "$#/"), MatchesRegex("object-[0-9a-z]{5}"));
    EXPECT_THAT(freshId(document(), "Tür"), testing::StartsWith("tür-"));
    ASSERT_TRUE(duplicateObjects(document(), {"crate-k3x9q"}));
    EXPECT_THAT(selection().current(), MatchesRegex("crate-[0-9a-z]{5}"));

    FreshIds fresh(document());
    std::set<ObjectId> ids;
    constexpr std::size_t enoughToClashByChance = 20'000;
    for (std::size_t count = 0; count < enoughToClashByChance; ++count) {
        ids.insert(fresh.next("Box"));
    }
    EXPECT_EQ(ids.size(), enoughToClashByChance);
}

TEST_F(ObjectCard, TagsAreAddedSuggestedAndRemovedAlsoOnInstances) {
    openGates();
    selection().set({"gate", "key"});
    toggleTag("enemy, big");
    EXPECT_THAT(document().find("gate")->tags, ElementsAre("solid", "enemy, big"));
    EXPECT_THAT(document().authored("gate")->tags, ElementsAre("enemy, big"));
    EXPECT_EQ(part<QPushButton>("inspector/tags").text(), "enemy, big, —");

    selection().select("first");
    click("inspector/tags");
    auto& offered = *QApplication::activePopupWidget()->findChild<QTreeWidget*>();
    EXPECT_THAT(rowsOf(offered), ElementsAre("enemy, big", "solid"));
    clickRow(offered, 1);
    EXPECT_THAT(document().find("first")->tags, ElementsAre("solid"));

    selection().select("gate");
    toggleTag("solid");
    EXPECT_EQ(document().undoStack().undoText(), "Remove tag solid from Gate");
    type("Transform/position", "4");
    trigger("save");
    openScene(readBytes(document().path()), "again.json");
    EXPECT_THAT(document().find("gate")->tags, ElementsAre("enemy, big"));
}

TEST_F(ObjectCard, OnlyTheTopLevelIsPersistentAndAGroupTakesThatOver) {
    openGates();
    selection().select("lamp");
    EXPECT_FALSE(isShown("persistent"));
    selection().select("gate");
    click("persistent");
    EXPECT_TRUE(document().authored("gate")->persistent);

    ASSERT_TRUE(groupObjects(document(), {"gate", "first"}));
    EXPECT_TRUE(document().find(selection().current())->persistent);
    EXPECT_FALSE(document().authored("gate")->persistent);
}

} // namespace
} // namespace fw::test
