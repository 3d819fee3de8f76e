#include "core/scene/references.h"
#include "serialization/project/lone_prefab.h"
#include "serialization/scene/check_file.h"
#include "serialization/scene/prefab_file.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class NestedPrefabFiles : public SceneFileTest {
protected:
    static std::string prefabFile(const std::string& objects, const std::string& more = {}) {
        return R"({"format": "framewalk-prefab", "version": 1, )" + more + "\"objects\": [\n" + objects + "\n]}";
    }

    void SetUp() override {
        folder.write("framewalk.json", R"({"format": "framewalk-project", "version": 1, "start": "scenes/a.json"})");
        folder.write("prefabs/parts/wheel.json",
                     prefabFile(R"({"id": "w", "components": [{"type": "Mesh", "file": "wheel.glb"}]})"));
        folder.write("prefabs/car.json", prefabFile(carObjects, R"("prefabs": {
            "Wheel": "parts/wheel.json", // Shared with the bike.
            "Smoke": [/* Grey. */ {"id": "s", "components": [{"type": "Mesh", "file": "smoke.glb"}]}]},)"));
        level = writeScene(R"("Car": "../prefabs/car.json")");
    }

    std::filesystem::path writeScene(const std::string& prefabs, const std::string& name = "scenes/a.json") {
        return folder.write(name, withObjects(R"({"id": "c", "prefab": "Car"})", R"("prefabs": {)" + prefabs + "},"));
    }
    [[nodiscard]] std::string bytesOf(const std::string& name) const { return readBytes(folder.path() / name); }
    static Prefab& named(Scene& scene, const std::string& name) {
        return *std::ranges::find(scene.prefabs, name, &Prefab::name);
    }
    static std::vector<std::string> namesOf(const std::vector<Prefab>& prefabs) {
        std::vector<std::string> names(prefabs.size());
        std::ranges::transform(prefabs, names.begin(), &Prefab::name);
        return names;
    }
    /// Loads the level, changes it, and saves it as the editor does.
    void edit(const std::function<void(Scene&)>& change) {
        Scene scene = load(level);
        const std::vector<Prefab> before = scene.prefabs;
        change(scene);
        ASSERT_EQ(save(scene, level, before), "saved");
    }

    static constexpr const char* carObjects = R"({"id": "car", "components": [
        {"type": "Rules", "rules": [{"on": "update", "do": "spawn", "prefab": "Smoke"}]}]},
        {"id": "front", "parent": "car", "prefab": "Wheel"})";
    std::filesystem::path level;
};

TEST_F(NestedPrefabFiles, AFileBringsWhatItListsWithItsPathsRebased) {
    Scene scene = load(level);

    EXPECT_THAT(namesOf(scene.prefabs), ElementsAre("Car", "Wheel", "Smoke"));
    EXPECT_THAT(filePathsOf(scene), ElementsAre("../prefabs/car.json", "../prefabs/parts/wheel.glb",
                                                "../prefabs/parts/wheel.json", "../prefabs/smoke.glb"));
    EXPECT_EQ(scene.pathInProject, "scenes/a.json");
    EXPECT_EQ(parseScene(sceneText(scene, registry), registry, "text", scene.folder)->scene.pathInProject, "scenes/");
}

TEST_F(NestedPrefabFiles, SavingChangesNoPrefabFileAndListsNothingThatIsBrought) {
    const std::string car = bytesOf("prefabs/car.json");

    edit([](Scene& scene) { scene.objects[0].name = "Mine"; });
    ASSERT_EQ(save(load(level), level), "saved");

    EXPECT_EQ(bytesOf("prefabs/car.json"), car);
    EXPECT_THAT(readBytes(level), Not(testing::AnyOf(HasSubstr("Wheel"), HasSubstr("Smoke"), HasSubstr("Grey"))));
}

TEST_F(NestedPrefabFiles, AnEditOfABroughtPrefabGoesWhereItCameFrom) {
    edit([](Scene& scene) { named(scene, "Smoke").objects[0].name = named(scene, "Wheel").objects[0].name = "New"; });

    EXPECT_THAT(bytesOf("prefabs/car.json"), testing::AllOf(HasSubstr("New"), HasSubstr("/* Grey. */"),
                                                            HasSubstr("// Shared"), HasSubstr(R"("smoke.glb")")));
    EXPECT_THAT(bytesOf("prefabs/parts/wheel.json"), HasSubstr("New"));
    EXPECT_THAT(readBytes(level), Not(HasSubstr("New")));
}

