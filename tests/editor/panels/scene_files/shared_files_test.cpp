#include "editor/model/base/qt_text.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/scene_files/file_menu.h"
#include "serialization/run/run_file.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"

#include <QtWidgets>
#include <nlohmann/json.hpp>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SharedFiles : public TreeTest {
protected:
    static std::string prefabJson(const std::string& part) {
        return R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}, {"parent": "c", "id": ")" +
               part + "\"}]}";
    }

    QString at(const std::string& name) { return pathText(folder.path() / name); }
    std::string read(const std::string& name) { return readBytes(folder.path() / name); }
    bool exists(const std::string& name) { return std::filesystem::exists(folder.path() / name); }

    void answer(const QString& action, const QStringList& answers) {
        const DialogScript dialogs(answers);
        trigger(action);
        said = dialogs.said();
    }

    void openRun(const std::string& name, const std::string& scene,
                 const std::map<std::string, std::string>& texts = {}) {
        nlohmann::json run = {{"format", "framewalk-run"},
                              {"version", 1},
                              {"lastFrame", 1},
                              {"scene", scene},
                              {"recording", ""},
                              {"moment", {{"frame", 1}, {"span", 0}, {"call", 0}}}};
        for (const auto& [path, text] : texts) {
            run["files"][path]["text"] = text;
        }
        openRunFile(folder.write(name, run.dump()));
    }

    void openRunFile(const std::filesystem::path& file) {
        ASSERT_TRUE(services().openers.open(file));
        waitForReplay();
    }

    void waitForReplay() {
        ASSERT_TRUE(QTest::qWaitFor([&] { return services().session.mode() == PlaySession::Mode::Paused; }, 60'000));
    }

    std::string shownText() {
        QString text;
        for (const QLabel* label : window().findChildren<QLabel*>()) {
            text += label->isVisible() ? label->text() + '\n' : QString();
        }
        return text.toStdString();
    }

    void editPrefab() {
        auto prefabs = document().prefabs();
        prefabs.front().objects.back().name = "mine";
        document().setPrefabs("Edit", prefabs);
    }

    void openSceneWithPrefabFile() {
        folder.write("parts/coin.json", prefabJson("glow"));
        openScene(sceneJson(R"({"id": "coin", "prefab": "Coin"})", R"("prefabs": {"Coin": "../parts/coin.json"},)"),
                  "level/s.json");
    }

    void changeEditedPrefabOnDisk() {
        openSceneWithPrefabFile();
        editPrefab();
        DialogScript dialogs({"Keep Mine"});
        folder.write("parts/coin.json", prefabJson("theirs"));
        ASSERT_TRUE(dialogs.finish());
    }

    void dieAndRecover() {
        reopenWindow();
        answer("recover", {"Recover"});
    }

    QPlainTextEdit& openScript(const std::string& path) {
        openScene(sceneJson(R"({"id": "a", "components": [{"type": "Script", "file": ")" + path + "\"}]}"),
                  "level/s.json");
        services().navigator.revealScript({.file = {path}});
        return *window().findChildren<QPlainTextEdit*>("scriptText").back();
    }

    std::string said;
};

TEST_F(SharedFiles, SavingARunListsTheFilesFromElsewhereByWhereTheyReallyAre) {
    const auto script = folder.write("private/real.lua", "-- hunter2");
    folder.write("level/own.lua", "-- own");
    std::filesystem::create_symlink(script, folder.path() / "level/link.lua");
    openScene(
        sceneJson(
            R"({"id": "a", "components": [{"type": "Script", "file": "link.lua"}, {"type": "Script", "file": "own.lua"}]})"),
        "level/s.json");
    services().session.step(Step::Frame);

    answer("saveRun", {at("no.fwrun"), "Cancel"});
    EXPECT_THAT(said, testing::AllOf(HasSubstr("private/real.lua"), Not(HasSubstr("own.lua"))));
    EXPECT_FALSE(exists("no.fwrun"));
    answer("saveRun", {at("without.fwrun"), "Leave Them Out"});
    EXPECT_THAT(read("without.fwrun"), testing::AllOf(HasSubstr("-- own"), Not(HasSubstr("hunter2"))));
    answer("saveRun", {at("with.fwrun"), "Include Them"});

    openRunFile(folder.path() / "without.fwrun");
    EXPECT_THAT(shownText(), testing::AllOf(HasSubstr("this replay differs"), HasSubstr(R"(without "link.lua")")));
    openRunFile(folder.path() / "with.fwrun");
    EXPECT_THAT(shownText(), Not(HasSubstr("this replay differs")));
}

