#include "core/debug/why/why.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/support/answers.h"

namespace fw::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Topic = Answer::Topic;

std::string answersOn(const Player& player, std::string_view id, Topic topic) {
    std::string text;
    for (const Answer& answer : explain(player.moment(), player.moment().find(id))) {
        text += answer.topic == topic ? (text.empty() ? "" : "\n") + plainTextOf(answer) : "";
    }
    return text;
}

std::string why(const Scene& scene, std::string_view id, FrameNumber frame, Topic topic) {
    return answersOn(*playThrough(scene, frame), id, topic);
}

Scene castleScene() {
    return jsonScene(probed("castle") + probed("flag", "`parent`: `castle`") + probed("tree") +
                     ruled("wizard", inFrame(3, "disable", "castle") + inFrame(6, "enable", "castle")));
}

const std::string coinPrefab = "`prefabs`: {`Coin`: [" + probed("coin") + "]}";

TEST(Why, NamesTheDisabledAncestorAndWhoAsked) {
    EXPECT_EQ(why(castleScene(), "flag", 5, Topic::Draw),
              "flag was not drawn in frame 5: its ancestor castle is disabled. wizard asked for that in update of "
              "frame 3 (rule 0); it took effect in frame 4.");
    EXPECT_THAT(why(castleScene(), "flag", 5, Topic::Update),
                HasSubstr("got no update in frame 5: its ancestor castle"));
    EXPECT_EQ(why(castleScene(), "tree", 5, Topic::Draw), "tree was drawn in frame 5.");
    EXPECT_EQ(why(castleScene(), "tree", 5, Topic::State), "tree is enabled in frame 5, and has been since the load.");
}

TEST(Why, LinksLeadToTheObjectsAndTheRequest) {
    const auto player = playThrough(castleScene(), 5);
    std::vector<std::string> objects;
    std::vector<FrameNumber> frames;
    for (const auto answers = explain(player->moment(), player->moment().find("flag"));
         const Phrase& phrase : answers.front().phrases) {
        if (phrase.object != noObject) {
            objects.push_back(player->moment().info(phrase.object).id);
        } else if (phrase.record != noSeq) {
            frames.push_back(player->history().after(phrase.record).value_or(Position{}).frame);
        }
    }
    EXPECT_THAT(objects, testing::ElementsAre("flag", "castle", "wizard"));
    EXPECT_THAT(frames, testing::ElementsAre(3, 4));
}

TEST(Why, ExplainsTheFramesAroundAChange) {
    EXPECT_THAT(why(castleScene(), "flag", 3, Topic::Draw),
                AllOf(HasSubstr("about to be disabled"), HasSubstr("wizard asked to disable its ancestor castle")));
    EXPECT_EQ(why(castleScene(), "flag", 3, Topic::Update), "flag got update in frame 3 (call 2 of 4).");
    EXPECT_THAT(
        why(jsonScene(ruled("wizard", inFrame(3, "disable", "flag")) + probed("flag")), "flag", 3, Topic::Update),
        HasSubstr("finishes the frame's logic"));
    EXPECT_THAT(why(castleScene(), "flag", 6, Topic::Draw), HasSubstr("about to be enabled"));
    EXPECT_THAT(
        why(castleScene(), "flag", 7, Topic::State),
        HasSubstr(
            "wizard asked to enable its ancestor castle in update of frame 6 (rule 1); it took effect in frame 7"));
    EXPECT_THAT(why(jsonScene(probed("door", "`enabled`: false")), "door", 1, Topic::State),
                HasSubstr("disabled at spawn"));
}

TEST(Why, KnowsOnlyWhatHasHappenedByTheMoment) {
    const auto player = playThrough(castleScene(), 1);
    player->step(Step::Call);
    EXPECT_THAT(answersOn(*player, "tree", Topic::Update), HasSubstr("comes later in this phase"));
    EXPECT_EQ(answersOn(*player, "tree", Topic::Draw), "");
}

TEST(Why, ShowsAnOverriddenRequestLongAfter) {
    const std::string rest = probed("door") + ruled("guard", inFrame(2, "disable", "door"));
    EXPECT_THAT(why(jsonScene(rest + ruled("thief", inFrame(2, "enable", "door"))), "door", 9, Topic::Request),
                AllOf(HasSubstr("guard asked to disable door in update of frame 2"), HasSubstr("overridden"),
                      HasSubstr("thief asked to enable it")));
    EXPECT_EQ(why(jsonScene(rest + ruled("thief", inFrame(3, "enable", "door"))), "door", 9, Topic::Request), "");
    EXPECT_THAT(why(jsonScene(rest + ruled("thief", inFrame(2, "remove", "door"))), "door", 2, Topic::Request),
                HasSubstr("came to nothing"));
}

