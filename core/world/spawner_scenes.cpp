// How the spawner creates a scene's own objects, at the load and in a change of scene.

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/world/spawner.h"

namespace fw::runtime {

Result<void> Spawner::load(const Scene& scene) {
    if (auto created = createScene(scene, noSeq); !created) {
        return created;
    }
    for (const Slot slot : created_) {
        attach(slot);
    }
    order_.merge(); // The blocks are in order already, so compaction need not hear of it.
    order_.sort(created_);
    return {};
}

// A parent comes before its children in the queues. The second holds what the old scene's `destroy` calls asked for.
void Spawner::dropSpawnsOfOldScene(Seq cause) {
    for (const std::vector<QueuedSpawn>* spawns : {&taken_, &queue_}) {
        for (const QueuedSpawn& spawn : *spawns) {
            const bool survives =
                spawn.parent ? tree_.existence(spawn.parent) != Existence::Gone : spawn.prefab->ids.isPersistent(0);
            if (!survives && tree_.existence(spawn.root) == Existence::Pending) {
                states_.dropRequest(spawn.root.slot, cause);
                cancel(spawn.root.slot, cause);
            }
        }
    }
}

void Spawner::finishSceneChange(Seq cause) {
    createTaken();
    if (const Scene& scene = *catalog_.runningScene().kept; hasRoomFor(scene.objects.size(), {})) {
        static_cast<void>(createScene(scene, cause)); // It was checked as it was read.
    }
    attachAndMerge();
}

bool Spawner::isTakenBySurvivor(const SceneObject& object, Seq cause) {
    const ObjectHandle survivor = catalog_.survivorWithId(object.id);
    if (survivor && !(object.persistent && catalog_.isPersistent(tree_[survivor.slot].identity))) {
        reporter_.hazard("id-taken",
                         "the new scene's " + inQuotes(object.displayName()) + " is not created: " +
                             catalog_.quote(survivor) + " has outlasted the change, and has the same id",
                         survivor, {.request = cause});
    }
    return static_cast<bool>(survivor);
}

Result<void> Spawner::createScene(const Scene& scene, Seq cause) {
    const ScenePlan& plan = catalog_.runningScene();
    std::vector<Slot> slotOfListed(scene.objects.size()); // 0 for one that is left out.
    Layout layout;
    created_.reserve(created_.size() + scene.objects.size());
    for (std::uint32_t index = 0; index < plan.ids.size(); ++index) {
        const std::uint32_t listed = plan.hierarchy.order[index];
        const std::uint32_t parent = plan.hierarchy.parent[listed];
        const SceneObject& source = scene.objects[listed];
        if ((parent != Hierarchy::none && slotOfListed[parent] == 0) || isTakenBySurvivor(source, cause)) {
            continue;
        }
        if (auto laid = types_.layOut(source, layout); !laid) {
            return laid;
        }
        const Slot slot = tree_.add(++lastSerial_, {plan.firstOrigin + index, 0}, Existence::Pending);
        slotOfListed[listed] = slot;
        catalog_.noteLoaded(index, tree_.handle(slot));
        Object& object = storage_.allocate(slot, layout, narrowed(source.transform), BlockPool::Stream::Ordered);
        constructComponents(source, layout, ObjectAccess::bytes(object));
        tracer_.introduce(slot, source, nullptr, object.transform(), source.enabled);
        insertIntoWorld(slot, parent == Hierarchy::none ? topLevel : slotOfListed[parent], source.enabled, cause);
    }
    return {};
}

} // namespace fw::runtime
