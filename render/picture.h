#pragma once

#include "render/outfit.h"
#include "render/shown_state.h"

#include <framewalk/world.h>

#include <set>
#include <unordered_map>

namespace fw::gfx {

/// A figure's place in its picture. It is reused once the figure is removed.
using FigureIndex = std::uint32_t;
inline constexpr FigureIndex noFigure = 0xFFFFFFFF;

/// An object as it is drawn.
struct Figure {
    std::shared_ptr<const Outfit> outfit; ///< Null in a place that is free.
    Mat4 world{1};
    Extent extent; ///< Of its meshes, in world space.
    ShownState state = ShownState::Alive;
    bool aboutToChange = false;
    std::uint32_t order = 0; ///< Of those at one depth, the highest is in front.
    ObjectId id;

    [[nodiscard]] Vec3 position() const { return world[3]; }
    [[nodiscard]] Vec3 centre() const { return extent.empty() ? position() : extent.centre(); }
    [[nodiscard]] bool isSolid() const { return state == ShownState::Alive || state == ShownState::Marked; }
};

/// What the `draw` calls gave one camera. Those calls may also change objects, so it has its own figures for those that
/// were not as the picture has them now.
struct CameraPass {
    struct Drawn {
        FigureIndex figure; ///< In the picture; or in `earlier`, if `isEarlier`.
        std::uint16_t component;
        bool isEarlier = false;
    };
    /// The camera from one mesh and one sketch on, up to those of the next.
    struct CameraState {
        Figure figure;
        std::size_t firstMesh = 0;
        std::size_t firstSketch = 0;
    };

    FigureIndex camera = noFigure;
    std::vector<Drawn> meshes;
    std::vector<FigureIndex> culled;
    std::vector<Sketch> sketches;

    std::vector<Figure> earlier;
    std::vector<CameraState> cameraStates;                 ///< Empty if `draw` changed nothing.
    std::unordered_map<FigureIndex, Figure> earlierLights; ///< As the pass ended.
};

/// A scene being edited or a moment of a run, as plain data for drawing and picking. It is kept up to date figure by
/// figure; call `settle` before reading it.
class Picture {
public:
    FigureIndex add(const ObjectId& id, std::shared_ptr<const Outfit> outfit);
    void remove(FigureIndex index);
    void place(FigureIndex index, FigureIndex parent, const Transform& local);
    void move(FigureIndex index, const Transform& local) {
        locals_[index] = local;
        moved_[index] = 1;
        settled_ = false;
    }
    void dress(FigureIndex index, std::shared_ptr<const Outfit> outfit);
    void setState(FigureIndex index, ShownState state, bool aboutToChange = false);
    void setOrder(FigureIndex index, std::uint32_t order) { figures_[index].order = order; }
    /// Works out the world matrices of what has moved, and of all below it.
    void settle();

    [[nodiscard]] const Figure& operator[](FigureIndex index) const { return figures_[index]; }
    [[nodiscard]] FigureIndex find(const ObjectId& id) const;
    [[nodiscard]] FigureIndex parentOf(FigureIndex index) const { return parents_[index]; }
    [[nodiscard]] std::size_t size() const { return indexes_.size(); }
    [[nodiscard]] std::size_t capacity() const { return figures_.size(); } ///< Every index is below it.
    [[nodiscard]] const Extent& extent() const { return extent_; }         ///< Of all meshes.
    /// Those that have a camera or a light, by their `order`.
    [[nodiscard]] std::vector<FigureIndex> fixtures() const;
    /// Those of `ids` that are here, and their descendants.
    [[nodiscard]] std::vector<FigureIndex> subtrees(const std::vector<ObjectId>& ids) const;

    /// Calls `visit(index, figure)`.
    template <class Visit>
    void forEach(Visit visit) const {
        for (FigureIndex index = 0; index < figures_.size(); ++index) {
            if (figures_[index].outfit) {
                visit(index, figures_[index]);
            }
        }
    }

    Settings settings;
    std::vector<CameraPass> passes; ///< Empty until a run has drawn.

private:
    using Flags = std::vector<std::uint8_t>;

    /// Visits the flagged figures and their descendants, each after its parent. Free places may be among them.
    template <class Visit>
    void spread(Flags flagged, Visit visit) const;

    // What a move reads lies apart from the figures, so that it takes fewer cache lines.
    std::vector<Figure> figures_;
    std::vector<FigureIndex> parents_;
    std::vector<Transform> locals_;
    Flags hasMeshes_;
    Flags moved_;
    std::vector<FigureIndex> free_;
    std::unordered_map<ObjectId, FigureIndex> indexes_;
    std::set<FigureIndex> fixtures_;
    Extent extent_;
    bool settled_ = true;
};

} // namespace fw::gfx
