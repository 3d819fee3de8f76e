#include "serialization/import/gamemaker_mask.h"

#include "serialization/import/gamemaker_layers.h"

#include <algorithm>

namespace fw {

namespace {

/// One direction of a nine-slice sprite, in pixels.
struct SlicedAxis {
    double length;
    double before; ///< With `after`, its borders.
    double after;
    double scale; ///< Above 0.

    /// Where an edge of the mask comes to lie, in pixels before the scale. Too small a sprite is cut off at its end.
    [[nodiscard]] double place(double edge) const {
        const double stretched = length * scale;
        const double middle = length - before - after;
        const double stretchedMiddle = std::max(stretched - before - after, 0.0);
        if (edge >= length - after && edge > before) {
            edge += stretchedMiddle - middle;
        } else if (edge > before) {
            edge = before + (edge - before) / middle * stretchedMiddle;
        }
        return std::min(edge, stretched) / scale;
    }
};

} // namespace

Hitbox hitboxOfMask(const GameMakerSprite& sprite, DVec2 scale) {
    DVec2 first = sprite.maskCorner;
    DVec2 last = sprite.maskCorner + sprite.maskSize;
    if (const JsonNode* slices = sprite.nineSlice) {
        const DVec2 before(integerIn((*slices)["left"]), integerIn((*slices)["top"]));
        const DVec2 after(integerIn((*slices)["right"]), integerIn((*slices)["bottom"]));
        for (int axis = 0; axis < 2; ++axis) {
            if (const SlicedAxis sliced{sprite.size[axis], before[axis], after[axis], std::abs(scale[axis])};
                sliced.scale > 0) {
                first[axis] = sliced.place(first[axis]);
                last[axis] = sliced.place(last[axis]);
            }
        }
    }
    Hitbox hitbox;
    hitbox.size = Vec3(last - first, 1);
    hitbox.offset = centreOfPixels(first - sprite.origin, last - first, 0);
    return hitbox;
}

} // namespace fw
