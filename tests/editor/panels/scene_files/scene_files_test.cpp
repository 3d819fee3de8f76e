#include "editor/model/base/qt_text.h"
#include "editor/model/files/examples.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/shell/dialogs.h"
#include "editor/window/panels.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"

#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QWindow>
#include <future>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SceneFileTest : public TreeTest {
protected:
    std::string title() { return window().windowHandle()->title().toStdString(); }
    void rewrite(std::string_view objects) { folder.write("scene.json", sceneJson(objects)); }
    bool comesToShow(const std::string& rows) {
        return QTest::qWaitFor([&] { return outline() == rows; }, 60'000);
    }

    std::filesystem::path file = openScene(sceneJson(R"({"id": "door"}, {"id": "lamp"})"));
};

TEST_F(SceneFileTest, TheTitleShowsTheNameAndWhetherItIsModified) {
    EXPECT_EQ(title(), "scene.json – Framewalk");
    trigger("addBox");
    EXPECT_EQ(title(), "scene.json* – Framewalk");
    press(QKeySequence("Ctrl+S"));
    EXPECT_EQ(title(), "scene.json – Framewalk");
    EXPECT_THAT(readBytes(file), HasSubstr("Box"));
    trigger("undo");
    EXPECT_EQ(title(), "scene.json* – Framewalk");
}

TEST_F(SceneFileTest, AsksBeforeWorkIsLost) {
    trigger("addBox");
    DialogScript dialogs({"Cancel", "Save", "Save", "Cancel", "Don't Save"});
    EXPECT_FALSE(window().close());
    trigger("closeTab");
    EXPECT_THAT(readBytes(file), HasSubstr("Box"));

    trigger("addSphere");
    EXPECT_FALSE(window().close()); // Save, but then no file is chosen.
    EXPECT_TRUE(window().close());
}

TEST_F(SceneFileTest, AFailedOpenLeavesTheSceneAlone) {
    trigger("addBox");
    DialogScript dialogs({pathText(folder.write("bad.json", "{\n\"format\" 1}")), "OK", "OK"});
    press(QKeySequence("Ctrl+O"));
    EXPECT_FALSE(services().openers.open(folder.path() / "missing.json"));

    EXPECT_THAT(dialogs.said(), HasSubstr("bad.json:2:"));
    EXPECT_EQ(outline(), "door lamp Box");
    EXPECT_EQ(title(), "scene.json* – Framewalk");
    EXPECT_TRUE(document().undoStack().canUndo());
}

TEST_F(SceneFileTest, AFailedSaveLeavesTheDocumentModified) {
    const auto doomed = openScene(sceneJson(""), "gone/scene.json");
    trigger("addBox");
    std::filesystem::remove_all(doomed.parent_path());
    folder.write("gone", "now a file");
    DialogScript dialogs({"OK", "Save", "OK"});
    trigger("save");
    EXPECT_TRUE(document().isModified());
    EXPECT_FALSE(window().close());
    EXPECT_THAT(dialogs.said(), HasSubstr("gone/scene.json"));
}

