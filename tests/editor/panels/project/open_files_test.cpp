// What the Project panel's commands mean for files that are open, or kept for recovery.

#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/new_project.h"
#include "editor/panels/project/file_commands.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/window/panels.h"
#include "serialization/project/lone_prefab.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/play_test.h"
#include "tests/editor/support/tree_test.h"

#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QScopeGuard>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class OpenFiles : public PlayTest {
protected:
    void openStarter() {
        ASSERT_TRUE(createProject(root, "Game", ProjectTemplate::Starter));
        open("scenes/level-1.scene.json");
    }
    void open(const char* path) { ASSERT_TRUE(services().openers.open(root / path)); }
    [[nodiscard]] FileCommands& commands() { return child<FileCommands>(); }
    [[nodiscard]] std::string text(const char* path) { return readBytes(root / path); }

    [[nodiscard]] std::string banner(const char* name = "notice") {
        QString shown;
        for (const QLabel* label : child<QFrame>(name).findChildren<QLabel*>()) {
            shown += label->isVisible() ? label->text() : QString();
        }
        return shown.toStdString();
    }
    [[nodiscard]] std::string recoveryCopies() {
        std::string all;
        for (const QFileInfo& file : QDir(pathText(folder.path() / "settings/recovery")).entryInfoList({"*.json"})) {
            all += readBytes(pathOf(file.filePath()));
        }
        return all;
    }
    void answer(const QString& action, const QStringList& answers) {
        const DialogScript dialogs(answers);
        trigger(action);
    }
    /// Until the test ends.
    [[nodiscard]] static auto setVariable(const char* name, const std::filesystem::path& value) {
        const QByteArray before = qgetenv(name);
        qputenv(name, pathText(value).toUtf8());
        return qScopeGuard([name, before] { before.isEmpty() ? qunsetenv(name) : qputenv(name, before); });
    }

    const std::filesystem::path root = std::filesystem::canonical(folder.path()) / "my game";
};

TEST_F(OpenFiles, ARecoveryCopyFollowsAMoveAtOnceAlsoIfItWasLeftForLater) {
    settings.setValue(preference::autosaveSeconds, preference::longestAutosaveSeconds);
    openStarter();
    trigger("addSphere");
    open("prefabs/coin.json");
    trigger("addCapsule");
    reopenWindow();
    open("scenes/level-2.scene.json");
    trigger("addBox");
    commands().rename(root / "scripts/coin.lua", "money");
    commands().rename(root / "scenes", "levels");
    commands().rename(root / "prefabs/coin.json", "gold");
    waitUntil([&] { return recoveryCopies().find("Box") != std::string::npos; });
    EXPECT_THAT(recoveryCopies(), Not(HasSubstr("coin.lua")));

    answer("recover", {"Recover"});
    answer("saveAll", {"Overwrite", "Overwrite"});
    EXPECT_THAT(text("levels/level-1.scene.json"), HasSubstr("Sphere"));
    EXPECT_THAT(text("levels/level-1.scene.json"), HasSubstr("prefabs/gold.json"));
    EXPECT_THAT(text("prefabs/gold.json"), HasSubstr("Capsule"));
    EXPECT_THAT(text("prefabs/gold.json"), HasSubstr("money.lua"));
    EXPECT_FALSE(exists(root / "scenes"));
    EXPECT_FALSE(exists(root / "prefabs/coin.json"));
}

TEST_F(OpenFiles, AnotherWindowFollowsAMove) {
    openStarter();
    const std::unique_ptr<MainWindow> other(&MainWindow::open(registry, settings));
    Services& theirs = other->services();
    ASSERT_TRUE(theirs.openers.open(root / "scenes/level-2.scene.json"));
    theirs.commands.find("addSphere")->trigger();
    commands().rename(root / "scenes/level-2.scene.json", "cave");
    commands().rename(root / "prefabs", "parts");

    const DialogScript none({});
    theirs.commands.find("save")->trigger();
    EXPECT_THAT(text("scenes/cave.scene.json"), HasSubstr("Sphere"));
    EXPECT_FALSE(exists(root / "scenes/level-2.scene.json"));
    EXPECT_FALSE(exists(root / "prefabs"));
}

TEST_F(OpenFiles, AUserInAProjectWithinTheProjectIsLeftToBeSaved) {
    folder.write("my game/mod/framewalk.json", R"({"format": "framewalk-project", "version": 1})");
    folder.write("my game/framewalk.json", R"({"format": "framewalk-project", "version": 1})");
    folder.write("my game/a.lua", "");
    openScene(sceneJson(R"({"id": "a", "components": [{"type": "Script", "file": "../a.lua"}]})"),
              "my game/mod/s.json");
    openScene(sceneJson(""), "my game/s.json");
    commands().rename(root / "a.lua", "b");
    trigger("saveAll");
    EXPECT_THAT(text("mod/s.json"), HasSubstr("../b.lua"));
}

