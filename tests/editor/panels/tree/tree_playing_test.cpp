#include "editor/model/session/play_session.h"
#include "tests/editor/support/tree_test.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>

namespace fw::test {
namespace {

class TreePlaying : public TreeTest {
protected:
    TreePlaying() {
        openScene(sceneJson(R"(
            {"id": "boss", "components": [{"type": "Rules", "rules": [
                {"on": "update", "if": {"frame": 2}, "do": "remove", "target": "b"},
                {"on": "update", "if": {"frame": 2}, "do": "remove", "target": "a"},
                {"on": "update", "if": {"frame": 2}, "do": "remove", "target": "d"}]}]},
            {"id": "a"}, {"id": "lid", "parent": "a"}, {"id": "b"}, {"id": "c", "components": [{"type": "Probe"}]},
            {"id": "hinge", "parent": "c"}, {"id": "d"})",
                            R"("prefabs": {"Coin": [{"id": "coin", "name": "Coin"}]},)"));
        press(Qt::Key_F10);
        press(Qt::Key_F10);
    }

    std::string noteOn(const QString& name) { return lookOfRow(name).note.toStdString(); }

    static constexpr auto everything = "boss a(lid) b c(hinge) d";
};

TEST_F(TreePlaying, DeletedObjectsStayInTheirPlacesForOneStep) {
    press(Qt::Key_F10);
    EXPECT_EQ(outline(), everything);
    for (const char* name : {"a", "lid", "b", "d"}) {
        EXPECT_EQ(lookOfRow(name).state, ShownState::JustDeleted) << name;
    }
    EXPECT_EQ(tree().rows().entryAt(rowNamed("c")).order, 2);

    press(Qt::Key_F10);
    EXPECT_EQ(outline(), "boss c(hinge)");
    press(QKeySequence("Shift+F10"));
    press(QKeySequence("Shift+F10"));
    EXPECT_EQ(outline(), everything);
    EXPECT_EQ(lookOfRow("a").state, ShownState::Alive);
}

TEST_F(TreePlaying, ShowsWhoIsCalledNextAndWhatIsMarked) {
    press(Qt::Key_F11);
    EXPECT_TRUE(lookOfRow("boss").calledNext);
    EXPECT_EQ(noteOn("boss"), "update");
    press(Qt::Key_F11);
    EXPECT_EQ(lookOfRow("lid").state, ShownState::Marked);

    child<QLineEdit>("treeSearch").setText("is:marked");
    EXPECT_EQ(outline(), "a(lid) b d");
}

TEST_F(TreePlaying, TogglingRemovingAndSpawningAreDeferredAndLeaveTheSceneAlone) {
    const Scene authored = document().snapshot();
    clickCheckBox("c");
    clickRow("boss");
    press(Qt::Key_Delete);
    clickRow("c");
    auto& spawn = child<QMenu>("spawnChildMenu");
    emit spawn.aboutToShow();
    spawn.actions().at(0)->trigger();

    EXPECT_EQ(services().session.queued().size(), 3U);
    EXPECT_EQ(outline(), "boss a(lid) b c(hinge Coin) d");
    EXPECT_EQ(lookOfRow("c").state, ShownState::AboutToChange);
    EXPECT_EQ(lookOfRow("c").checked, false);
    EXPECT_EQ(noteOn("boss"), "remove queued");
    EXPECT_EQ(lookOfRow("Coin").state, ShownState::PendingSpawn);

    press(Qt::Key_F10);
    EXPECT_EQ(lookOfRow("boss").state, ShownState::JustDeleted);
    EXPECT_EQ(lookOfRow("c").state, ShownState::Disabled);
    EXPECT_EQ(noteOn("c"), "disabled");
    EXPECT_EQ(lookOfRow("hinge").state, ShownState::OffThroughParent);
    clickRow("Coin#1");

    press(QKeySequence("Shift+F5"));
    QApplication::processEvents();
    EXPECT_EQ(outline(), everything);
    EXPECT_TRUE(selection().empty());
    EXPECT_TRUE(document().snapshot() == authored);
    EXPECT_EQ(document().undoStack().count(), 0);
}

TEST_F(TreePlaying, ADraggedRowAsksForANewParent) {
    dragRow("hinge", "boss");
    EXPECT_EQ(outline(), everything);
    press(Qt::Key_F10);
    EXPECT_EQ(outline(), "boss(hinge) a(lid) b c d");
    EXPECT_FALSE(document().isModified());
}

} // namespace
} // namespace fw::test
