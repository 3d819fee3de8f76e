#include "core/local/local_source.h"
#include "serialization/run/run_contents.h"
#include "serialization/run/run_file.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class RunContents : public testing::Test {
protected:
    RunContents() {
        std::filesystem::copy(sourceFolder() / "tests/data/import/gltf", folder.path() / "models");
        folder.write("private/notes.txt", "hunter2 hunter2 hunter2");
        folder.write("level/notes.txt", "hunter2 hunter2 hunter2");
        folder.write("level/stone.png", readBytes(folder.path() / "models/stone.png"));
    }

    void play(const std::string& components, const std::string& prefabs = "{}") {
        const auto file =
            folder.write("level/s.json", R"({"format": "framewalk-scene", "version": 1, "prefabs": )" + prefabs +
                                             R"(, "objects": [{"id": "a", "components": [)" + components + "]}]}");
        const auto loaded = loadScene(file, registry);
        ASSERT_TRUE(loaded) << loaded.error().text();
        player = std::move(*Player::start(localSource({loaded->scene}, registry), 0)); // It keeps hardly a frame.
        for (int frame = 0; frame <= 5; ++frame) {
            player->step(Step::Frame);
        }
    }

    std::set<std::string> doubtful() { return filesNeedingConsent(player->setup(), registry); }

    std::vector<std::string> packed(const std::set<std::string>& approved = {}) {
        EXPECT_TRUE(saveRun(runToSave(*player), runFile, registry, approved));
        const auto run = loadRun(runFile, registry);
        std::vector<std::string> paths;
        for (const auto& [path, bytes] : run->setup.files) {
            paths.push_back(path);
        }
        return paths;
    }

    std::optional<FrameNumber> differenceAfterReplacing(const std::string& old, const std::string& text) {
        std::string bytes = readBytes(runFile);
        bytes.replace(bytes.find(old), old.size(), text);
        auto run = loadRun(folder.write("changed.fwrun", bytes), registry);
        const auto replay = std::move(*Player::start(localSource(run->setup, registry)));
        replay->seek(run->position);
        replay->finishJob();
        return replay->setup().digest.differsByFrame;
    }

    static std::string modelWithBuffer(const std::string& uri, const std::string& more = {}) {
        return R"({"asset": {"version": "2.0"}, "buffers": [{"uri": ")" + uri + R"(", "byteLength": 12}])" + more + "}";
    }

    TempFolder folder;
    Registry registry = Registry::withBuiltIns();
    std::unique_ptr<Player> player;
    std::filesystem::path runFile = folder.path() / "bug.fwrun";
};

TEST_F(RunContents, AFileThatIsNotWhatItIsUsedForIsNeverPacked) {
    std::filesystem::create_symlink("../private/notes.txt", folder.path() / "level/link.lua");
    std::filesystem::create_symlink("../private/notes.txt", folder.path() / "level/link.bin");
    folder.write("level/outside.gltf", modelWithBuffer("../private/notes.txt"));
    folder.write("level/linked.gltf", modelWithBuffer("link.bin"));
    folder.write("level/own.bin", "twelve bytes");
    folder.write("level/image.gltf", modelWithBuffer("own.bin", R"(, "images": [{"uri": "notes.txt"}])"));
    folder.write("level/hunter.lua", "-- hunter2");
    play(R"({"type": "Mesh", "texture": "../private/notes.txt"}, {"type": "Mesh", "texture": "notes.txt"},
            {"type": "Mesh", "texture": "hunter.lua"}, {"type": "Mesh", "file": "outside.gltf"},
            {"type": "Mesh", "file": "linked.gltf"}, {"type": "Mesh", "file": "image.gltf"},
            {"type": "Collider", "shape": "mesh", "file": "notes.txt"},
            {"type": "Script", "file": "link.lua"}, {"type": "Script", "file": "notes.txt"})");
    EXPECT_THAT(doubtful(), IsEmpty());
    EXPECT_THAT(packed({"notes.txt", "../private/notes.txt"}), ElementsAre("image.gltf", "own.bin"));
    EXPECT_THAT(readBytes(runFile), Not(HasSubstr("hunter2")));
}