TEST_F(SceneFileTest, SaveAsElsewhereKeepsPathsWorkingAlsoThoseInTheHistory) {
    openScene(sceneJson(R"({"id": "a", "components": [{"type": "Mesh", "texture": "art/a.png"}]},
                           {"id": "b", "components": [{"type": "Mesh", "texture": "b.png"}]})"));
    ASSERT_TRUE(document().remove("Delete", {"b"}));
    const auto moved = folder.write("levels/.keep", "").parent_path() / "moved.scene.json";
    const DialogScript dialogs({pathText(moved.parent_path() / "moved")});
    trigger("saveAs");
    EXPECT_EQ(title(), "moved.scene.json – Framewalk");
    EXPECT_THAT(readBytes(moved), HasSubstr(R"("../art/a.png")"));

    trigger("undo");
    trigger("save");
    EXPECT_THAT(readBytes(moved), HasSubstr(R"("../art/a.png")"));
    EXPECT_THAT(readBytes(moved), HasSubstr(R"("../b.png")"));
}

TEST_F(SceneFileTest, ACleanDocumentFollowsItsFileAndKeepsTheSelection) {
    selection().select("lamp");
    rewrite(R"({"id": "lamp"}, {"id": "rug"})");
    ASSERT_TRUE(comesToShow("lamp rug"));
    EXPECT_EQ(selection().current(), "lamp");

    std::filesystem::rename(folder.write("next", sceneJson(R"({"id": "cat"})")), file); // As git does it.
    ASSERT_TRUE(comesToShow("cat"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(SceneFileTest, APrefabsOwnFileIsFollowedToo) {
    const auto writePrefab = [&](const std::string& part) {
        folder.write(
            "parts/coin.json",
            R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}, {"parent": "c", "id": ")" + part +
                "\"}]}");
    };
    writePrefab("glow");
    openScene(sceneJson(R"({"id": "coin", "prefab": "Coin"})", R"("prefabs": {"Coin": "parts/coin.json"},)"));
    writePrefab("shine");
    EXPECT_TRUE(comesToShow("coin(shine)"));
}

TEST_F(SceneFileTest, AModifiedDocumentAsksWhenItsFileChanges) {
    trigger("addBox");
    for (const auto& [answer, rows] :
         {std::pair{"Keep Mine", "door lamp Box"}, std::pair{"Reload and Lose Mine", "theirs"}}) {
        DialogScript dialogs({answer});
        rewrite(R"({"name": "theirs", "id": ")" + std::string(answer) + "\"}");
        ASSERT_TRUE(dialogs.finish());
        EXPECT_EQ(outline(), rows);
    }
}

TEST_F(SceneFileTest, AConflictOnDiskOrADeletedFileLosesNothing) {
    DialogScript dialogs({"OK"});
    folder.write("scene.json", "{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}");
    ASSERT_TRUE(dialogs.finish());
    EXPECT_THAT(dialogs.said(), HasSubstr("conflict"));

    std::filesystem::remove(file);
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().isModified(); }, 60'000));
    EXPECT_EQ(outline(), "door lamp");
}

TEST_F(SceneFileTest, AFileThatWasOnlyTouchedRaisesNoQuestion) {
    trigger("addBox");
    folder.write("scene.json", readBytes(file));
    DialogScript none({});
    trigger("save");
    EXPECT_FALSE(document().isModified());
}

TEST_F(SceneFileTest, SavingOverAnothersChangeAsks) {
    trigger("addBox");
    DialogScript dialogs({"Cancel", "Overwrite"});
    rewrite(R"({"id": "theirs"})");
    trigger("save");
    EXPECT_THAT(readBytes(file), HasSubstr("theirs"));
    EXPECT_TRUE(document().isModified());
    trigger("save");
    EXPECT_THAT(readBytes(file), Not(HasSubstr("theirs")));
}

TEST_F(SceneFileTest, RemembersRecentFilesAndStartsWithTheLast) {
    openScene(sceneJson(R"({"id": "other"})"), "R&D.json");
    reopenWindow();
    openFirstScene(sceneFilesContext(services()), {});
    EXPECT_EQ(outline(), "other");

    auto& recent = child<QMenu>("recentMenu");
    emit recent.aboutToShow();
    EXPECT_TRUE(recent.actions().at(0)->text().endsWith("R&&D.json"));
    recent.actions().at(1)->trigger();
    EXPECT_EQ(outline(), "door lamp");
}

TEST_F(SceneFileTest, ShowsTheWarningsOfALoad) {
    EXPECT_FALSE(child<QWidget>("notice").isVisible());
    openScene(sceneJson(R"({"id": "a", "postion": [1, 2, 3]})"));
    EXPECT_TRUE(child<QWidget>("notice").isVisible());
    EXPECT_THAT(child<QWidget>("notice").findChildren<QLabel*>().back()->text().toStdString(), HasSubstr("postion"));
}

TEST_F(SceneFileTest, EveryExampleOpensAsAnUnsavedCopyThatSaysWhatToWatch) {
    const DialogScript none({});
    ASSERT_FALSE(builtInExamples().empty());
    for (const Example& example : builtInExamples()) {
        trigger("example:" + example.file);
        EXPECT_EQ(document().name() + ".json", QFileInfo(example.file).fileName());
        EXPECT_TRUE(document().path().empty());
        EXPECT_TRUE(child<QWidget>("description").isVisible()) << example.file.toStdString();
        EXPECT_FALSE(child<QWidget>("notice").isVisible()) << example.file.toStdString();
    }
}

TEST_F(SceneFileTest, SlowWorkShowsProgressWhileTheWindowLives) {
    std::promise<void> seen;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        if (const auto* progress = window().findChild<QProgressDialog*>();
            progress != nullptr && progress->isVisible()) {
            watcher.stop();
            seen.set_value();
        }
    });
    watcher.start(5);
    auto outcome = std::future_status::timeout;
    runWithProgress(services().window, "Working",
                    [&] { outcome = seen.get_future().wait_for(std::chrono::seconds(60)); });
    EXPECT_EQ(outcome, std::future_status::ready);
}

