#include "core/base/value_text.h"
#include "core/script/line_watcher.h"
#include "tests/core/debug/debug_scenes.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* adder = R"(local bonus = 10
local function double(n)
  local twice = n * 2
  return twice
end
function update(self, dt)
  local sum = 0
  for i = 1, 2 do
    sum = sum + double(i)
  end
  self.total, self.object.position.x = sum + bonus, math.abs(sum)
end)";

class ScriptLines : public testing::Test {
protected:
    void start(const std::string& objects, FrameNumber frame = 1) {
        player_ = playThrough(jsonScene(objects), frame);
        player_->setStopsAtErrors(true);
    }
    /// The line that it comes to; 0 between calls.
    int step(LineStep how, Direction direction = Direction::Forward) {
        player_->stepLine(how, direction);
        return finish();
    }
    int run(Direction direction = Direction::Forward) {
        player_->runToBreakpoint(direction);
        while (player_->busy() && player_->lastFrame() < 20) {
            player_->work({});
        }
        player_->cancel();
        return finish();
    }
    int play() {
        player_->play(std::nullopt);
        return finish();
    }
    int finish() {
        player_->finishJob();
        return player_->line() != nullptr ? player_->line()->stop.source.line : 0;
    }
    std::vector<int> walk(LineStep how, Direction direction) {
        std::vector<int> lines;
        while (const int line = step(how, direction)) {
            lines.push_back(line);
        }
        return lines;
    }
    [[nodiscard]] std::string locals(std::size_t level = 0) const {
        return valueText(player_->line()->stack.at(level).locals);
    }
    [[nodiscard]] std::vector<std::string> stack() const {
        std::vector<std::string> frames;
        for (const StackFrame& frame : player_->line()->stack) {
            frames.push_back(frame.function + ' ' + frame.source.text());
        }
        return frames;
    }

    std::unique_ptr<Player> player_;
};

TEST_F(ScriptLines, AreSteppedIntoAndOverInBothDirections) {
    start(withLua("a", adder));
    EXPECT_THAT(walk(LineStep::Into, Direction::Forward), ElementsAre(7, 8, 9, 3, 4, 8, 9, 3, 4, 8, 11, 12));
    EXPECT_EQ(player_->position().frame, 2);
    EXPECT_EQ(player_->position().call, 1U) << "just after the call";
    EXPECT_THAT(walk(LineStep::Into, Direction::Backward), ElementsAre(12, 11, 8, 4, 3, 9, 8, 4, 3, 9, 8, 7));
    EXPECT_EQ(player_->position().call, 0U) << "just before it";
    EXPECT_THAT(walk(LineStep::Over, Direction::Forward), ElementsAre(7, 8, 9, 8, 9, 8, 11, 12));
    EXPECT_THAT(walk(LineStep::Over, Direction::Backward), ElementsAre(12, 11, 8, 9, 8, 9, 8, 7));
}

TEST_F(ScriptLines, ShowTheStackAndOnlyTheScriptsOwnVariables) {
    start(withLua("a", adder));
    player_->setBreakpoints({{breakOn::Line{"a[0]", 4, "n == 2"}}});
    ASSERT_EQ(run(), 4);
    EXPECT_THAT(stack(), ElementsAre("double a[0]:4", "update a[0]:9"));
    EXPECT_EQ(locals(), "{n = 2, twice = 4}");
    EXPECT_EQ(locals(1), "{self = {object = a, total = 16}, dt = 0.0166667, sum = 2, i = 2}");
    EXPECT_EQ(valueText(player_->line()->stack[1].upvalues), "{double = \"(a function)\", bonus = 10}");
    EXPECT_EQ(valueAt(player_->line()->objects, ValuePath{"a", "position", "x"}), Value(6));
    EXPECT_EQ(step(LineStep::Out, Direction::Backward), 9);
    EXPECT_THAT(locals(), HasSubstr("sum = 2, i = 2"));
    step(LineStep::Into);
    EXPECT_EQ(step(LineStep::Out), 8);
    EXPECT_THAT(locals(), HasSubstr("sum = 6"));
    EXPECT_EQ(step(LineStep::Out), 0);
}

TEST_F(ScriptLines, GoThroughCoroutinesAndNestedCallbacks) {
    start(withLua("a",
                  "local co = coroutine.wrap(function()\nwhile true do\ncoroutine.yield()\nlocal b = world.find('b')\n"
                  "if b then b:component(0):remove() end\nend\nend)\nfunction update()\nco()\nend") +
          withLua("b", "function destroy(self)\nlocal last = 1\nend"));
    player_->setBreakpoints({{breakOn::Line{"b[0]", 3}}});
    ASSERT_EQ(run(), 3);
    EXPECT_THAT(stack(), ElementsAre("destroy b[0]:3", "function of line 1 a[0]:5", "update a[0]:9"));
    EXPECT_EQ(player_->line()->stack[0].object, "b");
    EXPECT_EQ(player_->line()->stack[1].object, "a");
    EXPECT_EQ(step(LineStep::Out, Direction::Backward), 5);
    EXPECT_EQ(step(LineStep::Out), 10);
}

