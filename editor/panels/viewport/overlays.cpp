#include "editor/panels/viewport/overlays.h"

#include "editor/model/document/selection.h"
#include "editor/model/session/play_session.h"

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
    OverlayAdder(ListBuilder& builder, const Scenery& scenery) : builder_(builder), scenery_(scenery) {}

    void addAll() {
        const Picture& picture = scenery_.picture;
        const bool free = !scenery_.throughCameras;
        const bool colliders = scenery_.options.shows(Overlay::Colliders);
        const bool hitboxes = scenery_.options.shows(Overlay::Hitboxes);
        std::vector<bool> selected(picture.capacity());
        for (const ObjectId& id : free ? std::span(scenery_.selection.ids()) : std::span<const ObjectId>()) {
            if (const FigureIndex index = picture.find(id); index != noFigure) {
                selected[index] = true;
                addReach(picture[index]);
            }
        }
        picture.forEach([&](FigureIndex index, const Figure& figure) {
            const bool anyway = selected[index] || (free && figure.extent.empty());
            if (colliders || anyway) {
                addColliders(figure);
            }
            if (hitboxes || anyway) {
                addHitbox(figure);
            }
        });
        for (const FigureIndex index : picture.fixtures()) {
            if (free && (selected[index] || scenery_.options.shows(Overlay::Frustums))) {
                addFrustum(picture[index]);
            }
        }
        if (free && scenery_.options.shows(Overlay::Room)) {
            addRoom();
        }
        if (scenery_.showsStates() && scenery_.options.shows(Overlay::PutBacks)) {
            addPutBacks();
        }
    }

