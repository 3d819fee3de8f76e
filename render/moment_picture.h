#pragma once

#include "core/debug/history/draw_replay.h"
#include "render/picture.h"

namespace fw::gfx {

/// Keeps a picture of one history's moments. Following a move costs what changed.
class MomentPicture {
public:
    /// The history must have a scene, and outlive it.
    MomentPicture(const History& history, std::shared_ptr<Shapes> shapes);

    /// Besides those alive, it holds the pending spawns and what the last step deleted.
    const Picture& follow(const Moment& moment);

private:
    void readAll(const Moment& moment);
    void readChanges(const Moment& moment, const MomentDelta& delta);
    void readLife(const Moment& moment, Serial serial);
    void readPlace(const Moment& moment, Serial serial);
    void readPasses(const Moment& moment);
    /// Reads the meshes, the camera and the lights of a pass, as `replay` steps through it.
    void replayPass(const Moment& moment, const PassState& state, DrawReplay& replay, CameraPass& pass);
    /// None if it is as the picture has it.
    [[nodiscard]] std::optional<Figure> earlierFigure(const Moment& moment, DrawReplay& replay, Serial serial);
    [[nodiscard]] bool isShownMesh(const CallSite& site) const {
        return meshType_ != nullptr && site.type == meshType_->index && figureOf(site.object) != noFigure;
    }
    [[nodiscard]] std::shared_ptr<const Outfit> outfitOf(const Moment& moment, Serial serial);
    [[nodiscard]] std::shared_ptr<const Outfit> outfitOf(const ObjectInfo& info, const ObjectState& object);
    [[nodiscard]] std::shared_ptr<const Outfit> sharedOutfitOf(const SceneObject& origin);
    [[nodiscard]] FigureIndex figureOf(Serial serial) const {
        return serial < figures_.size() ? figures_[serial] : noFigure;
    }

    void addPhantoms(const Moment& moment);
    FigureIndex addPhantom(const ObjectId& id, std::shared_ptr<const Outfit> outfit, ShownState state);
    void addPendingSpawn(const Moment& moment, Serial serial);

    const History& history_;
    const ComponentType* meshType_;
    Outfitter outfitter_;
    Picture picture_;
    Revision revision_ = 0;
    std::vector<FigureIndex> figures_;  ///< By serial, of those alive.
    std::vector<FigureIndex> phantoms_; ///< Those that are not alive. They are made afresh for each moment.
    std::unordered_map<const SceneObject*, std::shared_ptr<const Outfit>> prefabOutfits_;
};

} // namespace fw::gfx
