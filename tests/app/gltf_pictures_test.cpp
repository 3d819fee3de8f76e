#include "core/assets/glb.h"
#include "tests/app/rendered_picture.h"

#include <regex>

namespace fw::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each file has a quad that fills the view of its camera.
class GltfPictures : public RenderedPicture {
protected:
    [[nodiscard]] static json quadFile(const std::string& name) { return faultFile("gltf/" + name + ".gltf"); }

    /// Its texture is red and blue above, and green and a half-transparent red below.
    [[nodiscard]] json cornersQuad(const json& sampler, const json& transform = json::object()) {
        folder.write("corners.png", readBytes(sourceFolder() / "tests/data/import/gltf/corners.png"));
        json gltf = quadFile("nearest");
        gltf["images"][0]["uri"] = "corners.png";
        gltf["samplers"][0] = sampler;
        surfaceOf(gltf)["baseColorTexture"]["extensions"]["KHR_texture_transform"] = transform;
        return gltf;
    }

    static json& surfaceOf(json& gltf) { return gltf["materials"][0]["pbrMetallicRoughness"]; }
    static json& primitiveOf(json& gltf) { return gltf["meshes"][0]["primitives"][0]; }

    /// Gives the number of a new accessor that has this value for each of the quad's vertices.
    std::size_t addAttribute(json& gltf, const std::vector<float>& value) {
        std::string bytes;
        for (int vertex = 0; vertex < 4; ++vertex) {
            bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(float));
        }
        folder.write("attribute.bin", bytes);
        gltf["bufferViews"].push_back({{"buffer", gltf["buffers"].size()}, {"byteLength", bytes.size()}});
        gltf["buffers"].push_back({{"uri", "attribute.bin"}, {"byteLength", bytes.size()}});
        gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                     {"componentType", 5126},
                                     {"count", 4},
                                     {"type", "VEC" + std::to_string(value.size())}});
        return gltf["accessors"].size() - 1;
    }

    Outcome importBytes(const std::string& bytes) {
        folder.write("quad.gltf", bytes);
        std::filesystem::remove(folder.path() / "scene.json");
        return runProgram({"import", "quad.gltf", "-o", "scene.json"}, folder.path());
    }

    /// Gives what the import said.
    std::string showBytes(const std::string& bytes) {
        const Outcome outcome = importBytes(bytes);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        renderScene("64x64");
        return outcome.out + outcome.err;
    }
    std::string show(const json& gltf) { return showBytes(gltf.dump()); }

    /// As one Mesh, without an import. Gives the warnings.
    std::string showWhole(const json& gltf) {
        folder.write("quad.gltf", gltf.dump());
        folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
            {"id": "eye", "position": [0, 0, 5], "components": [{"type": "Camera", "projection": "orthographic", "size": 2}]},
            {"id": "model", "components": [{"type": "Mesh", "file": "quad.gltf"}]}]})");
        return renderScene("64x64");
    }

    /// Top left, top right, bottom left, bottom right.
    [[nodiscard]] std::vector<std::string> quarters() const {
        return {hueAt(0.25, 0.25), hueAt(0.75, 0.25), hueAt(0.25, 0.75), hueAt(0.75, 0.75)};
    }
};

TEST_F(GltfPictures, EachQuadShowsTheColourThatTheSpecificationGivesIt) {
    const std::map<std::string, std::string> hues{{"mask-factor", ""},  {"clamp", "b"},      {"xform-texcoord", "b"},
                                                  {"required", "r"},    {"specgloss", "r"},  {"float-material", "r"},
                                                  {"float-count", "r"}, {"sparse-idx", "r"}, {"hidden-cam", "r"},
                                                  {"infinite-far", "r"}};
    for (const auto& [name, hue] : hues) {
        showBytes(readBytes(sourceFolder() / "tests/data/faults/gltf" / (name + ".gltf")));
        EXPECT_THAT(quarters(), testing::Each(hue)) << name;
    }
}

TEST_F(GltfPictures, AMaskMultipliesTheAlphaOfFactorVerticesAndTexture) {
    json gltf = cornersQuad({{"magFilter", 9728}});
    surfaceOf(gltf)["baseColorFactor"] = {1, 1, 1, 0.5};
    primitiveOf(gltf)["attributes"]["COLOR_0"] = addAttribute(gltf, {1, 1, 1, 0.5F});
    show(gltf);
    const auto opaque = pixelAt(0.25, 0.25);
    EXPECT_THAT(quarters(), ElementsAre("r", "b", "g", "r"));

    gltf["materials"][0]["alphaMode"] = "MASK";
    gltf["materials"][0]["alphaCutoff"] = 0.25;
    show(gltf);
    EXPECT_THAT(quarters(), ElementsAre("r", "b", "g", ""));
    EXPECT_EQ(pixelAt(0.25, 0.25), opaque);
    gltf["materials"][0]["alphaCutoff"] = 0.26;
    show(gltf);
    EXPECT_THAT(quarters(), testing::Each(""));

    gltf["materials"][0]["alphaMode"] = "BLEND";
    show(gltf);
    constexpr double backgroundRed = 0x2b;
    EXPECT_NEAR(pixelAt(0.25, 0.25)[0], backgroundRed + (opaque[0] - backgroundRed) / 4, 2);
    EXPECT_NEAR(pixelAt(0.75, 0.75)[0], backgroundRed + (opaque[0] - backgroundRed) / 8, 2);
}

