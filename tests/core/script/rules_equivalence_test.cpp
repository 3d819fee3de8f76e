#include "tests/core/script/script_run.h"

#include <rapidcheck.h>

namespace fw::test {
namespace {

std::string luaVector(DVec3 vector) {
    return "{" + std::to_string(vector.x) + ", " + std::to_string(vector.y) + ", " + std::to_string(vector.z) + "}";
}

std::string luaObject(const ObjectId& id, Callback on) {
    if (id == "$other") {
        return on == Callback::OnCollision ? "arg" : on == Callback::OnEvent ? "arg.sender" : "nil";
    }
    return id.empty() ? "self.object" : "world.find('" + id + "')";
}

/// With the target in `t` and the parent in `p`.
std::string luaAction(const Action& action) {
    switch (action.kind) {
    case ActionKind::Enable:
        return "t:setEnabled(true)";
    case ActionKind::Disable:
        return "t:setEnabled(false)";
    case ActionKind::Spawn:
        return "world.spawn('P', {parent = p, position = " + luaVector(action.position.value_or(DVec3(0))) +
               (action.enabled ? (*action.enabled ? ", enabled = true" : ", enabled = false") : "") + "})";
    case ActionKind::Remove:
        return action.keepChildren ? "t:remove{keepChildren = true}" : "t:remove()";
    case ActionKind::RemoveComponent:
        return "local c = t:component(" + std::to_string(std::get<int>(action.component)) +
               ") if c then c:remove() end";
    case ActionKind::SetParent:
        return "t:setParent(p)";
    case ActionKind::Send:
        return "t:send('" + action.event + "')";
    case ActionKind::SetAlarm:
        return "t:setAlarm(" + std::to_string(action.slot) + ", " + std::to_string(action.frames) + ")";
    case ActionKind::LoadScene:
        return "world.restartScene()";
    case ActionKind::Set:
    case ActionKind::Move:
        return "t.position = " + luaVector(action.position.value_or(DVec3(0)));
    default:
        return "t:" + std::string(nameOf(action.kind)) + "()";
    }
}

std::string luaRule(const Rule& rule) {
    const auto& [frame, every, event, slot, key, unknown] = rule.when;
    const Action& action = rule.action;
    return "do local t, p = " + luaObject(action.target, rule.on) + ", " +
           (action.parent.empty() ? "nil if t" : luaObject(action.parent, rule.on) + " if t and p") +
           (frame ? " and world.frame() == " + std::to_string(*frame) : "") +
           (every ? " and world.frame() % " + std::to_string(*every) + " == 0" : "") +
           (event ? " and arg.name == '" + *event + "'" : "") + (slot ? " and arg == " + std::to_string(*slot) : "") +
           (key ? " and arg == '" + *key + "'" : "") + " then " + luaAction(action) + " end end\n";
}

void turnRulesIntoLua(ObjectList& objects) {
    for (SceneObject& object : objects) {
        std::map<Callback, std::string> bodies;
        for (const Rule& rule : *object.components[0].properties[0].value.as<RuleList>()) {
            bodies[rule.on] += luaRule(rule);
        }
        std::string source;
        for (const auto& [callback, body] : bodies) {
            source += "function " + std::string(nameOf(callback)) + "(self, arg)\n" + body + "end\n";
        }
        object.components[0] = scripted("", source).components[0];
    }
}

int drawBelow(std::size_t end) {
    return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(end)));
}

template <class T>
T drawOneOf(std::vector<T> choices) {
    return choices[static_cast<std::size_t>(drawBelow(choices.size()))];
}

Action drawAction() {
    Action action;
    action.kind = static_cast<ActionKind>(drawBelow(namesOf(ActionKind{}).size()));
    if (action.kind != ActionKind::Spawn && action.kind != ActionKind::LoadScene) {
        action.target = drawOneOf<ObjectId>({"", "", "$other", "o0", "o1", "o2", "o3", "P#1", "kid"});
    }
    if (action.kind == ActionKind::Spawn || action.kind == ActionKind::SetParent) {
        action.parent = drawOneOf<ObjectId>({"", "", "o0", "o2", "P#1"});
    }
    action.prefab = "P";
    action.position = DVec3(drawBelow(6) * 0.75, 0, 0);
    action.enabled = drawOneOf<std::optional<bool>>({std::nullopt, true, false});
    action.keepChildren = drawBelow(2) == 0;
    action.component = drawBelow(3);
    action.event = drawOneOf<std::string>({"ping", "pong", "ready"});
    action.slot = drawOneOf<int>({0, 1, 12});
    action.frames = drawBelow(3);
    return action;
}

Rule drawRule() {
    Rule rule;
    rule.on = static_cast<Callback>(drawBelow(callbackCount));
    rule.action = drawAction();
    // Spawns and events in every frame would multiply past any use.
    if (rule.action.kind == ActionKind::Spawn || drawBelow(3) == 0) {
        rule.when.frame = drawBelow(3);
    } else if (rule.action.kind == ActionKind::Send || drawBelow(2) == 0) {
        rule.when.every = 2 + drawBelow(2);
    }
    if (rule.on == Callback::OnEvent && drawBelow(2) == 0) {
        rule.when.event = drawOneOf<std::string>({"ping", "ready", "disable"});
    } else if (rule.on == Callback::OnAlarm && drawBelow(2) == 0) {
        rule.when.slot = drawBelow(2);
    } else if (rule.on == Callback::OnKeyPress) {
        rule.when.key = drawOneOf<std::string>({"A", "B"});
    }
    return rule;
}

SceneObject drawRuledObject(ObjectId id, ObjectId parent) {
    RuleList rules(static_cast<std::size_t>(drawBelow(6)));
    std::ranges::generate(rules, drawRule);
    SceneObject object;
    object.id = std::move(id);
    object.parent = std::move(parent);
    object.enabled = drawBelow(5) > 0;
    object.transform.position.x = drawBelow(4) * 0.75;
    object.components = {{"Rules", "", {{"rules", rules}}}, {"Probe", "", {}}, {"Hitbox", "", {}}};
    return object;
}

TEST(LuaAndRules, GiveTheSameCalls) {
    WorldOptions options;
    options.readScene = readSceneFile;
    options.recording = {{2, KeyInput{"A", true}}, {3, MouseInput{}}, {4, KeyInput{"A", false}}};
    const auto agree = [&options] {
        Scene scene;
        scene.settings.room = Room{DVec3(-2), DVec3(2), {}};
        scene.prefabs.push_back({"P", {drawRuledObject("root", ""), drawRuledObject("kid", "root")}, {}});
        scene.objects = {drawRuledObject("o0", ""), drawRuledObject("o1", "o0"),
                         drawRuledObject("o2", drawOneOf<ObjectId>({"", "o0", "o1"})), drawRuledObject("o3", "")};
        ScriptRun ruled(scene, options);
        turnRulesIntoLua(scene.objects);
        turnRulesIntoLua(scene.prefabs[0].objects);
        ScriptRun lua(scene, options);
        RC_ASSERT(lua.through(5).called == ruled.through(5).called);
        RC_ASSERT(lua.transitions == ruled.transitions);
        RC_ASSERT(lua.world().errorCount() == 0U);
    };
    EXPECT_TRUE(rc::check(agree));
}

} // namespace
} // namespace fw::test
