#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/window/panels.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"

#include <QApplication>
#include <QDir>
#include <QProcess>

namespace fw::test {
namespace {

constexpr auto victimSettingsVariable = "FRAMEWALK_TEST_SETTINGS";

/// Not a test: `Recovery.WorkSurvivesAKill` runs it as the process to kill.
TEST(RecoveryVictim, DISABLED_EditsAndWaits) {
    ASSERT_TRUE(qEnvironmentVariableIsSet(victimSettingsVariable));
    QSettings settings(qEnvironmentVariable(victimSettingsVariable), QSettings::IniFormat);
    const Registry registry = Registry::withBuiltIns();
    MainWindow window(registry, settings);
    window.services().commands.find("addCapsule")->trigger();
    QTest::qWait(120'000);
}

class Recovery : public TreeTest {
protected:
    Recovery() {
        settings.setValue(preference::autosaveSeconds, 1);
        settings.sync();
    }

    qsizetype copies() { return QDir(pathText(folder.path() / "settings/recovery")).entryList({"*.json"}).size(); }
    bool comesToHaveACopy() {
        return QTest::qWaitFor([&] { return copies() == 1; }, 60'000);
    }
};

TEST_F(Recovery, WorkSurvivesAKill) {
    QProcess victim;
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert(victimSettingsVariable, settings.fileName());
    victim.setProcessEnvironment(environment);
    victim.start(QCoreApplication::applicationFilePath(),
                 {"--gtest_also_run_disabled_tests", "--gtest_filter=RecoveryVictim.*"});
    ASSERT_TRUE(comesToHaveACopy());
    {
        const DialogScript none({}); // A living editor's copy is its own.
        trigger("recover");
    }
    victim.kill();
    ASSERT_TRUE(victim.waitForFinished());

    const DialogScript dialogs({"Recover"});
    openFirstScene(sceneFilesContext(services()), {});
    EXPECT_EQ(outline(), "Capsule");
    EXPECT_TRUE(document().isModified());
    EXPECT_TRUE(document().path().empty());
    EXPECT_EQ(copies(), 1);
}

TEST_F(Recovery, ARecoveredSceneKnowsItsFileAndThatOthersHaveChangedIt) {
    const auto file = openScene(sceneJson(R"({"id": "door"})"));
    trigger("addBox");
    reopenWindow(); // Without closing, as at a logout.
    folder.write("scene.json", sceneJson(R"({"id": "theirs"})"));

    DialogScript dialogs({"Later", "Recover", "Overwrite"});
    openFirstScene(sceneFilesContext(services()), file);
    EXPECT_EQ(outline(), "theirs");
    trigger("recover");
    EXPECT_EQ(outline(), "door Box");
    trigger("save");
    EXPECT_THAT(readBytes(file), testing::HasSubstr("Box"));
    EXPECT_EQ(copies(), 0);
}

TEST_F(Recovery, WorkThatWasGivenUpIsNotOfferedAgain) {
    trigger("addBox");
    ASSERT_TRUE(comesToHaveACopy());
    const DialogScript dialogs({"Don't Save", "Delete the Copy"});
    EXPECT_TRUE(window().close());
    reopenWindow();
    EXPECT_EQ(copies(), 0);

    trigger("addBox");
    reopenWindow();
    trigger("recover");
    EXPECT_EQ(copies(), 0);
    EXPECT_EQ(outline(), "");
}

TEST_F(Recovery, ADamagedCopyIsReportedAndKept) {
    folder.write("settings/recovery/0123.json", R"({"format": "framewalk-sc)");
    const DialogScript dialogs({"Recover", "OK"});
    trigger("recover");
    EXPECT_THAT(dialogs.said(), testing::HasSubstr("0123.json:1:"));
    EXPECT_EQ(copies(), 1);
}

TEST_F(Recovery, EveryTabComesBackWithOneQuestion) {
    openScene(sceneJson(R"({"id": "calm"})"), "clean.json");
    const auto level = openScene(sceneJson(R"({"id": "door"})"), "level.json");
    trigger("addBox");
    trigger("new"); // At once, before the edit has been copied.
    trigger("addSphere");
    const auto coin =
        openScene(R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}]})", "coin.json");
    trigger("addCapsule");
    ASSERT_TRUE(QTest::qWaitFor([&] { return copies() == 3; }, 60'000));
    reopenWindow();

    const DialogScript dialogs({"Recover", pathText(folder.path() / "new.json")});
    openFirstScene(sceneFilesContext(services()), {});
    EXPECT_THAT(dialogs.said(), testing::AllOf(testing::HasSubstr("level.json"), testing::HasSubstr("Untitled")));
    std::vector<std::string> tabs;
    for (const TabId tab : services().tabs.ids()) {
        services().tabs.show(tab);
        tabs.push_back(document().name().toStdString() + (document().isModified() ? "* " : " ") + outline());
    }
    EXPECT_THAT(tabs, testing::ElementsAre("clean.json calm", "level.json* door Box", "coin.json* c(Capsule)",
                                           "Untitled* Sphere"));
    EXPECT_EQ(copies(), 3);

    trigger("saveAll");
    EXPECT_THAT(readBytes(level), testing::HasSubstr("Box"));
    EXPECT_THAT(readBytes(coin), testing::AllOf(testing::HasSubstr("framewalk-prefab"), testing::HasSubstr("Capsule")));
    EXPECT_EQ(copies(), 0);
}

TEST_F(Recovery, TwoCopiesOfOneFileBothComeBackAndNeitherOverwritesTheOther) {
    const auto file = folder.write("scene.json", sceneJson(""));
    for (const char* action : {"addBox", "addSphere"}) {
        ASSERT_TRUE(services().openers.open(file));
        trigger(action);
        reopenWindow();
    }
    const DialogScript dialogs({"Recover", "Cancel"});
    trigger("recover");
    ASSERT_EQ(services().tabs.all().size(), 2);
    trigger("saveAll");
    EXPECT_THAT(dialogs.said(), testing::HasSubstr("will overwrite"));
    EXPECT_EQ(copies(), 1);
}

TEST_F(Recovery, ACopyThatTheFirstReleaseWroteStillOpens) {
    const auto file = folder.write("level.json", sceneJson(""));
    folder.write("settings/recovery/0123.json", sceneJson(R"({"id": "kept"})"));
    folder.write("settings/recovery/0123.origin", R"({"digests": {}, "editedPrefabs": [], "folder": ")" +
                                                      folder.path().string() + R"(", "name": "level.json", "path": ")" +
                                                      file.string() + R"(", "sandbox": ""})");
    const DialogScript dialogs({"Recover"});
    trigger("recover");
    trigger("save");
    EXPECT_THAT(readBytes(file), testing::HasSubstr("kept"));
}

} // namespace
} // namespace fw::test
