#include "core/check/check_scene.h"
#include "core/references/reference_tracker.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <algorithm>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// With a question mark after each that may not be compared with an object's id.
Lines comparedIn(const std::string& source) {
    const ScriptNames names = findScriptNames(source);
    Lines found;
    for (const ScriptLiteral& literal : names.literals) {
        if (literal.call == NamingCall::IdComparison) {
            found.push_back(literal.name);
        }
    }
    for (const ScriptLiteral& literal : names.possibleIds) {
        found.push_back(literal.name + '?');
    }
    return found;
}

Lines comparedOnCollision(const std::string& body) {
    return comparedIn("function onCollision(self, other) " + body + " end");
}

ReferenceIndex indexOfFilesIn(const Scene& scene) {
    return ReferenceIndex(
        [folder = SceneFolder(scene)](const FilePath& file) { return folder.readScript(file, scriptFileBytes); });
}

/// Moves objects without children into an instance `team`, by the steps of Make Prefab. Gives the notice.
Lines makeTeamOf(Scene& scene, const std::vector<ObjectId>& ids) {
    Renaming renaming;
    Prefab prefab{"Team", {object("team")}, {}};
    for (const ObjectId& id : ids) {
        renaming.ids.emplace(id, "team/" + id);
        prefab.objects.push_back(*std::ranges::find(scene.objects, id, &SceneObject::id));
        prefab.objects.back().parent = "team";
    }
    scene.prefabs.push_back(prefab);
    const Scene before = scene;
    ReferenceIndex index = indexOfFilesIn(scene);
    ReferenceTracker tracker(index, before, renaming);
    for (const Prefab& each : before.prefabs) {
        tracker.record(each);
    }
    for (const SceneObject& each : before.objects) {
        tracker.record({}, each);
    }
    std::erase_if(scene.objects, [&](const SceneObject& each) { return renaming.ids.contains(each.id); });
    scene.objects.push_back(object("team"));
    scene.objects.back().prefab = "Team";
    return tracker.restore(scene, scriptRegistry());
}

Lines problemsOfComparing(const Scene& scene) {
    Lines found;
    for (const SceneProblem& problem : checkScene(scene, scriptRegistry())) {
        found.push_back(problem.message);
    }
    return found;
}

SceneObject linkedTo(const std::string& prefab, ObjectId id) {
    SceneObject instance = object(std::move(id));
    instance.prefab = prefab;
    return instance;
}

constexpr const char* greetsThePlayer = "function update(self)\n"
                                        "  for _, it in ipairs(world.objects()) do\n"
                                        "    if it.id == 'player' then print('hello') end end end";

TEST(IdComparisons, AreFoundInEverySpelling) {
    for (const char* body :
         {"if other.id == \"p\" then end", "return 'p' ~= other.id", "x = a and other.id=='p' or b",
          "x = other['id'] == [[p]]", "if (other.id) == ('p') then end", "if not ((other).id == 'p') then end",
          "x = other.parent.parent.id == 'p'", "x = self.object.id ~= 'p'", "x = world.find(f(1)).id == 'p'",
          "x = 'p' == world.camera().id", "local hit = world.castRay(a, b) x = hit.object.id == 'p'",
          "local n, o = 1, other x = o.id == 'p'", "local who = other.id x = who == 'p'",
          "for _, c in ipairs(other:children()) do x = c.id == 'p' end", "x = world.objects()[1].id == 'p'",
          "t = {by = other, other = 1} t.other = 2 x = other.id == 'p'",
          "do local other = {} end x = other.id == 'p'"}) {
        EXPECT_THAT(comparedOnCollision(body), ElementsAre("p")) << body;
    }
    EXPECT_THAT(comparedIn("function onEvent(_, event) x = event.sender.id == 'p' end"), ElementsAre("p"));
    EXPECT_THAT(comparedIn("onCollision = function(_, hit) x = hit.id == 'p' end"), ElementsAre("p"));
}

TEST(IdComparisons, AreInDoubtUnlessTheTextShowsAnObject) {
    for (const char* body :
         {"x = item.id == 'p'", "x = 'p' ~= items[1].id", "x = self.id == 'p'", "x = self.target.id == 'p'",
          "local other = {id = 'p'} x = other.id == 'p'", "for _, other in ipairs(bag) do x = other.id == 'p' end",
          "f(function(other) return other.id == 'p' end)", "while a do x = other.id == 'p' other = item end",
          "other, t[1].x = item, 1 x = other.id == 'p'", "local o = other and item x = o.id == 'p'",
          "x = (other and item).id == 'p'", "x = (other and other.id) == 'p'", "x = bag.other.id == 'p'",
          "x = other:component('Script').id == 'p'", "local kind = item.id x = kind == 'p'"}) {
        EXPECT_THAT(comparedOnCollision(body), ElementsAre("p?")) << body;
    }
    for (const char* source : {"function onEvent(_, event) x = event.value.id == 'p' end",
                               "local function onCollision(_, other) x = other.id == 'p' end",
                               "function bag.onCollision(_, other) x = other.id == 'p' end",
                               "bag = {onCollision = function(_, other) x = other.id == 'p' end}"}) {
        EXPECT_THAT(comparedIn(source), ElementsAre("p?")) << source;
    }
}

