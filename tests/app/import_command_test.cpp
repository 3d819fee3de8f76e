#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

class ImportCommand : public testing::Test {
protected:
    ImportCommand() {
        std::filesystem::copy(sourceFolder() / "tests/data/import", folder.path(),
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] Outcome run(const std::vector<std::string>& arguments) const {
        return runProgram(arguments, folder.path());
    }

    TempFolder folder;
};

TEST_F(ImportCommand, WritesTheSameRunnableSceneEachTime) {
    std::filesystem::create_directory(folder.path() / "out");
    for (const char* source :
         {"pyrite64/data/scenes/2/scene.json", "gamemaker/rooms/rm_cave/rm_cave.yy", "gltf/yard.glb"}) {
        const Outcome first = run({"import", source, "--force", "-o", "out/first.json"});
        EXPECT_EQ(first.status, 0) << first.err;
        EXPECT_THAT(first.out, testing::AllOf(testing::StartsWith("Imported "), testing::HasSubstr(": 1\n")));
        EXPECT_EQ(run({"import", (folder.path() / source).string(), "--force", "-o", "out/second.json"}).status, 0);
        const std::string saved = readBytes(folder.path() / "out/first.json");
        EXPECT_EQ(saved, readBytes(folder.path() / "out/second.json"));
        EXPECT_THAT(saved, testing::HasSubstr("\"../"));
        EXPECT_EQ(run({"run", "out/first.json", "--frames", "5"}).status, 0);
    }
}

TEST_F(ImportCommand, OffersAProjectsScenes) {
    const Outcome unchosen = run({"import", "pyrite64/project.p64proj", "-o", "level.json"});
    EXPECT_EQ(unchosen.status, 2);
    EXPECT_THAT(unchosen.err, testing::HasSubstr("--scene\n  Pit (or 2)\n  Ledge (or 10)\n"));
    EXPECT_EQ(run({"import", "gamemaker/Cave.yyp", "--scene", "rm_gone", "-o", "level.json"}).status, 1);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "level.json"));
    for (const char* name : {"Ledge", "10"}) {
        EXPECT_THAT(run({"import", "pyrite64/project.p64proj", "--scene", name, "-o", "level.json"}).out,
                    testing::HasSubstr("\"Ledge\": 1 object"));
    }
}

TEST_F(ImportCommand, NeverWritesOverTheSource) {
    const std::string before = readBytes(folder.path() / "gltf/yard.gltf");
    EXPECT_EQ(run({"import", "gltf/yard.gltf", "-o", "gltf/../gltf/yard.gltf"}).status, 1);
    EXPECT_EQ(readBytes(folder.path() / "gltf/yard.gltf"), before);
}

TEST_F(ImportCommand, OverwritesNoAssetAndNamesWhatItCannotRead) {
    const auto buffer = folder.write("gltf/data.bin", "vertices");
    EXPECT_EQ(run({"import", "gltf/yard.glb", "-o", "gltf/data.bin"}).status, 1);
    EXPECT_EQ(readBytes(buffer), "vertices");

    folder.write("tree.glb", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(run({"import", "tree.glb", "-o", "a.json"}).err, testing::HasSubstr("Git LFS"));
    folder.write("old.yy", R"({"modelName": "GMRoom", "instanceCreationOrderIDs": []})");
    EXPECT_THAT(run({"import", "old.yy", "-o", "a.json"}).err, testing::HasSubstr("before GameMaker 2.3"));
}

TEST_F(ImportCommand, FindsABufferWithBothASpaceAndAPlusInItsName) {
    std::filesystem::rename(folder.path() / "gltf/yard data.bin", folder.path() / "gltf/yard data+1.bin");
    std::string model = readBytes(folder.path() / "gltf/yard.gltf");
    folder.write("gltf/yard.gltf", model.insert(model.find("data.bin") + 4, "+1"));
    const Outcome outcome = run({"import", "gltf/yard.gltf", "-o", "a.json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr(".bin")));
}

} // namespace
} // namespace fw::test