TEST(UnpackedExamples, OnesThatTheUserChangedAreNeitherOverwrittenNorReused) {
    TempFolder home;
    const QString first = *unpackExamples(pathText(home.path()));
    EXPECT_EQ(*unpackExamples(pathText(home.path())), first);

    const auto changed = home.write("1/turret.json", "mine");
    const QString second = *unpackExamples(pathText(home.path()));
    EXPECT_EQ(readBytes(changed), "mine");
    EXPECT_EQ(readBytes(pathOf(second) / "turret.json"), readBytes(sourceFolder() / "resources/examples/turret.json"));
}

TEST_F(SceneFileTest, AnUneditedPrefabIsTakenFromDiskWithoutLosingOtherEdits) {
    const std::string head = R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"})";
    const auto prefab = folder.write("coin.json", head + "]}");
    openScene(sceneJson(R"({"id": "coin", "prefab": "Coin"})", R"("prefabs": {"Coin": "coin.json"},)"));
    trigger("addBox");
    const DialogScript none({});
    const std::string theirs = head + R"(, {"parent": "c", "id": "shine"}]})";
    folder.write("coin.json", theirs);
    EXPECT_TRUE(comesToShow("coin(shine) Box"));
    trigger("save");
    EXPECT_EQ(readBytes(prefab), theirs);
}

TEST_F(SceneFileTest, ASavedExampleGetsScriptsOfItsOwn) {
    std::filesystem::create_directory(folder.path() / "game");
    for (const auto& [name, script] :
         {std::pair{"one.json", "scripts/follow.lua"}, {"two.json", "two/scripts/follow.lua"}}) {
        trigger("example:bug-camera-lag.json");
        const DialogScript dialogs({pathText(folder.path() / "game" / name)});
        trigger("save");
        const std::string saved = readBytes(folder.path() / "game" / name);
        EXPECT_THAT(saved, testing::AllOf(HasSubstr('"' + std::string(script)), Not(HasSubstr("../"))));
        EXPECT_THAT(readBytes(folder.path() / "game" / script), HasSubstr("function"));
        trigger("save");
        EXPECT_EQ(readBytes(folder.path() / "game" / name), saved);
    }
}

TEST_F(SceneFileTest, AnEditToAnExamplesScriptIsUnsavedWorkAndItsTabFollowsTheCopy) {
    trigger("example:bug-camera-lag.json");
    services().navigator.revealScript({.file = {"scripts/follow.lua"}});
    auto& text = child<QPlainTextEdit>("scriptText");
    QTest::keyClicks(&text, "-- mine ");
    {
        const DialogScript dialogs({"Cancel"});
        trigger("closeTab");
    }
    ASSERT_TRUE(document().isModified());

    const DialogScript dialogs({pathText(folder.path() / "mine.json")});
    trigger("save");
    EXPECT_THAT(readBytes(folder.path() / "scripts/follow.lua"), testing::StartsWith("-- mine "));
    EXPECT_EQ(child<QLabel>("scriptStatus").text(), "Saved to scripts/follow.lua as you type");
    QTest::keyClicks(&text, "too ");
    trigger("save");
    EXPECT_THAT(readBytes(folder.path() / "scripts/follow.lua"), testing::StartsWith("-- mine too "));
    EXPECT_FALSE(document().isModified());
}

TEST_F(SceneFileTest, GivingUpAChangeThatHasNoUndoStepLeavesTheNextSceneClean) {
    trigger("closeTab");
    trigger("example:bug-camera-lag.json");
    services().navigator.revealScript({.file = {"scripts/follow.lua"}});
    QTest::keyClicks(&child<QPlainTextEdit>("scriptText"), "-- mine ");
    const DialogScript dialogs({"Don't Save"});
    trigger("closeTab");
    EXPECT_FALSE(document().isModified());
}

} // namespace
} // namespace fw::test
