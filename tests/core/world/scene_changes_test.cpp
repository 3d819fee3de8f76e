#include "core/base/text.h"
#include "tests/core/world/project_fixture.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SceneChange : public ProjectFixture {};

/// How each request that had a `due` ended, as `spawn dropped by loadScene`.
class RequestOutcomes final : public Observer {
public:
    Lines lines;

private:
    void runBegan(const std::shared_ptr<const Profile>& profile) override { profile_ = profile; }
    void record(const Record& record) override {
        if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
            names_[record.seq] = profile_->nameOf(request->request);
        }
    }
    void note(Note note) override {
        if (const auto* ended = std::get_if<note::RequestEnded>(&note.what)) {
            lines.push_back(names_.at(ended->request) + " " + std::string(nameOf(ended->outcome)) +
                            (ended->by != noSeq ? " by " + names_.at(ended->by) : ""));
        }
    }

    std::shared_ptr<const Profile> profile_;
    std::map<Seq, std::string> names_;
};

TEST_F(SceneChange, EndsEachRequestOfTheOldSceneAndNamesItselfAsTheCause) {
    const Scene scene = firstScene(R"("prefabs": {"Coin": [{"id": "coin"}]}, "objects": [{"id": "a", "components": [
        {"type": "Script", "source": "function init() world.start(function() world.wait(9) end) end"}]}])");
    RequestOutcomes outcomes;
    WorldOptions options = withScenes();
    options.observer = &outcomes;
    options.onMessage = [](const Message& message) { ADD_FAILURE() << message.text; };
    const auto world = std::move(*World::create(scene, registry, options));
    world->runThrough(1);
    const ObjectHandle old = world->findById("a");
    world->send(world->spawn("Coin"), "hello");
    world->setEnabled(old, false);
    world->restartScene();
    world->restartScene();
    world->stepFrame();
    EXPECT_THAT(outcomes.lines, ElementsAre("loadScene overridden by loadScene", "disable dropped by loadScene",
                                            "wait dropped by loadScene", "spawn dropped by loadScene",
                                            "send dropped by loadScene", "loadScene done"));
    EXPECT_FALSE(world->isAlive(old));
    EXPECT_TRUE(world->isEnabled(world->findById("a")));
}

TEST_F(SceneChange, LeavesPathsInLogicMeaningWhatTheyDoWhenTheirSceneRunsAlone) {
    writeScene("levels/cave/two.json", R"("objects": [{"id": "sign", "components": [
        {"type": "Mesh", "texture": "old.png"},
        {"type": "Script", "source": "function init(self) local mesh = self.object:component(0) print(mesh.texture) mesh.texture = 'new.png' end"},
        {"type": "Rules", "rules": [{"on": "update", "do": "set", "component": 0, "properties": {"file": "../rock.glb"}}]}]}])");
    Lines printed;
    WorldOptions options = withScenes();
    options.onMessage = [&](const Message& message) { printed.push_back(message.text); };
    const auto world = std::move(*World::create(firstScene(R"("objects": [])"), registry, options));
    world->runThrough(1);
    world->loadScene("levels/cave/two.json");
    world->stepFrame();
    const ComponentHandle mesh = world->findComponent(world->findById("sign"), "Mesh");
    EXPECT_THAT(printed, ElementsAre("old.png"));
    EXPECT_EQ(*world->property(mesh, "texture"), Value(FilePath{"../levels/cave/new.png"}));
    EXPECT_EQ(*world->property(mesh, "file"), Value(FilePath{"../levels/rock.glb"}));
}

TEST_F(SceneChange, ThroughALinkIsRefusedOnlyIfTheScenesPathsWouldLeadElsewhere) {
    write("levels/sign.lua", "print('sign')");
    write("scenes/sign.lua", "print('another')");
    const auto real = writeScene("levels/two.json", R"("objects": [{"id": "sign", "components": [
        {"type": "Script", "file": "sign.lua"}]}])");
    std::filesystem::create_symlink(real, folder.path() / "game/scenes/linked.json");
    std::filesystem::create_directory_symlink(real.parent_path(), folder.path() / "game/stages");
    Lines told;
    WorldOptions options = withScenes();
    options.onMessage = [&](const Message& message) { told.push_back(message.text); };
    const auto world = std::move(*World::create(firstScene(R"("objects": [])"), registry, options));
    world->runThrough(1);
    for (const char* path : {"scenes/linked.json", "stages/two.json"}) {
        world->loadScene(path);
        world->stepFrame();
    }
    EXPECT_THAT(told, ElementsAre(HasSubstr(R"(load "levels/two.json" instead)"), "sign"));
}

