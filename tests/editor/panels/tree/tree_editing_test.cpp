#include "editor/model/edits/drag_and_drop.h"
#include "editor/panels/tree/row_delegate.h"
#include "tests/editor/support/tree_test.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QScrollBar>
#include <QStatusBar>
#include <QUndoView>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TreeEditing : public TreeTest {
protected:
    TreeEditing() {
        openScene(sceneJson(R"(
            {"id": "room", "position": [10, 0, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
            {"id": "lamp", "name": "Lámpa", "parent": "room", "components": [{"type": "Light"}]},
            {"id": "door", "parent": "room", "enabled": false, "components": [{"type": "Mesh"}]},
            {"id": "knob", "parent": "door", "components": [{"type": "Mesh"}]},
            {"id": "crate", "position": [12, 4, 0]},
            {"id": "sky"})",
                            R"("prefabs": {"Coin": [{"id": "coin"}, {"id": "glow", "parent": "coin"}]},)"));
    }

    void search(const QString& text) {
        press(QKeySequence("Ctrl+F"));
        child<QLineEdit>("treeSearch").setText(text);
    }

    void dropOnRow(const QMimeData& data, const QString& name) {
        const QPoint point = tree().visualRect(tree().rows().index(rowNamed(name))).center();
        QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(tree().viewport(), &enter);
        QApplication::sendEvent(tree().viewport(), &drop);
    }

    [[nodiscard]] std::string status() { return window().statusBar()->currentMessage().toStdString(); }

    static constexpr auto asOpened = "room(Lámpa door(knob)) crate sky";
};

TEST_F(TreeEditing, DraggingOntoARowReparentsAndKeepsTheWorldTransform) {
    dragRow("crate", "room");
    EXPECT_EQ(outline(), "room(Lámpa door(knob) crate) sky");
    EXPECT_EQ(objectNamed("crate").transform, (SceneTransform{{0, 2, 1}, {0, -90, 0}, {0.5, 0.5, 0.5}}));
    EXPECT_THAT(selection().ids(), ElementsAre("crate"));

    press(QKeySequence("Ctrl+Z"));
    EXPECT_EQ(outline(), asOpened);
    EXPECT_FALSE(document().isModified());
}

TEST_F(TreeEditing, SaysSoWhenTheWorldTransformCannotBeKept) {
    openScene(sceneJson(R"({"id": "wall", "scale": [4, 1, 1]}, {"id": "gone", "scale": [0, 0, 0]},
        {"id": "square", "rotation": [0, 90, 0]}, {"id": "askew", "rotation": [0, 30, 0]})"));
    dragRow("square", "wall");
    EXPECT_THAT(status(), testing::Not(HasSubstr("changed shape")));
    dragRow("askew", "wall");
    EXPECT_THAT(status(), HasSubstr("askew changed shape"));
    dragRow("square", "gone");
    EXPECT_THAT(status(), HasSubstr("square changed shape"));
}

TEST_F(TreeEditing, SaysSoWhenAPasteOrAGroupLandsUnderAZeroScale) {
    openScene(sceneJson(R"({"id": "gone", "scale": [0, 0, 0]}, {"id": "inner", "parent": "gone"},
        {"id": "ball", "position": [1, 2, 3]}, {"id": "cube", "position": [4, 0, 0]})"));
    clickRow("ball");
    press(QKeySequence("Ctrl+X"));
    selection().select("inner");
    press(QKeySequence("Ctrl+V"));
    EXPECT_THAT(status(), HasSubstr("ball changed shape"));

    selection().set({"inner", "cube"});
    press(QKeySequence("Ctrl+G"));
    EXPECT_THAT(status(), HasSubstr("cube changed shape"));
}

TEST_F(TreeEditing, DraggingBetweenRowsReordersTheWholeSelection) {
    clickRow("sky");
    clickRow("crate", Qt::ControlModifier);
    dragRow("sky", "room", 0);
    EXPECT_EQ(outline(), "crate sky room(Lámpa door(knob))");
    EXPECT_EQ(tree().rows().entryAt(rowNamed("room")).order, 3);

    dragRow("door", "room", 1); // Just below an open row is its first place.
    EXPECT_EQ(outline(), "crate sky room(door(knob) Lámpa)");
}

TEST_F(TreeEditing, RefusedCancelledAndIdleDragsLeaveNoStep) {
    dragRow("room", "knob");
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("itself or a descendant"));
    dragRow("room", "room");
    dragRow("crate", "sky", 0);
    holdRowOver("crate", "room");
    press(Qt::Key_Escape);
    releaseRow();

    EXPECT_EQ(outline(), asOpened);
    EXPECT_EQ(document().undoStack().count(), 0);
}

TEST_F(TreeEditing, ADroppedPrefabBecomesAnInstanceWhoseMembersStayPut) {
    QMimeData data;
    data.setData(prefabMimeType, "Coin");
    dropOnRow(data, "sky");
    ASSERT_EQ(outline(), "room(Lámpa door(knob)) crate sky(Coin(glow))");

    clickRow("glow");
    for (const char* keys : {"Del", "Ctrl+D", "Ctrl+X", "Ctrl+G", "Ctrl+Left"}) {
        press(QKeySequence(keys));
    }
    dragRow("crate", "glow");
    EXPECT_EQ(document().undoStack().count(), 1);
}

TEST_F(TreeEditing, ADroppedModelBecomesAChildOfItsRow) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString((folder.path() / "cloud.glb").string()))});
    dropOnRow(data, "sky");
    ASSERT_EQ(outline(), "room(Lámpa door(knob)) crate sky(cloud)");
    EXPECT_EQ(*findField(objectNamed("cloud").components.at(0).properties, "file"), Value(FilePath{"cloud.glb"}));
}