TEST_F(GltfPictures, TheBlendedPartsOfOneModelAreDrawnFromTheBack) {
    json gltf = quadFile("float-material");
    gltf["materials"][0]["alphaMode"] = "BLEND";
    gltf["materials"][1] = gltf["materials"][0];
    gltf["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 1, 1};
    gltf["meshes"][1] = gltf["meshes"][0];
    gltf["meshes"][1]["primitives"][0]["material"] = 1;
    gltf["nodes"][1] = {{"mesh", 1}, {"translation", {0, 0, -1}}};
    showWhole(gltf);
    EXPECT_EQ(hueAt(0.5), "r");
}

TEST_F(GltfPictures, EachDirectionWrapsAsItsSamplerSays) {
    constexpr int clamp = 33071;
    constexpr int mirror = 33648;
    constexpr int repeat = 10497;
    const auto wrapped = [&](int across, int down) {
        show(cornersQuad({{"magFilter", 9728}, {"wrapS", across}, {"wrapT", down}}, {{"offset", {-1, -1}}}));
        return quarters();
    };
    EXPECT_THAT(wrapped(repeat, clamp), ElementsAre("r", "b", "r", "b"));
    EXPECT_THAT(wrapped(clamp, mirror), ElementsAre("g", "g", "r", "r"));
    EXPECT_THAT(wrapped(mirror, repeat), ElementsAre("b", "r", "r", "g"));
}

TEST_F(GltfPictures, ATextureIsMagnifiedAsItsSamplerSays) {
    json gltf = quadFile("nearest");
    show(gltf);
    EXPECT_EQ(hueAt(0.49) + "|" + hueAt(0.51), "r|b");
    gltf["samplers"][0]["magFilter"] = 9729;
    show(gltf);
    EXPECT_EQ(hueAt(0.49), "rb");
}

TEST_F(GltfPictures, ATextureIsMinifiedAsItsSamplerSays) {
    // The first pixel looks between a red and a blue texel but nearer to the red. A pixel is 4 texels
    // wide at a scale of 128, which reads the mipmap of one texel, and 1.25 at 40, which reads mostly the full image.
    const auto minified = [&](int filter, int scale) {
        const double half = 0.5 * scale / 64;
        show(cornersQuad({{"minFilter", filter}}, {{"scale", {scale, 0}}, {"offset", {0.4 - half, 0.25}}}));
        return pixelAt(0);
    };
    EXPECT_THAT(minified(9728, 128), ElementsAre(testing::Gt(100), 0, 0));
    EXPECT_THAT(minified(9729, 128), ElementsAre(testing::Gt(100), 0, testing::Gt(30)));
    EXPECT_GT(minified(9984, 128)[1], 30);
    EXPECT_THAT(minified(9984, 40), ElementsAre(testing::Gt(100), 0, 0));
    EXPECT_THAT(minified(9985, 40), ElementsAre(testing::Gt(100), 0, testing::Gt(30)));
    EXPECT_THAT(minified(9986, 40), ElementsAre(testing::Gt(100), testing::Gt(5), testing::Lt(30)));
    EXPECT_THAT(minified(9987, 40), ElementsAre(testing::Gt(100), testing::Gt(5), testing::Gt(30)));
}

TEST_F(GltfPictures, ADiffuseTextureWinsOverTheFallbackAndTakesATransform) {
    json gltf = cornersQuad({{"magFilter", 9728}}, {{"offset", {0, 1}}, {"rotation", 1.5707963}});
    gltf["materials"][0]["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseTexture"] =
        json(surfaceOf(gltf)["baseColorTexture"]);
    surfaceOf(gltf) = {{"baseColorFactor", {0, 0, 0, 1}}};
    show(gltf);
    EXPECT_THAT(quarters(), ElementsAre("g", "r", "r", "b"));
}

TEST_F(GltfPictures, AnUnlitMaterialShowsItsOwnColour) {
    json gltf = quadFile("float-material");
    gltf["materials"][0]["extensions"]["KHR_materials_unlit"] = json::object();
    show(gltf);
    EXPECT_THAT(pixelAt(0.5), ElementsAre(255, 0, 0));
}

TEST_F(GltfPictures, EveryIntegerMayHaveAFractionOfZeroOrAnExponent) {
    for (const auto& [name, hue] : {std::pair{"clamp", "b"}, {"xform-texcoord", "b"}, {"sparse-idx", "r"}}) {
        for (const char* spelling : {"$1.0$2", "$1e0$2", "$1.00E+0$2"}) {
            const std::string text =
                std::regex_replace(quadFile(name).dump(1), std::regex(R"(( \d+)(,?\n))"), spelling);
            showBytes(spelling[2] == 'e' ? joinGlb({text, {}}) : text);
            EXPECT_THAT(quarters(), testing::Each(hue)) << name << spelling;
        }
    }
    json gltf = quadFile("float-material");
    primitiveOf(gltf)["material"] = 0.5;
    EXPECT_THAT(importBytes(gltf.dump()).err, HasSubstr("in line 1, \"material\" must be a whole number"));
    primitiveOf(gltf)["attributes"]["POSITION"] = 0.5;
    EXPECT_THAT(importBytes(gltf.dump()).err, HasSubstr("\"attributes\" must be a whole number"));
}

TEST_F(GltfPictures, AFileMayHoldMoreThanItUses) {
    json gltf = quadFile("sparse-idx");
    gltf["buffers"][0]["byteLength"] = 130;
    std::string glb = joinGlb({gltf.dump(), "more"});
    showBytes(glb.replace(glb.rfind("BIN"), 3, "XYZ"));
    EXPECT_EQ(hueAt(0.5), "r");
}

TEST_F(GltfPictures, AMeshStandsAtItsMorphWeights) {
    json gltf = quadFile("float-material");
    primitiveOf(gltf)["targets"][0]["POSITION"] = addAttribute(gltf, {2, 0, 0});
    gltf["meshes"][0]["weights"][0] = 0.5;
    show(gltf);
    EXPECT_THAT(quarters(), ElementsAre("", "r", "", "r"));
    gltf["nodes"][0]["weights"][0] = -0.5;
    EXPECT_THAT(show(gltf), HasSubstr("Nodes' own morph weights left out: 1"));
    showWhole(gltf);
    EXPECT_THAT(quarters(), ElementsAre("r", "", "r", ""));
}

TEST_F(GltfPictures, AHiddenNodeHidesMeshesAndLightsBelowItButNoCamera) {
    json gltf = quadFile("float-material");
    show(gltf);
    const auto inDaylight = pixelAt(0.25);
    gltf["extensions"]["KHR_lights_punctual"]["lights"][0] = {{"type", "directional"}};
    gltf["scenes"][0]["nodes"] = {0, 1};
    gltf["nodes"] = json::parse(R"([
        {"mesh": 0, "translation": [-1, 0, 0]},
        {"mesh": 0, "children": [2, 3],
         "extensions": {"KHR_node_visibility": {"visible": false}, "KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "children": [4]},
        {"camera": 0, "translation": [0, 0, 5]}])");
    show(gltf);
    EXPECT_THAT(quarters(), ElementsAre("r", "", "r", ""));
    EXPECT_EQ(pixelAt(0.25), inDaylight);

    showWhole(gltf);
    EXPECT_THAT(quarters(), ElementsAre("r", "", "r", ""));
    gltf["nodes"][0].erase("mesh");
    EXPECT_EQ(showWhole(gltf), "");
    EXPECT_THAT(quarters(), testing::Each(""));
}

TEST_F(GltfPictures, ACameraWithoutAFarPlaneSeesAnyDistance) {
    json gltf = quadFile("infinite-far");
    gltf["nodes"][1]["translation"][2] = 1e9;
    gltf["nodes"][0]["scale"] = {1e4, 1e4, 1e4};
    gltf["cameras"][0]["perspective"]["yfov"] = 2e-5;
    show(gltf);
    EXPECT_THAT(quarters(), testing::Each("r"));
}

TEST_F(GltfPictures, ARequiredExtensionThatIsNotSupportedIsNamed) {
    json gltf = quadFile("required");
    const std::string warning = "warning: it requires the extension \"VENDOR_unknown_geometry\"";
    EXPECT_THAT(show(gltf), HasSubstr(warning));
    EXPECT_THAT(showWhole(gltf), HasSubstr(warning));
    gltf["nodes"][0].erase("mesh");
    EXPECT_THAT(show(gltf), HasSubstr(warning));
    EXPECT_THAT(show(quadFile("specgloss")), testing::Not(HasSubstr("warning")));
}

} // namespace
} // namespace fw::test
