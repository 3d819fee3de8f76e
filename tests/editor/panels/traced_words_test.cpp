// The panels speak of another engine's game in that engine's words.

#include "editor/panels/viewport/tags.h"
#include "editor/panels/viewport/viewport.h"
#include "tests/editor/support/play_test.h"

namespace fw::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class TracedWords : public PlayTest {
protected:
    TracedWords() {
        EXPECT_TRUE(services().openers.open(folder.write(
            "game.jsonl",
            R"({"kind": "profile", "complete": true, "phases": ["idle"], "requests": [{"name": "queue_free", "role": "remove"}, {"name": "defer", "text": "call {event} later"}], "transitions": [{"name": "detached", "role": "disabled"}, {"name": "freed", "role": "destroyed"}]}
{"frame": 0, "phase": "idle", "kind": "object", "object": "Bat", "values": {"position": [0, 0]}}
{"frame": 0, "phase": "idle", "kind": "object", "object": "Wing", "values": {"position": [0, 0]}}
{"seq": 0, "frame": 0, "phase": "idle", "kind": "transition", "transition": "created", "object": "Bat"}
{"seq": 1, "frame": 0, "phase": "idle", "kind": "transition", "transition": "created", "object": "Wing", "parent": "Bat"}
{"seq": 2, "frame": 1, "phase": "idle", "kind": "call", "call": "_process", "object": "Bat", "source": "mobs/bat.gd:3"}
{"seq": 3, "frame": 1, "phase": "idle", "kind": "request", "request": "defer", "event": "hide", "object": "Bat", "by": 2, "source": "mobs/bat.gd:4"}
{"seq": 4, "frame": 1, "phase": "idle", "kind": "call", "call": "hide", "object": "Bat", "cause": 3, "source": "mobs/bat.gd:9"}
{"frame": 1, "phase": "idle", "kind": "note", "note": "ownFlag", "object": "Bat", "enabled": false}
{"seq": 5, "frame": 1, "phase": "idle", "kind": "transition", "transition": "detached", "object": "Bat"}
{"seq": 6, "frame": 1, "phase": "idle", "kind": "transition", "transition": "detached", "object": "Wing"}
{"seq": 7, "frame": 2, "phase": "idle", "kind": "call", "call": "_on_hit", "object": "Bat", "byEngine": "physics"}
{"seq": 8, "frame": 2, "phase": "idle", "kind": "request", "request": "queue_free", "object": "Bat", "byEngine": "an animation", "due": {"frame": 3, "phase": "idle"}}
{"seq": 9, "frame": 3, "phase": "idle", "kind": "transition", "transition": "freed", "object": "Bat", "cause": 8})")));
    }

    std::vector<std::string> tags() {
        std::vector<std::string> texts;
        for (const gfx::Tag& tag : gfx::tagsOf(session(), child<gfx::Viewport>().renderScene(), selection())) {
            texts.push_back(tag.text.toStdString());
        }
        return texts;
    }
};

TEST_F(TracedWords, StatesHaveTheProfilesNamesAndASubtreeHasOneTag) {
    session().seekFrame(1);
    selection().select("Bat");
    EXPECT_EQ(label("objectState"), "Detached");
    EXPECT_THAT(tags(), testing::ElementsAre("Bat: detached"));
    session().seekFrame(3);
    EXPECT_EQ(label("objectState"), "Freed");
    EXPECT_THAT(tags(), Contains("Bat: freed"));
}

TEST_F(TracedWords, RowsTellWhoAskedOrWhichPartOfTheEngineActed) {
    showDock("calls");
    session().seekFrame(1);
    EXPECT_THAT(rows("callsList"), Contains(AllOf(HasSubstr("hide Bat"), HasSubstr("bat.gd:9 · asked by Bat"))));
    session().seekFrame(2);
    EXPECT_THAT(rows("callsList"), AllOf(Contains(HasSubstr("by physics")), Contains(HasSubstr("by an animation")),
                                         Not(Contains(HasSubstr("outside")))));
    showDock("pending");
    EXPECT_THAT(rows("pendingList"), Contains(HasSubstr("by an animation in frame 2")));
}

} // namespace
} // namespace fw::test
