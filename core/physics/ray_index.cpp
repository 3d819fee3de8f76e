#include "core/physics/ray_index.h"

#include "core/components/mesh.h"
#include "core/physics/active_components.h"
#include "core/physics/limits.h"
#include "core/physics/rigid_body.h"
#include "core/world/world_matrices.h"

namespace fw {

RayIndex::RayIndex(WorldServices& services, ShapeLibrary& shapes) : services_(services), shapes_(shapes) {
    services.watchChanges(typeid(Collider), {&typeid(RigidBody), &typeid(Mesh)});
}

std::optional<RayHit> RayIndex::cast(Ray ray, ObjectHandle ignore) {
    WorldMatrices matrices(services_);
    for (const ObjectHandle handle : services_.takeChanges()) {
        refresh(handle, matrices);
    }
    std::optional<RayHit> nearest;
    tree_.along(ray, [&](std::uint32_t slot) {
        const Entry& entry = entries_[slot];
        if (ignore && (ignore == entry.object || ignore == entry.owner)) {
            return;
        }
        for (const Target& target : entry.targets) {
            // Of two surfaces that coincide the newer object's wins, whatever their order in the tree.
            if (const auto hit = castAtShape(ray, target.shape, target.frame);
                hit && (!nearest || hit->distance < nearest->distance ||
                        (hit->distance == nearest->distance && entry.object.generation > nearest->object.generation))) {
                nearest = hit;
                nearest->object = entry.object;
                ray.reach = std::min<double>(ray.reach, std::nextafter(hit->distance, HUGE_VALF));
            }
        }
    });
    return nearest;
}

void RayIndex::refresh(ObjectHandle handle, WorldMatrices& matrices) {
    entries_.resize(std::max<std::size_t>(entries_.size(), handle.slot + 1));
    Entry& entry = entries_[handle.slot];
    entry.object = handle;
    if (const Object* object = services_.world().find(handle); object != nullptr && object->isEnabled()) {
        listTargets(entry, *object, matrices.of(*object));
    } else {
        entry.targets.clear();
    }
    if (entry.targets.empty()) {
        tree_.erase(handle.slot);
        return;
    }
    btVector3 min(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    btVector3 max = -min;
    for (const Target& target : entry.targets) {
        const auto [low, high] = boundsOf(*target.shape.geometry, target.frame);
        min.setMin(low);
        max.setMax(high);
    }
    tree_.set(handle.slot, {fromBullet(min), fromBullet(max)});
}

void RayIndex::listTargets(Entry& entry, const Object& object, const Mat4& worldMatrix) {
    const Object* owner = &object;
    while (owner != nullptr && enabledComponent<RigidBody>(*owner) == nullptr) {
        owner = services_.parentOf(*owner);
    }
    entry.owner = owner != nullptr ? owner->handle() : ObjectHandle();
    const bool convex = owner != nullptr && owner->find<RigidBody>()->isDynamic();
    const Pose pose(worldMatrix);
    std::size_t count = 0;
    for (const LiveComponent<Collider>& found : componentsOf<Collider>(object)) {
        if (found.component->trigger) {
            continue;
        }
        entry.targets.resize(std::max(entry.targets.size(), count + 1));
        Target& target = entry.targets[count++];
        if (Collider collider =
                found.component->usesMesh() ? withShapeOfMesh(*found.component, object) : *found.component;
            !target.shape.geometry || collider != target.collider || convex != target.convex ||
            !isSameScale(pose.scale, target.scale)) {
            target.shape = shapes_.make(object, collider, pose.scale, convex);
            target.collider = std::move(collider);
            target.scale = pose.scale;
            target.convex = convex;
        }
        target.frame = centred(frameOf(object, pose), target.shape.centre);
    }
    entry.targets.resize(count);
}

} // namespace fw
