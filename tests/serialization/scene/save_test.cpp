#include "core/base/text.h"
#include "tests/serialization/scene/scene_test.h"

#ifdef __unix__
#include <csignal>
#include <sys/resource.h>
#endif

namespace fw::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using SaveScene = SceneFileTest;

TEST_F(SaveScene, WritesFixedOrderWithoutDefaults) {
    const std::string text = formatted(withObjects(
        R"({"components": [{"color": "#FF8000", "shape": "sphere", "type": "Mesh"}, {"speed": 90, "type": "Spin"},
            {"type": "Rules", "rules": [{"keepChildren": false, "do": "remove", "if": {}, "on": "draw"}]}],
           "scale": [1, 1, 1], "position": [0, 1, 0], "enabled": true, "parent": "a", "name": "b", "id": "b"}, {"id": "a"})",
        R"("settings": {"frameRate": 60}, "prefabs": {},)"));

    EXPECT_EQ(text, R"({
  "format": "framewalk-scene",
  "version": 1,
  "objects": [
    {
      "id": "a"
    },
    {
      "id": "b",
      "parent": "a",
      "position": [0, 1, 0],
      "components": [
        {"type": "Mesh", "shape": "sphere", "color": "#ff8000"},
        {"type": "Spin"},
        {"type": "Rules", "rules": [
          {"on": "draw", "do": "remove"}
        ]}
      ]
    }
  ]
}
)");
}

TEST_F(SaveScene, KeepsNumbersAsTyped) {
    for (const std::string vector :
         {"[1.50, 1.0, 2E+3]", "[0.1, 370, -0.0]", "[0.30000000000000004, 1e-320, 1e300]",
          "[12345678901234567890123, 0.1234567890123456789012, -0]", "[0.0001, 0.00001, 1e-7]",
          "[1000000000000000, 100000.5, 0.000120]", "[0.10000000000000001, 9007199254740993, 5e-1]"}) {
        const std::string field = R"("position": )" + vector;
        const std::string rule = R"({"on": "init", "do": "move", )" + field + "}";

        const std::string text =
            formatted(withObjects("{" + field + R"(, "components": [{"type": "Rules", "rules": [)" + rule + "]}]}",
                                  R"("settings": {"gravity": )" + vector + "},"));

        EXPECT_THAT(text, HasSubstr(field + ",\n"));
        EXPECT_THAT(text, HasSubstr(rule));
        EXPECT_THAT(text, HasSubstr(R"("gravity": )" + vector));
    }
}

TEST_F(SaveScene, AnEditedNumberLosesItsOldSpelling) {
    Scene scene = parse(withObjects(R"({"position": [1.50, 2.50, 0]})")).scene;
    scene.objects[0].transform.position.x = 1.75;

    EXPECT_THAT(sceneText(scene, registry), HasSubstr("[1.75, 2.50, 0]"));
}

TEST_F(SaveScene, KeepsWhatItDoesNotKnowAtEveryLevel) {
    const std::string first = formatted(withObjects(
        R"({"k1": {"deep": [1.0, null, "é"]}, "components": [{"type": "Future", "id": "f", "k2": 1e2}, {"type": "Spin", "k3": true},
            {"type": "Rules", "rules": [{"on": "init", "do": "remove", "k4": [], "if": {"k5": {}}}]}]})",
        R"("k6": "x", "settings": {"k7": 18446744073709551616, "room": {"k8": null}}, "prefabs": {"P": [{"k9": 9}]},)"));

    for (const char* kept : {R"("k1": {"deep": [1.0, null, "é"]})", R"({"type": "Future", "id": "f", "k2": 1e2})",
                             R"("k3": true)", R"("k4": [])", R"("if": {"k5": {}})", R"("k6": "x")",
                             R"("k7": 18446744073709551616)", R"("k8": null)", R"("k9": 9)"}) {
        EXPECT_THAT(first, HasSubstr(kept));
    }
    EXPECT_EQ(formatted(first), first);
}

