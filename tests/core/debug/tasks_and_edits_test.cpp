#include "core/debug/why/recorded_writes.h"
#include "core/debug/why/value_lookup.h"
#include "core/debug/why/why.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/support/answers.h"

namespace fw::test {
namespace {

class TasksAndEdits : public testing::Test {
protected:
    static Scene bombScene(const std::string& rules = {}) {
        return jsonScene(withLua("bomb", "function init(self)\n world.start(function()\n  local left = 2\n  "
                                         "world.waitFrames(4)\n  self.blast = left\n end)\nend") +
                         ruled("hand", rules));
    }

    static std::string answersAbout(const Player& player, std::string_view id, Answer::Topic topic) {
        std::string text;
        for (const Answer& answer : explain(player.moment(), player.moment().find(id))) {
            text += answer.topic == topic ? plainTextOf(answer) : "";
        }
        return text;
    }

    static std::string tasksOfBomb(const Scene& scene, FrameNumber frame) {
        return answersAbout(*playThrough(scene, frame), "bomb", Answer::Topic::Task);
    }

    const std::string asked_ = "bomb asked to wait 4 frames in init of frame 0 (bomb[0]:4).";
};

TEST_F(TasksAndEdits, WhyTellsWhenATaskIsResumedAndWhyNot) {
    EXPECT_EQ(tasksOfBomb(bombScene(), 2),
              "A task of bomb has not been resumed: its wait ends in update of frame 4. " + asked_);
    EXPECT_THAT(
        tasksOfBomb(bombScene(), 4),
        testing::AllOf(testing::StartsWith("A task of bomb was resumed in frame 4"), testing::EndsWith(asked_)));
    EXPECT_THAT(tasksOfBomb(bombScene(inFrame(1, "disable", "bomb")), 5),
                testing::ContainsRegex("has not been resumed: .* it is disabled. hand asked"));
    EXPECT_THAT(tasksOfBomb(bombScene(inFrame(2, "remove", "bomb")), 2),
                testing::ContainsRegex("is never resumed: .* hand asked to remove it"));
}

TEST_F(TasksAndEdits, AWaitIsDueLaterByTheFramesThatItStoodStill) {
    const Scene scene = bombScene(inFrame(1, "disable", "bomb") + inFrame(4, "enable", "bomb"));
    for (const std::size_t budget : {History::defaultBudgetBytes, std::size_t{1}}) {
        const auto player = playThrough(scene, 3, budget);
        EXPECT_TRUE(player->moment().pending().front().paused);
        for (int frame = 4; frame <= 6; ++frame) {
            player->step(Step::Frame);
        }
        ASSERT_EQ(player->moment().pending().size(), 1U);
        EXPECT_EQ(player->moment().pending().front().due.frame, 7);
        player->step(Step::Frame);
        EXPECT_EQ(stateOf(*player, "bomb").fieldsOf(0), (Fields{{"blast", 2}}));
    }
}

TEST_F(TasksAndEdits, AStepStopsBeforeATaskAndGoesIntoItsLines) {
    const auto player = playThrough(bombScene(), 3);
    player->step(Step::Call);
    EXPECT_EQ(player->history().callName(player->moment().nextCall().value()), "task");
    EXPECT_THAT(answersAbout(*player, "bomb", Answer::Topic::Task), testing::HasSubstr("about to be resumed"));
    player->stepLine(LineStep::Into, Direction::Forward);
    player->finishJob();
    ASSERT_NE(player->line(), nullptr);
    EXPECT_EQ(player->line()->stop.source.line, 5);
    EXPECT_EQ(player->line()->stack.front().locals, (Fields{{"left", 2}}));

    player->step(Step::Frame);
    player->askWrites({"bomb", ValueAddress::Kind::Field, 0, {"blast"}});
    player->finishJob();
    const ValueWrite write = player->writes().value().writes.value().writes.at(0);
    EXPECT_EQ(write.callback, CallbackRole::Task);
    EXPECT_EQ(write.source.line, 5);
}

TEST_F(TasksAndEdits, AnEditIsTheWriterOfItsValueAndHitsABreakpoint) {
    Action edit{.kind = ActionKind::Set, .target = "fan"};
    edit.properties = {{"speed", 4}};
    const auto player =
        playThrough(projectRun(jsonScene(objectWith("fan", "{`type`: `Spin`, `speed`: 0}")), {}, 4, {{2, edit}}));
    player->setBreakpoints({{breakOn::Change{"speed"}}});
    player->runToBreakpoint(Direction::Backward);
    player->finishJob();
    EXPECT_EQ(player->position(), (Position{2, 0, 0}));
    EXPECT_EQ(answersAbout(*player, "fan", Answer::Topic::Change),
              "An edit from outside asked to set fan's speed to 4 in frame 2; it took effect at once."
              "fan's speed (Spin) changed from 0 to 4 by an edit from outside.");

    const ValueAddress speed{"fan", ValueAddress::Kind::Property, 0, {"speed"}};
    player->askWrites(speed);
    player->finishJob();
    EXPECT_EQ(player->writes().value().writes.value().writes.at(0).enginePart, "an edit from outside");
    EXPECT_EQ(recordedWrites(player->moment(), player->moment().find("fan"), speed).writes.at(0).enginePart,
              "an edit from outside");
}

TEST_F(TasksAndEdits, AModulesValueHasItsWritersAlsoInThePast) {
    const Scene scene =
        jsonScene(withLua("coin", "local score = require('lib.score')\nfunction update() score.add(5) end"));
    const auto player = playThrough(
        projectRun(scene, {{"lib/score.lua", "local total = 0\nreturn {add = function(n) total = total + n end}"}}, 4));
    const auto ask = [&](const ValueAddress& value) {
        player->askWrites(value);
        player->finishJob();
        return player->writes().value().writes.value();
    };
    player->seekFrame(2);
    const Field module = partsOf(ask({{}, ValueAddress::Kind::Module, 0, {}}).value).at(0);
    EXPECT_THAT(moduleValueCalled("totl", module).error().message, testing::HasSubstr("\"total\""));
    const ValueWrites writes = ask(*moduleValueCalled("total", module));
    EXPECT_EQ(writes.value, Value(10));
    EXPECT_EQ(writes.writes.at(0).object, "coin");
    EXPECT_EQ(writes.writes.at(0).source.text(), "lib/score.lua:2");
}

TEST_F(TasksAndEdits, WhyNamesAComponentThatIsSwitchedOff) {
    const auto player = playThrough(jsonScene(objectWith("fan", "{`type`: `Spin`, `disabled`: true}")), 2);
    EXPECT_EQ(answersAbout(*player, "fan", Answer::Topic::Update),
              "fan got no update in frame 2: none of its running components has update. Its Spin is switched off in "
              "the scene.");
}

} // namespace
} // namespace fw::test
