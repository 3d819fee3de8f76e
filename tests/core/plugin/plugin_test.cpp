#include "core/plugin/plugin_loader.h"

#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <framewalk/plugin.h>
#include <framewalk/scene_file.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(Plugin, ItsComponentWorksInFilesWorldsAndScripts) {
    Registry registry = Registry::withBuiltIns();
    EXPECT_THAT(*loadPlugin(FRAMEWALK_ORBIT_PLUGIN, registry), ElementsAre("Orbit"));
    const auto path = sourceFolder() / "examples/plugin/planets.json";
    auto loaded = loadScene(path, registry);
    ASSERT_TRUE(loaded);
    EXPECT_EQ(sceneText(loaded->scene, registry), readBytes(path));

    loaded->scene.objects.push_back(scripted("s", "function update() if world.frame() == 61 then "
                                                  "local orbit = world.find('planet'):component('Orbit') "
                                                  "print(orbit.radius) orbit.around:remove() end end"));
    ScriptRun run(loaded->scene, {}, registry);
    EXPECT_NEAR(run.through(60).object("planet").position().z, -4, 1e-3);
    EXPECT_EQ(run.callsOf("planet", "Orbit").back(), "60 update");
    EXPECT_THAT(run.through(63).transitions,
                IsSupersetOf({"61 destroyed sun", "62 destroyed planet", "63 destroyed moon"}));
    EXPECT_THAT(run.logs, ElementsAre("4.0"));
}

TEST(Plugin, MayBeNamedTwice) {
    Registry registry = Registry::withBuiltIns();
    const std::size_t builtIns = registry.types().size();
    EXPECT_TRUE(loadPlugin(FRAMEWALK_ORBIT_PLUGIN, registry));
    EXPECT_TRUE(loadPlugin(FRAMEWALK_ORBIT_PLUGIN, registry));
    EXPECT_EQ(registry.types().size(), builtIns + 1);
}

TEST(Plugin, ForAnotherReleaseIsRefusedBeforeItRuns) {
    Registry registry;
    EXPECT_THAT(loadPlugin(FRAMEWALK_OUTDATED_PLUGIN, registry).error().message,
                HasSubstr("built for Framewalk 0.0.9, but this is version " FRAMEWALK_PLUGIN_VERSION));
    EXPECT_TRUE(registry.types().empty());
}

TEST(Plugin, TheHeadersKnowTheirRelease) {
    EXPECT_THAT(readBytes(sourceFolder() / "CMakeLists.txt"),
                HasSubstr("Framewalk VERSION " FRAMEWALK_PLUGIN_VERSION " "));
}

TEST(Plugin, AnythingElseIsRefusedByName) {
    TempFolder folder;
    Registry registry;
    const auto errorOf = [&registry](const auto& path) { return loadPlugin(path, registry).error().text(); };
    EXPECT_THAT(errorOf(folder.path() / "gone.so"), HasSubstr("gone.so"));
    EXPECT_THAT(errorOf(folder.write("text.so", "hello")), HasSubstr("not a Framewalk plugin"));
    EXPECT_THAT(errorOf(folder.write("fake.so", "Built for Framewalk " FRAMEWALK_PLUGIN_VERSION)),
                HasSubstr("cannot load"));
}

TEST(Plugin, ATakenNameIsRefused) {
    struct OtherOrbit {
        static ComponentBuilder describe() { return component("Orbit"); }
    };
    Registry registry;
    ASSERT_TRUE(registry.add<OtherOrbit>());
    EXPECT_THAT(loadPlugin(FRAMEWALK_ORBIT_PLUGIN, registry).error().message, HasSubstr("Orbit"));
}

} // namespace
} // namespace fw::test
