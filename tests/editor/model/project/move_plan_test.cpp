#include "core/assets/glb.h"
#include "editor/model/project/move_plan.h"
#include "editor/model/project/new_files.h"
#include "editor/model/project/project_listing.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view sceneWithAllNames = R"j({"format": "framewalk-scene", "version": 1, // keep "../img/a.png"
  "prefabs": {"Coin":   "../prefabs/coin.json"},
  "objects": [
    {"id": "a", "name": "../img/a.png", "position": [1.50, 0, 0], "components": [
      {"type": "Mesh", "texture": "../img/a.png"},
      {"type": "Script", "source": "local u = require('lib.util')", "properties": {"next": "scenes/two.json"}},
      {"type": "Rules", "rules": [{"on": "update", "do": "loadScene", "scene": "scenes/two.json"}]},]},
    {"id": "b", "prefab": "Coin", "overrides": [
      {"object": "coin", "component": 0, "property": "texture", "value": "../img/a.png"}]}]})j";

class MovingFiles : public testing::Test {
protected:
    MovingFiles() {
        temp.write("framewalk.json", R"({"format": "framewalk-project", "version": 1, "start": "scenes/one.json"})");
        temp.write("scenes/one.json", sceneWithAllNames);
        temp.write("scenes/two.json", R"({"format": "framewalk-scene", "version": 1, "objects": []})");
        temp.write("prefabs/coin.json", R"({"format": "framewalk-prefab", "version": 1,
            "prefabs": {"Glow": "glow.json"}, "objects": [{"id": "glow", "parent": "coin", "prefab": "Glow"},
            {"id": "coin", "components": [{"type": "Mesh", "texture": "../img/a.png"}]}]})");
        temp.write("prefabs/glow.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "g"}]})");
        temp.write("lib/util.lua", "return {}");
        temp.write("img/a.png", "not decoded");
    }

    Result<MovePlan> plan(const char* from, const char* to) {
        return planMoves({{(root / from).lexically_normal(), (root / to).lexically_normal()}}, root, registry);
    }
    std::vector<std::string> move(const char* from, const char* to) {
        const auto planned = plan(from, to);
        const auto done = planned ? carryOut(*planned) : planned.error();
        EXPECT_TRUE(done) << done.error().text();
        return planned ? planned->doubts : std::vector<std::string>();
    }
    std::string refusal(const char* from, const char* to) {
        const auto planned = plan(from, to);
        return planned ? "" : planned.error().text();
    }
    std::string text(const char* path) { return readBytes(root / path); }
    std::map<std::string, std::string> allFiles() {
        std::map<std::string, std::string> files;
        for (const ProjectFile& file : listProjectFiles(root)) {
            files[file.path] = text(file.path.c_str());
        }
        return files;
    }

    TempFolder temp;
    const std::filesystem::path root = std::filesystem::canonical(temp.path());
    const Registry registry = Registry::withBuiltIns();
};

