// Awkward GDScript, which must behave the same with the recorder's hooks, and be recorded rightly.

#include "tests/app/godot_game.h"

#include <regex>

namespace fw::test {
namespace {

using testing::HasSubstr;

class GodotScripts : public testing::Test {
protected:
    GodotScripts() { game.folder.write(save, "mine"); }

    /// The request that a line names as its cause.
    [[nodiscard]] nlohmann::json causeOf(const nlohmann::json& pattern) const {
        return game.lineLike({{"kind", "request"}, {"seq", game.lineLike(pattern)["cause"]}});
    }

    [[nodiscard]] nlohmann::json freeOf(const char* object) const {
        return causeOf({{"transition", "destroyed"}, {"object", object}});
    }

    static constexpr std::string_view save = "data/godot/app_userdata/Awkward/save.txt";
    GodotGame game{"awkward"};
};

TEST_F(GodotScripts, PrintTheSameAndOnlyReadTheSavedGames) {
    game.record(100);
    EXPECT_EQ(readBytes(game.folder.path() / save), "mine");
    EXPECT_FALSE(exists((game.folder.path() / save).replace_filename("packed.scn")));
    EXPECT_THAT(game.prints(), testing::AllOf(HasSubstr("saved mine\n"), testing::EndsWith("last 3\n")));
    EXPECT_EQ(game.prints(), game.playPlainly());
    EXPECT_EQ(game.lineLike({{"message", "got 42"}})["source"], "waits.gd:9");
    EXPECT_EQ(game.linesLike({{"kind", "end"}}).at(0)["message"], "the game quit");
}

TEST_F(GodotScripts, GiveTheSameTraceWithAByteOrderMarkCarriageReturnsAndSpaces) {
    game.record(100);
    for (const std::string name : {"syntax.gd", "writers.gd", "waits.gd", "trouble.gd"}) {
        const std::string spaced = std::regex_replace(readBytes(game.project() / name), std::regex("\t"), "    ");
        game.folder.write("my game/" + name, "\xEF\xBB\xBF" + std::regex_replace(spaced, std::regex("\n"), "\r\n"));
    }
    game.record(100, "windows.jsonl");
    const Outcome outcome = runProgram({"diff", "trace.jsonl", "windows.jsonl"}, game.folder.path());
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(GodotScripts, WhatIsNotRecordedIsNamedOnceAndErrorsHaveTheirLines) {
    game.record(100);
    std::vector<std::string> warnings;
    for (const nlohmann::json& line : game.linesLike({{"code", "not-recorded"}})) {
        warnings.push_back(line["message"]);
    }
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("stubborn.gd"), HasSubstr("made as the game ran"),
                                               HasSubstr("packed.scn"), HasSubstr("work runs on another thread")));
    EXPECT_THAT(game.why("Stubborn", 2), HasSubstr("its script is not recorded"));

    std::vector<std::string> errors;
    for (const nlohmann::json& line : game.linesLike({{"kind", "error"}})) {
        errors.push_back(line.value("source", "") + ' ' + line.value("message", ""));
    }
    EXPECT_THAT(errors, testing::ElementsAre(HasSubstr("main.tscn:16 Division By Zero"),
                                             HasSubstr("trouble.gd:52 Can't add child 'Waits'"),
                                             HasSubstr("trouble.gd:55 Invalid call")));
    EXPECT_EQ(game.lineLike({{"kind", "warning"}, {"message", "careful"}})["source"], "trouble.gd:53");
    EXPECT_EQ(game.lineLike({{"call", "_ready"}, {"object", "Main/Embedded"}})["source"], "main.tscn:14");
}

TEST_F(GodotScripts, AWriteToAnotherNodeHasItsLine) {
    game.record(100);
    const std::vector<nlohmann::json> relative{false, true, true, false, true, nullptr, false, true, false, nullptr};
    for (int frame = 1; frame <= 10; ++frame) {
        auto line = game.lineLike({{"kind", "values"}, {"object", "Main/Writers/Crate"}, {"frame", frame}});
        EXPECT_EQ(line["values"]["position"][0], frame);
        EXPECT_EQ(line["source"], "writers.gd:" + std::to_string(frame == 8 ? 28 : 10 + frame));
        EXPECT_EQ(line["relative"], relative[static_cast<std::size_t>(frame - 1)]) << "frame " << frame;
    }
    EXPECT_THAT(game.why("Bank", 2, "gold"), HasSubstr("(writers.gd:22)"));
    EXPECT_EQ(game.linesLike({{"object", "Bank"}, {"source", "writers.gd:23"}, {"frame", 2}}).size(), 1U);
    EXPECT_THAT(game.why("Spark", 2, "position"), HasSubstr("the animation \"burst\" of Main/Spark/Player"));
}

TEST_F(GodotScripts, TheFieldsOfAResourceAreThoseOfTheVariableThatHoldsIt) {
    game.folder.write("my game/stats.gd", "extends Resource\nvar hp = 9\nvar again = self\nfunc hurt():\n\thp -= 2\n");
    game.folder.write("my game/writers.gd", R"(extends Node
var stats = preload("stats.gd").new()
func _process(_delta):
	if stats.hp == 9:
		stats.hp -= 1
	elif stats.hp == 8:
		stats.hurt()
)");
    game.record(3);
    const std::string writes = game.why("Main/Writers", 3, "stats.hp");
    EXPECT_THAT(writes,
                HasSubstr("9 → 8: Writers's Script writers.gd (Main/Writers), in _process of frame 1 (writers.gd:5)"));
    EXPECT_THAT(writes, HasSubstr("8 → 6: Writers's Script writers.gd (Main/Writers), in _process of frame 2"));
}

TEST_F(GodotScripts, CallsAndFreesHaveTheirCauses) {
    game.record(100);
    EXPECT_EQ(causeOf({{"call", "fetch (resumed)"}})["due"]["until"], "Main/Waits emits \"go\"");
    EXPECT_EQ(causeOf({{"call", "_on_rang"}, {"sender", "Main/Waits"}})["source"], "waits.gd:16");
    EXPECT_EQ(causeOf({{"transition", "attached"}, {"object", "Position2D#1"}})["source"], "waits.gd:14");
    EXPECT_EQ(game.lineLike({{"message", "resumed by hand"}})["by"],
              game.lineLike({{"call", "_ready (resumed)"}, {"event", "completed"}})["seq"]);
    const nlohmann::json never = game.lineLike({{"request", "yield"}, {"source", "waits.gd:35"}})["seq"];
    EXPECT_EQ(game.lineLike({{"note", "requestEnded"}, {"of", never}})["outcome"], "dropped");

    EXPECT_EQ(freeOf("Main/Größe 1")["source"], "waits.gd:13");
    EXPECT_EQ(freeOf("Main/Spark/Player")["byEngine"], "the animation \"burst\" of Main/Spark/Player");
    EXPECT_EQ(freeOf("Main/Fuse")["byEngine"], "the signal \"timeout\" of Main/Fuse");
    EXPECT_EQ(freeOf("Node#1")["source"], "syntax.gd:137"); // Not its own function of that name.
    EXPECT_EQ(freeOf("Main/Syntax")["request"], "change_scene");
    const nlohmann::json arrival = causeOf({{"transition", "attached"}, {"object", "Last#1"}});
    EXPECT_EQ(arrival["request"], "add_child");
    EXPECT_EQ(arrival["source"], freeOf("Main/Syntax")["source"]);
    EXPECT_EQ(causeOf({{"transition", "created"}, {"object", "Figure#1"}})["source"], "syntax.gd:106");
}

} // namespace
} // namespace fw::test
