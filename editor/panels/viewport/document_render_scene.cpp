#include "editor/panels/viewport/document_render_scene.h"

#include "core/base/transform_math.h"

namespace fw::gfx {
namespace {

ShownState authoredStateOf(const SceneObject& object, const RenderScene& renderScene, RenderableIndex parent) {
    if (!object.enabled) {
        return ShownState::Disabled;
    }
    return parent == noRenderable || renderScene[parent].isSolid() ? ShownState::Alive : ShownState::OffThroughParent;
}

} // namespace

DocumentRenderScene::DocumentRenderScene(const SceneDocument& document, std::shared_ptr<Shapes> shapes)
    : document_(document), appearances_(document.registry(), std::move(shapes)) {}

void DocumentRenderScene::note(const DocumentChange& change) {
    structureChanged_ = structureChanged_ || change.structure;
    if (change.reset) {
        renderScene_ = {};
        changed_.clear();
        isChanged_.clear();
        return;
    }
    isChanged_.resize(renderScene_.capacity());
    for (const ObjectId& id : change.objects) {
        if (const RenderableIndex renderable = renderScene_.find(id);
            renderable != noRenderable && !isChanged_[renderable]) {
            isChanged_[renderable] = true;
            changed_.push_back(renderable);
        }
    }
}

void DocumentRenderScene::setFlagged(std::vector<ObjectId> hidden, std::vector<ObjectId> locked) {
    flagsChanged_ = flagsChanged_ || hidden != hidden_ || locked != locked_;
    hidden_ = std::move(hidden);
    locked_ = std::move(locked);
}

const RenderScene& DocumentRenderScene::current() {
    for (const RenderableIndex renderable : std::exchange(changed_, {})) {
        isChanged_[renderable] = false;
        readValues(renderScene_[renderable].id, renderable);
    }
    if (std::exchange(structureChanged_, false)) {
        readStructure();
        flagsChanged_ = flagsChanged_ || !hidden_.empty() || !locked_.empty();
    }
    if (std::exchange(flagsChanged_, false)) {
        renderScene_.flagSubtrees(&Renderable::hidden, hidden_);
        renderScene_.flagSubtrees(&Renderable::locked, locked_);
    }
    renderScene_.settings = document_.settings();
    renderScene_.updateTransforms();
    return renderScene_;
}

void DocumentRenderScene::readValues(const ObjectId& id, RenderableIndex renderable) {
    const ObjectNode* node = document_.node(id);
    if (node == nullptr) {
        return;
    }
    const RenderableIndex parent = renderScene_.parentOf(renderable);
    renderScene_.setAppearance(renderable, appearances_.read(node->object.components));
    renderScene_.place(renderable, parent, narrowed(node->object.transform));
    const ShownState state = authoredStateOf(node->object, renderScene_, parent);
    if (state != renderScene_[renderable].state) {
        renderScene_.setState(renderable, state);
        structureChanged_ = structureChanged_ || !node->children.empty(); // Their states follow.
    }
}

void DocumentRenderScene::readStructure() {
    // Most renderables keep their place in the order, and following it saves looking each one up by its id.
    std::vector<RenderableIndex> oldOrder(renderScene_.size());
    renderScene_.forEach(
        [&](RenderableIndex index, const Renderable& renderable) { oldOrder[renderable.order] = index; });
    std::size_t expected = 0;

    std::vector<bool> gone(renderScene_.capacity(), true);
    std::vector<RenderableIndex> ancestors;
    std::uint32_t order = 0;
    forEachBelow(document_.root(), [&](const ObjectNode& node, std::size_t depth) {
        const SceneObject& object = node.object;
        const bool asExpected = expected < oldOrder.size() && renderScene_[oldOrder[expected]].id == object.id;
        RenderableIndex renderable = asExpected ? oldOrder[expected] : renderScene_.find(object.id);
        if (renderable == noRenderable) {
            renderable = renderScene_.add(object.id, appearances_.read(object.components));
        } else {
            expected = renderScene_[renderable].order + 1;
        }
        if (renderable < gone.size()) {
            gone[renderable] = false;
        }
        const RenderableIndex parent = depth == 0 ? noRenderable : ancestors[depth - 1];
        renderScene_.place(renderable, parent, narrowed(object.transform));
        renderScene_.setState(renderable, authoredStateOf(object, renderScene_, parent));
        renderScene_.setOrder(renderable, order++);
        ancestors.resize(depth);
        ancestors.push_back(renderable);
    });
    for (const RenderableIndex renderable : oldOrder) {
        if (gone[renderable]) {
            renderScene_.remove(renderable);
        }
    }
}

} // namespace fw::gfx
