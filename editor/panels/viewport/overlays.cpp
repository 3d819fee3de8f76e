#include "editor/panels/viewport/draw_viewport.h"

#include "editor/model/document/selection.h"
#include "editor/model/session/play_session.h"
#include "render/canvas.h"
#include "render/free_camera.h"

#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

constexpr std::size_t maxModelEdges = 6000;

Edges coneEdges() {
    Edges edges;
    for (const Edge& edge : geometryOf(MeshShape::Cylinder).edges) {
        if (edge.from.y < 0 && edge.to.y < 0) {
            edges.push_back(edge);
        } else if (edge.from.y != edge.to.y) {
            edges.push_back({{edge.from.x, -0.5F, edge.from.z}, {0, 0.5F, 0}});
        }
    }
    return edges;
}

/// Its triangles' edges, or its box if there are too many.
Edges modelEdges(const Shape& shape) {
    Edges edges;
    for (const Surface& surface : shape.surfaces) {
        const auto& [vertices, indices] = std::tie(surface.geometry->vertices, surface.geometry->indices);
        if (edges.size() + indices.size() > maxModelEdges) {
            return shape.edges;
        }
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            const std::size_t next = corner - corner % 3 + (corner + 1) % 3;
            edges.push_back({vertices[indices[corner]].position, vertices[indices[next]].position});
        }
    }
    return edges;
}

Vec3 scaleOf(const Mat4& matrix) {
    return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
}

class OverlayAdder {
public:
    OverlayAdder(ListBuilder& builder, const DrawContext& drawContext) : builder_(builder), drawContext_(drawContext) {}

    void addAll() {
        const RenderScene& renderScene = drawContext_.renderScene;
        const bool free = !drawContext_.throughCameras;
        const bool colliders = drawContext_.options.shows(Overlay::Colliders);
        const bool hitboxes = drawContext_.options.shows(Overlay::Hitboxes);
        std::vector<bool> selected(renderScene.capacity());
        for (const ObjectId& id : free ? std::span(drawContext_.selection.ids()) : std::span<const ObjectId>()) {
            if (const RenderableIndex index = renderScene.find(id);
                index != noRenderable && !renderScene[index].hidden) {
                selected[index] = true;
                addReach(renderScene[index]);
            }
        }
        renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
            if (drawContext_.hides(renderable)) {
                return;
            }
            const bool anyway = selected[index] || (free && !renderScene.traced && renderable.extent.empty());
            if (colliders || anyway) {
                addColliders(renderable);
            }
            if (hitboxes || anyway) {
                addHitbox(renderable);
            }
            addOutlines(renderable, colliders || anyway);
        });
        for (const RenderableIndex index : renderScene.camerasAndLights()) {
            // A camera on a canvas has no icon, which would hide what it follows.
            if (free && !renderScene[index].hidden &&
                (selected[index] || renderScene[index].appearance->canvas ||
                 drawContext_.options.shows(Overlay::Frustums))) {
                addFrustum(renderScene[index]);
            }
        }
        if (free && drawContext_.options.shows(Overlay::Room)) {
            addRoom();
        }
        if (drawContext_.showsStates() && drawContext_.options.shows(Overlay::PutBacks)) {
            addPutBacks();
        }
        if (renderScene.traced && drawContext_.showsStates()) {
            addSelectedOutlines();
        }
    }

