#include "core/worker/worker_source.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/worker/counting_source.h"
#include "tests/support/files.h"

#include <framewalk/world.h>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace fw::test {
namespace {

/// What a faulty plugin may do, in frame 3.
struct Mishap {
    std::string kind;
    std::string file;

    void update(Object& self, float /*seconds*/) const {
        if (self.world().frame() != 3) {
            return;
        }
        std::ofstream(file) << "here";
        if (kind == "crash") {
            std::raise(SIGKILL);
        } else if (kind == "thread") {
            std::thread([] { pause(); }).detach();
        }
        while (kind == "hang") {
            pause();
        }
    }
    void destroy(Object& /*self*/) const { std::ofstream(file + ".end", std::ios::app) << "destroyed"; }
    static ComponentBuilder describe() {
        return component("Mishap", property("kind", &Mishap::kind), property("file", &Mishap::file));
    }
};

/// Those that have not ended, of a process group.
std::vector<int> processesOf(int group) {
    std::vector<int> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::string line;
        std::getline(std::ifstream(entry.path() / "stat"), line);
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        char state = 0;
        int parent = 0;
        if (int own = 0; fields >> state >> parent >> own && own == group && state != 'Z' && state != 'X') {
            found.push_back(std::stoi(line));
        }
    }
    return found;
}