TEST_F(SharedFiles, AnOpenedRunReadsOnlyWhatItHoldsAlsoAfterEditsAndRecovery) {
    const std::string absolute = folder.write("private/s.lua", "print('hunter2')").string();
    const std::string held = (folder.path() / "elsewhere/held.lua").string();
    const auto script = [](const std::string& path) { return R"({"type": "Script", "file": ")" + path + "\"}"; };
    std::string climbs;
    for (int level = 0; level < 30; ++level) {
        climbs += "../";
    }
    openRun("monday/bug.fwrun", sceneJson(R"({"id": "a"})"), {{"monday.lua", "print('hunter2')"}});
    openRun("bug.fwrun",
            sceneJson(R"({"id": "a", "components": [)" + script(absolute) + ',' + script(climbs + absolute) + ',' +
                      script("../../../../private/s.lua") + ',' + script("monday.lua") + ',' + script(held) + "]}"),
            {{held, "print('held')"}});
    const auto expectOnlyWhatItHolds = [&](const std::string& name) {
        waitForReplay();
        answer("saveRun", {at(name)});
        EXPECT_THAT(read(name), testing::AllOf(HasSubstr("print('held')"), Not(HasSubstr("hunter2"))));
        EXPECT_EQ(services().session.history()->errors().size(), 4);
    };
    services().session.replayWithEdits();
    expectOnlyWhatItHolds("replayed.fwrun");

    services().session.stop();
    trigger("addBox");
    dieAndRecover();
    services().session.step(Step::Frame);
    expectOnlyWhatItHolds("recovered.fwrun");
    EXPECT_FALSE(exists("elsewhere"));
}

TEST_F(SharedFiles, AProjectsRunFindsItsModulesAlsoAfterEditsAndRecovery) {
    folder.write("game/framewalk.json", R"({"format": "framewalk-project", "version": 1, "name": "Game"})");
    folder.write("game/lib/util.lua", "return {}");
    openScene(sceneJson(R"json({"id": "a", "components": [{"type": "Script", "source": "require('lib.util')"}]})json"),
              "game/scenes/caves/s.json");
    services().session.step(Step::Frame);
    answer("saveRun", {at("bug.fwrun")});
    std::filesystem::remove_all(folder.path() / "game/lib");
    openRunFile(folder.path() / "bug.fwrun");
    services().session.stop();
    trigger("addBox");
    dieAndRecover();
    EXPECT_EQ(document().header().pathInProject, "scenes/caves/s.json");
    services().session.step(Step::Frame);
    EXPECT_THAT(services().session.history()->errors(), testing::IsEmpty());
}

TEST_F(SharedFiles, EachRunsSceneGetsItsOwnPrefabFile) {
    std::filesystem::create_directory(folder.path() / "out");
    for (const std::string day : {"monday", "tuesday"}) {
        openRun(day + "/bug.fwrun",
                sceneJson(R"({"id": "a", "prefab": "Coin"})",
                          R"("prefabs": {"Coin": {"file": "prefabs/coin.json", "objects": [{"id": "c"}, {"id": ")" +
                              day + R"(", "parent": "c"}]}},)"));
        services().session.stop();
        answer("save", {at("out/" + day + ".json")});
    }
    std::filesystem::rename(folder.path() / "out", folder.path() / "deeper");
    std::filesystem::remove_all(folder.path() / "settings/runs");
    for (const std::string day : {"monday", "tuesday"}) {
        ASSERT_TRUE(services().openers.open(folder.path() / "deeper" / (day + ".json")));
        EXPECT_EQ(outline(), "a(" + day + ")");
    }
    EXPECT_THAT(read("deeper/prefabs/coin.json"), HasSubstr("monday"));
}

