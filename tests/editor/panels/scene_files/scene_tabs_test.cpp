#include "editor/model/base/qt_text.h"
#include "editor/model/project/move_plan.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/window/panels.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"

#include <QFileDialog>
#include <QStatusBar>
#include <QTabBar>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Tabs : public TreeTest {
protected:
    QTabBar& bar() { return child<QTabBar>("sceneTabs"); }

    /// As in `a [b •] c`, with the front one in brackets.
    std::string titles() {
        QStringList texts;
        for (int index = 0; index < bar().count(); ++index) {
            texts << QString(index == bar().currentIndex() ? "[%1]" : "%1").arg(bar().tabText(index));
        }
        return texts.join(' ').toStdString();
    }

    void clickTab(int index, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mouseClick(&bar(), button, {}, bar().tabRect(index).center());
    }

    std::filesystem::path openWith(const std::string& id, const std::string& name) {
        return openScene(sceneJson(R"({"id": ")" + id + "\"}"), name);
    }

    void makeProject() {
        folder.write("framewalk.json",
                     R"({"format": "framewalk-project", "version": 1, "name": "Game", "start": "scenes/level.json"})");
    }

    std::filesystem::path openLevelWithCoin(const std::string& name = "scenes/level.json") {
        if (!exists(coin)) {
            folder.write("prefabs/coin.json",
                         R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}]})");
        }
        return openScene(
            sceneJson(R"({"id": "coin", "prefab": "Coin"})", R"("prefabs": {"Coin": "../prefabs/coin.json"},)"), name);
    }

    std::filesystem::path coin = folder.path() / "prefabs/coin.json";
};

TEST_F(Tabs, EachKeepsItsOwnHistorySelectionAndFolding) {
    openScene(sceneJson(R"({"id": "room"}, {"id": "lamp", "parent": "room"})"), "a.json");
    trigger("addBox");
    services().folding.setFolded("room", true);
    selection().select("room");
    openScene(sceneJson(R"({"id": "room"}, {"id": "rug", "parent": "room"})"), "b.json");
    EXPECT_TRUE(selection().empty());
    EXPECT_FALSE(child<QAction>("undo").isEnabled());
    trigger("addSphere");
    EXPECT_EQ(titles(), "a • [b •]");

    press(QKeySequence("Ctrl+Tab"));
    EXPECT_EQ(outline(), "room Box");
    EXPECT_EQ(selection().current(), "room");
    trigger("undo");
    EXPECT_EQ(titles(), "[a] b •");
    EXPECT_FALSE(child<QAction>("undo").isEnabled());

    clickTab(1);
    EXPECT_EQ(outline(), "room(rug) Sphere");
    EXPECT_FALSE(child<QAction>("redo").isEnabled());
    clickTab(0);
    trigger("redo");
    EXPECT_EQ(outline(), "room Box");
}

TEST_F(Tabs, AnOpenFileComesForwardByAnyOfItsNames) {
    const auto first = openWith("one", "caves/level.json");
    openWith("two", "hills/level.json");
    openWith("three", "R&D.scene.json");
    std::filesystem::create_symlink(first, folder.path() / "link.json");
    for (const auto& name : {folder.path() / "link.json", folder.path() / "hills/../caves/level.json"}) {
        clickTab(2);
        ASSERT_TRUE(services().openers.open(name));
        EXPECT_EQ(titles(), "[caves/level.json] hills/level.json R&&D");
    }
}

TEST_F(Tabs, OnlyAnUntouchedExampleOrEmptySceneGivesWay) {
    trigger("example:turret.json");
    trigger("example:turret.json");
    EXPECT_EQ(titles(), "[turret]");
    trigger("addBox");
    trigger("example:turret.json");
    trigger("new");
    trigger("new");
    openWith("a", "a.json");
    EXPECT_EQ(titles(), "turret • turret (2) Untitled [a]");
}

TEST_F(Tabs, ClosingOneAsksFirstAndItCanBeReopened) {
    const auto first = openWith("a", "a.json");
    trigger("addBox");
    openWith("b", "b.json");
    const DialogScript dialogs({"Cancel", "Save"});
    clickTab(0, Qt::MiddleButton);
    EXPECT_EQ(titles(), "a • [b]");
    QTest::mouseClick(bar().tabButton(0, QTabBar::RightSide), Qt::LeftButton);
    EXPECT_THAT(readBytes(first), HasSubstr("Box"));
    trigger("closeTab");
    EXPECT_EQ(titles(), "[Untitled]");
    trigger("reopenTab");
    trigger("reopenTab");
    EXPECT_EQ(titles(), "b [a]");
}