TEST_F(SaveScene, KeepsPermissionsAndFollowsALink) {
    const fs::path real = folder.write("real/уровень.json", "old");
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(real, own);
    const fs::path link = folder.path() / "link.json";
    fs::create_symlink(pathFromUtf8("real/уровень.json"), link);

    ASSERT_EQ(save({}, link), "saved");

    EXPECT_TRUE(fs::is_symlink(link));
    EXPECT_EQ(readBytes(real), sceneText({}, registry));
    EXPECT_EQ(fs::status(real).permissions(), own);
    EXPECT_EQ(std::distance(fs::directory_iterator(real.parent_path()), {}), 1);
}

#ifdef __unix__
TEST_F(SaveScene, AWriteThatFailsHalfwayLeavesTheOldFileWhole) {
    const fs::path path = folder.write("a.json", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &tiny);
    const std::string outcome = save({}, path);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(outcome, HasSubstr("cannot write the file"));
    EXPECT_EQ(readBytes(path), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}
#endif

TEST_F(SaveScene, AMissingFolderIsAnError) {
    EXPECT_THAT(save({}, folder.path() / "none" / "a.json"), HasSubstr("cannot write the file"));
}

TEST_F(SaveScene, RefusesWhatWouldNotLoadAgain) {
    const fs::path path = folder.write("a.json", "old");
    const auto saveChanged = [&](const std::function<void(SceneObject&)>& change) {
        Scene scene = parse(withObjects(R"({"id": "a"})")).scene;
        change(scene.objects[0]);
        return save(scene, path);
    };

    EXPECT_THAT(saveChanged([](auto& it) { it.parent = "a"; }), HasSubstr("cycle"));
    EXPECT_THAT(saveChanged([](auto& it) { it.id = "a/b"; }), HasSubstr("must not contain"));
    EXPECT_THAT(saveChanged([](auto& it) { it.prefab = "Gone"; }), HasSubstr(R"(missing prefab "Gone")"));
    EXPECT_THAT(saveChanged([](auto& it) { it.transform.scale.x = std::nan(""); }),
                HasSubstr(R"("scale" is not finite)"));
    EXPECT_THAT(saveChanged([](SceneObject& it) {
                    it.components = {{"Spin", "", {{"speed", "fast"}}}};
                }),
                HasSubstr("speed"));
    EXPECT_THAT(saveChanged([](SceneObject& it) {
                    it.components = {{"Mover", "", {}}, {"Mover", "", {}}};
                }),
                HasSubstr("a second Mover"));
    EXPECT_EQ(readBytes(path), "old");
}

TEST_F(SaveScene, SavingElsewhereKeepsPathsWorking) {
    const Scene scene = load(folder.write(
        "levels/a.json",
        withObjects(R"({"components": [{"type": "Mesh", "file": "../art/дверь.glb", "texture": "/opt/wood.png"}]})",
                    R"("prefabs": {"P": [{"components": [{"type": "Mesh", "file": "coin.glb"}]}]},)")));
    const fs::path copy = folder.write("art/copy.json", "");

    ASSERT_EQ(save(scene, copy), "saved");

    EXPECT_THAT(readBytes(copy), HasSubstr(R"("file": "дверь.glb", "texture": "/opt/wood.png")"));
    EXPECT_THAT(readBytes(copy), HasSubstr(R"("file": "../levels/coin.glb")"));
}

TEST_F(SaveScene, PathsStartBesideTheFileThatALinkLeadsTo) {
    const Scene scene =
        load(folder.write("a.json", withObjects(R"({"components": [{"type": "Mesh", "file": "x.glb"}]})")));
    const fs::path link = folder.path() / "link.json";
    fs::create_directory(folder.path() / "deep");
    fs::create_symlink("deep/new.json", link);

    ASSERT_EQ(save(scene, link), "saved");

    EXPECT_THAT(readBytes(folder.path() / "deep" / "new.json"), HasSubstr(R"("../x.glb")"));
    EXPECT_EQ(load(link).folder, scene.folder / "deep");
}

TEST_F(SaveScene, TheExamplesSurviveASave) {
    int count = 0;
    for (const auto& entry : fs::directory_iterator(sourceFolder() / "resources" / "examples")) {
        if (entry.path().extension() == ".json" && entry.path().filename() != "index.json") {
            const Scene scene = load(entry.path());
            EXPECT_EQ(parse(sceneText(scene, registry)).scene.objects, scene.objects) << entry.path();
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace fw::test