private:
    /// Faint for an object that is off, whose shapes take no part.
    [[nodiscard]] Stroke strokeFor(const Renderable& renderable, ThemeColor color, bool dashed) const {
        return {rgbaOf(drawContext_.color(color), renderable.isSolid() ? 0.9F : 0.35F), 1.3F, dashed ? 4.0F : 0.0F};
    }

    void addOutlines(const Renderable& renderable, bool solidToo) {
        for (const OutlineAppearance& outline : renderable.appearance->outlines) {
            if (renderable.isSolid() && (solidToo || !outline.solid)) {
                builder_.addOutlineEdges(
                    renderable, outline,
                    strokeFor(renderable, outline.solid ? &ThemeColors::axisY : &ThemeColors::dimText, false));
            }
        }
    }

    /// They have no surface whose silhouette could be outlined.
    void addSelectedOutlines() {
        const RenderScene& renderScene = drawContext_.renderScene;
        const Stroke stroke{rgbaOf(drawContext_.color(&ThemeColors::accent)), 2.5F};
        for (const RenderableIndex index : renderScene.subtrees(drawContext_.selection.ids())) {
            for (const OutlineAppearance& outline : renderScene[index].appearance->outlines) {
                builder_.addOutlineEdges(renderScene[index], outline, stroke);
            }
        }
    }

    void addColliders(const Renderable& renderable) {
        for (const auto& [collider, model] : renderable.appearance->colliders) {
            const Stroke stroke = strokeFor(renderable, &ThemeColors::axisY, collider.trigger);
            if (collider.shape != ColliderShape::Mesh) {
                addCollider(renderable, collider, stroke);
            } else if (const Mat4 matrix = model.matrixIn(renderable.world);
                       model.shape && builder_.wantsLinesIn(model.shape->extent.transformed(matrix))) {
                builder_.addEdges(modelEdges(*model.shape), matrix, stroke);
            }
        }
    }

    void addCollider(const Renderable& renderable, const Collider& collider, const Stroke& stroke) {
        const Vec3 size = collider.scaledSize(scaleOf(renderable.world));
        const Vec3 centre = transformPoint(renderable.world, collider.offset);
        if (!builder_.wantsLinesIn({centre - glm::length(size), centre + glm::length(size)})) {
            return;
        }
        const Mat4 pose(Vec4(directionOf(renderable.world[0], {1, 0, 0}), 0),
                        Vec4(directionOf(renderable.world[1], {0, 1, 0}), 0),
                        Vec4(directionOf(renderable.world[2], {0, 0, 1}), 0), Vec4(centre, 1));
        const Mat4 filled = pose * boxMatrix(Vec3(0), size);
        switch (collider.shape) {
        case ColliderShape::Capsule:
            return builder_.addEdges(capsuleEdges(size.x / 2, std::max(size.y - size.x, 0.0F)), pose, stroke);
        case ColliderShape::Sphere:
            return builder_.addEdges(ball_, filled, stroke);
        case ColliderShape::Cylinder:
            return builder_.addEdges(cylinder_, filled, stroke);
        case ColliderShape::Cone:
            return builder_.addEdges(cone_, filled, stroke);
        default:
            return builder_.addEdges(cube_, filled, stroke);
        }
    }

    void addBox(Extent box, const Stroke& stroke) {
        if (builder_.wantsLinesIn(box)) {
            builder_.addEdges(edgesOf(box), Mat4(1), stroke);
        }
    }

    /// In a flat scene it is a rectangle: its far side would only draw over its near side's dashes.
    [[nodiscard]] Extent flattened(Extent box) const {
        if (drawContext_.renderScene.settings.flat && builder_.view().isOrthographic()) {
            box.min.z = box.max.z = std::min(std::max(drawContext_.renderScene.extent().max.z, box.min.z), box.max.z);
        }
        return box;
    }

    void addHitbox(const Renderable& renderable) {
        if (const auto& hitbox = renderable.appearance->hitbox) {
            const Bounds bounds = hitbox->bounds(renderable.world);
            addBox(flattened({bounds.min, bounds.max}), strokeFor(renderable, &ThemeColors::axisZ, !hitbox->solid));
        }
    }

    /// How far its lights and its culling reach.
    void addReach(const Renderable& renderable) {
        const Stroke stroke = strokeFor(renderable, &ThemeColors::warning, true);
        for (const Light& light : renderable.appearance->lights) {
            if (light.kind == LightKind::Point) {
                builder_.addEdges(ball_, boxMatrix(renderable.position(), Vec3(2 * light.range)), stroke);
            } else if (light.kind == LightKind::Directional) {
                const float length = builder_.view().unitsPerPixel(renderable.position()) * 160;
                builder_.addLine(renderable.position(), renderable.position() - renderable.towardsLight() * length,
                                 stroke);
            }
        }
        if (const auto& radius = renderable.appearance->cullingRadius) {
            const Vec3 scale = scaleOf(renderable.world);
            const float diameter = 2 * *radius * std::max({scale.x, scale.y, scale.z});
            builder_.addEdges(ball_, boxMatrix(renderable.position(), Vec3(diameter)),
                              strokeFor(renderable, &ThemeColors::special, true));
        }
    }

    void addFrustum(const Renderable& renderable) {
        const auto& camera = renderable.appearance->camera;
        if (!camera) {
            return;
        }
        // A far plane is usually so far away that its edges would never be seen, so the frustum ends with the scene.
        const Extent& scene = drawContext_.renderScene.extent();
        const float sceneEnd =
            scene.empty() ? 10 : glm::distance(renderable.position(), scene.centre()) + scene.radius();
        Camera shortened = *camera;
        shortened.farPlane = std::min(camera->farPlane, std::max(sceneEnd, 2 * camera->nearPlane));
        const Mat4 toWorld = glm::inverse(viewMatrixOf(renderable));
        if (renderable.appearance->canvas) {
            const Vec2 half = Vec2(Camera::nominalScreenAspect, 1) * camera->size / 2.0F;
            return builder_.addEdges(edgesOf({Vec3(-half, -toWorld[3].z), Vec3(half, -toWorld[3].z)}), toWorld,
                                     strokeFor(renderable, &ThemeColors::special, true));
        }
        const Mat4 fromClip = glm::inverse(shortened.projectionMatrix(Camera::nominalScreenAspect));
        const auto unproject = [&](Vec3 corner) {
            const Vec4 seen = fromClip * Vec4(corner * 2.0F, 1);
            return transformPoint(toWorld, Vec3(seen) / seen.w);
        };
        for (const Edge& edge : cube_) {
            const bool cutShort = edge.from.z > 0 && edge.to.z > 0 && shortened.farPlane < camera->farPlane;
            builder_.addLine(unproject(edge.from), unproject(edge.to),
                             strokeFor(renderable, &ThemeColors::special, cutShort));
        }
    }

    void addRoom() {
        // That of a game on a canvas is its screen, which a camera takes elsewhere.
        const Renderable* camera = mainCameraOf(drawContext_.renderScene);
        if (const auto& room = drawContext_.renderScene.settings.room;
            room && (camera == nullptr || !camera->appearance->canvas)) {
            addBox(flattened({room->min, room->max}),
                   {rgbaOf(drawContext_.color(&ThemeColors::dimText), 0.7F), 1.3F, 8});
        }
    }

    /// Shows where the hitbox was before it was put back, and the way back.
    void addPutBacks() {
        const Moment* moment = drawContext_.session.moment();
        if (moment == nullptr) {
            return;
        }
        const Rgba color = rgbaOf(drawContext_.color(&ThemeColors::warning));
        for (const auto& [object, how] : moment->lastStep().putBacks) {
            builder_.addLine(how.from, how.to, {color, 3});
            const RenderableIndex index = drawContext_.renderScene.find(moment->info(object).id);
            if (index == noRenderable) {
                continue;
            }
            const Renderable& renderable = drawContext_.renderScene[index];
            if (const auto& hitbox = renderable.appearance->hitbox) {
                const Bounds bounds = hitbox->bounds(renderable.world);
                const Vec3 shift = how.from - renderable.position();
                addBox(flattened({bounds.min + shift, bounds.max + shift}), {color, 1.3F, 3});
            }
        }
    }

    ListBuilder& builder_;
    const DrawContext& drawContext_;
    const Edges cube_ = edgesOf({Vec3(-0.5F), Vec3(0.5F)});
    const Edges ball_ = capsuleEdges(0.5F, 0);
    const Edges cylinder_ = geometryOf(MeshShape::Cylinder).edges;
    const Edges cone_ = coneEdges();
};

} // namespace

void addOverlays(ListBuilder& builder, const DrawContext& drawContext) {
    OverlayAdder(builder, drawContext).addAll();
}

} // namespace fw::gfx
