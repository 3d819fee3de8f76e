#include "tests/support/scenes.h"

namespace fw::test {

SceneObject object(ObjectId id, ObjectId parent, std::vector<ComponentData> components, DVec3 position) {
    SceneObject made;
    made.id = std::move(id);
    made.parent = std::move(parent);
    made.components = std::move(components);
    made.transform.position = position;
    return made;
}

SceneObject disabled(SceneObject object) {
    object.enabled = false;
    return object;
}

Scene sceneOf(ObjectList objects, std::vector<Prefab> prefabs) {
    Scene scene;
    scene.objects = std::move(objects);
    scene.prefabs = std::move(prefabs);
    return scene;
}

ComponentData part(std::string type, Fields properties) {
    return {std::move(type), {}, std::move(properties)};
}

ComponentData probe(CallbackSet calls) {
    return part("Probe", {{"calls", calls}});
}

ComponentData rules(RuleList list) {
    return part("Rules", {{"rules", std::move(list)}});
}

Action act(ActionKind kind, ObjectId target) {
    Action action;
    action.kind = kind;
    action.target = std::move(target);
    return action;
}

Action spawnOf(std::string prefab, ObjectId parent) {
    Action action = act(ActionKind::Spawn);
    action.prefab = std::move(prefab);
    action.parent = std::move(parent);
    return action;
}

Action sendTo(ObjectId target, std::string event) {
    Action action = act(ActionKind::Send, std::move(target));
    action.event = std::move(event);
    return action;
}

Rule ruleOn(Callback callback, Action action, std::optional<FrameNumber> frame) {
    Rule rule;
    rule.on = callback;
    rule.when.frame = frame;
    rule.action = std::move(action);
    return rule;
}

} // namespace fw::test