private:
    /// Faint for an object that is off, whose shapes take no part.
    [[nodiscard]] Stroke strokeFor(const Figure& figure, ThemeColor color, bool dashed) const {
        return {rgbaOf(scenery_.color(color), figure.isSolid() ? 0.9F : 0.35F), 1.3F, dashed ? 4.0F : 0.0F};
    }

    void addColliders(const Figure& figure) {
        for (const auto& [collider, model] : figure.outfit->colliders) {
            const Stroke stroke = strokeFor(figure, &ThemeColors::axisY, collider.trigger);
            if (collider.shape != ColliderShape::Mesh) {
                addCollider(figure, collider, stroke);
            } else if (const Mat4 matrix = model.matrixIn(figure.world);
                       model.shape && builder_.wantsLinesIn(model.shape->extent.transformed(matrix))) {
                builder_.addEdges(modelEdges(*model.shape), matrix, stroke);
            }
        }
    }

    void addCollider(const Figure& figure, const Collider& collider, const Stroke& stroke) {
        const Vec3 size = collider.scaledSize(scaleOf(figure.world));
        const Vec3 centre = transformPoint(figure.world, collider.offset);
        if (!builder_.wantsLinesIn({centre - glm::length(size), centre + glm::length(size)})) {
            return;
        }
        const Mat4 pose(Vec4(directionOf(figure.world[0], {1, 0, 0}), 0),
                        Vec4(directionOf(figure.world[1], {0, 1, 0}), 0),
                        Vec4(directionOf(figure.world[2], {0, 0, 1}), 0), Vec4(centre, 1));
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
        if (scenery_.picture.settings.flat && builder_.view().isOrthographic()) {
            box.min.z = box.max.z = std::min(std::max(scenery_.picture.extent().max.z, box.min.z), box.max.z);
        }
        return box;
    }

    void addHitbox(const Figure& figure) {
        if (const auto& hitbox = figure.outfit->hitbox) {
            const Bounds bounds = hitbox->bounds(figure.world);
            addBox(flattened({bounds.min, bounds.max}), strokeFor(figure, &ThemeColors::axisZ, !hitbox->solid));
        }
    }

    /// How far its lights and its culling reach.
    void addReach(const Figure& figure) {
        const Stroke stroke = strokeFor(figure, &ThemeColors::warning, true);
        for (const Light& light : figure.outfit->lights) {
            if (light.kind == LightKind::Point) {
                builder_.addEdges(ball_, boxMatrix(figure.position(), Vec3(2 * light.range)), stroke);
            } else if (light.kind == LightKind::Directional) {
                const float length = builder_.view().unitsPerPixel(figure.position()) * 160;
                builder_.addLine(figure.position(),
                                 figure.position() - directionOf(figure.world[2], {0, 0, 1}) * length, stroke);
            }
        }
        if (const auto& radius = figure.outfit->cullingRadius) {
            const Vec3 scale = scaleOf(figure.world);
            const float diameter = 2 * *radius * std::max({scale.x, scale.y, scale.z});
            builder_.addEdges(ball_, boxMatrix(figure.position(), Vec3(diameter)),
                              strokeFor(figure, &ThemeColors::special, true));
        }
    }

    void addFrustum(const Figure& figure) {
        const auto& camera = figure.outfit->camera;
        if (!camera) {
            return;
        }
        // A far plane is usually so far away that its edges would never be seen, so the frustum ends with the scene.
        const Extent& scene = scenery_.picture.extent();
        const float sceneEnd = scene.empty() ? 10 : glm::distance(figure.position(), scene.centre()) + scene.radius();
        Camera shortened = *camera;
        shortened.farPlane = std::min(camera->farPlane, std::max(sceneEnd, 2 * camera->nearPlane));
        const Mat4 toWorld = glm::inverse(Camera::viewMatrix(figure.world));
        const Mat4 fromClip = glm::inverse(shortened.projectionMatrix(Camera::nominalScreenAspect));
        const auto unproject = [&](Vec3 corner) {
            const Vec4 seen = fromClip * Vec4(corner * 2.0F, 1);
            return transformPoint(toWorld, Vec3(seen) / seen.w);
        };
        for (const Edge& edge : cube_) {
            const bool cutShort = edge.from.z > 0 && edge.to.z > 0 && shortened.farPlane < camera->farPlane;
            builder_.addLine(unproject(edge.from), unproject(edge.to),
                             strokeFor(figure, &ThemeColors::special, cutShort));
        }
    }

    void addRoom() {
        if (const auto& room = scenery_.picture.settings.room) {
            addBox(flattened({room->min, room->max}), {rgbaOf(scenery_.color(&ThemeColors::dimText), 0.7F), 1.3F, 8});
        }
    }

    /// The hitbox where it had got to, and the way back.
    void addPutBacks() {
        const Moment* moment = scenery_.session.moment();
        if (moment == nullptr) {
            return;
        }
        const Rgba color = rgbaOf(scenery_.color(&ThemeColors::warning));
        for (const auto& [object, how] : moment->lastStep().putBacks) {
            builder_.addLine(how.from, how.to, {color, 3});
            const FigureIndex index = scenery_.picture.find(moment->info(object).id);
            if (index == noFigure) {
                continue;
            }
            const Figure& figure = scenery_.picture[index];
            if (const auto& hitbox = figure.outfit->hitbox) {
                const Bounds bounds = hitbox->bounds(figure.world);
                const Vec3 shift = how.from - figure.position();
                addBox(flattened({bounds.min + shift, bounds.max + shift}), {color, 1.3F, 3});
            }
        }
    }

    ListBuilder& builder_;
    const Scenery& scenery_;
    const Edges cube_ = edgesOf({Vec3(-0.5F), Vec3(0.5F)});
    const Edges ball_ = capsuleEdges(0.5F, 0);
    const Edges cylinder_ = geometryOf(MeshShape::Cylinder).edges;
    const Edges cone_ = coneEdges();
};

} // namespace

void addOverlays(ListBuilder& builder, const Scenery& scenery) {
    OverlayAdder(builder, scenery).addAll();
}

} // namespace fw::gfx
