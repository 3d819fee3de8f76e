#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

/// An edit of a source, and the line that the report gains by it.
struct Loss {
    std::string from;
    std::string to;
    std::string line;
    std::string file{}; ///< If it is not the one that is imported.
};

class ImportReport : public ImportTest {
protected:
    void expectLines(const std::string& source, const std::vector<Loss>& losses) {
        open(source);
        const std::vector<std::string> before = imported.report;
        for (const Loss& loss : losses) {
            const std::string& file = loss.file.empty() ? source : loss.file;
            const std::string original = readBytes(folder.path() / file);
            edit(file, loss.from, loss.to);
            open(source);
            EXPECT_THAT(before, testing::Not(Contains(loss.line)));
            EXPECT_THAT(imported.report, Contains(loss.line));
            folder.write(file, original);
        }
    }

    const std::string clamped = "Numbers beyond ±1e12 brought into range: 1";
};

TEST_F(ImportReport, CountsWhatAPyrite64SceneLoses) {
    const std::string prefab = "pyrite64/assets/Cart.prefab";
    expectLines(
        "pyrite64/data/scenes/2/scene.json",
        {{"[0, 100, 400]", "[0, 1e13, 400]", clamped},
         {"1:0.000000,", "1:-1e30,", clamped},
         {"[10, 20, 10]", "[10, 2e20, 10]", clamped, prefab},
         {R"("fov": 70)", R"("fov": "wide")", "Values that are not numbers, replaced by their defaults: 1"},
         {"[1, 0.5, 0, 1]", "[3, 0.5, 0, 1]", "Colours brought into range: 1"},
         {R"("near": 25)", R"("near": 0)", "Ranges and camera distances of 0 or less, replaced by their defaults: 1"},
         {R"("near": 25)", R"("aspect": 2)", "Cameras that keep their height, and take their width from the screen: 1"},
         {R"("type": 1, "color")", R"("type": 7, "color")",
          "Lights and colliders of unknown types, given the first type: 1"},
         {R"("visualUnitsPerMeter": 50)", R"("visualUnitsPerMeter": 0)", "Scene settings brought into range: 2"},
         {R"("script")", R"("args": {"speed": "2"}, "script")", "Scripts' arguments left out: 2", prefab}});
}

TEST_F(ImportReport, CountsWhatAGameMakerRoomLoses) {
    expectLines("gamemaker/rooms/rm_cave/rm_cave.yy",
                {{R"("xorigin": 4)", R"("xorigin": 4e15)", clamped, "gamemaker/sprites/spr_bat/spr_bat.yy"},
                 {R"("Width": )", R"("Width": -)", "Sizes of rooms and views raised to one pixel: 1"},
                 {R"("option_game_speed": )", R"("option_game_speed": 99)", "Game speeds brought into range: 1",
                  "gamemaker/options/main/options_main.yy"},
                 {R"("roomSettings")", R"("physicsSettings": {"PhysicsWorld": true}, "roomSettings")",
                  "Physics worlds left out: 1"}});
}

TEST_F(ImportReport, CountsWhatAGltfFileLoses) {
    expectLines(
        "gltf/yard.gltf",
        {{R"("range": 7)", R"("range": 7e20)", clamped},
         {R"("range": 7)", R"("name": "")", "Lights of endless range, given one of 10 to 100 by their intensity: 1"},
         {R"("name": "Yard")", R"("matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])",
          "Nodes' matrices whose shear is left out: 1"},
         {R"("primitives": [)", R"("primitives": [{"mode": 1, "attributes": {"POSITION": 0}}, )",
          "Meshes shown without their points and lines: 1"},
         {R"("scene": 1)", R"("scene": 1, "extensionsUsed": ["KHR_materials_sheen"])",
          "Extension \"KHR_materials_sheen\" left out: 1"}});
}

TEST_F(ImportReport, NeedsNoLineForAPositionUnderAHugeScale) {
    folder.write("tiny.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"scale": [1e9, 1e9, 1e9], "children": [1]},
                                                                         {"name": "atom", "translation": [3e-9, 0, 0]}]})");
    open("tiny.gltf");
    EXPECT_THAT(object("atom").worldPosition(), IsNear(3, 0, 0));

    folder.write("tiny.json", R"({"version": 2, "conf": {}, "graph": {"children": [
        {"name": "huge", "scale": [1e9, 1e9, 1e9], "children": [{"name": "atom", "pos": [3, 0, 0]}]}]}})");
    open("tiny.json");
    EXPECT_THAT(object("atom").worldPosition(), IsNear(3, 0, 0));
}

} // namespace
} // namespace fw::test
