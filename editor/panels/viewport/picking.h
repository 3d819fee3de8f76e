#pragma once

#include "render/render_scene.h"

namespace fw::gfx {

struct SurfaceHit {
    RenderableIndex renderable;
    Vec3 point;
};

/// What there is to pick besides solid meshes.
struct Pickable {
    bool icons = true;
    bool ghosts = true;
    bool solidOutlines = true;
    bool hidden = false;
    bool locked = false;

    [[nodiscard]] bool includes(const Renderable& renderable) const {
        return (ghosts || renderable.isSolid()) && (hidden || !renderable.hidden) && (locked || !renderable.locked);
    }
};

/// The nearest triangle on the ray. It passes through what a texture leaves clear.
[[nodiscard]] std::optional<SurfaceHit> castRay(const RenderScene& renderScene, const Ray& ray, Pickable pickable);

/// What a click on it selects first: its whole instance. In a trace, whose ids may be any paths, the object itself.
[[nodiscard]] ObjectId wholeOf(const RenderScene& renderScene, const ObjectId& id);

/// The renderable whose icon, outline or surface is under the pixel; or else the one with the smallest outline around
/// it.
[[nodiscard]] RenderableIndex renderableAt(const RenderScene& renderScene, const View& view, QPointF pixel,
                                           Pickable pickable);

/// Those that lie wholly inside the rectangle, in scene order. One without a mesh counts by its icon's place, unless
/// something below it lies outside: moving a group would take that along. Hidden and locked ones are left out.
[[nodiscard]] std::vector<ObjectId> objectsWithin(const RenderScene& renderScene, const View& view,
                                                  const QRectF& rectangle);

} // namespace fw::gfx