TEST_F(SharedFiles, TheFirstSaveOfARunsSceneCopiesAllThatItNeeds) {
    std::filesystem::copy(sourceFolder() / "tests/data/import/gltf", folder.path() / "models");
    folder.write("level/late.png", read("models/stone.png"));
    folder.write("level/a.lua", "function init(self) self.object:component('Mesh').texture = 'late.png' end");
    openScene(sceneJson(R"({"id": "a", "components": [{"type": "Mesh"}, {"type": "Script", "file": "a.lua"}]},
                           {"id": "b", "components": [{"type": "Mesh", "file": "../models/yard.gltf"}]})"),
              "level/s.json");
    services().session.step(Step::Frame);
    answer("saveRun", {at("bug.fwrun"), "Include Them"});
    openRunFile(folder.path() / "bug.fwrun");
    services().session.stop();
    std::filesystem::create_directory(folder.path() / "out");
    answer("save", {at("out/mine")});

    EXPECT_THAT(read("out/mine.scene.json"),
                testing::AllOf(HasSubstr(R"("a.lua")"), HasSubstr(R"("mine/models/yard.gltf")")));
    for (const char* name : {"yard.gltf", "yard data.bin", "stone.png"}) {
        EXPECT_EQ(read(std::string("out/mine/models/") + name), read(std::string("models/") + name));
    }
    EXPECT_EQ(read("out/late.png"), read("level/late.png")); // Where the script looks for it.
    EXPECT_EQ(read("out/a.lua"), read("level/a.lua"));
    services().session.step(Step::Frame);
    EXPECT_THAT(services().session.history()->errors(), testing::IsEmpty());
}

TEST_F(SharedFiles, ARunsSceneWritesNothingOutsideTheFolderThatItIsSavedTo) {
    folder.write("private/coin.json", prefabJson("theirs"));
    const auto prefab = [](const std::string& path) {
        return R"({"objects": [{"id": "x"}], "file": ")" + path + "\"}";
    };
    openRun("bug.fwrun",
            sceneJson(R"({"id": "a", "components": [{"type": "Mesh", "file": "m.gltf"}]})",
                      R"("prefabs": {"A": )" + prefab(at("private/coin.json").toStdString()) + R"(, "B": )" +
                          prefab(at("private/new.json").toStdString()) + R"(, "C": )" + prefab("../private/up.json") +
                          R"(, "D": )" + prefab(".vscode/settings.json") + "},"),
            {{"m.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": ".profile", "byteLength": 4}]})"},
             {".profile", "true"},
             {"unused.sh", "true"}});
    services().session.stop();
    editPrefab();
    dieAndRecover();
    std::filesystem::create_directory(folder.path() / "out");
    answer("save", {at("out/mine.json")});

    EXPECT_EQ(read("private/coin.json"), prefabJson("theirs"));
    EXPECT_THAT(QDir(at("private")).entryList(QDir::Files), testing::ElementsAre("coin.json"));
    EXPECT_THAT(QDir(at("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                testing::ElementsAre("mine", "mine.json"));
    EXPECT_TRUE(services().openers.open(folder.path() / "out/mine.json"));
}

TEST_F(SharedFiles, PastedTextPlantsNoFile) {
    openScene(sceneJson(""), "level/s.json");
    QApplication::clipboard()->setText(QString::fromStdString(
        sceneJson(R"({"id": "a", "prefab": "P"})",
                  R"("prefabs": {"P": {"file": "../private/new.json", "objects": [{"id": "mine"}]}},)")));
    trigger("paste");
    answer("save", {});
    EXPECT_FALSE(exists("private"));
    EXPECT_THAT(read("level/s.json"), HasSubstr("mine"));
}

TEST_F(SharedFiles, RecoveryWritesOnlyThePrefabsThatWereEdited) {
    folder.write("private/coin.json", prefabJson("theirs"));
    openScene(sceneJson("", R"("prefabs": {"P": {"file": "../private/coin.json", "objects": [{"id": "x"}]}},)"),
              "level/s.json");
    trigger("addBox");
    dieAndRecover();
    answer("save", {});
    EXPECT_EQ(read("private/coin.json"), prefabJson("theirs"));

    openSceneWithPrefabFile();
    trigger("addBox");
    reopenWindow();
    folder.write("parts/coin.json", prefabJson("theirs"));
    answer("recover", {"Recover"});
    answer("save", {});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));

    openSceneWithPrefabFile();
    editPrefab();
    dieAndRecover();
    answer("save", {});
    EXPECT_THAT(read("parts/coin.json"), HasSubstr("mine"));
}