TEST_F(TreeEditing, CopyIdGivesTheIdAndNotTheName) {
    clickRow("Lámpa");
    trigger("copyId");
    EXPECT_EQ(QGuiApplication::clipboard()->text(), "lamp");
}

TEST_F(TreeEditing, TheCheckBoxSetsTheFlagAndDescendantsShowAsOff) {
    EXPECT_EQ(lookOfRow("door").state, ShownState::Disabled);
    EXPECT_EQ(lookOfRow("Lámpa").state, ShownState::Alive);

    clickCheckBox("room");
    EXPECT_FALSE(objectNamed("room").enabled);
    EXPECT_EQ(lookOfRow("Lámpa").state, ShownState::OffThroughParent);
    EXPECT_EQ(lookOfRow("Lámpa").checked, true);

    clickRow("crate");
    clickRow("sky", Qt::ShiftModifier);
    press(Qt::Key_Space);
    EXPECT_FALSE(objectNamed("crate").enabled || objectNamed("sky").enabled);
    EXPECT_EQ(document().undoStack().count(), 2);
}

TEST_F(TreeEditing, UndoingADeleteRestoresIdsPlacesAndSelection) {
    const Scene before = document().snapshot();
    clickRow("crate");
    clickRow("Lámpa", Qt::ControlModifier);
    press(Qt::Key_Delete);
    EXPECT_EQ(outline(), "room(door(knob)) sky");
    EXPECT_TRUE(selection().empty());

    press(QKeySequence("Ctrl+Z"));
    EXPECT_TRUE(document().snapshot() == before);
    EXPECT_THAT(selection().ids(), ElementsAre("crate", "lamp"));
}

TEST_F(TreeEditing, ANameThatLooksLikeMarkupStaysAsTyped) {
    clickRow("sky");
    press(Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "<b>x</b>&y");
    press(Qt::Key_Return);
    QApplication::processEvents();

    EXPECT_EQ(document().find("sky")->name, "<b>x</b>&y");
    EXPECT_THAT(tree().currentIndex().data(Qt::ToolTipRole).toString().toStdString(),
                HasSubstr("&lt;b&gt;x&lt;/b&gt;&amp;y"));
    EXPECT_EQ(child<QAction>("undo").text().toStdString(), "&Undo Rename sky to <b>x</b>&&y");
    EXPECT_TRUE(tree().hasFocus());
}

TEST_F(TreeEditing, AddsBesideOrUnderTheSelectionWithNumberedNames) {
    clickRow("crate");
    trigger("addBox");
    trigger("addBox");
    trigger("addChildPointLight");
    EXPECT_EQ(outline(), "room(Lámpa door(knob)) crate Box Box 2(Point Light) sky");
    EXPECT_EQ(objectNamed("Point Light").components.at(0), (ComponentData{"Light", "", {{"kind", "point"}}}));
}

