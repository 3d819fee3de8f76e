#include "render/render_scene.h"

#include "core/base/transform_math.h"

namespace fw::gfx {

RenderableIndex RenderScene::add(const ObjectId& id, std::shared_ptr<const Appearance> appearance) {
    if (free_.empty()) {
        free_.push_back(static_cast<RenderableIndex>(renderables_.size()));
        renderables_.emplace_back();
        parents_.push_back(noRenderable);
        locals_.emplace_back();
        hasMeshes_.push_back(0);
        moved_.push_back(0);
    }
    const RenderableIndex index = free_.back();
    free_.pop_back();
    renderables_[index].id = id;
    indexes_[id] = index;
    setAppearance(index, std::move(appearance));
    return index;
}

void RenderScene::remove(RenderableIndex index) {
    indexes_.erase(renderables_[index].id);
    camerasAndLights_.erase(index);
    renderables_[index] = {};
    parents_[index] = noRenderable;
    locals_[index] = {};
    hasMeshes_[index] = 0;
    free_.push_back(index);
    transformsCurrent_ = false;
}

void RenderScene::place(RenderableIndex index, RenderableIndex parent, const Transform& local) {
    if (parents_[index] != parent || locals_[index] != local) {
        parents_[index] = parent;
        move(index, local);
    }
}

void RenderScene::setAppearance(RenderableIndex index, std::shared_ptr<const Appearance> appearance) {
    if (appearance->camera || !appearance->lights.empty()) {
        camerasAndLights_.insert(index);
    } else {
        camerasAndLights_.erase(index);
    }
    hasMeshes_[index] = appearance->extent.empty() ? 0 : 1;
    renderables_[index].extent = {};
    renderables_[index].appearance = std::move(appearance);
    moved_[index] = 1;
    transformsCurrent_ = false;
}

void RenderScene::setState(RenderableIndex index, ShownState state, bool aboutToChange) {
    renderables_[index].state = state;
    renderables_[index].aboutToChange = aboutToChange;
}

void RenderScene::flagSubtrees(bool Renderable::*flag, const std::vector<ObjectId>& ids) {
    for (Renderable& renderable : renderables_) {
        renderable.*flag = false;
    }
    for (const RenderableIndex index : subtrees(ids)) {
        renderables_[index].*flag = true;
    }
}

template <class Visit>
void RenderScene::visitSubtrees(Flags flagged, Visit visit) const {
    Flags seen(renderables_.size());
    const auto reach = [&](RenderableIndex index) {
        const RenderableIndex parent = parents_[index];
        if (flagged[index] != 0 || (parent != noRenderable && flagged[parent] != 0)) {
            flagged[index] = 1;
            visit(index);
        }
    };
    std::vector<RenderableIndex> ancestors; // Those that stand later in the list, which is rare.
    for (RenderableIndex start = 0; start < renderables_.size(); ++start) {
        if (std::exchange(seen[start], 1) != 0) {
            continue;
        }
        for (RenderableIndex index = parents_[start]; index != noRenderable && seen[index] == 0;
             index = parents_[index]) {
            seen[index] = 1;
            ancestors.push_back(index);
        }
        for (; !ancestors.empty(); ancestors.pop_back()) {
            reach(ancestors.back());
        }
        reach(start);
    }
}

void RenderScene::updateTransforms() {
    if (std::exchange(transformsCurrent_, true)) {
        return;
    }
    visitSubtrees(std::exchange(moved_, Flags(renderables_.size())), [this](RenderableIndex index) {
        Renderable& renderable = renderables_[index];
        const RenderableIndex parent = parents_[index];
        renderable.world =
            parent == noRenderable ? toMatrix(locals_[index]) : matrixUnder(renderables_[parent].world, locals_[index]);
        if (hasMeshes_[index] != 0) {
            renderable.extent = renderable.appearance->extent.transformed(renderable.world);
        }
    });
    extent_ = {};
    for (RenderableIndex index = 0; index < renderables_.size(); ++index) {
        if (hasMeshes_[index] != 0) {
            extent_.add(renderables_[index].extent);
        }
    }
    spheres_.clear();
    hasBounds_ = false;
    for (const Renderable& renderable : traced ? std::span(renderables_) : std::span<Renderable>()) {
        if (!renderable.extent.empty() && !renderable.appearance->meshes.empty() && isFinite(renderable.centre())) {
            spheres_.emplace_back(renderable.centre(), renderable.extent.radius());
            hasBounds_ = hasBounds_ || std::ranges::any_of(renderable.appearance->meshes, &MeshAppearance::isBounds);
        }
    }
    std::ranges::sort(spheres_, {}, [](Vec4 sphere) { return sphere.x; });
}

bool RenderScene::isHollow(const Renderable& renderable, const MeshAppearance& mesh) const {
    if (!mesh.isBounds) {
        return false;
    }
    const Extent box = mesh.shape->extent.transformed(mesh.matrixIn(renderable.world));
    const float small = box.radius() / 2;
    auto sphere = std::ranges::upper_bound(spheres_, box.min.x, {}, [](Vec4 it) { return it.x; });
    for (; sphere != spheres_.end() && sphere->x < box.max.x; ++sphere) {
        if (sphere->w < small && sphere->y > box.min.y && sphere->y < box.max.y && sphere->z > box.min.z &&
            sphere->z < box.max.z) {
            return true;
        }
    }
    return false;
}

RenderableIndex RenderScene::find(const ObjectId& id) const {
    const auto found = indexes_.find(id);
    return found == indexes_.end() ? noRenderable : found->second;
}

std::vector<RenderableIndex> RenderScene::camerasAndLights() const {
    std::vector<RenderableIndex> all(camerasAndLights_.begin(), camerasAndLights_.end());
    std::sort(all.begin(), all.end(), [this](RenderableIndex left, RenderableIndex right) {
        return renderables_[left].order < renderables_[right].order;
    });
    return all;
}

std::vector<RenderableIndex> RenderScene::subtrees(const std::vector<ObjectId>& ids) const {
    if (ids.empty()) {
        return {};
    }
    Flags flagged(renderables_.size());
    for (const ObjectId& id : ids) {
        if (const RenderableIndex index = find(id); index != noRenderable) {
            flagged[index] = 1;
        }
    }
    std::vector<RenderableIndex> reached;
    visitSubtrees(std::move(flagged), [&](RenderableIndex index) {
        if (renderables_[index].appearance) {
            reached.push_back(index);
        }
    });
    return reached;
}

} // namespace fw::gfx