TEST_F(OpenFiles, AVariantAndItsBaseKeepTheirEditsWhenBothMove) {
    openStarter();
    const std::string base = text("prefabs/coin.json");
    {
        const DialogScript dialogs({"=Gem"});
        commands().newVariant(root / "prefabs/coin.json");
    }
    EXPECT_EQ(document().path(), root / "prefabs/Gem.json");
    EXPECT_EQ(text("prefabs/coin.json"), base);
    trigger("addSphere");
    open("prefabs/coin.json");
    trigger("addCapsule");
    waitUntil([&] { return services().project.listing().find("prefabs/Gem.json") != nullptr; });
    commands().drop({root / "prefabs/Gem.json"}, root);
    commands().drop({root / "prefabs/coin.json"}, root / "lib");
    child<QAbstractButton>("undoMove").click();
    commands().rename(root / "prefabs", "parts");
    answer("saveAll", {});

    const auto gem = openPrefabFile(root / "Gem.json", registry);
    ASSERT_TRUE(gem);
    EXPECT_EQ(gem->scene.prefabs.back().file.path, "parts/coin.json");
    EXPECT_THAT(text("Gem.json"), HasSubstr("Sphere"));
    EXPECT_THAT(text("parts/coin.json"), HasSubstr("Capsule"));
    EXPECT_FALSE(exists(root / "prefabs"));
    EXPECT_FALSE(exists(root / "lib/coin.json"));
}

TEST_F(OpenFiles, MarksFollowAClosedScene) {
    openStarter();
    const ObjectId id = document().root().children.front()->object.id;
    services().visibility.set(document(), Visibility::Flag::Locked, {id}, true);
    trigger("closeTab");
    commands().rename(root / "scenes", "levels");
    open("levels/level-1.scene.json");
    EXPECT_TRUE(services().visibility.isOwn(document(), Visibility::Flag::Locked, id));
}

TEST_F(OpenFiles, AMoveDuringARunSaysWhatItMeans) {
    openStarter();
    session().step(Step::Frame);
    commands().rename(root / "scenes", "levels");
    EXPECT_THAT(banner("filesMoved"), HasSubstr("The run looks for the old paths"));
    session().step(Step::Frame);
    session().stop();
    session().step(Step::Frame);
    EXPECT_THAT(session().history()->errors(), IsEmpty());
}

TEST_F(OpenFiles, DeletingClosesOnlyTheTabsThatHaveNothingToLose) {
    const auto trash = setVariable("XDG_DATA_HOME", folder.path());
    openStarter();
    trigger("addSphere");
    open("scenes/level-2.scene.json");
    const DialogScript dialogs({"Move to Trash"});
    commands().trash({root / "scenes"});
    EXPECT_THAT(dialogs.said(), HasSubstr("level-1.scene.json has unsaved changes"));
    ASSERT_EQ(services().tabs.all().size(), 1U);
    trigger("saveAll");
    EXPECT_FALSE(exists(root / "scenes/level-2.scene.json"));
    EXPECT_THAT(text("scenes/level-1.scene.json"), HasSubstr("Sphere"));
}

TEST_F(OpenFiles, AFileThatGoesAndComesBackLeavesNoUnsavedChanges) {
    const auto file = openScene(sceneJson(R"({"id": "a"})"));
    const DialogScript none({});
    for (const std::string id : {"a", "b"}) {
        std::filesystem::remove(file);
        waitUntil([&] { return document().isModified(); });
        folder.write("scene.json", sceneJson(R"({"id": ")" + id + "\"}"));
        waitUntil([&] { return !document().isModified() && document().find(id) != nullptr; });
        EXPECT_EQ(banner(), "");
    }
    std::filesystem::remove(file);
    waitUntil([&] { return document().isModified(); });
    trigger("addBox");
    folder.write("scene.json", sceneJson(R"({"id": "b"})"));
    waitUntil([&] { return banner().empty(); });
    EXPECT_TRUE(document().isModified());
}

TEST_F(OpenFiles, AMergeConflictShowsBothSidesAndTheChosenOneIsKept) {
    const auto file = openScene(sceneJson(R"({"id": "hero"})"));
    const std::string conflicted =
        sceneJson("{\"id\": \"rock\"},\r\n    {\"id\": \"hero\",\r\n<<<<<<< HEAD\r\n\"name\": \"Al\"\r\n"
                  "||||||| base\r\n\"name\": \"Bo\"\r\n=======\r\n\"name\": \"Cy\"\r\n>>>>>>> b\r\n}");
    DialogScript dialogs({"Cancel"});
    folder.write("scene.json", conflicted);
    ASSERT_TRUE(dialogs.finish());
    EXPECT_THAT(dialogs.said(), HasSubstr("object hero\nOurs:  \"name\": \"Al\"\nTheirs:  \"name\": \"Cy\""));
    trigger("new");
    trigger("previousTab");
    EXPECT_THAT(banner(), HasSubstr("earlier version"));
    EXPECT_EQ(readBytes(file), conflicted);
}

