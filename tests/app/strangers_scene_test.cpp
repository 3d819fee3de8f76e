#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class StrangersScene : public testing::Test {
protected:
    Outcome runOn(const std::string& members, std::vector<std::string> words) {
        folder.write("level/s.json", R"({"format": "framewalk-scene", "version": 1, )" + members + "}");
        words.insert(words.begin() + 1, "level/s.json");
        return runProgram(words, folder.path());
    }

    static std::string withComponent(const std::string& component) {
        return R"("objects": [{"id": "a", "components": [)" + component + "]}]";
    }

    TempFolder folder;
};

TEST_F(StrangersScene, NoMessageQuotesAFileThatIsNotWhatItIsUsedFor) {
    const auto secret = folder.write("private/s.txt", "my hunter2 is here");
    folder.write("private/s.json", R"({"asset": {"version": "hunter2"}, "hunter2": hunter2})");
    folder.write("level/notes.txt", "my hunter2 is here");
    folder.write("level/.env", "KEY=hunter2()");
    std::filesystem::create_symlink(secret, folder.path() / "level/link.lua");
    std::filesystem::create_symlink(secret, folder.path() / "level/link.gltf");
    for (const std::string& path :
         std::vector<std::string>{"../private/s.txt", "../private/s.json", secret.string(), "notes.txt", ".env",
                                  "link.lua", "link.gltf", R"(../private/s.txt\u0000.lua)"}) {
        const std::string scene =
            withComponent(R"({"type": "Script", "file": ")" + path +
                          R"("}, {"type": "Collider", "shape": "mesh", "file": ")" + path + "\"}");
        for (const Outcome& outcome :
             {runOn(scene, {"run", "--frames", "1", "--trace", "-"}), runOn(scene, {"check"})}) {
            EXPECT_EQ(outcome.status, 1) << path;
            EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("hunter2"))) << path;
        }
    }
}

TEST_F(StrangersScene, ScriptsAndModelsBesideItsFolderStillWork) {
    std::filesystem::copy(sourceFolder() / "tests/data/import/gltf", folder.path() / "models");
    folder.write("scripts/a.LUA", "print('hello')");
    const std::string scene = withComponent(R"({"type": "Script", "file": "../scripts/a.LUA"},
        {"type": "Mesh", "file": "../models/yard.gltf"}, {"type": "Collider", "shape": "mesh"})");
    EXPECT_THAT(runOn(scene, {"run", "--frames", "1"}).out, HasSubstr("0 warnings, 0 errors"));
}

TEST_F(StrangersScene, FmtPlantsNoFileAndLosesNoPrefab) {
    const std::string theirs = R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "theirs"}]})";
    const auto existing = folder.write("private/coin.json", theirs);
    folder.write("level/coin.json", theirs);
    std::filesystem::create_directory_symlink("../private", folder.path() / "level/link");
    std::filesystem::create_symlink("../private/new.json", folder.path() / "level/dangling.json");
    for (const std::string& path : std::vector<std::string>{
             "../private/planted/settings.json", (folder.path() / "private/new.json").string(), "link/new.json",
             "none/../link/new.json", "dangling.json", ".vscode/settings.json", "../private/coin.json", "coin.json"}) {
        const Outcome outcome = runOn(
            R"("prefabs": {"P": {"file": ")" + path + R"(", "objects": [{"id": "mine"}]}}, "objects": [])", {"fmt"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("is kept in the scene")) << path;
        EXPECT_THAT(readBytes(folder.path() / "level/s.json"), HasSubstr("mine")) << path;
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "private"), {}), 1);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "level/.vscode"));
    EXPECT_EQ(readBytes(existing), theirs);
    EXPECT_EQ(readBytes(folder.path() / "level/coin.json"), theirs);

    runOn(R"("prefabs": {"P": {"file": "parts/p.json", "objects": [{"id": "mine"}]}}, "objects": [])", {"fmt"});
    EXPECT_THAT(readBytes(folder.path() / "level/parts/p.json"), HasSubstr("mine"));
}

TEST_F(StrangersScene, ARunReadsNoPrefabFileThatItDoesNotHold) {
    folder.write("p.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "p"}]})");
    for (const std::string& path :
         std::vector<std::string>{"p.json", "../p.json", (folder.path() / "p.json").string()}) {
        folder.write("bug.fwrun", R"({"format": "framewalk-run", "version": 1, "lastFrame": 0, "recording": "",
            "moment": {"frame": 0, "span": 0, "call": 0}, "scene": "{\"format\": \"framewalk-scene\", \"version\": 1, )"
                                  R"(\"prefabs\": {\"P\": \")" +
                                      path + R"(\"}, \"objects\": [{\"id\": \"a\"}]}"})");
        const Outcome outcome = runProgram({"why", "bug.fwrun", "--object", "a", "--frame", "0"}, folder.path());
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("the saved run does not hold this file"));
    }
}

TEST_F(StrangersScene, WhySaysWhenARunsReplayIsNotWhatWasSaved) {
    folder.write("bug.fwrun", R"({"format": "framewalk-run", "version": 1, "lastFrame": 2, "recording": "",
        "moment": {"frame": 2, "span": 0, "call": 0}, "checksums": [{"frame": 2, "checksum": "1"}],
        "scene": "{\"format\": \"framewalk-scene\", \"version\": 1, \"objects\": [{\"id\": \"a\"}]}"})");
    EXPECT_THAT(runProgram({"why", "bug.fwrun", "--object", "a", "--frame", "1"}, folder.path()).err,
                HasSubstr("By the end of frame 2 this replay differs"));
}

} // namespace
} // namespace fw::test
