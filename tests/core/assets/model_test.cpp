#include "core/assets/model.h"
#include "core/assets/tile_grid.h"
#include "tests/support/files.h"

#include <glm/common.hpp>
#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string gltfBytes(const std::string& name) {
    return readBytes(sourceFolder() / "tests/data/import/gltf" / name);
}

/// Loads a file of the tests' data, with the first `from` in it replaced by `to`.
Result<Model> loadEdited(const std::string& name, int part, const std::string& from = {}, const std::string& to = {}) {
    return loadModel({name}, part, [&](const FilePath& file) -> Result<std::string> {
        if (file.path.starts_with("gone")) {
            return failure("no such file", file.path);
        }
        std::string bytes = gltfBytes(file.path);
        return file.path == name ? bytes.replace(bytes.find(from), from.size(), to) : bytes;
    });
}

TEST(Models, HaveTheirBaseColourAndTexture) {
    for (const char* name : {"yard.gltf", "yard.glb"}) {
        const auto model = loadEdited(name, 0);
        ASSERT_TRUE(model) << model.error().text();
        const Primitive& slab = model->primitives.at(0);
        EXPECT_EQ(slab.indices.size(), 6);
        EXPECT_EQ(slab.normals.at(0), Vec3(0, 1, 0));
        EXPECT_EQ(slab.uvs.at(1), Vec2(0, 1));
        EXPECT_EQ(slab.baseColor, Vec4(1, 0.5, 0.25, 1));
        ASSERT_NE(slab.texture, nullptr);
        EXPECT_THAT(slab.texture->rgba, ElementsAre(255, 0, 0, 255, 0, 0, 255, 255));
    }
}

TEST(Models, PlaceTheDefaultScenesNodesAndRewindMirroredOnes) {
    const auto model = loadEdited("yard.glb", -1);
    ASSERT_TRUE(model);
    ASSERT_EQ(model->primitives.size(), 2);
    EXPECT_NEAR(model->max.x, 4, 1e-5);
    EXPECT_NEAR(model->min.z, -2, 1e-5);
    EXPECT_NEAR(model->primitives[1].normals.at(0).y, -1, 1e-5);
}

TEST(Models, ReadSparseNormalizedStripsAndPlaceSkinsByTheirJoints) {
    const auto model = loadEdited("oddities.gltf", -1);
    ASSERT_TRUE(model) << model.error().text();
    EXPECT_EQ(model->primitives.at(0).indices.size(), 6);
    EXPECT_EQ(model->primitives[0].positions.at(4), Vec3(1, 3, 0));
    EXPECT_EQ(model->min, Vec3(0, 2, 0));
    EXPECT_THAT(model->warnings.at(0).message, HasSubstr("points and lines"));
}

TEST(Models, AreCheckedAgainstTheirBuffers) {
    const std::vector<std::array<std::string, 4>> faults{
        {"yard.gltf", R"("count": 6)", R"("count": 7)", "accessor 2: it runs past the end"},
        {"yard.gltf", R"("count": 6)", R"("count": 9223372036854775807)", "over the limit"},
        {"yard.gltf", R"("byteOffset": 48)", R"("byteOffset": 18446744073709551608)", "runs past the end"},
        {"yard.gltf", R"("byteLength": 80)", R"("byteLength": 80, "byteStride": 252)", "runs past the end"},
        {"yard.gltf", R"("byteLength": 12)", R"("byteLength": 13)", "buffer view 1 runs past"},
        {"yard.gltf", R"("bufferView": 1)", R"("bufferView": 0)", "past the last vertex"},
        {"yard.gltf", R"("POSITION": 0)", R"("POSITION": 9)", "accessor 9 does not exist"},
        {"yard.gltf", R"("count": 4)", R"("count": 3)", "differ in length"},
        {"yard.gltf", R"("children": [5])", R"("children": [3])", "its own ancestor"},
        {"yard.gltf", "yard%20data", "gone", "its buffer cannot be read"},
        {"yard.gltf", R"("scene": 1)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])", "compressed"},
        {"yard.gltf", R"("scene": 1)", R"("extras": )" + std::string(300, '['), "nested over the limit"},
        {"yard.glb", R"("byteOffset":92)", R"("byteOffset":99)", "embedded image is damaged"},
        {"yard.gltf", R"("scene": 1)", R"("scene": ?)", "it is not glTF, or its JSON is damaged"},
        {"yard.gltf", R"("asset")", R"("other")", "it is not glTF"},
        {"yard.gltf", R"("count": 6)", R"("other": 6)", "'count' property is missing"},
        {"yard.gltf", R"("byteLength": 92)", R"("byteLength": 0)", "size mismatch"},
        {"yard.glb", "IEND", "", "cut short"},
        {"oddities.gltf", R"("count": 4)", R"("count": 3)", "sparse index is past"}};
    for (const auto& [name, from, to, cause] : faults) {
        const auto model = loadEdited(name, 0, from, to);
        ASSERT_FALSE(model) << to;
        EXPECT_THAT(model.error().message, HasSubstr(cause)) << to;
        EXPECT_EQ(model.error().file, name);
    }
}