TEST_F(MovingFiles, ChangesThePathsAndNotAByteBesides) {
    move("img/a.png", "img/é \"b\".png");
    std::string expected(sceneWithAllNames);
    for (const std::string key : {R"("texture": )", R"("value": )"}) {
        expected.replace(expected.find(key) + key.size(), 14, R"("../img/é \"b\".png")");
    }
    EXPECT_EQ(text("scenes/one.json"), expected);
    EXPECT_THAT(text("prefabs/coin.json"), HasSubstr(R"("../img/é \"b\".png")"));
}

TEST_F(MovingFiles, GivesAnOpenSceneWhatItGivesItsFile) {
    std::filesystem::create_directories(root / "deep/er");
    std::filesystem::path scene = root / "scenes/one.json";
    const auto start = allFiles();
    std::vector<FileMoves> made;
    for (const auto& [from, to] : {std::pair("img", "deep/art"),
                                   {"scenes/two.json", "2.json"},
                                   {"lib/util.lua", "deep/er/tools.lua"},
                                   {"prefabs/coin.json", "deep/er/coin.json"},
                                   {"scenes/one.json", "one.json"},
                                   {"deep", "scenes/deep"}}) {
        auto open = loadScene(scene, registry);
        const auto planned = plan(from, to);
        ASSERT_TRUE(open && planned && carryOut(*planned)) << from;
        const auto in = planned->moves.inFile(scene, scene.parent_path());
        for (SceneObject& object : open->scene.objects) {
            in.update(object);
        }
        for (Prefab& prefab : open->scene.prefabs) {
            in.update(prefab);
        }
        scene = planned->moves.after(scene);
        const auto saved = loadScene(scene, registry);
        ASSERT_TRUE(saved) << saved.error().text();
        EXPECT_TRUE(saved->scene.objects == open->scene.objects) << from;
        EXPECT_TRUE(saved->scene.prefabs == open->scene.prefabs) << from;
        made.push_back(planned->moves);
    }
    EXPECT_THAT(text("one.json"), HasSubstr("require('scenes.deep.er.tools')"));
    EXPECT_THAT(text("one.json"), HasSubstr(R"({"next": "2.json"})"));
    EXPECT_THAT(text("one.json"), HasSubstr(R"("scene": "2.json")"));
    EXPECT_THAT(text("framewalk.json"), HasSubstr(R"("start": "one.json")"));

    for (; !made.empty(); made.pop_back()) {
        const auto back = planMoves(made.back().reversed().all(), root, registry);
        ASSERT_TRUE(back && carryOut(*back));
    }
    EXPECT_EQ(allFiles(), start);
}

TEST_F(MovingFiles, KeepsAScriptsEncodingAndTellsWhatItCannotUpdate) {
    const auto wide = [](std::string_view ascii) {
        std::string bytes = "\xFF\xFE";
        for (const char letter : ascii) {
            bytes += {letter, '\0'};
        }
        return bytes;
    };
    temp.write("a.lua",
               wide("-- 'scenes/two.json'\r\nworld.loadScene 'scenes/two.json'\r\nworld.loadScene(x .. 'two.json')"));
    EXPECT_THAT(move("scenes/two.json", "scenes/2.json"),
                ElementsAre("a.lua: loadScene is given a computed name", HasSubstr(R"("two.json" may mean)")));
    EXPECT_EQ(text("a.lua"),
              wide("-- 'scenes/two.json'\r\nworld.loadScene 'scenes/2.json'\r\nworld.loadScene(x .. 'two.json')"));
}

TEST_F(MovingFiles, UpdatesAModelsBuffersAndImages) {
    const std::string json =
        R"({"buffers": [{"uri": "m%20x.bin"}, {"uri": "data:,"}], "images": [{"uri": "img/a.png"}]})";
    temp.write("m.gltf", json);
    temp.write("m.glb", joinGlb({json, "1234"}));
    move("img/a.png", "img/a b+.png");
    move("m.gltf", "lib/m.gltf");
    EXPECT_EQ(
        text("lib/m.gltf"),
        R"({"buffers": [{"uri": "../m%20x.bin"}, {"uri": "data:,"}], "images": [{"uri": "../img/a%20b%2B.png"}]})");
    const std::string glb = text("m.glb");
    EXPECT_THAT(std::string(splitGltf(glb)->json), HasSubstr("img/a%20b%2B.png"));
    EXPECT_EQ(splitGltf(glb)->binary, "1234");
}

TEST_F(MovingFiles, FollowsAPathThroughALinkedFolder) {
    std::filesystem::create_directory_symlink("img", root / "art");
    temp.write(
        "s.json",
        R"({"format": "framewalk-scene", "objects": [{"components": [{"type": "Mesh", "texture": "art\\a.png"}]}]})");
    move("img/a.png", "img/b.png");
    EXPECT_THAT(text("s.json"), HasSubstr(R"("img/b.png")"));
}

TEST_F(MovingFiles, RefusesWhatWouldLoseOrBreakSomething) {
    const TempFolder outside;
    std::filesystem::create_directory_symlink(outside.path(), root / "link");
    EXPECT_THAT(refusal("scenes/two.json", "scenes/one.json"), HasSubstr("already"));
    EXPECT_THAT(refusal("scenes/two.json", "../two.json"), HasSubstr("not inside"));
    EXPECT_THAT(refusal("scenes/two.json", "link/two.json"), HasSubstr("not inside"));
    EXPECT_THAT(refusal("scenes/two.json", ".two.json"), HasSubstr("hidden"));
    EXPECT_THAT(refusal("scenes/two.json", "scenes/framewalk.json"), HasSubstr("marks a project"));
    EXPECT_THAT(refusal("scenes", "scenes/inner"), HasSubstr("into itself"));
    EXPECT_THAT(refusal("lib", "lib.old"), HasSubstr("scenes/one.json: it requires"));

    temp.write("merged.json", "{\"format\": \"framewalk-scene\",\n<<<<<<< HEAD\n\"prefabs/coin.json\"");
    EXPECT_THAT(refusal("prefabs/coin.json", "coin.json"), HasSubstr("merged.json:2"));
    EXPECT_EQ(refusal("lib/util.lua", "util.lua"), "");
}

TEST_F(MovingFiles, TakesAllBackIfAStepFails) {
    const auto planned = plan("img/a.png", "img/b.png");
    ASSERT_TRUE(planned);
    ASSERT_EQ(planned->rewrites.size(), 2U);
    for (const char* meanwhile : {"img/b.png", "scenes/one.json"}) {
        temp.write(meanwhile, "another program's");
        const auto before = allFiles();
        EXPECT_FALSE(carryOut(*planned));
        EXPECT_EQ(allFiles(), before);
    }
}

TEST_F(MovingFiles, FindsUsersInSavedAndUnsavedText) {
    EXPECT_THAT(usersOf({root / "img"}, root, registry), ElementsAre("prefabs/coin.json", "scenes/one.json"));
    EXPECT_THAT(usersOf({root / "scenes/one.json"}, root, registry), ElementsAre("framewalk.json"));
    EXPECT_THAT(
        usersOf({root / "lib/util.lua"}, root, registry, {{root / "scenes/two.json", std::string(sceneWithAllNames)}}),
        ElementsAre("scenes/one.json", "scenes/two.json"));
}

TEST_F(MovingFiles, ACopiedModelBringsItsFilesAndReplacesNone) {
    TempFolder outside;
    outside.write("textures/a.png", "theirs");
    outside.write("notes.txt", "private");
    const auto model = outside.write("m.gltf", R"({"images": [{"uri": "textures/a.png"}, {"uri": "notes.txt"}]})");
    ASSERT_TRUE(copyInto({model}, root / "img", root, registry));
    EXPECT_EQ(text("img/m.gltf"), R"({"images": [{"uri": "a-2.png"}, {"uri": "notes.txt"}]})");
    EXPECT_EQ(text("img/a-2.png"), "theirs");
    EXPECT_EQ(text("img/a.png"), "not decoded");
    EXPECT_FALSE(std::filesystem::exists(root / "img/notes.txt"));
    EXPECT_FALSE(copyInto({root}, root / "img", root, registry));
}

TEST(ProjectListing, StopsShortInALargeFolderThatIsNoProject) {
    TempFolder temp;
    for (int index = 0; index < 3100; ++index) {
        temp.write("a/" + std::to_string(index), "");
    }
    temp.write("a/b/deep.lua", "");
    EXPECT_FALSE(listFolder(temp.path()).complete);
    EXPECT_EQ(listFolder(temp.path()).find("a/b/deep.lua"), nullptr);
    temp.write("framewalk.json", "");
    EXPECT_NE(listFolder(temp.path()).find("a/b/deep.lua"), nullptr);
}

} // namespace
} // namespace fw::test
