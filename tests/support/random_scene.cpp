#include "tests/support/random_scene.h"

#include "tests/support/scenes.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <sstream>

namespace fw::test {
namespace {

using Ids = std::vector<std::string>;

Action randomAction(Dice& dice, const Ids& ids, bool mayMultiply) {
    using enum ActionKind;
    std::vector kinds{Enable,          Enable,    Disable,   Toggle,   Remove, RemoveNow,
                      RemoveComponent, SetParent, SetParent, SetAlarm, Move};
    if (mayMultiply) {
        kinds.insert(kinds.end(), {Spawn, Spawn, Spawn, Send, Send});
    }
    Action action = act(dice.pick(kinds));
    action.target = action.kind == Spawn ? "" : dice.pick(ids);
    if (action.kind == Spawn || action.kind == SetParent) {
        action.parent = dice.oneIn(4) ? "" : dice.pick(ids);
    }
    if (action.kind == Spawn) {
        action.prefab = dice.oneIn(2) ? "One" : "Three";
        action.enabled = dice.oneIn(4) ? std::optional(dice.oneIn(2)) : std::nullopt;
    }
    if (action.kind == Move || (action.kind == Spawn && dice.oneIn(2))) {
        action.position = dice.vector(2);
    }
    if (action.kind == Send) {
        action.event = dice.oneIn(2) ? "ping" : "pong";
        action.value = dice.between(0, 9);
    }
    if (action.kind == SetAlarm) {
        action.slot = dice.between(0, 2);
        action.frames = dice.between(0, 3);
    }
    action.keepChildren = action.kind == Remove && dice.oneIn(2);
    action.component = action.kind == RemoveComponent ? dice.between(0, 3) : 0;
    return action;
}

ComponentData randomRules(Dice& dice, const Ids& ids) {
    RuleList list;
    for (int count = dice.between(1, 4); count > 0; --count) {
        Rule rule;
        rule.on = dice.oneIn(3) ? Callback::Update : static_cast<Callback>(dice.between(0, callbackCount - 1));
        const bool once = !dice.oneIn(3);
        if (once) {
            rule.when.frame = rule.on == Callback::Init && dice.oneIn(2) ? 0 : dice.between(1, randomFrames - 2);
        } else if (dice.oneIn(2)) {
            rule.when.every = dice.between(1, 3);
        }
        rule.action = randomAction(dice, ids, once);
        list.push_back(std::move(rule));
    }
    return rules(std::move(list));
}

std::vector<ComponentData> randomComponents(Dice& dice, const Ids& ids) {
    CallbackSet calls{Callback::Init, Callback::Update, Callback::Draw, Callback::Destroy};
    for (int count = dice.between(1, 8); count > 0; --count) {
        calls.add(static_cast<Callback>(dice.between(0, callbackCount - 1)));
    }
    calls.add(dice.oneIn(2) ? Callback::OnCollision : Callback::EndStep);
    const std::vector<std::pair<int, ComponentData>> offers{
        {1, probe(calls)},
        {2, randomRules(dice, ids)},
        {4, part("Spin", {{"speed", dice.between(1, 8) * 100}})},
        {4, part("Mover", {{"velocityPerFrame", dice.vector(1) + 0.125}, {"frictionPerFrame", 0.125}})},
        {3, dice.oneIn(2) ? part("Hitbox") : part("Hitbox", {{"solid", true}})},
        {10, part("Camera")},
        {8, part("Culling")},
        {4, part("Mesh")},
        {4, part("Probe")}};
    std::vector<ComponentData> components;
    for (const auto& [odds, component] : offers) {
        if (dice.oneIn(odds)) {
            components.insert(components.begin() + dice.between(0, static_cast<int>(components.size())), component);
        }
    }
    return components;
}

Ids targetsAmong(Ids ids) {
    ids.insert(ids.end(), {"", "$other", "One#1", "Three#1", "One#2", "Three#2", "Three#1/p1"});
    return ids;
}

ObjectList randomList(Dice& dice, const std::string& prefix, int count, bool oneRoot) {
    Ids ids;
    for (int index = 0; index < count; ++index) {
        ids.push_back(prefix + std::to_string(index));
    }
    Ids targets = targetsAmong(ids);
    targets.insert(targets.end(), {"o0", "o1"});
    ObjectList list;
    Ids path{""}; // Parents on the way to the last object keep the list in scene order.
    for (const std::string& id : ids) {
        const int most = static_cast<int>(path.size());
        path.resize(static_cast<std::size_t>(dice.between(oneRoot ? std::min(most, 2) : 1, most)));
        SceneObject& made = list.emplace_back(object(id, path.back(), randomComponents(dice, targets)));
        made.transform.position = dice.vector(2);
        made.transform.rotation.z = dice.oneIn(5) ? dice.between(1, 12) * 30 : 0;
        made.transform.scale = DVec3(dice.oneIn(6) ? 2 : 1);
        made.enabled = !dice.oneIn(6);
        path.push_back(id);
    }
    return list;
}

} // namespace

Scene randomScene(std::uint64_t seed) {
    Dice dice(seed);
    Scene scene;
    scene.objects = randomList(dice, "o", dice.between(2, 20), false);
    scene.prefabs = {{"One", randomList(dice, "p", 1, true), {}}, {"Three", randomList(dice, "p", 3, true), {}}};
    scene.settings.fixedRate = dice.pick<int>({20, 50, 150});
    if (dice.oneIn(2)) {
        scene.settings.room = Room{DVec3(-3), DVec3(3), {}};
    }
    return scene;
}

Recording randomRecording(std::uint64_t seed, const Scene& scene) {
    Dice dice(~seed);
    Ids ids{"One#1", "Three#2"};
    for (const SceneObject& listed : scene.objects) {
        ids.push_back(listed.id);
    }
    Recording recording;
    for (FrameNumber frame = 1; frame <= randomFrames; ++frame) {
        for (int count = dice.between(0, 2); count > 0; --count) {
            const std::vector<Input> inputs{randomAction(dice, ids, true), randomAction(dice, ids, true),
                                            KeyInput{dice.oneIn(2) ? "A" : "Space", !dice.oneIn(3)},
                                            MouseInput{MouseButton::Left, dice.oneIn(2), {0.25, 0.5}},
                                            std::chrono::milliseconds(dice.between(1, 60))};
            recording.push_back({frame, dice.pick(inputs)});
        }
    }
    return recording;
}

void forRandomSeeds(const std::function<void(std::uint64_t)>& property, int mostSeeds) {
    // A smaller seed is no simpler, so shrinking it would only take time.
    const auto forOneSeed = [&] {
        property(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
    };
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    params.maxSuccess = std::min(params.maxSuccess, mostSeeds);
    rc::detail::TestListenerAdapter quiet;
    const auto result = rc::detail::checkTestable(forOneSeed, rc::detail::TestMetadata(), params, quiet);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

} // namespace fw::test
