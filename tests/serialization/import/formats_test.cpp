#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

using AnyImport = ImportTest;

const std::map<std::string, ImportFormat> formatOfSample{
    {"pyrite64/data/scenes/2/scene.json", ImportFormat::Pyrite64Scene},
    {"pyrite64/project.p64proj", ImportFormat::Pyrite64Project},
    {"gamemaker/rooms/rm_cave/rm_cave.yy", ImportFormat::GameMakerRoom},
    {"gamemaker/Cave.yyp", ImportFormat::GameMakerProject},
    {"gltf/yard.gltf", ImportFormat::Gltf},
    {"gltf/yard.glb", ImportFormat::Gltf}};

TEST_F(AnyImport, KnowsAFileByItsContentEvenWhenItIsCutShort) {
    for (const auto& [file, format] : formatOfSample) {
        const std::string bytes = readBytes(folder.path() / file);
        EXPECT_EQ(recogniseImport(folder.write("plain.txt", bytes)), format) << file;
        EXPECT_EQ(recogniseImport(folder.write("cut.txt", bytes.substr(0, bytes.size() / 2))), format) << file;
        EXPECT_THAT(errorOf("cut.txt"), HasSubstr("cut.txt:")) << file;
    }
}

TEST_F(AnyImport, ReadsUtf16) {
    std::string wide = "\xFF\xFE";
    for (const char letter : readBytes(folder.path() / "gamemaker/rooms/rm_cave/rm_cave.yy")) {
        wide += {letter, '\0'};
    }
    folder.write("gamemaker/rooms/rm_cave/rm_cave.yy", wide);
    open("gamemaker/rooms/rm_cave/rm_cave.yy");
    EXPECT_THAT(ids(), Contains("inst_bat"));
}

TEST_F(AnyImport, LeavesOtherFilesAlone) {
    for (const char* text : {"", "words", "[1]", R"({"asset": 1, "format": "framewalk-scene"})",
                             R"({"x": {"conf": 1}, /* "graph": 1 */ "y": "conf"})"}) {
        EXPECT_EQ(recogniseImport(folder.write("other.gltf", text)), std::nullopt) << text;
    }
    EXPECT_THAT(errorOf("gamemaker/objects/obj_bat/obj_bat.yy"), HasSubstr("this is not a Pyrite64 scene"));
    EXPECT_EQ(recogniseImport(folder.path()), std::nullopt);
}

TEST_F(AnyImport, ListsAProjectsScenesThatAreOnDisk) {
    const auto named = [](const char* name) { return testing::Field(&ProjectScene::name, name); };
    EXPECT_THAT(*listProjectScenes(folder.path() / "pyrite64/project.p64proj"),
                ElementsAre(named("Pit"), named("Ledge")));
    EXPECT_THAT(*listProjectScenes(folder.path() / "gamemaker/Cave.yyp"),
                ElementsAre(named("rm_cave"), named("rm_blank")));
    std::filesystem::remove_all(folder.path() / "gamemaker/rooms");
    EXPECT_THAT(listProjectScenes(folder.path() / "gamemaker/Cave.yyp").error().message, HasSubstr("none of"));
}

} // namespace
} // namespace fw::test