TEST_F(NestedPrefabFiles, APrefabThatNoFileBringsAnyMoreMovesIntoTheScene) {
    edit([](Scene& scene) { named(scene, "Car").objects[0].components.clear(); });

    EXPECT_THAT(bytesOf("prefabs/car.json"), Not(HasSubstr("Smoke")));
    EXPECT_THAT(namesOf(load(level).prefabs), ElementsAre("Car", "Smoke", "Wheel"));
}

TEST_F(NestedPrefabFiles, TheScenesOwnPrefabWinsAndStaysOutOfTheFile) {
    writeScene(R"("Car": "../prefabs/car.json", "Smoke": [{"id": "own"}])");

    edit([](Scene& scene) {
        EXPECT_EQ(named(scene, "Smoke").objects[0].id, "own");
        named(scene, "Smoke").objects[0].name = named(scene, "Car").objects[0].name = "Edited";
    });

    EXPECT_THAT(bytesOf("prefabs/car.json"), testing::AllOf(HasSubstr("smoke.glb"), Not(HasSubstr(R"("own")"))));
}

TEST_F(NestedPrefabFiles, AnEditedFileGainsItsListAndItsCopiesFollow) {
    folder.write("prefabs/car.json", prefabFile(carObjects));
    folder.write("scenes/gun.lua", "function update() world.spawn('Shell') end");
    writeScene(R"("Car": "../prefabs/car.json", "Wheel": "../prefabs/parts/wheel.json", "Smoke": [{"id": "s"}],
                  "Shell": [{"id": "shell"}], "Unused": [{"id": "u"}])");

    edit([](Scene& scene) {
        named(scene, "Car").objects[0].components.push_back({"Script", {}, {{"file", FilePath{"gun.lua"}}}});
    });
    edit([](Scene& scene) { named(scene, "Smoke").objects[0].name = "Black"; });

    Scene other = load(writeScene(R"("Car": "prefabs/car.json")", "b.json"));
    EXPECT_THAT(namesOf(other.prefabs), ElementsAre("Car", "Wheel", "Smoke", "Shell"));
    EXPECT_EQ(named(other, "Smoke").objects[0].name, "Black");
}

TEST_F(NestedPrefabFiles, FilesMayListEachOtherButNotContainEachOther) {
    const std::string listsCar = R"("prefabs": {"Car": "../car.json", "Wheel": "wheel.json"},)";
    folder.write("prefabs/parts/wheel.json", prefabFile(R"({"id": "w"})", listsCar));
    EXPECT_EQ(load(level).prefabs.size(), 3U);

    folder.write("prefabs/parts/wheel.json", prefabFile(R"({"id": "w", "prefab": "Car"})", listsCar));
    EXPECT_THAT(loadScene(level, registry).error().text(), HasSubstr("recursion"));
}

TEST_F(NestedPrefabFiles, AMissingFileIsAnErrorOnlyIfItIsNested) {
    folder.write("prefabs/car.json", prefabFile(R"({"id": "car"})", R"("prefabs": {"Wheel": "gone.json"},)"));
    EXPECT_THAT(textsOf(loadScene(level, registry)->warnings), ElementsAre(HasSubstr(R"("Wheel" is left out)")));

    folder.write("prefabs/car.json", prefabFile(carObjects, R"("prefabs": {"Wheel": "gone.json"},)"));
    EXPECT_THAT(loadScene(level, registry).error().text(), testing::ContainsRegex("car.json:1:.*gone.json"));
}

TEST_F(NestedPrefabFiles, AnOldFieldOfThatNameIsKept) {
    folder.write("prefabs/car.json", prefabFile(R"({"id": "car"})", R"("prefabs": [1, 2],)"));

    edit([](Scene& scene) { scene.prefabs[0].objects[0].name = "Van"; });

    EXPECT_THAT(bytesOf("prefabs/car.json"), testing::AllOf(HasSubstr("Van"), HasSubstr(R"("prefabs": [1, 2])")));
}