TEST_F(RunContents, FilesFromElsewhereArePackedOnlyWithConsent) {
    const std::string absolute = (folder.path() / "models/yard.glb").string();
    std::filesystem::create_symlink("../models/stone.png", folder.path() / "level/link.png");
    folder.write("level/odd.gltf", modelWithBuffer("notes.txt"));
    folder.write("private/p.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "hunter2"}]})");
    play(R"({"type": "Mesh", "texture": "stone.png"}, {"type": "Mesh", "texture": "link.png"},
            {"type": "Mesh", "file": "../models/yard.gltf"}, {"type": "Mesh", "file": "odd.gltf"},
            {"type": "Mesh", "file": ")" +
             absolute + "\"}",
         R"({"P": "../private/p.json"})");
    EXPECT_THAT(doubtful(), ElementsAre("../models/stone.png", "../models/yard data.bin", "../models/yard.gltf",
                                        "../private/p.json", absolute, "link.png", "notes.txt"));
    EXPECT_THAT(packed(), ElementsAre("odd.gltf", "stone.png"));
    EXPECT_THAT(readBytes(runFile), Not(HasSubstr("hunter2")));

    EXPECT_EQ(packed(doubtful()).size(), 8);
    EXPECT_EQ(loadRun(runFile, registry)->setup.scene.prefabs.at(0).objects.at(0).id, "hunter2");
}

TEST_F(RunContents, ATextureThatAScriptSetLongAgoIsPacked) {
    play(R"({"type": "Mesh"}, {"type": "Script", "source":
        "function update(self) self.object:component('Mesh').texture = world.frame() == 1 and 'stone.png' or '' end"})");
    ASSERT_FALSE(player->history().keeps(1));
    EXPECT_THAT(packed(), ElementsAre("stone.png"));
}

TEST_F(RunContents, AReplayTellsWhetherItIsWhatWasSaved) {
    folder.write("level/a.lua", "function init(self) print('hello') self.hp = 10 end "
                                "function update(self) self.object.position = vec(world.frame() * 2, 0, 0) end");
    play(R"({"type": "Script", "file": "a.lua"}, {"type": "Spin"})");
    ASSERT_THAT(packed(), ElementsAre("a.lua"));
    EXPECT_EQ(differenceAfterReplacing("function init", "function  init"), std::nullopt);
    EXPECT_EQ(differenceAfterReplacing("* 2", "* 3"), 5);
    EXPECT_EQ(differenceAfterReplacing("hp = 10", "hp = 11"), 5);
    EXPECT_EQ(differenceAfterReplacing("hello", "hallo"), 5);
    EXPECT_EQ(differenceAfterReplacing("Spin", "OfAPlugin"), 5);
}

TEST_F(RunContents, AMomentInThePastHasAChecksumThatItsReplayMeets) {
    const auto loaded = loadScene(sourceFolder() / "resources/examples/platformer.json", registry);
    player = std::move(*Player::start(localSource({loaded->scene, {{2, KeyInput{"Right", true}}}, 90}, registry)));
    player->seekFrame(90);
    player->finishJob();
    player->seekFrame(40);
    player->step(Step::Call, Direction::Backward);
    packed();

    auto run = loadRun(runFile, registry);
    EXPECT_THAT(run->setup.savedChecksums, ElementsAre(testing::Key(40), testing::Key(90)));
    const auto replay = std::move(*Player::start(localSource(run->setup, registry)));
    replay->seekFrame(90);
    replay->finishJob();
    EXPECT_EQ(replay->setup().digest.differsByFrame, std::nullopt);

    replay->seekFrame(60); // A branch is another run.
    replay->queue(KeyInput{"Space", true});
    replay->finishJob();
    while (replay->position().frame < 91) {
        replay->step(Step::Frame);
    }
    EXPECT_EQ(replay->setup().digest.differsByFrame, std::nullopt);
}

TEST_F(RunContents, ARunSavedByTheFirstReleaseOpensWhole) {
    auto run = loadRun(sourceFolder() / "tests/data/released/0.1.0/bug.fwrun", registry);
    ASSERT_TRUE(run) << run.error().text();
    player = std::move(*Player::start(localSource(run->setup, registry)));
    player->seek(run->position);
    player->finishJob();
    EXPECT_EQ(player->position().frame, 4);
    EXPECT_THAT(player->history().errors(), IsEmpty());
    EXPECT_EQ(player->moment().object(1).fieldsOf(0).front(), (Field{"held", 3}));
    EXPECT_EQ(player->history().info(3).id, "coin/glow");
    EXPECT_THAT(packed(), ElementsAre("../models/stone.png", "count.txt"));
}

} // namespace
} // namespace fw::test
