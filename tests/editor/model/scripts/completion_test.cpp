#include "editor/model/scripts/completion.h"
#include "tests/editor/support/editor_test.h"

namespace fw::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

class Completing : public EditorTest {
protected:
    Completing() {
        folder.write("framewalk.json",
                     R"({"format": "framewalk-project", "version": 1, "name": "P", "start": "scenes/one.json"})");
        folder.write(
            "lib/util.lua",
            "\xEF\xBB\xBFlocal M = {limit = 3}\r\nfunction M.clamp(x, low)\r\n  return x\r\nend\r\nreturn M\r\n");
        openScene(R"({"format": "framewalk-scene", "version": 1, "prefabs": {"Coin": [{"id": "c", "tags": ["loot"]}]},
            "objects": [{"id": "k3x9", "name": "Hero", "tags": ["player"]}]})",
                  "scenes/one.json");
    }

    /// The cursor is at `|`, or else at the end.
    [[nodiscard]] Completions at(QString text) {
        const qsizetype cursor = text.contains('|') ? text.indexOf('|') : text.size();
        return completer.complete(text.remove('|'), cursor);
    }
    [[nodiscard]] std::vector<std::string> texts(const QString& text) {
        std::vector<std::string> all;
        for (const Completion& item : at(text).items) {
            all.push_back(item.text.toStdString());
        }
        return all;
    }

    Completer completer{document(), services().project, services().scripts};
};

TEST_F(Completing, TheApiComesWithSignaturesAndHelpAndLuaAsTheSandboxHasIt) {
    const Completion spawn = at("world.spa").items.at(0);
    EXPECT_EQ((spawn.text + spawn.detail).toStdString(), "spawn(prefab, options?) → Object");
    EXPECT_THAT(spawn.help.toStdString(), testing::HasSubstr("pending"));
    EXPECT_THAT(texts("x = math.fl"), ElementsAre("floor"));
    EXPECT_THAT(texts("x = "), AllOf(IsSupersetOf({"ipairs", "vec", "world", "function"}), Not(Contains("dofile"))));
    EXPECT_THAT(texts("local speedLimit = 3 -- speedy\nx = 'a'..spe"), ElementsAre("speedLimit"));
    EXPECT_EQ(at("function upd").items.at(0).suffix, "(self, dt)");
    EXPECT_EQ(at("function upd|(self)").items.at(0).suffix, "");
}

TEST_F(Completing, MembersFollowWhatTheTextTellsOfAType) {
    const QString declared =
        "properties = {speed = 2, goal = objectRef(), at = vec(1, 2)}\nfunction init(self) self.hp = 1 end\n";
    EXPECT_THAT(texts(declared + "self."), ElementsAre("speed", "goal", "at", "object", "hp"));
    EXPECT_THAT(texts(declared + "self.goal:isA"), ElementsAre("isAlive"));
    EXPECT_THAT(texts(declared + "self.at:"), AllOf(Contains("length"), Not(Contains("remove"))));
    EXPECT_THAT(texts("self.object.position."), ElementsAre("x", "y", "z"));
    EXPECT_THAT(texts("local a = world.find('x)')\nlocal b = a.parent\nb.worldP"), Contains("worldPosition"));
    EXPECT_THAT(texts("for _, foe in ipairs(world.objects()) do foe.sca"), ElementsAre("scale"));
    EXPECT_THAT(texts("function onEvent(self, e) print(e.|) end"), ElementsAre("name", "value", "sender"));
    EXPECT_THAT(texts("local body = self.object:component(\"RigidBody\")\nbody.mas"), Contains("mass"));
    EXPECT_THAT(texts("local u = require(\"lib.util\")\nu."), ElementsAre("clamp", "limit"));
    EXPECT_THAT(texts("local u = require 'lib.gone'\nu."), IsEmpty());
}

TEST_F(Completing, AStringGetsTheNamesThatFitItsCall) {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !services().project.pathsOf(ProjectFileKind::Script).empty(); }, 60'000));
    EXPECT_THAT(texts("world.findByName(\"H|\")"), ElementsAre("Hero"));
    EXPECT_THAT(texts("world.find('her"), ElementsAre("k3x9"));
    EXPECT_THAT(texts("other:hasTag('"), ElementsAre("loot", "player"));
    EXPECT_THAT(texts("world.spawn('"), ElementsAre("Coin"));
    EXPECT_THAT(texts("world.loadScene('one"), ElementsAre("scenes/one.json"));
    EXPECT_THAT(texts("require '"), ElementsAre("lib.util"));
    EXPECT_THAT(texts("if key == 'spa"), Contains("Space"));
    EXPECT_THAT(texts("world.isButtonHeld('"), ElementsAre("left", "middle", "right"));
    EXPECT_THAT(texts("x:component('Rig"), ElementsAre("RigidBody"));
    EXPECT_THAT(texts("print('wor"), IsEmpty());
}

TEST_F(Completing, ItKeepsQuietWhereNothingIsWanted) {
    for (const char* text : {"end", "w", "x = 1.", "-- world.", "--[[\nworld.", "local wo", "function f(wo", "x = 12e",
                             "wor|ld", "world.find", "", ".", ")):", "a..", "world.spawn('Coin"}) {
        EXPECT_FALSE(at(text).eager) << text;
    }
    EXPECT_TRUE(at("wo").eager);
}

TEST_F(Completing, AnyPlaceOfABrokenScriptMayBeAskedAbout) {
    const QString text =
        "a = a.b\nb = (a(\n.]):c [[x]] self.b = self.b.b 'é\\' \"ü\nfor _, a in pairs(a) do a.a:) ((b).";
    for (qsizetype cursor = 0; cursor <= text.size(); ++cursor) {
        EXPECT_LE(completer.complete(text, cursor).start, cursor);
    }
}

} // namespace
} // namespace fw::test
