#pragma once

#include "render/geometry.h"

#include <QColor>

namespace fw::gfx {

/// sRGB with straight alpha.
using Rgba = glm::vec<4, std::uint8_t>;

[[nodiscard]] inline Rgba rgbaOf(const QColor& color, float opacity = 1) {
    return {color.red(), color.green(), color.blue(), qRound(static_cast<float>(color.alpha()) * opacity)};
}
[[nodiscard]] inline Rgba rgbaOf(Color color) {
    return {color.red, color.green, color.blue, 255};
}

/// Triangles with their material: what one instanced draw has in common.
struct Surface {
    std::shared_ptr<const Geometry> geometry;
    std::shared_ptr<const Image> texture{};
    Sampler sampler{};
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;
};

struct Instance {
    std::array<Vec4, 3> rows; ///< Of its world matrix.
    Rgba color;
};

enum class Detail : std::uint8_t { Full, Coarse, Half };

struct Batch {
    const Surface* surface = nullptr;
    bool mirrored = false;
    Detail detail = Detail::Full;
    std::vector<Instance> instances{};
};

struct Line {
    Vec3 from;
    Vec3 to;
    Rgba fromColor;
    Rgba toColor;
    float widthPixels = 1;
    float dashPixels = 0; ///< 0 for a solid line.
};

/// All colours are linear.
struct Lighting {
    static constexpr std::size_t maxSuns = 4;
    static constexpr std::size_t maxLamps = 8;

    struct Sun {
        Vec3 towards;
        Vec3 color;
    };
    struct Lamp {
        Vec3 position;
        float range;
        Vec3 color;
    };

    Vec3 sky{1}; ///< Ambient light on what faces up.
    Vec3 ground{1};
    std::vector<Sun> suns;
    std::vector<Lamp> lamps;
    Extent shadowed; ///< The first sun casts the shadows of what lies in here. Empty for none.
};

/// One view, ready to draw. Its surfaces are borrowed from the render scene that it was made from.
struct DrawList {
    View view;
    bool continues = false; ///< It adds to what the list before it drew, and does not clear its area.
    Lighting lighting;
    std::vector<Batch> opaque;
    std::vector<Batch> blended; ///< Back to front.
    std::vector<Batch> ghosts;  ///< Translucent by their instances' colour.
    std::vector<Line> grid;     ///< Hidden by what lies in its plane.
    std::vector<Line> lines;    ///< Faint where they are hidden.

    /// Silhouettes to outline: an instance's red asks for the first colour, its green for the second.
    std::vector<Batch> outlined;
    std::array<QColor, 2> outlineColors;
    Extent outlinedExtent;
};

} // namespace fw::gfx
