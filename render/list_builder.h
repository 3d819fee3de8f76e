#pragma once

#include "render/render_scene.h"

namespace fw::gfx {

struct Stroke {
    Rgba color;
    float widthPixels = 1.5F;
    float dashPixels = 0;
};

/// Gathers one view of a render scene into as few instanced draws as it can.
class ListBuilder {
public:
    /// With a `pass`, the lights are as they were in it.
    ListBuilder(const RenderScene& renderScene, const View& view, bool shadows, const CameraPass* pass = nullptr);

    [[nodiscard]] const View& view() const { return list_.view; }

    void addSolid(const Renderable& renderable, const MeshAppearance& mesh);
    void addSolid(const Renderable& renderable);
    void addGhost(const Renderable& renderable, Rgba color);
    void addOutline(const Renderable& renderable, std::size_t colorIndex);
    void setOutlineColors(const std::array<QColor, 2>& colors) { list_.outlineColors = colors; }
    void setContinues(bool continues) { list_.continues = continues; }
    void setGrid(std::vector<Line> grid) { list_.grid = std::move(grid); }

    // Lines past a limit are left out: so many could not be told apart anyway.

    void addLine(Vec3 from, Vec3 to, const Stroke& stroke);
    void addEdges(const Edges& edges, const Mat4& matrix, const Stroke& stroke);
    void addWireframe(const Renderable& renderable, const Stroke& stroke);
    void addOutlineEdges(const Renderable& renderable, const OutlineAppearance& outline, const Stroke& stroke);
    void addSketches(std::span<const Sketch> sketches); ///< All but their text.
    /// Whether there is room for more lines, and that box is in view and large enough to show them.
    [[nodiscard]] bool wantsLinesIn(const Extent& extent) const;

    [[nodiscard]] DrawList finish();

private:
    struct BlendedDraw {
        const Surface* surface;
        bool mirrored;
        Instance instance;
        float depth;
        int layer;
        std::uint32_t order;
    };

    /// Batches that are filled in any order.
    class Batcher {
    public:
        void add(const Surface& surface, bool mirrored, Detail detail, const Instance& instance);
        [[nodiscard]] std::vector<Batch> take() { return std::move(batches_); }

    private:
        std::vector<Batch> batches_;
        std::map<std::tuple<const Surface*, bool, Detail>, std::size_t> indexes_;
        std::size_t last_ = 0;
    };

    void addMesh(Batcher& batcher, const Renderable& renderable, const MeshAppearance& mesh, Rgba color);
    void addHalfBox(Batcher& batcher, const Surface& surface, Mat4 matrix, Rgba color) const;
    [[nodiscard]] float radiusPixels(const Extent& extent) const;

    const RenderScene& renderScene_;
    DrawList list_;
    Batcher opaque_;
    Batcher ghosts_;
    Batcher outlined_;
    std::vector<BlendedDraw> blended_;
};

} // namespace fw::gfx
