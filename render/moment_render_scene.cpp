#include "render/moment_render_scene.h"

#include "core/base/transform_math.h"
#include "render/canvas.h"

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

/// A component's `topLevel` says that the object's transform is not local to its parent.
bool isTopLevel(const ObjectInfo& info, const ObjectState& object) {
    for (std::size_t index = 0; info.origin && index < info.origin->components.size(); ++index) {
        if (const Value* authored = findField(info.origin->components[index].properties, "topLevel")) {
            const Value* changed = findField(object.component(index).changed, "topLevel");
            return *(changed != nullptr ? changed : authored) == Value(true);
        }
    }
    return false;
}

} // namespace

MomentRenderScene::MomentRenderScene(const History& history, const Registry& registry, std::shared_ptr<Shapes> shapes,
                                     bool traced)
    : history_(history), meshType_(history.profile().components.find("Mesh")), traced_(traced),
      appearances_(registry, std::move(shapes), traced) {}

const RenderScene& MomentRenderScene::follow(const Moment& moment) {
    if (moment.revision() == revision_) {
        return renderScene_;
    }
    for (const RenderableIndex transient : std::exchange(transients_, {})) {
        renderScene_.remove(transient);
    }
    renderables_.resize(history_.lastSerial() + 1, noRenderable);
    const MomentDelta delta = moment.changesSince(std::exchange(revision_, moment.revision()));
    if (std::exchange(scene_, moment.scene()) != moment.scene()) {
        prefabAppearances_.clear(); // The history may free a scene that has been left.
    }
    const Settings settings = moment.scene() != nullptr ? moment.scene()->settings : Settings();
    if (delta.everything || settings.flat != renderScene_.settings.flat) {
        renderScene_ = {};
        renderScene_.traced = traced_;
        renderScene_.settings = settings;
        readAll(moment);
    } else {
        renderScene_.settings = settings;
        readChanges(moment, delta);
        readRedefined(moment);
    }
    if (auto& room = renderScene_.settings.room; room && hasCanvas_) {
        const Extent box = Extent{room->min, room->max}.transformed(toMatrix(fromCanvas(Transform())));
        room = {box.min, box.max, {}};
    }
    addTransients(moment);
    renderScene_.updateTransforms();
    readPasses(moment);
    return renderScene_;
}

void MomentRenderScene::readAll(const Moment& moment) {
    origins_.clear();
    hasCanvas_ = false;
    std::fill(renderables_.begin(), renderables_.end(), noRenderable);
    for (const Serial serial : moment.objects()) {
        readState(moment, serial);
        readPlacement(moment, serial);
    }
}

void MomentRenderScene::readChanges(const Moment& moment, const MomentDelta& delta) {
    // Those that went come first: the render scene goes by id, which one that came may have too.
    for (const Serial serial : delta.placed) {
        if (!moment.object(serial).alive()) {
            readState(moment, serial);
        }
    }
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
            renderScene_.move(renderable, traced_ ? localOf(moment, serial) : moment.transform(serial));
        } else { // It may have been given its first place only now.
            readState(moment, serial);
            readPlacement(moment, serial);
        }
    }
    for (const Serial serial : delta.components) {
        if (renderableOf(serial) != noRenderable) {
            renderScene_.setAppearance(renderables_[serial], appearanceOf(moment, serial));
            readPlacement(moment, serial);
        }
    }
}

void MomentRenderScene::readRedefined(const Moment& moment) {
    for (auto& [serial, origin] : origins_) {
        if (renderableOf(serial) != noRenderable && origin != moment.info(serial).origin) {
            origin = moment.info(serial).origin;
            renderScene_.setAppearance(renderables_[serial], appearanceOf(moment, serial));
        }
    }
}

void MomentRenderScene::readState(const Moment& moment, Serial serial) {
    const ObjectState& object = moment.object(serial);
    RenderableIndex& renderable = renderables_[serial];
    if (!object.alive() || !isShown(moment.info(serial))) {
        if (renderable != noRenderable) {
            renderScene_.remove(std::exchange(renderable, noRenderable));
        }
        return;
    }
    if (renderable == noRenderable) {
        renderable = renderScene_.add(moment.info(serial).id, appearanceOf(moment, serial));
        renderScene_.setOrder(renderable, serial);
        if (traced_) {
            hasCanvas_ = hasCanvas_ || moment.info(serial).canvas;
            origins_.resize(renderScene_.capacity());
            origins_[renderable] = {serial, moment.info(serial).origin};
        }
    }
    renderScene_.setState(renderable, shownStateOf(object.status), moment.isAboutToChange(serial));
}

void MomentRenderScene::readPlacement(const Moment& moment, Serial serial) {
    if (renderableOf(serial) != noRenderable) {
        renderScene_.place(renderables_[serial], renderableOf(placingParentOf(moment, serial)),
                           localOf(moment, serial));
    }
}

Serial MomentRenderScene::placingParentOf(const Moment& moment, Serial serial) const {
    const Serial parent = moment.object(serial).parent;
    const bool breaks =
        traced_ && (!moment.info(parent).firstTransform || moment.info(parent).canvas != moment.info(serial).canvas ||
                    isTopLevel(moment.info(serial), moment.object(serial)));
    return breaks ? noObject : parent;
}

Transform MomentRenderScene::localOf(const Moment& moment, Serial serial) const {
    const Transform& local = moment.transform(serial);
    return traced_ && moment.info(serial).canvas && placingParentOf(moment, serial) == noObject ? fromCanvas(local)
                                                                                                : local;
}

Transform MomentRenderScene::worldOf(const Moment& moment, Serial serial) const {
    Mat4 matrix = toMatrix(localOf(moment, serial));
    for (Serial up = placingParentOf(moment, serial); up != noObject; up = placingParentOf(moment, up)) {
        matrix = toMatrix(localOf(moment, up)) * matrix;
    }
    return decompose(matrix);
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
        return appearances_.read(current, info.canvas);
    }
    return traced_ || info.prefab.empty() ? appearances_.read(authored, info.canvas) : sharedAppearanceOf(*info.origin);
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
        if (isShown(moment.info(serial))) {
            addPendingSpawn(moment, serial);
        }
    }
    const EnteredScene* entered = history_.sceneAt(moment.position());
    for (const Serial serial : moment.lastStep().deleted) {
        const ObjectId& id = moment.info(serial).id;
        // A whole scene of ghosts would hide the new one.
        const bool wasLeft =
            entered != nullptr && entered->request && moment.object(serial).status.endCause == entered->request->seq;
        if (!wasLeft && isShown(moment.info(serial)) && renderScene_.find(id) == noRenderable) {
            const RenderableIndex renderable = addTransient(id, appearanceOf(moment, serial), ShownState::JustDeleted);
            renderScene_.place(renderable, noRenderable, worldOf(moment, serial));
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
    renderScene_.place(root, noRenderable, worldOf(moment, serial));

    // The run knows only the root so far; what hangs below it comes from the prefab.
    const Prefab* prefab = moment.findPrefab(info.prefab);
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
