#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(KeyNames, CheckPointsOutThoseThatNoKeyboardGives) {
    TempFolder folder;
    folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "o", "components": [
        {"type": "Script", "file": "keys.lua"},
        {"type": "Rules", "rules": [{"on": "onKey", "if": {"key": "!"}, "do": "toggle"},
                                    {"on": "onKey", "if": {"key": "F5"}, "do": "toggle"},
                                    {"on": "onKey", "if": {"key": "PgUp"}, "do": "toggle"},
                                    {"on": "onMouse", "if": {"key": "left"}, "do": "toggle"}]}]}]})");
    folder.write("keys.lua", R"(function update() return world.isKeyHeld("Ц") or world.isKeyHeld("F" .. 1) end
        function onKeyPress(self, pressed)
          if pressed == "+" or self.pressed == "never" then return end
          if '?' ~= pressed then return end
        end
        function onKey(self, key) key = key:lower() return key == "w" end
        function onEvent(self, pressed) return pressed == "ready" end)");
    const Outcome outcome = runProgram({"check", "scene.json"}, folder.path());
    const std::string said = outcome.out + outcome.err;
    EXPECT_THAT(said, testing::ContainsRegex(R"(no key is called "!"[^"]*this one is "1")"));
    EXPECT_THAT(said, HasSubstr(R"("F5" is one of the debugger's keys)"));
    EXPECT_THAT(said, testing::ContainsRegex("keys.lua:1:[^\n]*no key is called \"Ц\""));
    EXPECT_THAT(said, testing::ContainsRegex("keys.lua:4:[^\n]*this one is \"/\""));
    for (const std::string fine : {"PgUp", "left", "F", "+", "never", "w", "ready"}) {
        EXPECT_THAT(said, Not(HasSubstr("called \"" + fine + '"')));
    }
}

TEST(KeyNames, ARecordingReplaysWhateverNamesItHolds) {
    TempFolder folder;
    folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "o", "components": [
        {"type": "Script", "source": "function onKeyPress(self, key) print('got ' .. key) end"}]}]})");
    folder.write("keys.jsonl", R"({"frame": 1, "key": "!", "down": true}
{"frame": 2, "key": "Ц", "down": true})");
    const Outcome outcome = runProgram({"run", "scene.json", "--frames", "2", "--input", "keys.jsonl"}, folder.path());
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("got !"), HasSubstr("got Ц"), Not(HasSubstr("no key"))));
}

} // namespace
} // namespace fw::test