TEST_F(ScriptLines, BreakpointsStopPlayAndWorkBackwards) {
    start(withLua("a", adder) + withLua("b", adder), 0);
    player_->setBreakpoints({{breakOn::Line{"b[0]", 9, "i == 2 and world.frame() % 2 == 0"}},
                             {breakOn::Call{"update"}, Breakpoint::Scope::Object, "b"}});
    std::vector<std::pair<FrameNumber, int>> stops;
    const auto note = [&](int line) { stops.emplace_back(player_->position().frame, player_->hit() ? line : -1); };
    for (int count = 0; count < 5; ++count) {
        note(play());
    }
    using P = std::pair<FrameNumber, int>;
    EXPECT_THAT(stops, ElementsAre(P(1, 0), P(1, -1), P(2, 0), P(2, 9), P(2, -1)));
    stops.clear();
    for (int count = 0; count < 4; ++count) {
        note(run(Direction::Backward));
    }
    EXPECT_THAT(stops, ElementsAre(P(2, 9), P(2, 0), P(1, 0), P(0, -1)));
}

TEST_F(ScriptLines, ATopLevelHasLinesToo) {
    start(withLua("a", "local speed = 3\nlocal fast = speed * 2\nfunction update() end"));
    player_->setBreakpoints({{breakOn::Line{"a[0]", 2}}});
    ASSERT_EQ(run(Direction::Backward), 2);
    EXPECT_THAT(stack(), ElementsAre("top level a[0]:2"));
    EXPECT_EQ(locals(), "{speed = 3}");
    EXPECT_THAT(walk(LineStep::Into, Direction::Backward), ElementsAre(1));
}

TEST_F(ScriptLines, AConditionCannotChangeTheRunAndSaysWhyItFails) {
    start(withLua("a", adder));
    for (const auto& [condition, error] :
         {std::pair("self.object:remove()", "cannot call \"remove\""),
          {"math.random() < 2", "cannot call \"random\""},
          {"double(1)", "cannot call \"double\""},
          {"self.none.x", "attempt to index a nil value (field 'none')"},
          {"self.object.position:length() > 1 and self.object:isAlive() and bonus == 10", ""}}) {
        player_->setBreakpoints({{breakOn::Line{"a[0]", 7, condition}}});
        ASSERT_EQ(run(), 7) << condition;
        EXPECT_THAT(player_->hit()->conditionError, HasSubstr(error));
        EXPECT_EQ(player_->hit()->conditionError.empty(), *error == 0);
    }
    EXPECT_TRUE(stateOf(*player_, "a").alive());
    EXPECT_FALSE(lua::checkCondition("hp = 3"));
    EXPECT_TRUE(lua::checkCondition("hp == 3 -- low"));
}

TEST_F(ScriptLines, AnErrorPausesPlayOnItsLineWithItsLocals) {
    const std::string faulty =
        "function update(self)\nfor i = 1, 5 do local item = i < 3 and {} or nil item.seen = world.frame() end\nend";
    start(withLua("a", faulty), 0);
    ASSERT_EQ(play(), 2);
    EXPECT_EQ(player_->line()->stop.error, "attempt to index a nil value (local 'item')");
    EXPECT_EQ(locals(), "{self = {object = a}, i = 3, item = nil}");
    EXPECT_EQ(step(LineStep::Into, Direction::Backward), 2);
    EXPECT_EQ(locals(), "{self = {object = a}, i = 3}");
    EXPECT_EQ(play(), 2) << "the error is still to come";
    EXPECT_EQ(play(), 0);
    EXPECT_FALSE(player_->errorHit());
    EXPECT_TRUE(player_->moment().atFrameEnd());
}

TEST_F(ScriptLines, AnErrorInACoroutineOrInTheSyntaxPausesToo) {
    start(withLua("a", "function update()\ncoroutine.wrap(function()\nlocal x = 7\nerror('no')\nend)()\nend"), 0);
    ASSERT_EQ(play(), 4);
    EXPECT_EQ(locals(), "{x = 7}");

    start(withLua("a", "\nfunction ("), 0);
    player_->seek({});
    EXPECT_EQ(play(), 0);
    EXPECT_EQ(player_->errorHit()->source.line, 2);
    play();
    EXPECT_FALSE(player_->errorHit());
}

TEST_F(ScriptLines, WhoChangedThisCountsTheWritesUpToTheLine) {
    start(withLua("a", "function update(self)\nself.n = 1\nself.n = 2\nend"), 0);
    for (const std::size_t writes : {0U, 1U, 2U}) {
        step(LineStep::Into);
        player_->askWrites({"a", ValueAddress::Kind::Field, 0, {"n"}});
        ASSERT_NE(finish(), 0);
        EXPECT_EQ(player_->writes()->writes->writes.size(), writes);
    }
}

} // namespace
} // namespace fw::test
