#include "core/world/scene_plan.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace fw::runtime {
namespace {

Result<void> planPrefab(const Prefab& prefab, const Scene& scene, const TypeTable& types, PrefabPlan& plan) {
    const auto built = buildHierarchy(prefab.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    const auto& hierarchy = std::get<Hierarchy>(built);
    if (std::ranges::count(hierarchy.parent, Hierarchy::none) != 1) {
        return failure("it must have exactly one root");
    }
    plan.name = prefab.name;
    plan.source = &prefab;
    plan.ids = IdTable(prefab.objects, hierarchy.order, scene);
    for (const std::uint32_t listed : hierarchy.order) {
        const SceneObject& object = prefab.objects[listed];
        Layout layout;
        if (auto laid = types.layOut(object, layout); !laid) {
            return laid;
        }
        plan.members.emplace_back(object, std::move(layout), plan.ids.find(object.parent).value_or(0));
    }
    return {};
}

} // namespace

Result<std::unique_ptr<ScenePlan>> planScene(const Scene& scene, std::shared_ptr<const Scene> kept,
                                             const TypeTable& types) {
    if (scene.settings.frameRate < 1 || scene.settings.fixedRate < 1) {
        return failure("frameRate and fixedRate must be at least 1");
    }
    if (scene.objects.size() > limits::objects) {
        return failure("the scene is past the limit of " + countText(limits::objects) + " objects");
    }
    auto built = buildHierarchy(scene.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    auto plan = std::make_unique<ScenePlan>();
    plan->path = scene.pathInProject.ends_with('/') ? "" : scene.pathInProject;
    plan->kept = std::move(kept);
    plan->hierarchy = std::get<Hierarchy>(std::move(built));
    plan->ids = IdTable(scene.objects, plan->hierarchy.order, scene);
    std::set<std::string_view> names;
    for (const Prefab& prefab : scene.prefabs) {
        PrefabPlan& made = plan->prefabs.emplace_back();
        made.scene = plan.get();
        const Result<void> planned = names.insert(prefab.name).second ? planPrefab(prefab, scene, types, made)
                                                                      : failure("that name is given twice");
        if (!planned) {
            return failure("prefab " + inQuotes(prefab.name) + ": " + planned.error().message);
        }
    }
    return plan;
}

} // namespace fw::runtime
