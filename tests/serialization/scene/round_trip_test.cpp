#include "tests/serialization/scene/scene_test.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

#include <bit>

namespace fw::test {
namespace {

using SceneRoundTrip = SceneFileTest;

/// Any finite double, from its bits, or a short decimal.
double awkwardNumber(Dice& dice) {
    if (dice.oneIn(2)) {
        return dice.between(-99'999, 99'999) / std::pow(10.0, dice.between(0, 9));
    }
    std::uint64_t bits = 0;
    for (int part = 0; part < 4; ++part) {
        bits = bits << 16U | static_cast<std::uint64_t>(dice.between(0, 0xFFFF));
    }
    const auto number = std::bit_cast<double>(bits);
    return std::isfinite(number) ? number : 0;
}

std::string awkwardText(Dice& dice) {
    const std::vector<std::string> parts{"\"", "\\", "\n", "\t", std::string(1, '\0'), "/*", "//",
                                         ",]", "é",  "扉", "🚪",  "\xEF\xBB\xBF",       "x"};
    std::string text;
    for (int count = dice.between(1, 6); count > 0; --count) {
        text += dice.pick(parts);
    }
    return text;
}

/// A random scene as a load gives it, without defaults, and with values that are hard to write.
Scene awkwardScene(std::uint64_t seed, const Registry& registry) {
    Scene scene = randomScene(seed);
    Dice dice(seed);
    scene.description = awkwardText(dice);
    scene.settings.seed = static_cast<std::int64_t>(seed);
    const auto roughen = [&](ObjectList& objects) {
        for (SceneObject& object : objects) {
            object.name = awkwardText(dice);
            object.transform.rotation = {awkwardNumber(dice), awkwardNumber(dice), awkwardNumber(dice)};
            for (ComponentData& component : object.components) {
                Fields listed;
                for (const PropertyInfo& info : registry.find(component.type)->properties) {
                    const Value* value = findField(component.properties, info.name);
                    if (value != nullptr && *value != info.defaultValue) {
                        listed.push_back({info.name, *value});
                    }
                }
                component.properties = std::move(listed);
            }
            const Fields free{
                {awkwardText(dice), ValueList{awkwardNumber(dice), ObjectRef{"a"}, awkwardText(dice), {}}}};
            object.components.push_back({"Script", "", {{"source", awkwardText(dice)}, {"properties", free}}});
            object.unknown = {{awkwardText(dice), Opaque{"[1.0, {}]"}}};
        }
    };
    roughen(scene.objects);
    for (Prefab& prefab : scene.prefabs) {
        roughen(prefab.objects);
    }
    return scene;
}

TEST_F(SceneRoundTrip, ALoadGivesWhatWasSavedAndASecondSaveTheSameBytes) {
    const auto path = folder.path() / "scene.json";
    forRandomSeeds([&](std::uint64_t seed) {
        const Scene scene = awkwardScene(seed, registry);

        RC_ASSERT(save(scene, path) == "saved");
        Scene loaded = load(path);

        loaded.folder.clear();
        RC_ASSERT((loaded == scene));
        RC_ASSERT(sceneText(loaded, registry) == readBytes(path));
    });
}

} // namespace
} // namespace fw::test