TEST_F(TreeEditing, GroupsAndMovesByKeyboard) {
    clickRow("crate");
    press(QKeySequence("Shift+Down"));
    press(QKeySequence("Ctrl+Up"));
    EXPECT_EQ(outline(), "crate sky room(Lámpa door(knob))");
    press(QKeySequence("Ctrl+Up"));
    EXPECT_EQ(document().undoStack().count(), 1);

    press(QKeySequence("Ctrl+G"));
    press(Qt::Key_Escape); // Declines to rename it.
    EXPECT_EQ(outline(), "Group(crate sky) room(Lámpa door(knob))");
    EXPECT_EQ(objectNamed("Group").transform.position, DVec3(6, 2, 0));
    EXPECT_EQ(DVec3(document().worldMatrix("crate")[3]), DVec3(12, 4, 0));

    press(QKeySequence("Ctrl+Down"));
    press(QKeySequence("Ctrl+Right"));
    EXPECT_EQ(outline(), "room(Lámpa door(knob) Group(crate sky))");
    press(QKeySequence("Ctrl+Left"));
    EXPECT_EQ(outline(), "room(Lámpa door(knob)) Group(crate sky)");
}

TEST_F(TreeEditing, SearchesByNameTypeAndStateAndShowsTheWayThere) {
    const std::vector<std::pair<const char*, const char*>> cases{{"LÁMP", "room(Lámpa)"},
                                                                 {"t:mesh", "room(door(knob))"},
                                                                 {"is:disabled", "room(door)"},
                                                                 {"is:off kn", "room(door(knob))"},
                                                                 {"is:enabled t:m", ""},
                                                                 {"r is:enabled", "room crate"},
                                                                 {"", asOpened}};
    for (const auto& [typed, shown] : cases) {
        search(typed);
        EXPECT_EQ(outline(), shown) << typed;
    }

    search("t:mesh");
    press(Qt::Key_Return);
    EXPECT_THAT(selection().ids(), ElementsAre("door"));
    press(QKeySequence("Ctrl+A"));
    EXPECT_THAT(selection().ids(), testing::UnorderedElementsAre("door", "knob"));
}

TEST_F(TreeEditing, FoldsAndOpensAgainForASelectionMadeElsewhere) {
    const QRect row = tree().visualRect(tree().rows().index(0));
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, Qt::AltModifier, rowParts(row, 0).chevron.center());
    EXPECT_EQ(outline(), "room crate sky");
    clickRow("room");
    press(Qt::Key_Right);
    EXPECT_EQ(outline(), "room(Lámpa door) crate sky");

    selection().select("knob");
    EXPECT_EQ(outline(), asOpened);
    EXPECT_EQ(tree().currentIndex().row(), rowNamed("knob"));
}

TEST_F(TreeEditing, ItsKeysWorkInTheViewportButLeaveTextAlone) {
    EXPECT_TRUE(tree().hasFocus());
    selection().select("sky");
    search("sk");
    press(QKeySequence("Ctrl+A"));
    press(Qt::Key_Delete);
    EXPECT_EQ(outline(), asOpened);

    child<QWidget>("viewport").setFocus();
    press(QKeySequence("Ctrl+D"));
    EXPECT_EQ(outline(), "room(Lámpa door(knob)) crate sky sky 2");
    press(QKeySequence("Ctrl+A"));
    press(Qt::Key_Delete);
    EXPECT_EQ(outline(), "");
}

TEST_F(TreeEditing, TheContextMenuActsOnTheRowThatWasClicked) {
    const QPoint point = tree().visualRect(tree().rows().index(rowNamed("crate"))).center();
    QTest::mouseClick(tree().viewport(), Qt::RightButton, {}, point);
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, tree().viewport()->mapToGlobal(point));
    QApplication::sendEvent(tree().viewport(), &event);
    auto& menu = child<QMenu>("objectContextMenu");
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&child<QAction>("delete")).center());
    EXPECT_EQ(outline(), "room(Lámpa door(knob)) sky");
}

TEST_F(TreeEditing, TheHistoryPanelGoesBackToAnyStep) {
    trigger("addBox");
    trigger("addSphere");
    trigger("addCamera");
    services().docks.show("history");
    auto& history = child<QUndoView>();
    QTest::mouseClick(history.viewport(), Qt::LeftButton, {},
                      history.visualRect(history.model()->index(1, 0)).center());
    EXPECT_EQ(outline(), std::string(asOpened) + " Box");
}

TEST_F(TreeEditing, StaysScrolledWhereItWasWhenRowsChange) {
    for (int count = 0; count < 7; ++count) {
        trigger("selectAll");
        trigger("duplicate");
    }
    selection().clear();
    QApplication::processEvents();
    tree().verticalScrollBar()->setValue(300);
    ASSERT_TRUE(document().remove("Delete", {"sky"}));
    QApplication::processEvents();
    EXPECT_EQ(tree().rowAt(0), 300);
}

} // namespace
} // namespace fw::test