bool comesTrue(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 3000 && !condition(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
}

class WorkerProcesses : public testing::Test {
protected:
    static Registry withMishap() {
        Registry registry = Registry::withBuiltIns();
        EXPECT_TRUE(registry.add<Mishap>());
        return registry;
    }

    [[nodiscard]] RunSetup setupWith(const char* mishap, FrameNumber frames = 0) const {
        RunSetup setup{.scene = jsonScene(withLua("a", "function update(self) self.n = (self.n or 0) + 1 end")),
                       .lastFrame = frames};
        setup.scene.objects[0].components.push_back({"Mishap", "", {{"kind", mishap}, {"file", sign_.string()}}});
        return setup;
    }
    static void run(Player& player, FrameNumber frame) {
        while (player.position() < player.history().endOf(frame) && player.step(Step::Frame)) {
        }
    }

    TempFolder folder_;
    std::filesystem::path sign_ = folder_.path() / "sign";
    Registry registry_ = withMishap();
    FrameNumber ran_ = 0;
};

TEST_F(WorkerProcesses, ACrashIsAMessageAndLeavesTheHistoryAndTheRecording) {
    const Workers workers(registry_);
    const auto player = std::move(*Player::start(workers.source(setupWith("crash"))));
    player->queue(KeyInput{"A", true});
    run(*player, 9);
    EXPECT_EQ(player->takeFailure(), "the game's process crashed or was killed in frame 3");
    EXPECT_EQ(player->takeFailure(), std::nullopt);
    EXPECT_EQ(player->history().lastFrame(), 2);
    EXPECT_EQ(player->setup().recording, (Recording{{1, KeyInput{"A", true}}}));

    player->askWrites({"a", ValueAddress::Kind::Field, 0, {"n"}});
    player->finishJob();
    EXPECT_EQ(player->writes()->writes->value, Value(2));

    ASSERT_TRUE(player->replayWith({setupWith("none").scene, player->setup().recording}));
    player->finishJob();
    run(*player, 9);
    EXPECT_EQ(player->position().frame, 9);
}

TEST_F(WorkerProcesses, AHangInNativeCodeCanBeStopped) {
    const Workers workers(registry_);
    const auto player = std::move(*Player::start(workers.source(setupWith("hang"), [&] { return exists(sign_); })));
    run(*player, 9);
    EXPECT_EQ(player->stopReason()->text, "the game did not answer when it was stopped in frame 3, and was ended");
    EXPECT_EQ(player->history().lastFrame(), 2);
    EXPECT_EQ(player->takeFailure(), std::nullopt);
}

TEST_F(WorkerProcesses, WhenAllAreKilledTheRunIsReplayedFromItsStart) {
    const Workers workers(registry_);
    const auto player = std::move(*Player::start(countingFrames(workers.source(setupWith("none")), ran_)));
    run(*player, 400);
    ASSERT_EQ(player->checkpoints().count(), 3U);
    const int group = workers.processGroup();
    ASSERT_EQ(kill(-group, SIGKILL), 0);
    ASSERT_TRUE(comesTrue([&] { return processesOf(group).empty(); }));

    EXPECT_FALSE(player->step(Step::Frame));
    EXPECT_THAT(*player->takeFailure(), testing::HasSubstr("in frame 401"));
    player->queue(KeyInput{"A", true}); // Acting takes the run up again.
    player->finishJob();
    EXPECT_EQ(player->takeFailure(), "3 checkpoints had been killed, so the replay began further back");
    ASSERT_TRUE(player->step(Step::Frame));
    EXPECT_EQ(stateOf(*player, "a").fieldsOf(0), (Fields{{"n", 401}}));
}

TEST_F(WorkerProcesses, AWorkerWithThreadsMakesNoCheckpoints) {
    const Workers workers(registry_);
    const auto player = std::move(*Player::start(countingFrames(workers.source(setupWith("thread")), ran_)));
    run(*player, 400);
    EXPECT_EQ(player->checkpoints().count(), 1U);
    player->stepLine(LineStep::Into, Direction::Backward);
    player->finishJob();
    ASSERT_NE(player->line(), nullptr);
    EXPECT_EQ(player->line()->stop.frame, 400);
    EXPECT_EQ(player->takeFailure(), std::nullopt);
}

TEST_F(WorkerProcesses, ARunThatEndsTakesItsWorkersWithIt) {
    const Workers workers(registry_);
    auto player = std::move(*Player::start(countingFrames(workers.source(setupWith("none")), ran_)));
    run(*player, 200);
    EXPECT_EQ(processesOf(workers.processGroup()).size(), 4U); // The supervisor, the run and two checkpoints.
    player.reset();
    EXPECT_TRUE(comesTrue([&] { return processesOf(workers.processGroup()).size() == 1; }));
}

TEST_F(WorkerProcesses, ComponentsGetDestroyOnceWhenTheEditorCloses) {
    {
        const Workers workers(registry_);
        const auto player = std::move(*Player::start(workers.source(setupWith("none"))));
        run(*player, 2);
        player->stepLine(LineStep::Into, Direction::Backward);
        player->finishJob();
    }
    EXPECT_EQ(readBytes(sign_.string() + ".end"), "destroyed");
}

TEST_F(WorkerProcesses, NoneOutlivesAnEditorThatIsKilledEvenIfItHangs) {
    const pid_t editor = fork();
    if (editor == 0) {
        const Workers workers(registry_);
        std::ofstream(folder_.path() / "group") << workers.processGroup();
        run(**Player::start(countingFrames(workers.source(setupWith("hang")), ran_)), 9);
        std::_Exit(0);
    }
    ASSERT_TRUE(comesTrue([&] { return exists(sign_); }));
    const int group = std::stoi(readBytes(folder_.path() / "group"));
    EXPECT_EQ(processesOf(group).size(), 3U);
    kill(editor, SIGKILL);
    waitpid(editor, nullptr, 0);
    EXPECT_TRUE(comesTrue([&] { return processesOf(group).empty(); }));
}

TEST_F(WorkerProcesses, AScriptIsReadOnceForTheRunAndAllItsReplays) {
    const auto script = folder_.write("late.lua", "function init(self) self.version = 1 end");
    Scene scene =
        jsonScene(ruled("maker", test::inFrame(2, "spawn", "", "`prefab`: `Late`")),
                  "`prefabs`: {`Late`: [" + objectWith("late", "{`type`: `Script`, `file`: `late.lua`}") + "]}");
    scene.folder = folder_.path();
    const Workers workers(registry_);
    const auto player = std::move(*Player::start(workers.source({.scene = scene})));
    run(*player, 5);
    folder_.write("late.lua", "function init(self) self.version = 2 end");
    player->seekFrame(4);
    player->askWrites({"Late#1", ValueAddress::Kind::Field, 0, {"version"}});
    player->finishJob();
    EXPECT_EQ(player->writes()->writes->value, Value(1));
}

} // namespace
} // namespace fw::test
