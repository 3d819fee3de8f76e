#include "serialization/recording/recording_file.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace fw::test {
namespace {

using std::chrono::nanoseconds;
using testing::HasSubstr;

std::string recordingError(const std::string& line) {
    const auto loaded = parseRecording("{\"frame\": 1, \"dt\": 0}\n" + line, "in.jsonl");
    return loaded ? "no error" : loaded.error().text();
}

TEST(RecordingFile, ReadsAndWritesEveryKindOfLine) {
    const std::string text = R"({"frame": 2, "do": "disable", "target": "chest"}
{"frame": 2, "do": "spawn", "prefab": "Coin", "parent": "a", "position": [0, 1.5, 0], "enabled": false}
{"frame": 2, "do": "send", "target": "a", "event": "hit", "value": {"by": {"object": "b"}, "at": [1, 2, 3]}}
{"frame": 3, "key": "Space", "down": true}
{"frame": 3, "mouse": "right", "down": false, "at": [0.25, 0.5]}
{"frame": 4, "dt": 0.0213}
)";

    const auto loaded = parseRecording(text);

    ASSERT_TRUE(loaded);
    EXPECT_EQ(std::get<Action>(loaded->recording[0].input).target, "chest");
    EXPECT_EQ(loaded->recording[3], (RecordedInput{3, KeyInput{"Space", true}}));
    EXPECT_EQ(loaded->recording[4], (RecordedInput{3, MouseInput{MouseButton::Right, false, {0.25, 0.5}}}));
    EXPECT_EQ(loaded->recording[5], (RecordedInput{4, nanoseconds(21'300'000)}));
    EXPECT_EQ(recordingText(loaded->recording), text);
}

TEST(RecordingFile, SortsByFrameAndTakesFilesAsPeopleSaveThem) {
    const auto loaded = parseRecording("\xEF\xBB\xBF{\"frame\": 5, \"key\": \"B\", \"down\": true,}\r\n\r\n// jump\r\n"
                                       "{\"down\": true, \"key\": \"A\", \"frame\": 5}\r\n{\"frame\": 1, \"dt\": 1}");

    ASSERT_TRUE(loaded);
    EXPECT_EQ(loaded->recording,
              (Recording{{1, nanoseconds(1'000'000'000)}, {5, KeyInput{"B", true}}, {5, KeyInput{"A", true}}}));
    EXPECT_TRUE(parseRecording("")->recording.empty());
}

TEST(RecordingFile, FrameLengthsSurviveToTheNanosecond) {
    EXPECT_TRUE(rc::check([] {
        const Recording recording{{1, nanoseconds(*rc::gen::inRange<std::int64_t>(0, 1'000'000'000'000'000))},
                                  {2, nanoseconds(*rc::gen::inRange<std::int64_t>(0, 100'000'000))}};
        RC_ASSERT((parseRecording(recordingText(recording))->recording == recording));
    }));
}

TEST(RecordingFile, ABadLineHasAPlaceAndACause) {
    EXPECT_THAT(recordingError(R"({"frame": 0, "dt": 1})"),
                HasSubstr(R"(in.jsonl:2:11: "frame": expected a whole number from 1)"));
    EXPECT_THAT(recordingError(R"({"dt": 1})"), HasSubstr(R"(2:1: the field "frame" is missing)"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "dt": -1})"), HasSubstr(R"(2:20: "dt": expected a number of seconds)"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "dt": 1e300})"), HasSubstr(R"(2:20: "dt")"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "do": "remove"})"), HasSubstr(R"("target" is missing)"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "do": "disabel"})"), HasSubstr(R"(did you mean "disable"?)"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "mosue": "left"})"), HasSubstr(R"(did you mean "mouse"?)"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "mouse": "fourth", "down": true})"),
                HasSubstr(R"("left", "middle" or "right")"));
    EXPECT_THAT(recordingError(R"({"frame": 1, "key": "A")"), HasSubstr("2:24: syntax error"));
    EXPECT_THAT(recordingError("[\n{}\n]"), HasSubstr("2:1: this must be JSON Lines"));
    EXPECT_THAT(recordingError("<<<<<<< HEAD"), HasSubstr("2:1: a git merge conflict"));
}

TEST(RecordingFile, WarnsOfWhatWillHaveNoEffect) {
    const auto loaded = parseRecording(R"({"frame": 1, "key": "space", "down": true, "note": 1})");

    ASSERT_EQ(loaded->warnings.size(), 2U);
    EXPECT_THAT(loaded->warnings[0].message, HasSubstr(R"(no key is called "space")"));
    EXPECT_THAT(loaded->warnings[1].message, HasSubstr(R"(unknown field "note")"));
}

} // namespace
} // namespace fw::test
