#pragma once

#include "core/debug/history/draw_replay.h"
#include "render/render_scene.h"

namespace fw::gfx {

/// Keeps a render scene of one history's moments. Following a move costs what changed.
class MomentRenderScene {
public:
    /// The history and the registry must outlive it. It leaves out the objects that have no transform, and those
    /// on a canvas unless the scene is flat. A `traced` history was read from a trace.
    MomentRenderScene(const History& history, const Registry& registry, std::shared_ptr<Shapes> shapes,
                      bool traced = false);

    /// Besides those alive, it holds the pending spawns and what the last step deleted.
    const RenderScene& follow(const Moment& moment);

private:
    void readAll(const Moment& moment);
    void readChanges(const Moment& moment, const MomentDelta& delta);
    void readState(const Moment& moment, Serial serial);
    void readPlacement(const Moment& moment, Serial serial);
    void readRedefined(const Moment& moment);
    [[nodiscard]] bool isShown(const ObjectInfo& info) const {
        return info.firstTransform && (!info.canvas || renderScene_.settings.flat);
    }
    /// The parent that its transform is local to. None if that has no place, is not in the same kind of space, or is
    /// ignored by the object.
    [[nodiscard]] Serial placingParentOf(const Moment& moment, Serial serial) const;
    [[nodiscard]] Transform localOf(const Moment& moment, Serial serial) const;
    [[nodiscard]] Transform worldOf(const Moment& moment, Serial serial) const; ///< Costs its depth.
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
    bool traced_;
    bool hasCanvas_ = false; ///< Then the room is in pixels too.
    AppearanceReader appearances_;
    RenderScene renderScene_;
    Revision revision_ = 0;
    const Scene* scene_ = nullptr;             ///< Only compared.
    std::vector<RenderableIndex> renderables_; ///< By serial, of those alive.
    /// By renderable, what its appearance was read from. Only of a trace, which may define an object again.
    std::vector<std::pair<Serial, std::shared_ptr<const SceneObject>>> origins_;
    std::vector<RenderableIndex> transients_; ///< Pending spawns and deleted objects. They are rebuilt for each moment.
    std::unordered_map<const SceneObject*, std::shared_ptr<const Appearance>> prefabAppearances_;
};

} // namespace fw::gfx