TEST(Why, BlamesAReparenting) {
    const Scene scene = jsonScene(probed("box", "`enabled`: false") + probed("cat") +
                                  ruled("owner", inFrame(2, "setParent", "cat", "`parent`: `box`")));
    EXPECT_THAT(why(scene, "cat", 2, Topic::Draw),
                AllOf(HasSubstr("about to be disabled"), HasSubstr("owner asked to put it under box")));
    EXPECT_THAT(why(scene, "cat", 8, Topic::State),
                AllOf(HasSubstr("ancestor box is disabled"), HasSubstr("owner asked to put it under box")));
}

TEST(Why, FollowsASpawnThatIsPendingDroppedOrCancelled) {
    const std::string chest =
        ruled("chest", inFrame(2, "spawn", "", "`prefab`: `Coin`, `parent`: `shelf`")) + probed("shelf");
    const Scene plain = jsonScene(chest, coinPrefab);
    EXPECT_THAT(why(plain, "Coin#1", 2, Topic::State),
                AllOf(HasSubstr("will be created in spawn of frame 3"), HasSubstr("chest asked to spawn it")));
    EXPECT_THAT(why(plain, "Coin#1", 2, Topic::Update), HasSubstr("had not been created"));
    EXPECT_THAT(why(plain, "Coin#1", 3, Topic::State), AllOf(HasSubstr("is enabled"), Not(HasSubstr("dropped"))));

    const Scene dropped = jsonScene(chest + ruled("axe", inFrame(2, "remove", "shelf")), coinPrefab);
    EXPECT_THAT(why(dropped, "Coin#1", 2, Topic::State), HasSubstr("will be dropped"));
    EXPECT_THAT(why(dropped, "Coin#1", 4, Topic::State),
                AllOf(HasSubstr("dropped in frame 3"), HasSubstr("axe asked to remove shelf")));

    const Scene cancelled = jsonScene(chest + ruled("axe", inFrame(2, "remove", "Coin#1")), coinPrefab);
    EXPECT_THAT(why(cancelled, "Coin#1", 4, Topic::State),
                AllOf(HasSubstr("cancelled in frame 2"), HasSubstr("axe asked to remove it")));
}

TEST(Why, TellsWhoRemovedAnAncestor) {
    const Scene scene =
        jsonScene(ruled("axe", inFrame(2, "remove", "crate")) + probed("crate") + probed("lid", "`parent`: `crate`"));
    EXPECT_EQ(why(scene, "lid", 4, Topic::State),
              "lid was destroyed in frame 2. axe asked to remove its ancestor crate in update of frame 2 (rule 0).");
    EXPECT_THAT(why(scene, "lid", 2, Topic::Update),
                HasSubstr("got update in frame 2 (call 3 of 3), though it was marked"));
    EXPECT_THAT(why(scene, "lid", 2, Topic::Draw), HasSubstr("destroyed before draw began"));
}

TEST(Why, TellsAMissingCallbackFromARemovedOrFailedComponent) {
    const Scene scene =
        jsonScene(objectWith("rock", "") + probed("bell") + withLua("bomb", "function update() error('boom') end") +
                  ruled("thief", inFrame(1, "removeComponent", "bell", "`component`: 0")));
    EXPECT_THAT(why(scene, "rock", 2, Topic::Update), HasSubstr("none of its components has update"));
    EXPECT_THAT(why(scene, "bell", 2, Topic::Update), HasSubstr("its Probe was removed. thief asked"));
    EXPECT_THAT(why(scene, "bomb", 2, Topic::Update), AllOf(HasSubstr("an error in frame 1"), HasSubstr("boom")));
    EXPECT_EQ(why(scene, "bell", 2, Topic::Problem), "");
}

TEST(Why, CountsFixedSteps) {
    const Scene scene = jsonScene(objectWith("ball", "{`type`: `Probe`, `calls`: [`fixedUpdate`]}"));
    EXPECT_THAT(why(scene, "ball", 1, Topic::FixedUpdate), HasSubstr("the frame had no fixed step"));
    EXPECT_EQ(why(scene, "ball", 2, Topic::FixedUpdate), "ball got fixedUpdate in frame 2.");
}

