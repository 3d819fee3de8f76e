#pragma once

#include <framewalk/scene.h>

// Short ways to write scenes in tests.

namespace fw::test {

[[nodiscard]] SceneObject object(ObjectId id, ObjectId parent = {}, std::vector<ComponentData> components = {},
                                 DVec3 position = DVec3(0));
[[nodiscard]] SceneObject disabled(SceneObject object);
[[nodiscard]] Scene sceneOf(ObjectList objects, std::vector<Prefab> prefabs = {});

[[nodiscard]] ComponentData part(std::string type, Fields properties = {});
[[nodiscard]] ComponentData probe(CallbackSet calls);
[[nodiscard]] ComponentData rules(RuleList list);

[[nodiscard]] Action act(ActionKind kind, ObjectId target = {});
[[nodiscard]] Action spawnOf(std::string prefab, ObjectId parent = {});
[[nodiscard]] Action sendTo(ObjectId target, std::string event);
[[nodiscard]] Rule ruleOn(Callback callback, Action action, std::optional<FrameNumber> frame = std::nullopt);

} // namespace fw::test