TEST(IdComparisons, AreNotFoundInWhatOnlyLooksLikeThem) {
    for (const char* body : {"x = other.name == 'p'", "x = other.id == 'p' .. n", "x = n .. 'p' == other.id",
                             "x = 'p' == other.id .. n", "x = n .. other.id == 'p'", "x = other.id:sub(1, 1) == 'p'",
                             "x = other.id == ('p'):upper()", "x = f 'p' == other.id", "x = other.id < 'p'",
                             "item.id = 'p'", "--[[ other.id == 'p' ]]", "x = other.id == (", ") ] . = , = 'p' =="}) {
        EXPECT_THAT(comparedOnCollision(body), IsEmpty()) << body;
    }
    EXPECT_THAT(comparedIn("x = " + std::string(100'000, '(') + "a.id == 'p'" + std::string(100'000, ')')),
                ElementsAre("p?"));
}

TEST(IdComparisons, AreInTheIndex) {
    const Scene scene = sceneOf({scripted("s", std::string(greetsThePlayer) + "\nx = item.id == 'sword'")});
    ReferenceIndex index = indexOfFilesIn(scene);
    Lines listed;
    for (const IndexedReference& reference : index.referencesOf(scene.objects[0])) {
        EXPECT_TRUE(reference.counts && reference.kind == ReferenceKind::Object);
        listed.push_back(std::string(reference.target) + ' ' + std::to_string(reference.line));
    }
    EXPECT_THAT(listed, ElementsAre("player 3", "sword 4"));
}

TEST(IdComparisons, FollowInTheSceneInAPrefabAndIntoTheNewPrefab) {
    Scene scene = sceneOf({object("player"), scripted("stays", greetsThePlayer), scripted("moves", greetsThePlayer),
                           linkedTo("Fan", "fan"),
                           scripted("nested", "function init() print(world.find('player').id == 'player') end")},
                          {{"Fan", {scripted("root", greetsThePlayer), object("player", "root")}, {}}});
    const Lines before = ScriptRun(scene).through(1).logs;
    EXPECT_THAT(before, ElementsAre("true", "hello", "hello", "hello"));
    EXPECT_THAT(makeTeamOf(scene, {"player", "moves"}), IsEmpty());
    EXPECT_EQ(ScriptRun(scene).through(1).logs, before);
    EXPECT_THAT(problemsOfComparing(scene), IsEmpty());
}

TEST(IdComparisons, FollowARenamedPrefabAndANewIdInsideOne) {
    const auto sourceAfter = [](const Renaming& renaming) {
        const Scene before = sceneOf(
            {scripted("s", "function onCollision(_, o) x = o.id == 'Fan#1/a' or o.id == 'fan/a' or o.id == 'a' end"),
             linkedTo("Fan", "fan")},
            {{"Fan", {object("root"), object("a", "root")}, {}}});
        ReferenceIndex index = indexOfFilesIn(before);
        ReferenceTracker tracker(index, before, renaming,
                                 [&](std::string_view id) { return id == "fan" ? &before.objects[1] : nullptr; });
        tracker.record({}, before.objects[0]);
        Scene after = before;
        after.prefabs[0].objects[1].id = idAfter(renaming.ids, "a");
        EXPECT_THAT(tracker.restore(after, scriptRegistry()), IsEmpty());
        return *inlineSourceOf(after.objects[0].components[0]);
    };
    EXPECT_THAT(sourceAfter({.prefabs = {{"Fan", "Mill"}}}), HasSubstr("'Mill#1/a' or o.id == 'fan/a' or o.id == 'a'"));
    EXPECT_THAT(sourceAfter({.scope = "Fan", .ids = {{"a", "b"}}}),
                HasSubstr("'Fan#1/b' or o.id == 'fan/b' or o.id == 'a'"));
}

TEST(IdComparisons, InTheScriptOfACopiedInstanceAreNamedAndLeaveItsPrefabAlone) {
    const Scene before =
        sceneOf({linkedTo("Fan", "fan"), object("player")}, {{"Fan", {scripted("root", greetsThePlayer)}, {}}});
    ReferenceIndex index = indexOfFilesIn(before);
    ReferenceTracker tracker(index, before, {.ids = {{"fan", "fan2"}, {"player", "player2"}}});
    tracker.record({}, before.objects[0]);
    Scene copy = sceneOf({linkedTo("Fan", "fan2"), object("player2")}, before.prefabs);
    EXPECT_THAT(tracker.restore(copy, scriptRegistry()),
                ElementsAre(HasSubstr(R"(line 3: it compares an id with "player", which should now be "player2")")));
    EXPECT_EQ(copy.prefabs[0].objects, before.prefabs[0].objects);
    EXPECT_THAT(copy.objects[0].overrides, IsEmpty());
}

TEST(IdComparisons, InAFileAreNamedOnceByTheNoticeAndByCheck) {
    TempFolder folder;
    folder.write("s.lua", greetsThePlayer);
    const ComponentData script = part("Script", {{"file", FilePath{"s.lua"}}});
    Scene scene = sceneOf({object("a", {}, {script}), linkedTo("Fan", "b"), linkedTo("Fan", "c"), object("player")},
                          {{"Fan", {object("root", {}, {script})}, {}}});
    scene.folder = folder.path();
    EXPECT_THAT(makeTeamOf(scene, {"player"}),
                ElementsAre(R"(s.lua, line 3: it compares an id with "player", which should now be "team/player")"));
    EXPECT_EQ(scene.objects[0].components[0], script);
    EXPECT_THAT(problemsOfComparing(scene),
                ElementsAre(HasSubstr(R"(a comparison with an id names the missing object "player")")));
}

TEST(IdComparisons, InAPrefabsOwnFileStayAndAreNamedOnce) {
    const Prefab shared{"Fan", {scripted("root", greetsThePlayer)}, {"fan.json"}};
    Scene scene = sceneOf({linkedTo("Fan", "a"), linkedTo("Fan", "b"), object("player")}, {shared});
    EXPECT_THAT(makeTeamOf(scene, {"player"}),
                ElementsAre(R"(prefab "Fan", "root", Script, line 3: it compares an id with "player", which should )"
                            R"(now be "team/player")"));
    EXPECT_EQ(scene.prefabs[0].objects, shared.objects);
}

TEST(IdComparisons, WithAScriptsOwnTableAreNeverChangedOrReportedByCheck) {
    const SceneObject bag = scripted("bag", "local item = {id = 'sword'}\n"
                                            "function init() print(item.id == 'sword', item.id == 'shield') end");
    Scene scene = sceneOf({bag, object("sword")});
    EXPECT_THAT(problemsOfComparing(scene), IsEmpty());
    EXPECT_THAT(makeTeamOf(scene, {"sword"}),
                ElementsAre(R"("bag", Script, line 2: it compares an id with "sword". If that means the object, it )"
                            R"(should now be "team/sword")"));
    EXPECT_EQ(scene.objects[0], bag);
    EXPECT_THAT(problemsOfComparing(scene), IsEmpty());
}

TEST(IdComparisons, WithAPartsIdInItsPrefabNeverHoldAndAreReported) {
    const Scene scene =
        sceneOf({linkedTo("Fan", "fan")}, {{"Fan", {scripted("root", greetsThePlayer), object("player", "root")}, {}}});
    EXPECT_THAT(ScriptRun(scene).through(1).logs, IsEmpty());
    EXPECT_THAT(problemsOfComparing(scene), ElementsAre(HasSubstr(R"(names the missing object "player")")));
}

TEST(IdComparisons, ThePlatformerCollectsCoinsAndIsHurtAsBeforeWithItsPlayerInAPrefab) {
    Scene scene = loadScene(sourceFolder() / "resources/examples/platformer.json", scriptRegistry())->scene;
    std::ranges::find(scene.objects, "player", &SceneObject::id)->transform.position.x = 24;
    const auto outcome = [&](const std::string& player) {
        ScriptRun run(scene);
        run.through(400);
        EXPECT_THAT(run.problems, IsEmpty());
        EXPECT_THAT(run.called, testing::Contains(testing::AllOf(HasSubstr(player), HasSubstr("hurt"))));
        return *findField(run.fields("game"), "collected");
    };
    EXPECT_EQ(outcome("player"), Value(1));
    EXPECT_THAT(makeTeamOf(scene, {"player", "spawner"}), IsEmpty());
    EXPECT_EQ(outcome("team/player"), Value(1));
}

} // namespace
} // namespace fw::test
