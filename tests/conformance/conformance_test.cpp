// Each case has a scene, a number of frames, perhaps a recording, every call of a Probe, and perhaps the final state.
// Its `files` are other scenes, which lie beside its own `scene.json`.

#include "core/base/text.h"
#include "serialization/recording/recording_file.h"
#include "serialization/scene/state_text.h"
#include "tests/support/files.h"
#include "tests/support/test_world.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fw::test {
namespace {

using nlohmann::json;

std::filesystem::path caseFolder() {
    return sourceFolder() / "tests/conformance";
}

Lines caseNames() {
    Lines names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(caseFolder())) {
        if (entry.path().extension() == ".json") {
            names.push_back(entry.path().lexically_relative(caseFolder()).replace_extension().generic_string());
        }
    }
    std::ranges::sort(names);
    return names;
}

void expectState(const json& expected, const json& actual) {
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) {
        for (const auto& [key, value] : expected[index].items()) {
            const json& found = actual[index].at(key);
            if (key == "position") {
                EXPECT_THAT(found.get<std::vector<double>>(),
                            testing::Pointwise(testing::DoubleNear(1e-3), value.get<std::vector<double>>()))
                    << expected[index];
            } else {
                EXPECT_EQ(found, value) << expected[index];
            }
        }
    }
}

class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, GivesItsCallsAndState) {
    const json spec = json::parse(readBytes(caseFolder() / (GetParam() + ".json")));
    TempFolder folder;
    const json files = spec.value("files", json::object());
    for (const auto& [name, content] : files.items()) {
        folder.write(name, content.dump());
    }
    const auto loaded = loadScene(folder.write("scene.json", spec.at("scene").dump()), Registry::withBuiltIns());
    ASSERT_TRUE(loaded) << loaded.error().text();
    std::string lines;
    for (const json& line : spec.value("input", json::array())) {
        lines += line.dump() + "\n";
    }
    const auto input = parseRecording(lines);
    ASSERT_TRUE(input) << input.error().text();

    WorldOptions options;
    options.readScene = readSceneFile;
    options.recording = input->recording;
    TestWorld world(loaded->scene, options);
    world->runThrough(spec.at("frames"));

    EXPECT_EQ(world.calls(), spec.at("calls").get<Lines>()) << spec.at("about");
    if (spec.contains("state")) {
        expectState(spec.at("state"), json::parse(*stateText(*world, spec.at("frames"))).at("objects"));
    }
}

INSTANTIATE_TEST_SUITE_P(Cases, Conformance, testing::ValuesIn(caseNames()), [](const auto& info) {
    std::string name = info.param;
    std::ranges::replace_if(
        name, [](char letter) { return letter == '-' || letter == '/'; }, '_');
    return name;
});

} // namespace
} // namespace fw::test