TEST(Models, AcceptABufferFileWithPaddingButNotAShortOne) {
    for (const std::size_t size : {96, 88}) {
        const auto read = [&](const FilePath& file) {
            std::string bytes = gltfBytes(file.path);
            bytes.resize(file.path.ends_with(".bin") ? size : bytes.size());
            return bytes;
        };
        const auto model = loadModel({"yard.gltf"}, 0, read);
        EXPECT_EQ(
            model ? "" : model.error().text(),
            size == 96
                ? ""
                : "yard.gltf: its buffer cannot be read: yard data.bin: the file is cut short: it has 88 of 92 bytes");
    }
}

TEST(Models, TakeAnyNumberOfBuffersOfDifferentLengthsFromOneFile) {
    std::string buffers = R"("buffers": [{"uri": "yard%20data.bin", "byteLength": 92},)";
    for (int length = 1; length < 40; ++length) {
        buffers += R"({"uri": "yard%20data.bin", "byteLength": )" + std::to_string(length) + "},";
    }
    const auto model = loadEdited("yard.gltf", 0, R"("buffers": [)", buffers);
    ASSERT_TRUE(model) << model.error().text();
    EXPECT_NE(model->primitives.at(0).texture, nullptr);
}

TEST(Models, DoWithoutAMissingOrBrokenTexture) {
    for (const auto& model :
         {loadEdited("yard.gltf", 0, "stone.png", "gone.png"), loadEdited("yard.glb", 0, "IHDR", "IHDX")}) {
        ASSERT_TRUE(model);
        EXPECT_EQ(model->primitives.at(0).texture, nullptr);
        EXPECT_THAT(model->warnings.at(0).message, HasSubstr("is left out"));
    }
}

TEST(Models, WarnOfATextureWithoutAnImageOnlyIfItHasOneOfAnotherKind) {
    EXPECT_THAT(loadEdited("yard.gltf", 0, R"("source": 0)", "")->warnings, testing::IsEmpty());
    const auto model =
        loadEdited("yard.gltf", 0, R"("source": 0)", R"("extensions": {"EXT_texture_webp": {"source": 0}})");
    EXPECT_THAT(model->warnings.at(0).message, HasSubstr("not a PNG or JPEG"));
}

TEST(Images, ThatClaimAHugeSizeAreRefusedUnread) {
    std::string bytes = gltfBytes("stone.png");
    bytes[bytes.find("IHDR") + 5] = 1;
    EXPECT_THAT(decodeImage(bytes).error().message, HasSubstr("8,192 pixels"));
}

TEST(TileGrids, PlaceMirrorAndTurnTiles) {
    const Image sheet{32, 32, {}};
    const auto grid = tileGrid("16 16; 1 .*2 99; .*3 2xr", sheet);
    ASSERT_TRUE(grid);
    ASSERT_EQ(grid->positions.size(), 8);
    // Each cell begins at its top left corner.
    EXPECT_EQ(grid->positions[0], Vec3(-0.5, 0.5, 0));
    EXPECT_EQ(glm::round(grid->uvs[0] * 32.0F), Vec2(16, 0));
    EXPECT_EQ(grid->positions[4], Vec3(0.25, 0, 0));
    EXPECT_EQ(glm::round(grid->uvs[4] * 32.0F), Vec2(16, 32));

    EXPECT_THAT(tileGrid("16; 1", sheet).error().message, HasSubstr("width and height"));
    EXPECT_THAT(tileGrid("16 16; 1 z", sheet).error().message, HasSubstr("\"z\""));
    EXPECT_THAT(tileGrid("16 16; 1*4000001", sheet).error().message, HasSubstr("limit"));
}

TEST(TileGrids, KeepTheBordersOfNineSlices) {
    const auto grid = tileGrid("slices 8 4 16 4 128 4", {32, 32, {}});
    ASSERT_TRUE(grid);
    EXPECT_EQ(grid->indices.size(), 9 * 6);
    EXPECT_EQ(grid->positions.at(6), Vec3(0.375, 0, 0));
    EXPECT_EQ(grid->uvs.at(6), Vec2(0.5, 0.125));
    EXPECT_FALSE(tileGrid("slices 8 8", {32, 32, {}}));
}

TEST(Models, LeaveAnN64SurfaceThatRestsOnThePrimitiveColourWhite) {
    const auto model =
        loadEdited("yard.gltf", 0, R"("name": "stone")", R"("extras": {"f3d_mat": {"combiner1": {"D": 3}}})");
    ASSERT_TRUE(model);
    EXPECT_EQ(model->primitives.at(0).texture, nullptr);
    EXPECT_EQ(model->primitives.at(0).baseColor, Vec4(1));
}

} // namespace
} // namespace fw::test
