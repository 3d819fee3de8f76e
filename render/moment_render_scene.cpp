#include "render/moment_render_scene.h"

#include "core/base/transform_math.h"

namespace fw::gfx {
namespace {

ShownState shownStateOf(const Status& status) {
    if (status.marked) {
        return ShownState::Marked;
    }
    if (status.combined) {
        return ShownState::Alive;
    }
    return status.ownFlag ? ShownState::OffThroughParent : ShownState::Disabled;
}

} // namespace

MomentRenderScene::MomentRenderScene(const History& history, const Registry& registry, std::shared_ptr<Shapes> shapes)
    : history_(history), meshType_(history.profile().components.find("Mesh")),
      appearances_(registry, std::move(shapes)) {}

const RenderScene& MomentRenderScene::follow(const Moment& moment) {
    if (moment.revision() == revision_) {
        return renderScene_;
    }
    for (const RenderableIndex transient : std::exchange(transients_, {})) {
        renderScene_.remove(transient);
    }
    renderables_.resize(history_.lastSerial() + 1, noRenderable);
    const MomentDelta delta = moment.changesSince(std::exchange(revision_, moment.revision()));
    if (delta.everything) {
        readAll(moment);
    } else {
        readChanges(moment, delta);
    }
    if (const Scene* scene = moment.scene()) {
        renderScene_.settings = scene->settings;
    }
    addTransients(moment);
    renderScene_.updateTransforms();
    readPasses(moment);
    return renderScene_;
}

void MomentRenderScene::readAll(const Moment& moment) {
    renderScene_ = {};
    std::fill(renderables_.begin(), renderables_.end(), noRenderable);
    for (const Serial serial : moment.objects()) {
        readState(moment, serial);
        readPlacement(moment, serial);
    }
}

void MomentRenderScene::readChanges(const Moment& moment, const MomentDelta& delta) {
    for (const auto* serials : {&delta.placed, &delta.status}) {
        for (const Serial serial : *serials) {
            readState(moment, serial);
        }
    }
    for (const Serial serial : delta.placed) {
        readPlacement(moment, serial);
    }
    for (const Serial serial : delta.moved) {
        if (const RenderableIndex renderable = renderableOf(serial); renderable != noRenderable) {
            renderScene_.move(renderable, moment.transform(serial));
        }
    }
    for (const Serial serial : delta.components) {
        if (renderableOf(serial) != noRenderable) {
            renderScene_.setAppearance(renderables_[serial], appearanceOf(moment, serial));
        }
    }
}

void MomentRenderScene::readState(const Moment& moment, Serial serial) {
    const ObjectState& object = moment.object(serial);
    RenderableIndex& renderable = renderables_[serial];
    if (!object.alive() || !moment.info(serial).firstTransform) {
        if (renderable != noRenderable) {
            renderScene_.remove(std::exchange(renderable, noRenderable));
        }
        return;
    }
    if (renderable == noRenderable) {
        renderable = renderScene_.add(moment.info(serial).id, appearanceOf(moment, serial));
        renderScene_.setOrder(renderable, serial);
    }
    renderScene_.setState(renderable, shownStateOf(object.status), moment.isAboutToChange(serial));
}

void MomentRenderScene::readPlacement(const Moment& moment, Serial serial) {
    if (renderableOf(serial) != noRenderable) {
        renderScene_.place(renderables_[serial], renderableOf(moment.object(serial).parent), moment.transform(serial));
    }
}

std::shared_ptr<const Appearance> MomentRenderScene::appearanceOf(const Moment& moment, Serial serial) {
    return appearanceOf(moment.info(serial), moment.object(serial));
}

std::shared_ptr<const Appearance> MomentRenderScene::appearanceOf(const ObjectInfo& info, const ObjectState& object) {
    if (info.origin == nullptr) {
        return appearances_.read({});
    }
    const std::vector<ComponentData>& authored = info.origin->components;
    std::vector<ComponentData> current;
    for (std::size_t index = 0; index < std::min(authored.size(), object.components.size()); ++index) {
        if (object.components[index] && AppearanceReader::shows(authored[index].type)) {
            if (current.empty()) {
                current = authored;
            }
            const ComponentState& state = object.component(index);
            current[index] = state.removed ? ComponentData{} : withChanges(authored[index], state);
        }
    }
    if (!current.empty()) {
        return appearances_.read(current);
    }
    return info.prefab.empty() ? appearances_.read(authored) : sharedAppearanceOf(*info.origin);
}

std::shared_ptr<const Appearance> MomentRenderScene::sharedAppearanceOf(const SceneObject& origin) {
    auto& appearance = prefabAppearances_[&origin];
    if (!appearance) {
        appearance = appearances_.read(origin.components);
    }
    return appearance;
}

void MomentRenderScene::addTransients(const Moment& moment) {
    for (const Serial serial : moment.pendingSpawns()) {
        if (moment.info(serial).firstTransform) {
            addPendingSpawn(moment, serial);
        }
    }
    for (const Serial serial : moment.lastStep().deleted) {
        const ObjectId& id = moment.info(serial).id;
        if (moment.info(serial).firstTransform && renderScene_.find(id) == noRenderable) {
            const RenderableIndex renderable = addTransient(id, appearanceOf(moment, serial), ShownState::JustDeleted);
            renderScene_.place(renderable, noRenderable, decompose(moment.worldMatrix(serial)));
        }
    }
}

RenderableIndex MomentRenderScene::addTransient(const ObjectId& id, std::shared_ptr<const Appearance> appearance,
                                                ShownState state) {
    transients_.push_back(renderScene_.add(id, std::move(appearance)));
    renderScene_.setState(transients_.back(), state);
    return transients_.back();
}

void MomentRenderScene::addPendingSpawn(const Moment& moment, Serial serial) {
    const ObjectInfo& info = moment.info(serial);
    const RenderableIndex root = addTransient(info.id, appearanceOf(moment, serial), ShownState::PendingSpawn);
    renderScene_.place(root, noRenderable, decompose(moment.worldMatrix(serial)));

    // The run knows only the root so far; what hangs below it comes from the prefab.
    const Prefab* prefab = moment.scene() != nullptr ? moment.scene()->findPrefab(info.prefab) : nullptr;
    if (prefab == nullptr) {
        return;
    }
    std::unordered_map<std::string_view, RenderableIndex> members;
    for (const SceneObject& member : prefab->objects) {
        members[member.id] = member.parent.empty() ? root
                                                   : addTransient(info.id + '/' + member.id, sharedAppearanceOf(member),
                                                                  ShownState::PendingSpawn);
    }
    for (const SceneObject& member : prefab->objects) {
        if (!member.parent.empty()) {
            renderScene_.place(members[member.id], members[member.parent], narrowed(member.transform));
        }
    }
}

} // namespace fw::gfx
