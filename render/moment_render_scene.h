#pragma once

#include "core/debug/history/draw_replay.h"
#include "render/render_scene.h"

namespace fw::gfx {

/// Keeps a render scene of one history's moments. Following a move costs what changed.
class MomentRenderScene {
public:
    /// The history and the registry must outlive it. It leaves out the objects that have no transform.
    MomentRenderScene(const History& history, const Registry& registry, std::shared_ptr<Shapes> shapes);

    /// Besides those alive, it holds the pending spawns and what the last step deleted.
    const RenderScene& follow(const Moment& moment);

private:
    void readAll(const Moment& moment);
    void readChanges(const Moment& moment, const MomentDelta& delta);
    void readState(const Moment& moment, Serial serial);
    void readPlacement(const Moment& moment, Serial serial);
    void readPasses(const Moment& moment);
    /// Reads the meshes, the camera and the lights of a pass, as `replay` steps through it.
    void replayPass(const Moment& moment, const PassState& state, DrawReplay& replay, CameraPass& pass);
    /// None if it is as the render scene has it.
    [[nodiscard]] std::optional<Renderable> earlierRenderable(const Moment& moment, DrawReplay& replay, Serial serial);
    [[nodiscard]] bool isShownMesh(const CallSite& site) const {
        return meshType_ && site.type == meshType_->index && renderableOf(site.object) != noRenderable;
    }
    [[nodiscard]] std::shared_ptr<const Appearance> appearanceOf(const Moment& moment, Serial serial);
    [[nodiscard]] std::shared_ptr<const Appearance> appearanceOf(const ObjectInfo& info, const ObjectState& object);
    [[nodiscard]] std::shared_ptr<const Appearance> sharedAppearanceOf(const SceneObject& origin);
    [[nodiscard]] RenderableIndex renderableOf(Serial serial) const {
        return serial < renderables_.size() ? renderables_[serial] : noRenderable;
    }

    void addTransients(const Moment& moment);
    RenderableIndex addTransient(const ObjectId& id, std::shared_ptr<const Appearance> appearance, ShownState state);
    void addPendingSpawn(const Moment& moment, Serial serial);

    const History& history_;
    std::optional<NameId<ComponentRole>> meshType_;
    AppearanceReader appearances_;
    RenderScene renderScene_;
    Revision revision_ = 0;
    std::vector<RenderableIndex> renderables_; ///< By serial, of those alive.
    std::vector<RenderableIndex> transients_; ///< Pending spawns and deleted objects. They are rebuilt for each moment.
    std::unordered_map<const SceneObject*, std::shared_ptr<const Appearance>> prefabAppearances_;
};

} // namespace fw::gfx
