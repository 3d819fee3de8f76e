#pragma once

#include "render/appearance.h"
#include "render/shown_state.h"

#include <framewalk/world.h>

#include <set>
#include <unordered_map>

namespace fw::gfx {

/// A renderable's index in its render scene. It is reused once the renderable is removed.
using RenderableIndex = std::uint32_t;
inline constexpr RenderableIndex noRenderable = 0xFFFFFFFF;

/// An object as it is drawn.
struct Renderable {
    std::shared_ptr<const Appearance> appearance; ///< Null in a free slot.
    Mat4 world{1};
    Extent extent; ///< Of its meshes and outlines, in world space.
    ShownState state = ShownState::Alive;
    bool aboutToChange = false;
    bool hidden = false; ///< In the editor's free view, like `locked`. The game's cameras ignore both.
    bool locked = false;
    std::uint32_t order = 0; ///< Of those at one depth, the highest is in front.
    ObjectId id;

    [[nodiscard]] Vec3 position() const { return world[3]; }
    [[nodiscard]] Vec3 centre() const { return extent.empty() ? position() : extent.centre(); }
    [[nodiscard]] Vec3 towardsLight() const {
        return directionOf(world * Vec4(-appearance->lightDirection, 0), {0, 1, 0});
    }
    [[nodiscard]] bool isSolid() const { return state == ShownState::Alive || state == ShownState::Marked; }
};

/// What the `draw` calls gave one camera. Those calls may also change objects, so it has its own renderables for those
/// that were not as the render scene has them now.
struct CameraPass {
    struct Drawn {
        RenderableIndex renderable; ///< In the render scene; or in `earlier`, if `isEarlier`.
        std::uint16_t component;
        bool isEarlier = false;
    };
    /// The camera from one mesh and one sketch on, up to those of the next.
    struct CameraState {
        Renderable renderable;
        std::size_t firstMesh = 0;
        std::size_t firstSketch = 0;
    };

    RenderableIndex camera = noRenderable;
    std::vector<Drawn> meshes;
    std::vector<RenderableIndex> culled;
    std::vector<Sketch> sketches;

    std::vector<Renderable> earlier;
    std::vector<CameraState> cameraStates;                         ///< Empty if `draw` changed nothing.
    std::unordered_map<RenderableIndex, Renderable> earlierLights; ///< As the pass ended.
};

/// A scene being edited or a moment of a run, as plain data for drawing and picking. It is kept up to date renderable
/// by renderable; call `updateTransforms` before reading it.
class RenderScene {
public:
    RenderableIndex add(const ObjectId& id, std::shared_ptr<const Appearance> appearance);
    void remove(RenderableIndex index);
    void place(RenderableIndex index, RenderableIndex parent, const Transform& local);
    void move(RenderableIndex index, const Transform& local) {
        locals_[index] = local;
        moved_[index] = 1;
        transformsCurrent_ = false;
    }
    void setAppearance(RenderableIndex index, std::shared_ptr<const Appearance> appearance);
    void setState(RenderableIndex index, ShownState state, bool aboutToChange = false);
    void setOrder(RenderableIndex index, std::uint32_t order) { renderables_[index].order = order; }
    /// Gives `hidden` or `locked` to these and their descendants, and takes it from all others.
    void flagSubtrees(bool Renderable::*flag, const std::vector<ObjectId>& ids);
    /// Works out the world matrices of what has moved, and of all below it.
    void updateTransforms();

    [[nodiscard]] const Renderable& operator[](RenderableIndex index) const { return renderables_[index]; }
    [[nodiscard]] RenderableIndex find(const ObjectId& id) const;
    [[nodiscard]] RenderableIndex parentOf(RenderableIndex index) const { return parents_[index]; }
    [[nodiscard]] const Transform& localOf(RenderableIndex index) const { return locals_[index]; }
    [[nodiscard]] std::size_t size() const { return indexes_.size(); }
    [[nodiscard]] std::size_t capacity() const { return renderables_.size(); } ///< Every index is below it.
    [[nodiscard]] const Extent& extent() const { return extent_; }             ///< Of all meshes.
    /// Those that have a camera or a light, by their `order`.
    [[nodiscard]] std::vector<RenderableIndex> camerasAndLights() const;
    [[nodiscard]] bool hasBounds() const { return hasBounds_; } ///< Whether any mesh is only bounds.
    /// Whether that mesh is bounds that would hide a smaller object inside them, as a room's do. They are left hollow.
    [[nodiscard]] bool isHollow(const Renderable& renderable, const MeshAppearance& mesh) const;
    /// Those of `ids` that are here, and their descendants; each after its parent.
    [[nodiscard]] std::vector<RenderableIndex> subtrees(const std::vector<ObjectId>& ids) const;

    /// Calls `visit(index, renderable)`.
    template <class Visit>
    void forEach(Visit visit) const {
        for (RenderableIndex index = 0; index < renderables_.size(); ++index) {
            if (renderables_[index].appearance) {
                visit(index, renderables_[index]);
            }
        }
    }

    Settings settings;
    bool traced = false;            ///< It comes from a trace, whose objects and ids may be another engine's.
    std::vector<CameraPass> passes; ///< Empty until a run has drawn.

private:
    using Flags = std::vector<std::uint8_t>;

    /// Visits the flagged renderables and their descendants, each after its parent. Free slots may be among them.
    template <class Visit>
    void visitSubtrees(Flags flagged, Visit visit) const;

    // What a move reads is kept in arrays of its own, so that it takes fewer cache lines.
    std::vector<Renderable> renderables_;
    std::vector<RenderableIndex> parents_;
    std::vector<Transform> locals_;
    Flags hasMeshes_;
    Flags moved_;
    std::vector<RenderableIndex> free_;
    std::unordered_map<ObjectId, RenderableIndex> indexes_;
    std::set<RenderableIndex> camerasAndLights_;
    Extent extent_;
    std::vector<Vec4> spheres_; ///< Of a trace: the centre and the radius of all that have meshes, sorted by X.
    bool hasBounds_ = false;
    bool transformsCurrent_ = true;
};

} // namespace fw::gfx