TEST_F(SharedFiles, ARecoveryCopyThatDoesNotTellWhatWasEditedLosesNothing) {
    folder.write("parts/coin.json", prefabJson("theirs"));
    std::filesystem::create_directory(folder.path() / "level");
    folder.write("settings/recovery/old.json",
                 sceneJson("", R"("prefabs": {"P": {"file": "../parts/coin.json", "objects": [{"id": "mine"}]}},)"));
    folder.write("settings/recovery/old.origin", nlohmann::json{{"name", "s.json"},
                                                                {"path", at("level/s.json").toStdString()},
                                                                {"folder", at("level").toStdString()}}
                                                     .dump());
    answer("recover", {"Recover"});
    answer("save", {});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
    EXPECT_THAT(read("level/s.json"), HasSubstr("mine"));
}

TEST_F(SharedFiles, SaveAsKeepsBothVersionsOfAPrefab) {
    changeEditedPrefabOnDisk();
    answer("saveAs", {at("level/copy.json")});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
    EXPECT_THAT(read("level/copy.json"), HasSubstr("mine"));
}

TEST_F(SharedFiles, SaveOffersToKeepBothVersionsOfAPrefab) {
    changeEditedPrefabOnDisk();
    answer("save", {"Keep Both"});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
    EXPECT_THAT(read("level/s.json"), HasSubstr("mine"));

    trigger("undo");
    answer("save", {"Cancel"});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
}

TEST_F(SharedFiles, APrefabThatUndoBringsBackDoesNotUndoALaterChangeToItsFile) {
    folder.write("coin.json", prefabJson("glow"));
    openScene(sceneJson("", R"("prefabs": {"Coin": "coin.json"},)"));
    document().setPrefabs("Delete", {});
    answer("save", {});
    folder.write("coin.json", prefabJson("theirs"));
    trigger("undo");
    answer("save", {"Cancel"});
    EXPECT_EQ(read("coin.json"), prefabJson("theirs"));
}

TEST_F(SharedFiles, WhatIsPastedFromARunBringsItsFilesAtTheNextSave) {
    openRun("bug.fwrun", sceneJson(R"({"id": "a", "components": [{"type": "Script", "file": "a.lua"}]})"),
            {{"a.lua", "-- held"}});
    services().session.stop();
    selection().select("a");
    trigger("copy");
    openSceneWithPrefabFile();
    trigger("paste");
    answer("save", {});
    EXPECT_THAT(read("level/s.json"), testing::AllOf(HasSubstr(R"("s/a.lua")"), HasSubstr(R"("../parts/coin.json")")));
    EXPECT_EQ(read("level/s/a.lua"), "-- held");
    EXPECT_EQ(read("parts/coin.json"), prefabJson("glow"));
}