TEST_F(Tabs, ClosingTheWindowAsksAboutEachAndCancelLosesNothing) {
    openWith("a", "a.json");
    trigger("addBox");
    const auto second = openWith("b", "b.json");
    trigger("addSphere");
    openWith("c", "c.json");
    const DialogScript dialogs({"Don't Save", "Cancel", "Don't Save", "Save"});
    EXPECT_FALSE(window().close());
    EXPECT_EQ(titles(), "a • b • [c]");
    bar().moveTab(2, 0);
    clickTab(1);
    EXPECT_TRUE(window().close());
    EXPECT_THAT(readBytes(second), HasSubstr("Sphere"));

    reopenWindow();
    openFirstScene(sceneFilesContext(services()), {});
    EXPECT_EQ(titles(), "c [a] b");
    EXPECT_EQ(outline(), "a");
}

TEST_F(Tabs, ABackgroundTabFollowsItsFileAndSavesItsQuestionForLater) {
    openWith("a", "a.json");
    openWith("b", "b.json");
    trigger("addBox");
    openWith("c", "c.json");
    {
        const DialogScript none({});
        folder.write("b.json", sceneJson(R"({"id": "theirs"})"));
        folder.write("a.json", sceneJson(R"({"id": "fresh"})"));
        ASSERT_TRUE(QTest::qWaitFor([&] { return services().tabs.all()[0]->node("fresh") != nullptr; }, 60'000));
    }
    const DialogScript dialogs({"Keep Mine"});
    clickTab(1);
    EXPECT_EQ(outline(), "b Box");
    clickTab(0);
    clickTab(1);
}

TEST_F(Tabs, APrefabFileOpensByItselfAndItsSaveReachesTheScenes) {
    openLevelWithCoin();
    trigger("addSphere");
    trigger("save");
    ASSERT_TRUE(services().openers.open(coin));
    document().setScope({});
    EXPECT_EQ(outline(), "c");
    document().setPrefabs("Delete", {});
    EXPECT_FALSE(document().isModified());
    trigger("addBox");
    const DialogScript none({});
    trigger("save");
    EXPECT_THAT(readBytes(coin), testing::AllOf(HasSubstr("framewalk-prefab"), HasSubstr("Box")));

    clickTab(0);
    EXPECT_EQ(outline(), "coin(Box) Sphere");
    EXPECT_EQ(titles(), "[level] coin");
    EXPECT_EQ(document().undoStack().count(), 2) << "the scene keeps its history";
}

TEST_F(Tabs, WhatAPrefabsFileBringsFollowsThatFileAndIsGuardedLikeIt) {
    const auto nest = [&](const std::string& part) {
        folder.write("prefabs/coin.json", R"({"format": "framewalk-prefab", "version": 1,
            "prefabs": {"Glow": [{"id": "g"}, {"parent": "g", "id": ")" +
                                              part + R"("}]},
            "objects": [{"id": "c"}, {"id": "glow", "parent": "c", "prefab": "Glow"}]})");
    };
    openLevelWithCoin();
    trigger("addBox");
    for (const std::string part : {"ray", "spark"}) {
        nest(part);
        ASSERT_TRUE(QTest::qWaitFor([&] { return document().node("coin/glow/" + part) != nullptr; }, 30'000));
    }
    document().setScope("Glow");
    trigger("addSphere");
    nest("theirs");
    const DialogScript dialogs({"Cancel"});
    trigger("save");
    EXPECT_THAT(readBytes(coin), HasSubstr("theirs"));
}

TEST_F(Tabs, APrefabSavedUnderAnotherNameLeavesTheFirstFileAlone) {
    openLevelWithCoin();
    ASSERT_TRUE(services().openers.open(coin));
    trigger("addBox");
    const DialogScript dialogs({pathText(folder.path() / "gem")});
    trigger("saveAs");
    trigger("addSphere");
    trigger("save");
    EXPECT_EQ(titles(), "level [gem]");
    EXPECT_THAT(readBytes(folder.path() / "gem.prefab.json"), testing::AllOf(HasSubstr("Box"), HasSubstr("Sphere")));
    EXPECT_THAT(readBytes(coin), Not(HasSubstr("Box")));
}

TEST_F(Tabs, TwoThatEditedOnePrefabDoNotOverwriteEachOtherUnasked) {
    openLevelWithCoin();
    document().setScope("Coin");
    trigger("addSphere");
    ASSERT_TRUE(services().openers.open(coin));
    trigger("addBox");
    const DialogScript dialogs({"Cancel"});
    trigger("saveAll");
    EXPECT_THAT(readBytes(coin), testing::AllOf(HasSubstr("Sphere"), Not(HasSubstr("Box"))));
    EXPECT_EQ(titles(), "level [coin •]");
}

TEST_F(Tabs, SaveAsDoesNotReplaceTheFileOfATabWithChanges) {
    const auto first = openWith("a", "a.json");
    trigger("addBox");
    openWith("b", "b.json");
    const DialogScript dialogs({pathText(first), "Yes", "OK"});
    trigger("saveAs");
    EXPECT_THAT(dialogs.said(), HasSubstr("open in another tab"));
    EXPECT_EQ(titles(), "a • [b]");
}

TEST_F(Tabs, MovedFilesKeepEditsAndHistoryAndRaiseNoQuestion) {
    makeProject();
    const auto level = openLevelWithCoin();
    ASSERT_TRUE(document().change("Add", {"coin"}, [](SceneObject& object) {
        object.components.push_back({"Mesh", {}, {{"texture", FilePath{"../art/a.png"}}}});
    }));
    trigger("undo");
    ASSERT_TRUE(services().openers.open(coin));
    trigger("addBox");
    const std::filesystem::path root = services().project.folder();
    folder.write("art/a.png", "");
    folder.write("scenes/deep/.keep", "");
    const DialogScript none({});
    const auto plan = planMoves({{root / "prefabs/coin.json", root / "gold.json"},
                                 {root / "scenes/level.json", root / "scenes/deep/one.json"},
                                 {root / "art", root / "images"}},
                                root, registry);
    ASSERT_TRUE(plan) << plan.error().text();
    ASSERT_TRUE(services().project.move(*plan));
    EXPECT_EQ(titles(), "one [gold •]");

    clickTab(0);
    EXPECT_EQ(document().header().pathInProject, "scenes/deep/one.json");
    trigger("redo");
    trigger("saveAll");
    EXPECT_THAT(readBytes(root / "scenes/deep/one.json"),
                testing::AllOf(HasSubstr("../../images/a.png"), HasSubstr("../../gold.json")));
    EXPECT_THAT(readBytes(root / "gold.json"), HasSubstr("Box"));
    EXPECT_FALSE(exists(coin) || exists(level));
}

TEST_F(Tabs, ANewSceneBelongsToTheOpenProject) {
    makeProject();
    openLevelWithCoin();
    ASSERT_TRUE(services().openers.open(coin));
    trigger("new");
    EXPECT_EQ(SceneFolder(document().header()).projectFolder(), services().project.folder());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QTimer::singleShot(0, &window(), [&] { static_cast<QDialog&>(child<QFileDialog>()).accept(); });
    trigger("save");
    EXPECT_EQ(document().header().pathInProject, "scenes/Untitled.scene.json");
}

TEST_F(Tabs, ARunOrATraceThatIsLeftCanBeHadAgain) {
    PlaySession& session = services().session;
    openWith("a", "a.json");
    for (int frames = 0; frames < 3; ++frames) {
        trigger("stepFrame");
    }
    const Position reached = session.moment()->position();
    trigger("new");
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("F6"));
    ASSERT_TRUE(services().openers.open(sourceFolder() / "tests/data/faults/traces/other-engine.jsonl"));
    session.seekFrame(2);

    clickTab(0);
    trigger("replayWithEdits");
    ASSERT_TRUE(QTest::qWaitFor([&] { return session.mode() == PlaySession::Mode::Paused; }, 60'000));
    EXPECT_EQ(session.moment()->position(), reached);
    clickTab(1);
    ASSERT_TRUE(QTest::qWaitFor([&] { return session.isTrace(); }, 60'000));
    EXPECT_EQ(session.moment()->position().frame, 2);
}

} // namespace
} // namespace fw::test
