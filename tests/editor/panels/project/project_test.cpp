#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/project/git_setup.h"
#include "editor/model/project/new_project.h"
#include "editor/panels/project/file_tree.h"
#include "editor/panels/project/thumbnails.h"
#include "editor/panels/script/code_editor.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/play_test.h"

#include <framewalk/scene_file.h>

#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ProjectPanelTest : public PlayTest {
protected:
    void openStarter() {
        ASSERT_TRUE(createProject(root, "Game", ProjectTemplate::Starter));
        ASSERT_TRUE(services().openers.open(root));
        waitFor("scripts/coin.lua");
    }
    [[nodiscard]] FileTree& files() { return child<FileTree>(); }
    [[nodiscard]] std::string text(const char* path) { return readBytes(root / path); }

    void waitFor(const QString& path) {
        waitUntil([&] { return files().itemOf(path) != nullptr; });
    }
    [[nodiscard]] QPoint placeOf(const QString& path) {
        files().scrollToItem(files().itemOf(path));
        return files().visualItemRect(files().itemOf(path)).center();
    }
    void choose(const QString& path) {
        showDock("project");
        files().setFocus();
        QTest::mouseClick(files().viewport(), Qt::LeftButton, {}, placeOf(path));
    }
    void openRow(const QString& path) {
        choose(path);
        QTest::mouseDClick(files().viewport(), Qt::LeftButton, {}, placeOf(path));
        QApplication::processEvents();
    }
    void typeName(const QString& path, const QString& name) {
        choose(path);
        press(Qt::Key_F2);
        QApplication::processEvents();
        QTest::keyClicks(QApplication::focusWidget(), name);
        press(Qt::Key_Return);
    }
    void dropOn(const QString& path, const QMimeData& data) {
        const QPoint place = placeOf(path);
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDragMoveEvent move(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop}) {
            QApplication::sendEvent(files().viewport(), event);
        }
    }
    [[nodiscard]] std::vector<std::string> shownNames() {
        std::vector<std::string> names;
        names.reserve(static_cast<std::size_t>(files().topLevelItemCount()));
        for (int row = 0; row < files().topLevelItemCount(); ++row) {
            names.push_back(files().topLevelItem(row)->text(0).toStdString());
        }
        return names;
    }
    /// Gives its status.
    int run(const QString& command, const QStringList& arguments) {
        QProcess process;
        process.setWorkingDirectory(pathText(root));
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(command, arguments);
        EXPECT_TRUE(process.waitForFinished(300'000));
        output = process.readAll().toStdString();
        return process.exitCode();
    }
    int git(const QStringList& arguments) {
        return run("git",
                   QStringList{"-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false"} +
                       arguments);
    }

    const std::filesystem::path root = std::filesystem::canonical(folder.path()) / "my game";
    const QString program = QCoreApplication::applicationDirPath() + "/framewalk";
    std::string output;
};

TEST_F(ProjectPanelTest, ANewProjectPlaysFromItsTitleToItsSecondLevel) {
    folder.write("taken/notes.txt", "mine");
    QTimer::singleShot(0, &window(), [this] {
        type("projectPlace", pathText(root.parent_path()));
        type("projectName", "taken");
        EXPECT_FALSE(child<QPushButton>("createProject").isEnabled());
        type("projectName", "my game");
        child<QPushButton>("createProject").click();
    });
    trigger("newProject");
    ASSERT_EQ(document().path(), root / "scenes/title.scene.json");
    EXPECT_TRUE(isInGitRepository(root));

    trigger("playProject");
    session().pause();
    const auto stepUntil = [this](std::string_view scene) {
        for (int frame = 0; frame < 400 && session().moment()->scene()->pathInProject != scene; ++frame) {
            session().step(Step::Frame);
        }
        return session().moment()->scene()->pathInProject == scene;
    };
    session().tapKey("Space");
    ASSERT_TRUE(stepUntil("scenes/level-1.scene.json"));
    session().holdKey("Up", true);
    EXPECT_TRUE(stepUntil("scenes/level-2.scene.json"));
}

TEST_F(ProjectPanelTest, CheckAndAnalyzeFindNothingInTheTemplates) {
    ASSERT_TRUE(createProject(root, "Game", ProjectTemplate::Starter));
    ASSERT_TRUE(createProject(folder.path() / "empty", "Empty", ProjectTemplate::Empty));
    for (const char* project : {".", "../empty"}) {
        EXPECT_EQ(run(program, {"check", project}), 0) << output;
        EXPECT_THAT(output, Not(HasSubstr("warning:")));
    }
    folder.write("play.jsonl", R"({"frame": 2, "key": "Space", "down": true}
{"frame": 5, "key": "Up", "down": true})");
    EXPECT_EQ(run(program, {"analyze", ".", "--frames", "200", "--input", "../play.jsonl", "--format", "json"}), 0);
    EXPECT_THAT(output, Not(HasSubstr("\"code\"")));
}

TEST_F(ProjectPanelTest, SavingATemplatesSceneLeavesNothingToCommit) {
    ASSERT_TRUE(createProject(root, "Game", ProjectTemplate::Starter));
    for (const char* scene : {"scenes/title.scene.json", "scenes/level-1.scene.json", "scenes/level-2.scene.json"}) {
        const std::string before = text(scene);
        ASSERT_TRUE(saveScene(loadScene(root / scene, registry)->scene, root / scene, registry));
        EXPECT_EQ(text(scene), before);
    }
}

TEST_F(ProjectPanelTest, GitMergesTwoBranchesThatEachAddAnObject) {
    ASSERT_TRUE(createProject(root, "Game", ProjectTemplate::Starter));
    const auto link = folder.path() / "it's 100%A $HOME";
    std::filesystem::create_symlink(pathOf(program), link);
    folder.write("my game/.gitattributes", "*.png binary");
    ASSERT_TRUE(setUpGitMerging(root, pathText(link)));
    ASSERT_TRUE(setUpGitMerging(root, pathText(link)));
    EXPECT_EQ(text(".gitattributes"), "*.png binary\n*.json merge=framewalk\n");

    const auto level = root / "scenes/level-1.scene.json";
    const auto commitObject = [&](const char* id) {
        auto loaded = loadScene(level, registry);
        loaded->scene.objects.emplace_back().id = id;
        return saveScene(loaded->scene, level, registry) && git({"commit", "-am", id}) == 0;
    };
    ASSERT_TRUE(git({"add", "."}) == 0 && commitObject("base") && git({"checkout", "-b", "side"}) == 0 &&
                commitObject("theirs") && git({"checkout", "-"}) == 0 && commitObject("ours"))
        << output;
    ASSERT_EQ(git({"merge", "--no-edit", "side"}), 0) << output;
    EXPECT_THAT(readBytes(level), testing::AllOf(HasSubstr("\"ours\""), HasSubstr("\"theirs\"")));
    EXPECT_TRUE(loadScene(level, registry));

    // With the program gone, it is an ordinary conflict that shows both sides.
    std::filesystem::remove(link);
    ASSERT_EQ(git({"reset", "--hard", "HEAD~"}), 0);
    EXPECT_NE(git({"merge", "--no-edit", "side"}), 0);
    EXPECT_THAT(readBytes(level), testing::AllOf(HasSubstr("\"ours\""), HasSubstr("\"theirs\"")));

    ASSERT_TRUE(createProject(root / "inner", "Inner", ProjectTemplate::Empty));
    EXPECT_TRUE(setUpGitMerging(root / "inner", program));
    EXPECT_FALSE(std::filesystem::exists(root / "inner/.git"));
}

TEST_F(ProjectPanelTest, RenamingAFileUpdatesAnEditedUserAndAClosedOne) {
    openStarter();
    openRow("scenes/level-1.scene.json");
    ASSERT_TRUE(document().change("Rename", {"floor"}, [](SceneObject& floor) { floor.name = "Lawn"; }));

    const DialogScript none({});
    typeName("prefabs/coin.json", "gold");
    waitFor("prefabs/gold.json");
    EXPECT_THAT(text("scenes/level-2.scene.json"), HasSubstr("../prefabs/gold.json"));
    EXPECT_THAT(text("scenes/level-1.scene.json"), Not(HasSubstr("Lawn")));
    EXPECT_EQ(document().findPrefab("Coin")->file.path, "../prefabs/gold.json");
    EXPECT_TRUE(document().isModified());

    typeName("scenes/level-1.scene.json", "first");
    waitFor("scenes/first.scene.json");
    trigger("save");
    EXPECT_THAT(text("scenes/first.scene.json"), testing::AllOf(HasSubstr("Lawn"), HasSubstr("gold.json")));
    EXPECT_THAT(text("scripts/title.lua"), HasSubstr("scenes/first.scene.json"));
    EXPECT_FALSE(std::filesystem::exists(root / "prefabs/coin.json"));
    EXPECT_FALSE(std::filesystem::exists(root / "scenes/level-1.scene.json"));

    click("undoMove");
    EXPECT_EQ(document().path(), root / "scenes/level-1.scene.json");
    EXPECT_THAT(text("scripts/title.lua"), HasSubstr("level-1"));
}

TEST_F(ProjectPanelTest, TypedTextSurvivesTheRenamingOfItsModule) {
    openStarter();
    openRow("scripts/player.lua");
    auto& editor = child<CodeEditor>();
    QTest::keyClicks(&editor, "-- typed ");
    typeName("lib/keys.lua", "input");
    waitFor("lib/input.lua");
    EXPECT_THAT(editor.toPlainText().toStdString(), testing::AllOf(HasSubstr("-- typed"), HasSubstr("lib.input")));
    EXPECT_THAT(text("scripts/title.lua"), HasSubstr("lib.input"));
}

TEST_F(ProjectPanelTest, ARenameOntoAnotherFileIsRefused) {
    openStarter();
    DialogScript dialogs({"OK"});
    typeName("prefabs/coin.json", "player");
    ASSERT_TRUE(dialogs.finish());
    EXPECT_THAT(dialogs.said(), HasSubstr("prefabs/player.json: there is one of that name already"));
}

TEST_F(ProjectPanelTest, SearchFindsFilesThatOtherProgramsAdd) {
    openStarter();
    type("projectSearch", "LEVEL scenes");
    EXPECT_THAT(shownNames(), ElementsAre("level-1.scene.json", "level-2.scene.json"));
    folder.write("my game/scenes/more/level-10.json", text("scenes/title.scene.json"));
    waitFor("scenes/more/level-10.json");
    EXPECT_THAT(shownNames(), ElementsAre("level-1.scene.json", "level-2.scene.json", "level-10.json"));

    files().narrow("coin", ProjectFileKind::Prefab);
    EXPECT_THAT(shownNames(), ElementsAre("coin.json"));
}

TEST_F(ProjectPanelTest, DropsMoveItsOwnFilesCopyOthersAndMakePrefabs) {
    openStarter();
    const std::unique_ptr<QMimeData> own(files().model()->mimeData({files().indexAt(placeOf("scripts/title.lua"))}));
    EXPECT_EQ(own->urls().value(0).toLocalFile(), pathText(root / "scripts/title.lua"));
    dropOn("lib", *own);
    waitFor("lib/title.lua");
    EXPECT_THAT(text("scenes/title.scene.json"), HasSubstr("../lib/title.lua"));

    QMimeData foreign;
    foreign.setUrls({QUrl::fromLocalFile(pathText(folder.write("keys.lua", "-- foreign")))});
    dropOn("lib/keys.lua", foreign);
    waitFor("lib/keys-2.lua");
    EXPECT_EQ(text("lib/keys-2.lua"), readBytes(folder.path() / "keys.lua"));

    QMimeData object;
    object.setData(objectIdMimeType, "big-coin");
    const DialogScript dialogs({"=coin", "OK", "=Gem"});
    dropOn("prefabs", object);
    waitFor("prefabs/Gem.json");
    EXPECT_EQ(document().find("big-coin")->prefab, "Gem");
}

TEST_F(ProjectPanelTest, DeletingNamesTheUsersFirst) {
    openStarter();
    choose("scripts/coin.lua");
    DialogScript dialogs({"Cancel"});
    press(Qt::Key_Delete);
    EXPECT_THAT(dialogs.said(), HasSubstr("prefabs/coin.json"));
    EXPECT_TRUE(std::filesystem::exists(root / "scripts/coin.lua"));
}

TEST_F(ProjectPanelTest, AProjectWithoutItsStartSceneIsStillShown) {
    folder.write("my game/framewalk.json", R"({"format": "framewalk-project", "version": 1, "start": "gone.json"})");
    folder.write("my game/a.lua", "");
    EXPECT_TRUE(services().openers.open(root / "framewalk.json"));
    waitFor("a.lua");
    trigger("new");
    EXPECT_EQ(services().project.folder(), root);
}

TEST_F(ProjectPanelTest, ThumbnailsShowAFileOrNothing) {
    openStarter();
    QImage red(300, 100, QImage::Format_RGB32);
    red.fill(Qt::red);
    red.save(pathText(root / "red.png"));
    for (const char* broken : {"a.png", "a.glb", "a.gltf", "z.json"}) {
        folder.write(std::string("my game/") + broken, R"({"format": "framewalk-scene")");
    }
    waitFor("z.json");
    Thumbnails thumbnails(services().project, registry, nullptr);
    const auto pictureOf = [&](const char* path) {
        const ProjectEntry file = *services().project.listing().find(path);
        (void)thumbnails.of(file);
        waitUntil([&] { return !thumbnails.isBusy(); });
        return thumbnails.of(file).toImage();
    };
    EXPECT_EQ(pictureOf("red.png").size(), QSize(96, 32));
    const QColor gold = pictureOf("prefabs/coin.json").pixelColor(48, 48);
    EXPECT_GT(gold.red(), gold.blue() + 40);
    for (const char* broken : {"a.png", "a.glb", "a.gltf", "z.json"}) {
        EXPECT_TRUE(pictureOf(broken).isNull()) << broken;
    }
}

} // namespace
} // namespace fw::test
