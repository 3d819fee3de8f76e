// What the panels show of a trace that is opened alone.

#include "editor/panels/tree/tree_view.h"
#include "editor/panels/viewport/viewport.h"
#include "tests/editor/support/play_test.h"

#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QProgressDialog>
#include <QPushButton>

namespace fw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TraceAlone : public PlayTest {
protected:
    std::vector<std::string> treeRows() {
        QApplication::processEvents();
        std::vector<std::string> names;
        const QAbstractItemModel& model = *child<TreeView>().model();
        for (int row = 0; row < model.rowCount(); ++row) {
            names.push_back(model.index(row, 0).data().toString().toStdString());
        }
        return names;
    }

    /// What the inspector's fields for that property hold.
    std::vector<std::string> inspected(const QString& property) {
        QApplication::processEvents();
        std::vector<std::string> texts;
        for (const QWidget* row : window().findChildren<QWidget*>(property)) {
            for (const QLineEdit* field : row->isVisible() ? row->findChildren<QLineEdit*>() : QList<QLineEdit*>()) {
                texts.push_back(field->text().toStdString());
            }
        }
        return texts;
    }

    int redPixels() {
        const QImage screen = child<gfx::Viewport>().grab().toImage();
        int count = 0;
        for (int y = 0; y < screen.height(); ++y) {
            for (int x = 0; x < screen.width(); ++x) {
                const QColor color = screen.pixelColor(x, y);
                count += color.red() > 60 && color.green() < 20 && color.blue() < 20 ? 1 : 0;
            }
        }
        return count;
    }
};

TEST_F(TraceAlone, ReadingCanBeCancelledAndLeavesTheSceneAsItWas) {
    openScene(rangeScene);
    const QString pipe = QString::fromStdString((folder.path() / "endless.jsonl").string());
    ASSERT_EQ(QProcess::execute("mkfifo", {pipe}), 0);
    QProcess writer;
    writer.start("sh", {"-c", R"(exec yes '{"frame": 0, "kind": "frame"}' >"$0")", pipe});
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, [&] {
        if (const auto* dialog = window().findChild<QProgressDialog*>()) {
            QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
        }
    });
    user.start(10);
    EXPECT_FALSE(services().openers.open(pipe.toStdString()));
    EXPECT_FALSE(session().isActive());
    EXPECT_NE(document().authored("turret"), nullptr);
    EXPECT_TRUE(writer.waitForFinished());
}

TEST_F(TraceAlone, TheInspectorRoundsAwayTheNoiseThatTheTraceKeeps) {
    ASSERT_TRUE(services().openers.open(folder.write(
        "noise.jsonl", R"({"frame": 0, "kind": "object", "object": "a", "values": {"position": [7.9000006, 0, 0]}}
{"frame": 0, "kind": "transition", "transition": "created", "object": "a"})")));
    session().seekFrame(0);
    selection().select("a");
    EXPECT_THAT(inspected("position"), ElementsAre("7.9", "0", "0"));
}

TEST_F(TraceAlone, OursFillsTheTreeTheViewportTheInspectorAndPendingAsTheRunDid) {
    const auto scene = openScene(R"({"format": "framewalk-scene", "version": 1,
      "prefabs": {"Spark": [{"id": "spark", "name": "Spark"}]},
      "objects": [{"id": "cart", "name": "Cart", "components": [{"type": "Mesh", "color": "#ff0000"}, {"type": "Spin"},
        {"type": "Script", "source": "function update(self) local n = world.frame() self.laps = n self.object.position = {n / 4, 0, 0} self.object:component('Spin').speed = 10 * n if n == 2 then self.object:setAlarm(0, 5) end world.spawn('Spark') end"}]},
        {"id": "wheel", "name": "Wheel", "parent": "cart"}]})");
    const auto shownAt = [&](FrameNumber frame) {
        session().seekFrame(frame);
        selection().select("cart");
        showDock("pending");
        return std::vector{treeRows(), rows("pendingList"), inspected("position"), inspected("speed")};
    };
    stepTo(4);
    const auto third = shownAt(3);
    const auto first = shownAt(1);
    ASSERT_EQ(third[1].size(), 2U);
    ASSERT_THAT(third[2], Contains("0.75"));
    ASSERT_THAT(third[3], ElementsAre("30"));
    const auto trace = saveWith("exportTrace", "run.jsonl");
    std::filesystem::remove(scene);

    reopenWindow();
    ASSERT_EQ(redPixels(), 0);
    ASSERT_TRUE(services().openers.open(trace));
    EXPECT_EQ(shownAt(3), third);
    EXPECT_EQ(shownAt(1), first);
    EXPECT_GT(redPixels(), 500);
}

TEST_F(TraceAlone, OneWithRecordsOnlyShowsItsTreeAndClaimsNothingElse) {
    ASSERT_TRUE(services().openers.open(sourceFolder() / "tests/data/faults/traces/other-engine.jsonl"));
    session().seekFrame(2);
    selection().select("Mob");
    showDock("pending");
    EXPECT_THAT(treeRows(), ElementsAre("Main", "Mob"));
    EXPECT_THAT(inspected("position"), IsEmpty());
    EXPECT_THAT(rows("pendingList"), IsEmpty());
}

TEST_F(TraceAlone, ItHasNoSceneToEditAndShowsNoDefaultsAsItsOwn) {
    ASSERT_TRUE(services().openers.open(folder.write(
        "odd.jsonl",
        R"({"frame": 1, "kind": "object", "object": "a", "components": [{"type": "Mesh", "values": {"size": 2, "offset": [1, 2, 3]}}]}
{"frame": 1, "kind": "transition", "transition": "created", "object": "a"})")));
    selection().select("a");
    EXPECT_THAT(inspected("offset"), ElementsAre("1", "2", "3"));
    EXPECT_THAT(inspected("size"), IsEmpty());
    EXPECT_THAT(inspected("color"), IsEmpty());
    for (const char* name : {"addComponent", "sceneSettings", "addPrefabFile", "save"}) {
        EXPECT_FALSE(services().commands.find(name)->isEnabled()) << name;
    }
    session().stop();
    EXPECT_TRUE(services().commands.find("sceneSettings")->isEnabled());
}

TEST_F(TraceAlone, BreakpointsFiltersAndPendingTakeItsEnginesNames) {
    ASSERT_TRUE(services().openers.open(sourceFolder() / "tests/data/traces/own-profile.jsonl"));
    session().seekFrame(2);
    showDock("pending");
    EXPECT_THAT(rows("pendingList"),
                ElementsAre(testing::AllOf(HasSubstr("Recycle Bat"), HasSubstr("frame 3 · Flush"))));
    EXPECT_NE(window().findChild<QAction*>("timelinePhase:Flush"), nullptr);
    EXPECT_NE(window().findChild<QAction*>("timelineCallback:Tick"), nullptr);
    EXPECT_EQ(window().findChild<QAction*>("timelineCallback:update"), nullptr);

    showDock("breakpoints");
    QTest::keyClick(&child<QComboBox>("breakSubject"), Qt::Key_Down);
    click("addBreakpoint");
    EXPECT_THAT(rows("breakpointList"), ElementsAre(HasSubstr("Tick")));
    press(Qt::Key_F8);
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 3 · Think · call 1 of 1");
}

} // namespace
} // namespace fw::test