TEST_F(SceneChange, ThatCannotBeMadeIsAnErrorWithBothPlacesAndLeavesTheSceneAlone) {
    writeScene("scenes/good.json", R"("objects": [{"id": "good"}])");
    writeScene("levels/bad.json", "\n\"objects\": [{\"id\": \"x\", \"parent\": \"nobody\"}]");
    writeScene("levels/holed.json", R"("prefabs": {"P": "../things/p.json"}, "objects": [])");
    write("things/p.json", "{\n\n nonsense");
    folder.write("outside.json", R"({"format": "framewalk-scene", "version": 1, "objects": []})");
    std::filesystem::create_symlink(folder.path() / "outside.json", folder.path() / "game/link.json");
    for (const auto& [path, told] : std::map<std::string, std::string>{{"scenes/none.json", "scenes/none.json: "},
                                                                       {"levels/bad.json", "levels/bad.json:2:"},
                                                                       {"levels/holed.json", ": things/p.json:3:"},
                                                                       {"../outside.json", "inside the project"},
                                                                       {"link.json", "inside the project"},
                                                                       {"scenes", "scenes"}}) {
        write("go.lua", "function update(self)\n if world.frame() == 1 then world.loadScene('" + path + "') end\nend");
        TestWorld world(
            firstScene(R"("objects": [{"id": "a", "components": [{"type": "Script", "file": "../go.lua"}]}])"),
            withScenes());
        world->runThrough(2);
        ASSERT_THAT(world.codes(), ElementsAre("scene-error")) << path;
        EXPECT_THAT(world.messages()[0].text, HasSubstr(told));
        EXPECT_EQ(world.messages()[0].source.text(), "../go.lua:2");
        EXPECT_THAT(world.calls("Script"), ElementsAre("1 update a", "2 update a"));

        world->loadScene("scenes/good.json");
        world->loadScene(path);
        world->stepFrame();
        EXPECT_EQ(world->scenePath(), "scenes/good.json");
    }
}

TEST_F(SceneChange, NeedsAReaderEvenToRestart) {
    TestWorld world(firstScene(R"("objects": [{"id": "a"}])"));
    world->runThrough(1);
    world->restartScene();
    EXPECT_THAT(world.codes(), ElementsAre("scene-error"));
}

TEST_F(SceneChange, ReadsEachFileOnceUnderOnePathAndTakesTheFirstSceneFromMemory) {
    write("scenes/hello.lua", "function init() print('hello') end");
    write("things/p.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [
        {"id": "p", "components": [{"type": "Script", "file": "../scenes/hello.lua"}]}]})");
    write("levels/ü 2.json", "\xEF\xBB\xBF// A comment\r\n"
                             R"({"format": "framewalk-scene", "version": 1,
        "prefabs": {"P": "../things/p.json"}, "objects": [{"id": "i", "prefab": "P"}]})");
    Scene scene = firstScene(R"("objects": [{"id": "saved"}])");
    scene.objects[0].id = "unsaved";
    Lines read;
    WorldOptions options = withScenes();
    options.readFile = [&](const FilePath& file) -> Result<std::string> {
        read.push_back(file.path);
        return readBytes(scene.folder / pathFromUtf8(file.path));
    };
    TestWorld world(scene, options);
    world->runThrough(1);
    for (const char* path : {"levels/ü 2.json", "./levels/../levels/ü 2.json", "scenes/one.json"}) {
        world->loadScene(path);
        world->stepFrame();
    }
    EXPECT_THAT(read, ElementsAre("../levels/ü 2.json", "../things/p.json", "hello.lua"));
    EXPECT_EQ(world.messages().size(), 2U);
    EXPECT_THAT(world.codes(), IsEmpty());
    EXPECT_TRUE(world["unsaved"]);
}