TEST_F(OpenFiles, ConflictsInASceneAndInItsPrefabAreResolvedInTurn) {
    const auto choice = [](const std::string& id) {
        return R"({"id": ")" + id + "\",\n<<<<<<< ours\n\"name\": \"Al\"\n=======\n\"name\": \"Cy\"\n>>>>>>> theirs\n}";
    };
    folder.write("my game/parts/c.json",
                 R"({"format": "framewalk-prefab", "version": 1, "objects": [)" + choice("c") + "]}");
    folder.write("my game/s.json", sceneJson(choice("hero"), R"("prefabs": {"C": "parts/c.json"},)"));
    const DialogScript dialogs({"Keep Theirs", "Keep Ours"});
    open("s.json");
    EXPECT_EQ(document().find("hero")->name, "Cy");
    EXPECT_EQ(document().prefabs().front().objects.front().name, "Al");
}

TEST_F(OpenFiles, AReopenedTabShowsItsWarningsWhenItIsFirstSeen) {
    openScene(sceneJson(R"({"id": "a", "colour": 1})"), "odd.json");
    openScene(sceneJson(""), "plain.json");
    reopenWindow();
    openFirstScene(sceneFilesContext(services()), {});
    QApplication::processEvents();
    EXPECT_EQ(banner(), "");
    trigger("nextTab");
    EXPECT_THAT(banner(), HasSubstr("colour"));
}

TEST_F(OpenFiles, AStartSceneMakesAProjectOfAFolderWhoseScenesAreOpen) {
    folder.write("my game/lib/util.lua", "return {}");
    openScene(sceneJson(R"json({"id": "a", "components": [{"type": "Script", "source": "require('lib.util')"}]})json"),
              "my game/caves/deep.json");
    openScene(sceneJson(""), "my game/title.json");
    const DialogScript dialogs({"Make a Project"});
    commands().setStart(root / "title.json");
    commands().setStart(root / "caves/deep.json");
    trigger("playProject");
    session().pause();
    session().step(Step::Frame);
    EXPECT_EQ(document().header().pathInProject, "caves/deep.json");
    EXPECT_THAT(session().history()->errors(), IsEmpty());
}

TEST_F(OpenFiles, StoppingTheProjectReturnsToTheSceneThatWasEdited) {
    openStarter();
    trigger("playProject");
    session().pause();
    QApplication::processEvents();
    EXPECT_EQ(document().name(), "title.scene.json");
    session().stop();
    waitUntil([&] { return document().name() == "level-1.scene.json"; });

    folder.write("my game/scripts/title.lua", "function update() error('no') end");
    trigger("playProject");
    waitUntil([&] { return session().mode() == PlaySession::Mode::Paused; });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    session().stop();
    QApplication::processEvents();
    EXPECT_EQ(document().name(), "title.scene.json");
}

TEST_F(OpenFiles, ANewProjectOpensWithoutGit) {
    const auto noPrograms = setVariable("PATH", folder.path());
    QTimer::singleShot(0, &window(), [this] {
        type("projectPlace", pathText(root.parent_path()));
        type("projectName", "my game");
        child<QPushButton>("createProject").click();
    });
    trigger("newProject");
    EXPECT_EQ(document().path(), root / "scenes/title.scene.json");
    EXPECT_THAT(banner(), HasSubstr("git is not installed"));
}

TEST_F(OpenFiles, AReadOnlyUserStopsAMove) {
    openStarter();
    std::filesystem::permissions(root / "prefabs/coin.json", std::filesystem::perms::owner_read);
    if (QFileInfo(pathText(root / "prefabs/coin.json")).isWritable()) {
        GTEST_SKIP() << "this account may write any file";
    }
    const DialogScript dialogs({"OK"});
    commands().rename(root / "scripts/coin.lua", "money");
    EXPECT_THAT(dialogs.said(), HasSubstr("read-only"));
    EXPECT_TRUE(exists(root / "scripts/coin.lua"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(OpenFiles, AnOpenedRunIsSavedAsAProjectThatPlaysOn) {
    openStarter();
    session().step(Step::Frame);
    answer("saveRun", {pathText(folder.path() / "bug.fwrun")});
    trigger("closeTab");
    std::filesystem::remove_all(root);
    ASSERT_TRUE(services().openers.open(folder.path() / "bug.fwrun"));
    waitUntil([&] { return session().mode() == PlaySession::Mode::Paused; });
    session().stop();
    answer("save", {"Save as a New Project…", pathText(root)});
    EXPECT_EQ(banner(), "");

    reopenWindow();
    open("framewalk.json");
    EXPECT_EQ(document().path(), root / "scenes/level-1.scene.json");
    session().step(Step::Frame);
    session().holdKey("Up", true);
    const auto isInLevel2 = [&] { return session().moment()->scene()->pathInProject == "scenes/level-2.scene.json"; };
    for (int frame = 0; frame < 400 && !isInLevel2(); ++frame) {
        session().step(Step::Frame);
    }
    session().step(Step::Frame);
    EXPECT_TRUE(isInLevel2());
    EXPECT_THAT(session().history()->errors(), IsEmpty());
}

} // namespace
} // namespace fw::test