TEST_F(NestedPrefabFiles, AnOldFileOpensByItselfWithWhatItsProjectLists) {
    const auto car = folder.write("prefabs/car.json", prefabFile(carObjects));
    writeScene(R"("Car": "../prefabs/car.json", "Wheel": "../prefabs/parts/wheel.json",
                  "Smoke": [{"id": "s", "components": [{"type": "Mesh", "file": "s.glb"}]}])");

    const auto opened = openPrefabFile(car, registry);

    ASSERT_TRUE(opened) << opened.error().text();
    EXPECT_THAT(namesOf(opened->scene.prefabs), ElementsAre("Car", "Smoke", "Wheel"));
    ASSERT_TRUE(savePrefabFile(opened->scene, "Car", car, registry, opened->scene.prefabs));
    EXPECT_THAT(readBytes(car), testing::AllOf(HasSubstr(R"("parts/wheel.json")"), HasSubstr(R"("../scenes/s.glb")")));
}

TEST_F(NestedPrefabFiles, APrefabOpenByItselfIsSavedElsewhereWithAllItHolds) {
    Scene scene = openPrefabFile(folder.path() / "prefabs/car.json", registry)->scene;
    const std::vector<Prefab> before = scene.prefabs;
    const std::string car = bytesOf("prefabs/car.json");
    scene.prefabs.push_back({"Spare", {scene.prefabs[2].objects}, {}});

    ASSERT_TRUE(savePrefabFile(scene, "Car", folder.path() / "van.json", registry, before));

    EXPECT_EQ(bytesOf("prefabs/car.json"), car);
    EXPECT_THAT(bytesOf("van.json"), testing::AllOf(HasSubstr(R"("prefabs/parts/wheel.json", // Shared)"),
                                                    HasSubstr(R"("prefabs/smoke.glb")"), HasSubstr("Spare")));
    EXPECT_THAT(savePrefabFile(scene, "Car", level, registry).error().text(), HasSubstr("something else"));
}

TEST_F(NestedPrefabFiles, AFileIsAddedWithWhatTheSceneLacks) {
    const Scene scene = load(folder.write("b.json", withObjects("", R"("prefabs": {"Car": [{}], "Smoke": [{}]},)")));

    const auto added = loadPrefabFile(scene, {"prefabs/car.json"}, registry);

    ASSERT_TRUE(added) << added.error().text();
    EXPECT_THAT(namesOf(added->prefabs), ElementsAre("Car2", "Wheel"));
    EXPECT_THAT(loadPrefabFile(load(level), {"../prefabs/./car.json"}, registry)->prefabs, testing::IsEmpty());
    EXPECT_THAT(loadPrefabFile(scene, {"scenes/a.json"}, registry).error().text(), HasSubstr("not a prefab file"));
    folder.write("chest.json", prefabFile(R"({"prefab": "Lid"})"));
    EXPECT_THAT(loadPrefabFile(scene, {"chest.json"}, registry).error().text(), HasSubstr(R"(missing prefab "Lid")"));
}

TEST_F(NestedPrefabFiles, CheckKnowsWhichIdsCanComeFromAnotherScene) {
    const auto aimingAt = [](const std::string& id) {
        return R"("components": [{"type": "Rules", "rules": [{"on": "update", "do": "enable", "target": ")" + id +
               "\"}]}]";
    };
    const auto title = folder.write("title.json", withObjects(R"({"id": "score", "persistent": true, )" +
                                                              aimingAt("hero") + R"(}, {"id": "logo"})"));
    const auto game = folder.write("game.json", withObjects(R"({"id": "hero", )" + aimingAt("score") +
                                                            R"(}, {"id": "bat", )" + aimingAt("logo") + "}"));
    const auto dart = folder.write("dart.json", prefabFile(R"({"id": "d", )" + aimingAt("hero") +
                                                           R"(}, {"parent": "d", )" + aimingAt("nobody") + "}"));
    ProjectNames names;
    names.add(load(title));
    names.add(load(game));

    EXPECT_THAT(textsOf(checkSceneFile(title, registry, &names)), testing::IsEmpty());
    EXPECT_THAT(textsOf(checkSceneFile(game, registry, &names)), ElementsAre(HasSubstr(R"(object "logo")")));
    EXPECT_THAT(textsOf(checkPrefabFile(dart, registry, &names)),
                ElementsAre(testing::ContainsRegex("dart.json:2:.*nobody")));
    EXPECT_THAT(textsOf(checkPrefabFile(dart, registry)), testing::IsEmpty());
}

} // namespace
} // namespace fw::test
