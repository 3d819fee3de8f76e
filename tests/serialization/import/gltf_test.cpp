#include "core/components/camera.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

using GltfImport = ImportTest;
const std::string yard = "gltf/yard.gltf";

TEST_F(GltfImport, KeepsTheDefaultScenesNodes) {
    for (const std::string& file : {yard, std::string("gltf/yard.glb")}) {
        open(file);
        EXPECT_THAT(ids(), ElementsAre("Yard", "Slab", "Slab-2", "node3", "Map", "Lamp_1"));
        EXPECT_EQ(world->nameOf(world->findById("Lamp_1")), "Lamp/1");
        EXPECT_FALSE(object("Lamp_1").isEnabled());
        EXPECT_THAT(object("Slab").worldPosition(), IsNear(3, 2, 3));
        EXPECT_THAT(object("Slab-2").worldPosition(), IsNear(1, 2, -1));
        EXPECT_THAT(object("Slab-2").worldMatrix()[0], IsNear(0, 0, -1));
        EXPECT_THAT(object("Slab-2").worldMatrix()[1], IsNear(0, -2, 0));
        EXPECT_EQ(get<Mesh>("Slab").file.path, file);
        EXPECT_EQ(get<Mesh>("Slab").part, 0);
        EXPECT_THAT(imported.report, Contains("Nodes outside the scene left out: 1"));
    }
}

TEST_F(GltfImport, ConvertsCamerasAndLights) {
    open(yard);
    EXPECT_NEAR(get<Camera>("node3").fovDegrees, 45, 1e-4);
    EXPECT_EQ(get<Camera>("Map").projection, Projection::Orthographic);
    EXPECT_EQ(get<Camera>("Map").size, 6);
    EXPECT_EQ(get<Light>("Lamp_1").color.hex(), "#ff0000");
    EXPECT_EQ(get<Light>("Lamp_1").range, 7);
    EXPECT_THAT(imported.report, Contains("Spot lights made point lights: 1"));
}

TEST_F(GltfImport, PutsASkinWhereItsJointsDo) {
    open("gltf/oddities.gltf");
    EXPECT_THAT(object("Strip").worldPosition(), IsNear(9, 0, 0));
    EXPECT_THAT(object("Strip-skin").worldPosition(), IsNear(0, 2, 0));
    EXPECT_EQ(get<Mesh>("Strip-skin").part, 0);
    EXPECT_THAT(imported.report, Contains("Meshes of points or lines left out: 1"));
}

TEST_F(GltfImport, KeepsTheLayoutWithoutGeometry) {
    std::filesystem::remove(folder.path() / "gltf/yard data.bin");
    open(yard);
    EXPECT_THAT(warningText(), HasSubstr("yard data.bin"));
    edit(yard, R"("scene": 1)", R"("scene": 1, "extensionsRequired": ["EXT_meshopt_compression"])");
    open(yard);
    EXPECT_THAT(warningText(), HasSubstr("compressed"));
    EXPECT_THAT(object("Slab").worldPosition(), IsNear(3, 2, 3));
}

TEST_F(GltfImport, RefusesDamage) {
    edit(yard, R"("count": 6)", R"("count": 600)");
    EXPECT_THAT(errorOf(yard), HasSubstr("accessor 2: it runs past the end"));
    edit(yard, R"("camera": 1)", R"("camera": -1)");
    EXPECT_THAT(errorOf(yard), HasSubstr("camera -1 does not exist"));
    edit(yard, R"("children": [1, 2])", R"("children": [0])");
    EXPECT_THAT(errorOf(yard), HasSubstr("its own ancestor"));
    edit(yard, "2.0", "1.0");
    EXPECT_THAT(errorOf(yard), HasSubstr("\"version\" 2.0"));
}

} // namespace
} // namespace fw::test