TEST(Why, NamesTheCameraThatCulled) {
    const std::string parts = "{`type`: `Culling`}, {`type`: `Probe`}";
    const Scene scene =
        jsonScene(objectWith("eye", "{`type`: `Camera`}") + objectWith("ahead", parts, "`position`: [0, 0, -9]") +
                  objectWith("behind", parts, "`position`: [0, 0, 9]"));
    EXPECT_THAT(why(scene, "behind", 1, Topic::Draw),
                AllOf(HasSubstr("was culled for eye"), Not(HasSubstr("was drawn"))));
    EXPECT_EQ(why(scene, "ahead", 1, Topic::Draw), "ahead was drawn for eye in frame 1.");
}

TEST(Why, SaysWhatWasDrawnBeforeTheCulling) {
    const Scene scene =
        jsonScene(objectWith("eye", "{`type`: `Camera`}") +
                  objectWith("behind", "{`type`: `Mesh`}, {`type`: `Culling`}", "`position`: [0, 0, 9]"));
    EXPECT_THAT(why(scene, "behind", 1, Topic::Draw), HasSubstr("Its Mesh stands before the Culling, and was drawn"));
}

TEST(Why, BlamesAnAncestorOnlyIfThatStaysDisabled) {
    const auto answer = [](const std::string& more) {
        return why(jsonScene(probed("castle", "`enabled`: false") + probed("flag", "`parent`: `castle`") +
                             ruled("wizard", inFrame(2, "disable", "flag") + more)),
                   "flag", 2, Topic::Request);
    };
    EXPECT_THAT(answer(""), HasSubstr("an ancestor keeps it disabled"));
    EXPECT_THAT(answer(inFrame(2, "enable", "castle")), HasSubstr("That keeps it disabled"));
}

TEST(Why, FollowsAnEvent) {
    const std::string event = "`event`: `open`";
    const Scene scene = jsonScene(probed("door") + objectWith("wall", "") + probed("gate") +
                                  ruled("lever", inFrame(2, "send", "door", event) + inFrame(2, "send", "wall", event) +
                                                     inFrame(2, "send", "gate", event) + inFrame(2, "remove", "gate")));
    EXPECT_THAT(why(scene, "door", 2, Topic::Event), HasSubstr("waits for events of frame 3"));
    EXPECT_EQ(why(scene, "door", 3, Topic::Event),
              R"(door got the event "open" in frame 3. lever asked to send it in update of frame 2 (rule 0).)");
    EXPECT_THAT(why(scene, "door", 4, Topic::Event), HasSubstr("none was due"));
    EXPECT_THAT(why(scene, "wall", 3, Topic::Event), HasSubstr("none of its components has onEvent"));
    EXPECT_THAT(why(scene, "gate", 3, Topic::Event), HasSubstr("dropped"));
}

TEST(Why, FollowsAnAlarm) {
    const std::string clock = "{`type`: `Probe`, `calls`: [`onAlarm`]}";
    const std::string set = "`slot`: 1, `frames`: 3";
    const Scene scene =
        jsonScene(objectWith("clock", clock) + objectWith("asleep", clock, "`enabled`: false") + probed("deaf") +
                  ruled("owner", inFrame(1, "setAlarm", "clock", set) + inFrame(1, "setAlarm", "asleep", set) +
                                     inFrame(1, "setAlarm", "deaf", set)));
    EXPECT_THAT(why(scene, "clock", 2, Topic::Alarm), HasSubstr("2 frames to go, and fires in frame 4"));
    EXPECT_THAT(why(scene, "clock", 4, Topic::Alarm), HasSubstr("got onAlarm for alarm 1 in frame 4. owner asked"));
    EXPECT_THAT(why(scene, "asleep", 4, Topic::Alarm), HasSubstr("3 frames to go, but stands still"));
    EXPECT_THAT(why(scene, "deaf", 4, Topic::Alarm), HasSubstr("none of its components has onAlarm"));
}

TEST(Why, ExplainsCollisionsAndTheirAbsence) {
    const std::string box = "{`type`: `Hitbox`},";
    const std::string handler = box + "{`type`: `Probe`, `calls`: [`onCollision`]}";
    EXPECT_THAT(
        why(jsonScene(objectWith("hero", box) + objectWith("wall", box)), "hero", 1, Topic::Collision),
        HasSubstr("overlapped wall in frame 1, but the collision was ignored: neither has an onCollision handler"));
    const Scene oneSided = jsonScene(objectWith("hero", handler) + objectWith("wall", box));
    EXPECT_EQ(why(oneSided, "hero", 1, Topic::Collision),
              "hero got onCollision with wall in frame 1: their hitboxes overlapped.");
    EXPECT_THAT(why(oneSided, "wall", 1, Topic::Collision), HasSubstr("only that got onCollision"));
    EXPECT_THAT(why(jsonScene(objectWith("hero", handler) + objectWith("wall", box, "`enabled`: false")), "hero", 1,
                    Topic::Collision),
                HasSubstr("overlaps wall, but that is disabled"));
    EXPECT_THAT(why(jsonScene(objectWith("hero", handler) + objectWith("wall", box, "`position`: [5, 0, 0]")), "hero",
                    1, Topic::Collision),
                HasSubstr("no enabled object"));
}

