#include "serialization/scene/prefab_file.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

class LinkedPrefabs : public SceneFileTest {
protected:
    static constexpr const char* coinFile =
        R"({"format": "framewalk-prefab", "version": 1, "author": "Ada", "objects": [
{"id": "coin", "components": [{"type": "Mesh", "file": "coin.glb"}]}]})";

    std::filesystem::path writeLevel() {
        folder.write("shared/coin.json", coinFile);
        return folder.write("levels/a.json", withObjects(R"({"id": "c", "prefab": "Coin"})",
                                                         R"("prefabs": {"Coin": "../shared/coin.json"},)"));
    }

    [[nodiscard]] std::string coinBytes() const { return readBytes(folder.path() / "shared" / "coin.json"); }
};

TEST_F(LinkedPrefabs, OverridesGetTheTypesOfTheirProperties) {
    const std::string text =
        withObjects(R"({"id": "a", "prefab": "Outer", "overrides": [
        {"object": "in/glow", "component": "m", "property": "color", "value": "#ff0000"},
        {"object": "in/glow", "property": "position", "value": [1.0, 2, 3]},
        {"object": "gone", "component": 0, "property": "color", "value": "#00ff00"},
        {"object": "in/glow", "component": 0, "property": "size", "value": 2}]})",
                    R"("prefabs": {"Outer": [{"id": "o"}, {"id": "in", "parent": "o", "prefab": "Coin"}],
           "Coin": [{"id": "c"}, {"id": "glow", "parent": "c", "components": [{"type": "Mesh", "id": "m"}]}]},)");

    const auto loaded = parse(text);

    const auto& overrides = loaded.scene.objects[0].overrides;
    EXPECT_EQ(overrides[0].value, Value(Color{255, 0, 0}));
    EXPECT_EQ(overrides[1].value, Value(DVec3(1, 2, 3)));
    EXPECT_EQ(overrides[2].value, Value(Opaque{R"("#00ff00")"}));
    EXPECT_EQ(overrides[3].value, Value(Opaque{"2"}));
    EXPECT_THAT(textsOf(loaded.warnings), testing::ElementsAre(HasSubstr("the override is ignored")));
    EXPECT_EQ(parse(formatted(text)).scene, loaded.scene);
    EXPECT_THAT(formatted(text), HasSubstr(R"({"object": "in/glow", "property": "position", "value": [1.0, 2, 3]})"));
}

TEST_F(LinkedPrefabs, AMissingOrRecursivePrefabIsRefused) {
    EXPECT_EQ(errorOf(withObjects(R"({"id": "a", "prefab": "Cion"})", R"("prefabs": {"Coin": [{}]},)")),
              R"(a.json:2:23: object "a": it is an instance of the missing prefab "Cion"; did you mean "Coin"?)");
    EXPECT_THAT(
        errorOf(withObjects("", "\"prefabs\": {\n\"A\": [{\"prefab\": \"B\"}], \"B\": [{\"prefab\": \"A\"}]},")),
        testing::AllOf(HasSubstr("a.json:2:18: "), HasSubstr("recursion")));
}

TEST_F(LinkedPrefabs, PathsInAPrefabFileStartAtThatFile) {
    const Scene scene = load(writeLevel());

    EXPECT_EQ(scene.prefabs[0].file.path, "../shared/coin.json");
    EXPECT_EQ(scene.prefabs[0].objects[0].components[0].properties, (Fields{{"file", FilePath{"../shared/coin.glb"}}}));
}

TEST_F(LinkedPrefabs, SavingWritesThePrefabFileOnlyIfItDiffers) {
    const auto level = writeLevel();
    Scene scene = load(level);
    ASSERT_EQ(save(scene, folder.path() / "b.json"), "saved");
    EXPECT_EQ(coinBytes(), coinFile);
    EXPECT_THAT(readBytes(folder.path() / "b.json"), HasSubstr(R"("Coin": "shared/coin.json")"));

    scene.prefabs[0].objects[0].name = "Gold";
    ASSERT_EQ(save(scene, level), "saved");

    EXPECT_THAT(coinBytes(), testing::AllOf(HasSubstr("Gold"), HasSubstr(R"("file": "coin.glb")"), HasSubstr("Ada")));
    EXPECT_EQ(load(level), scene);
}

TEST_F(LinkedPrefabs, ASceneIsNotSavedOverAPrefabFileThatItLeavesAsItIs) {
    EXPECT_THAT(save(load(writeLevel()), folder.path() / "shared/coin.json"), HasSubstr("with its prefab"));
    EXPECT_EQ(coinBytes(), coinFile);
}

TEST_F(LinkedPrefabs, AnUntouchedPrefabDoesNotUndoAChangeMadeElsewhere) {
    const auto level = writeLevel();
    const Scene scene = load(level);
    folder.write("shared/coin.json", "changed");

    ASSERT_EQ(save(scene, level, scene.prefabs), "saved");

    EXPECT_EQ(coinBytes(), "changed");
}

TEST_F(LinkedPrefabs, SavingNeverPutsAPrefabOverAnotherKindOfFile) {
    const auto level = writeLevel();
    Scene scene = load(level);
    const auto notes = folder.write("levels/notes.json", "{}");

    for (const char* path : {"notes.json", "a.json", "start.sh"}) {
        scene.prefabs[0].file.path = path;
        EXPECT_THAT(save(scene, level), HasSubstr("not saved")) << path;
    }
    EXPECT_EQ(readBytes(notes), "{}");
}

TEST_F(LinkedPrefabs, APrefabFileIsNeitherTheSceneNorAnotherPrefabs) {
    Scene scene = load(writeLevel());
    scene.prefabs[0].file.path = "new.json";
    EXPECT_THAT(save(scene, scene.folder / "new.json"), HasSubstr("not saved"));

    scene.prefabs.push_back(scene.prefabs[0]);
    scene.prefabs[1].name = "Gem";
    scene.prefabs[1].objects[0].name = "Gem";
    EXPECT_THAT(save(scene, scene.folder / "a.json"), HasSubstr("not saved"));
}

TEST_F(LinkedPrefabs, TheSceneAsOneTextNeedsNoOtherFile) {
    const Scene scene = load(writeLevel());

    EXPECT_EQ(parse(sceneText(scene, registry)).scene.prefabs, scene.prefabs);
}

TEST_F(LinkedPrefabs, FaultsOfAPrefabFileNameThatFile) {
    const auto level = writeLevel();
    folder.write("shared/coin.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": 1}]})");
    EXPECT_THAT(loadScene(level, registry).error().text(), HasSubstr("shared/coin.json:1:65: "));

    std::filesystem::remove(folder.path() / "shared" / "coin.json");
    EXPECT_THAT(loadScene(level, registry).error().text(),
                HasSubstr(R"(a.json:1:65: prefab "Coin": ../shared/coin.json)"));
}

} // namespace
} // namespace fw::test