TEST_F(SharedFiles, UndoingAPrefabsReloadDoesNotRemoveTheChangeFromDiskUnasked) {
    openSceneWithPrefabFile();
    trigger("addBox");
    folder.write("parts/coin.json", prefabJson("theirs"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return outline() == "coin(theirs) Box"; }, 60'000));
    trigger("undo");
    answer("save", {"Cancel"});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
}

TEST_F(SharedFiles, APrefabAddedFromAFileDoesNotUndoALaterChangeToThatFile) {
    folder.write("parts/coin.json", prefabJson("glow"));
    answer("addPrefabFile", {at("parts/coin.json")});
    folder.write("parts/coin.json", prefabJson("theirs"));
    answer("save", {at("s.json")});
    EXPECT_EQ(read("parts/coin.json"), prefabJson("theirs"));
}

TEST_F(SharedFiles, UndoInTheScriptPaneKeepsWhatAnotherProgramWrote) {
    folder.write("level/a.lua", "");
    QPlainTextEdit& code = openScript("a.lua");
    QTest::keyClicks(&code, "a = 1");
    ASSERT_TRUE(QTest::qWaitFor([&] { return read("level/a.lua") == "a = 1"; }, 60'000));
    folder.write("level/a.lua", "a = 1\ntheirs = 2\n");
    ASSERT_TRUE(QTest::qWaitFor([&] { return code.toPlainText().contains("theirs"); }, 60'000));
    QTest::keyClick(&code, Qt::Key_Z, Qt::ControlModifier);
    QTest::keyClicks(&code, "b = 3 c = 4");
    trigger("save");
    EXPECT_EQ(read("level/a.lua"), "a = 1\ntheirs = 2\n");
    EXPECT_THAT(shownText(), HasSubstr("You have undone a change"));

    window().findChildren<QPushButton*>("keepMine").back()->click();
    EXPECT_THAT(read("level/a.lua"), testing::AllOf(HasSubstr("b = 3"), Not(HasSubstr("theirs"))));
}

TEST_F(SharedFiles, TheScriptPaneCreatesAFileOutsideTheFolderOnlyWhenTold) {
    QTest::keyClicks(&openScript("profile"), "a = 1");
    trigger("save");
    EXPECT_FALSE(exists("level/profile"));

    QPlainTextEdit& code = openScript("../private/init.lua");
    QTest::keyClicks(&code, "a = 1");
    trigger("save");
    EXPECT_FALSE(exists("private"));
    window().findChildren<QPushButton*>("createScript").back()->click();
    QTest::keyClicks(&code, "b = 2");
    trigger("save");
    EXPECT_EQ(read("private/init.lua"), "b = 2");
}

TEST_F(SharedFiles, TheEditorWritesOverNoFileOfAnotherKind) {
    folder.write("package.json", R"({"name": "game"})");
    const auto scene = openScene(sceneJson(R"({"id": "a"})"));
    answer("saveAs", {at("package.json"), "Yes", "OK"});
    EXPECT_THAT(said, HasSubstr("is not a Framewalk scene"));
    services().session.step(Step::Frame);
    for (const char* action : {"saveRun", "exportRecording", "exportTrace"}) {
        answer(action, {pathText(scene), "Yes", "OK"});
    }
    EXPECT_EQ(read("package.json"), R"({"name": "game"})");
    EXPECT_EQ(readBytes(scene), sceneJson(R"({"id": "a"})"));
}

TEST_F(SharedFiles, ANewSceneIsProposedANameThatAFileManagerKnows) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QString proposed;
    QTimer::singleShot(0, &window(), [&] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        proposed = dialog->selectedFiles().value(0);
        dialog->reject();
    });
    trigger("saveAs");
    EXPECT_THAT(proposed.toStdString(), testing::EndsWith("Untitled.scene.json"));
}

} // namespace
} // namespace fw::test