TEST(Why, KnowsTheRequestAfterItsFrameWasDropped) {
    EXPECT_THAT(answersOn(*playThrough(castleScene(), 5, 1), "flag", Topic::State),
                HasSubstr("wizard asked for that in update of frame 3 (rule 0); it took effect in frame 4."));
}

TEST(Why, JudgesACallByTheMomentThatDecidedIt) {
    const Scene fickle = jsonScene(
        probed("c") + ruled("wizard", inFrame(1, "disable", "c") + "{`on`: `draw`, `do`: `enable`, `target`: `c`}"));
    EXPECT_THAT(why(fickle, "c", 1, Topic::Draw),
                AllOf(HasSubstr("was about to be disabled when draw began"), HasSubstr("wizard asked to disable it")));

    for (const std::string& leaving :
         {inFrame(2, "setParent", "c"), inFrame(2, "remove", "p", "`keepChildren`: true")}) {
        const Scene scene = jsonScene(probed("p") + probed("c", "`parent`: `p`") +
                                      ruled("wizard", inFrame(1, "disable", "p")) + ruled("mover", leaving));
        EXPECT_THAT(why(scene, "c", 2, Topic::Update), AllOf(HasSubstr("stood under p"), HasSubstr("wizard asked")));
    }

    const Scene late =
        jsonScene(objectWith("c", "{`type`: `Hitbox`}, {`type`: `Probe`}") +
                  objectWith("d", "{`type`: `Hitbox`}", "`enabled`: false, `position`: [5, 0, 0]") +
                  ruled("mover", "{`on`: `endStep`, `do`: `move`, `target`: `d`, `position`: [0, 0, 0]}"));
    EXPECT_THAT(why(late, "c", 1, Topic::Collision), HasSubstr("overlapped that of no enabled object"));
    EXPECT_THAT(why(late, "c", 2, Topic::Collision), HasSubstr("overlaps d, but that is disabled"));
}

TEST(Why, ACollidersMissingContact) {
    const std::string collider = "{`type`: `Collider`}";
    const std::string listener = "{`type`: `Probe`, `calls`: [`onCollision`]}";
    const std::string body = "{`type`: `RigidBody`}, " + listener;
    const auto answer = [](const std::string& objects) { return why(jsonScene(objects), "c", 2, Topic::Collision); };
    EXPECT_THAT(answer(objectWith("c", body) + objectWith("leg", collider, "`parent`: `c`")),
                HasSubstr("it has no Collider"));
    EXPECT_THAT(answer(objectWith("c", collider + ", " + listener) + objectWith("d", collider)),
                HasSubstr("bounds of d, but neither has a RigidBody"));
    EXPECT_THAT(answer(objectWith("c", collider + ", " + body) + objectWith("d", collider, "`enabled`: false")),
                HasSubstr("bounds of d, but that is disabled"));
    EXPECT_THAT(answer(objectWith("c", collider + ", " + body) + objectWith("d", collider, "`position`: [9, 0, 0]")),
                HasSubstr("touched no other"));
}

TEST(Why, NamesWhatAColliderWithoutAHandlerRestsOn) {
    const std::string floor = objectWith("floor", "{`type`: `Collider`}");
    const auto answer = [&](const std::string& position) {
        const std::string crate = objectWith("c", "{`type`: `Collider`}, {`type`: `RigidBody`}", position);
        return why(jsonScene(floor + crate), "c", 2, Topic::Collision);
    };
    EXPECT_THAT(answer("`position`: [0, 1, 0]"),
                HasSubstr("none of its components has onCollision. Its Collider reaches the bounds of floor."));
    EXPECT_THAT(answer("`position`: [0, 3, 0]"), AllOf(HasSubstr("none of its components"), Not(HasSubstr("floor"))));
}

TEST(Why, PromisesNoAlarmToAnObjectThatIsAboutToBeDisabled) {
    const Scene scene = jsonScene(probed("c") + ruled("wizard", inFrame(1, "setAlarm", "c", "`slot`: 0, `frames`: 1") +
                                                                    inFrame(1, "disable", "c")));
    EXPECT_THAT(why(scene, "c", 1, Topic::Alarm), AllOf(HasSubstr("will stand still"), Not(HasSubstr("fires in"))));
}

} // namespace
} // namespace fw::test