TEST_F(SceneChange, LetsASurvivorKeepItsIdAndWarnsUnlessBothArePersistent) {
    writeScene("two.json", R"("objects": [{"id": "music", "persistent": true}, {"id": "hero"},
        {"id": "hat", "parent": "hero"}, {"id": "door"}])");
    TestWorld world(firstScene(R"("objects": [{"id": "music", "persistent": true}, {"id": "hero", "persistent": true},
        {"id": "bag", "parent": "hero"}, {"id": "wall"}])"),
                    withScenes());
    world->runThrough(1);
    const ObjectHandle hero = world["hero"];
    const ObjectHandle wall = world["wall"];
    world->loadScene("two.json");
    world->stepFrame();
    EXPECT_THAT(world.codes(), ElementsAre("id-taken"));
    EXPECT_EQ(world->objectCount(), 4U);
    EXPECT_EQ(world->resolve("hero", world["door"]), hero);
    EXPECT_EQ(world->resolve("door", hero), world["door"]);
    EXPECT_EQ(world->parentOf(world["bag"]), hero);
    EXPECT_FALSE(world["hat"]);
    EXPECT_FALSE(world->resolve("wall", hero));
    world->remove(wall);
    EXPECT_THAT(world.messages().back().text, HasSubstr(R"("wall", which the change of scene removed in frame 2)"));
}

TEST_F(SceneChange, KeepsEarlierPrefabsUnlessTheirNameIsTakenOver) {
    writeScene("two.json", R"("prefabs": {"Coin": [{"id": "c", "name": "New"}]}, "objects": [])");
    TestWorld world(firstScene(R"("objects": [], "prefabs": {"Gem": [{"id": "g"}],
        "Coin": [{"id": "c", "name": "Old", "persistent": true}, {"id": "glow", "parent": "c"}]})"),
                    withScenes());
    world->runThrough(1);
    const ObjectHandle old = world->spawn("Coin");
    world->loadScene("two.json");
    world->stepFrame();
    EXPECT_EQ(world->nameOf(world->spawn("Coin")), "New");
    EXPECT_EQ(world->idOf(world->spawn("Gem")), "Gem#3");
    EXPECT_EQ(world->parentOf(world["Coin#1/glow"]), old);
    world->loadScene("scenes/one.json");
    world->stepFrame();
    EXPECT_EQ(world->nameOf(world->spawn("Coin")), "Old");
}

TEST_F(SceneChange, BringsItsRatesAndGravityToASurvivingBody) {
    writeScene("two.json", R"("settings": {"frameRate": 10, "fixedRate": 20, "gravity": [0, -2, 0]}, "objects": [])");
    TestWorld world(firstScene(R"("settings": {"gravity": [0, 0, 0]}, "objects": [{"id": "ball", "persistent": true,
        "components": [{"type": "Collider"}, {"type": "RigidBody", "velocity": [1, 0, 0], "linearDamping": 0},
                       {"type": "Probe", "calls": ["fixedUpdate"]}]}])"),
                    withScenes());
    world->runThrough(60);
    world->loadScene("two.json");
    world->runThrough(70);
    EXPECT_DOUBLE_EQ(world->seconds(), 2);
    EXPECT_EQ(world.calls().size(), 50U + 20U);
    EXPECT_NEAR(world->find(world["ball"])->position().x, 2, 1e-3);
    EXPECT_NEAR(world->property({world["ball"], 1}, "velocity")->as<DVec3>()->y, -2, 1e-3);
}

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
TEST_F(SceneChange, AThousandRestartsNeedNoMoreMemory) {
    std::string objects = R"({"id": "keep", "persistent": true})";
    for (int number = 0; number < 50; ++number) {
        objects +=
            R"(, {"tags": ["crowd"], "components": [{"type": "Spin"}], "id": "o)" + std::to_string(number) + "\"}";
    }
    const auto world = std::move(*World::create(firstScene(R"("objects": [)" + objects + "]"), registry, withScenes()));
    const auto bytesAfterRestarts = [&] {
        for (int round = 0; round < 1000; ++round) {
            world->restartScene();
            world->stepFrame();
            EXPECT_EQ(world->findTagged("crowd").size(), 50U);
        }
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    };
    const std::size_t settled = bytesAfterRestarts(); // The list of destroyed objects is full by now.
    EXPECT_LT(bytesAfterRestarts(), settled + 4000);
}
#endif

} // namespace
} // namespace fw::test
