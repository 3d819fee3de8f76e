#include "editor/panels/viewport/picking.h"

#include "core/scene/references.h"
#include "editor/panels/viewport/icons.h"

#include <QLineF>
#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

bool crosses(const Ray& ray, const Extent& box) {
    const Vec3 slack(box.radius() * 1e-3F); // A quad's box has no thickness.
    float enter = 0;
    float leave = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        const float low = (box.min[axis] - slack[axis] - ray.origin[axis]) / ray.direction[axis];
        const float high = (box.max[axis] + slack[axis] - ray.origin[axis]) / ray.direction[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    return enter <= leave;
}

bool isClearAt(const Surface& surface, Vec2 uv) {
    if (!surface.texture || surface.alphaMode == AlphaMode::Opaque) {
        return false;
    }
    const Image& image = *surface.texture;
    const auto texel = [](float place, int size) {
        return static_cast<std::size_t>(
            std::clamp(static_cast<int>(glm::fract(place) * static_cast<float>(size)), 0, size - 1));
    };
    const std::size_t index =
        texel(uv.y, image.height) * static_cast<std::size_t>(image.width) + texel(uv.x, image.width);
    return image.rgba[index * 4 + 3] < 16;
}

/// Triangles are taken to world space, because a flattened object's matrix has no inverse.
std::optional<float> distanceTo(const Ray& ray, const Surface& surface, const Mat4& matrix) {
    const Geometry& geometry = *surface.geometry;
    const float front = glm::determinant(glm::mat3(matrix)) < 0 ? -1 : 1;
    std::optional<float> nearest;
    for (std::size_t first = 0; first + 2 < geometry.indices.size(); first += 3) {
        const Vertex& a = geometry.vertices[geometry.indices[first]];
        const Vertex& b = geometry.vertices[geometry.indices[first + 1]];
        const Vertex& c = geometry.vertices[geometry.indices[first + 2]];
        const Vec3 toB = matrix * Vec4(b.position - a.position, 0);
        const Vec3 toC = matrix * Vec4(c.position - a.position, 0);
        const Vec3 normal = glm::cross(toB, toC);
        const float facing = -glm::dot(ray.direction, normal);
        if (facing == 0 || (facing * front < 0 && !surface.doubleSided)) {
            continue;
        }
        const Vec3 fromA = ray.origin - transformPoint(matrix, a.position);
        const Vec3 swept = glm::cross(fromA, ray.direction);
        const float u = glm::dot(toC, swept) / facing;
        const float v = -glm::dot(toB, swept) / facing;
        const float distance = glm::dot(fromA, normal) / facing;
        constexpr float seam = 1e-5F;
        if (u >= -seam && v >= -seam && u + v <= 1 + seam && distance >= 0 && (!nearest || distance < *nearest) &&
            !isClearAt(surface, a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v)) {
            nearest = distance;
        }
    }
    return nearest;
}

bool passesNear(const OutlineAppearance& outline, const Mat4& world, const View& view, QPointF pixel) {
    constexpr qreal slackPixels = 3;
    return std::ranges::any_of(outline.edges, [&](const Edge& edge) {
        const auto from = view.project(transformPoint(world, edge.from));
        const auto to = view.project(transformPoint(world, edge.to));
        if (!from || !to || *from == *to) {
            return false;
        }
        const QPointF along = *to - *from;
        const qreal share = QPointF::dotProduct(pixel - *from, along) / QPointF::dotProduct(along, along);
        return QLineF(*from + along * std::clamp(share, 0.0, 1.0), pixel).length() <= slackPixels;
    });
}

/// Of those with an outline that passes the test, the smallest.
template <class Test>
RenderableIndex smallestOutlined(const RenderScene& renderScene, Pickable pickable, Test test) {
    RenderableIndex best = noRenderable;
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        for (const OutlineAppearance& outline : renderable.appearance->outlines) {
            if (pickable.includes(renderable) && (pickable.solidOutlines || !outline.solid) &&
                (best == noRenderable || renderable.extent.radius() < renderScene[best].extent.radius()) &&
                test(outline, renderable.world)) {
                best = index;
            }
        }
    });
    return best;
}

bool liesWithin(const Renderable& renderable, const View& view, const QRectF& rectangle) {
    if (renderable.extent.empty()) {
        const auto pixel = view.project(renderable.position());
        return pixel && rectangle.contains(*pixel);
    }
    const auto outline = view.project(renderable.extent);
    if (!outline) {
        return false;
    }
    // The box around a round or turned shape is larger than it looks.
    const QPointF slack(outline->width() * 0.15, outline->height() * 0.15);
    return rectangle.contains(outline->topLeft() + slack) && rectangle.contains(outline->bottomRight() - slack);
}

} // namespace

std::optional<SurfaceHit> castRay(const RenderScene& renderScene, const Ray& ray, Pickable pickable) {
    RenderableIndex best = noRenderable;
    int bestLayer = 0;
    float nearest = std::numeric_limits<float>::max();
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        if (renderable.extent.empty() || !pickable.includes(renderable) || !crosses(ray, renderable.extent)) {
            return;
        }
        for (const MeshAppearance& mesh : renderable.appearance->meshes) {
            for (const Surface& surface :
                 renderScene.isHollow(renderable, mesh) ? std::span<const Surface>() : mesh.shape->surfaces) {
                const auto distance = distanceTo(ray, surface, mesh.matrixIn(renderable.world));
                if (!distance) {
                    continue;
                }
                const bool level =
                    best != noRenderable && (std::abs(*distance - nearest) <= nearest * 1e-6F ||
                                             (renderable.appearance->canvas && renderScene[best].appearance->canvas));
                if (level ? std::pair(mesh.layer, renderable.order) > std::pair(bestLayer, renderScene[best].order)
                          : *distance < nearest) {
                    best = index;
                    bestLayer = mesh.layer;
                    nearest = *distance;
                }
            }
        }
    });
    return best == noRenderable ? std::nullopt : std::optional(SurfaceHit{best, ray.at(nearest)});
}

RenderableIndex renderableAt(const RenderScene& renderScene, const View& view, QPointF pixel, Pickable pickable) {
    for (const PlacedIcon& icon : pickable.icons ? placeIcons(renderScene, view) : std::vector<PlacedIcon>()) {
        if (QLineF(icon.centre, pixel).length() <= icon.radius && pickable.includes(renderScene[icon.renderable])) {
            return icon.renderable;
        }
    }
    const RenderableIndex onEdge = smallestOutlined(renderScene, pickable, [&](const auto& outline, const Mat4& world) {
        return passesNear(outline, world, view, pixel);
    });
    if (onEdge != noRenderable) {
        return onEdge;
    }
    const Ray ray = view.rayThrough(pixel);
    const auto hit = castRay(renderScene, ray, pickable);
    const RenderableIndex around = smallestOutlined(renderScene, pickable, [&](const auto& outline, const Mat4& world) {
        return crosses(ray, outline.extent.transformed(world));
    });
    // Bounds stand for a thing, which would be picked before a backdrop.
    const bool isSmaller = hit && around != noRenderable &&
                           4 * renderScene[around].extent.radius() < renderScene[hit->renderable].extent.radius();
    return hit && !isSmaller ? hit->renderable : around;
}

ObjectId wholeOf(const RenderScene& renderScene, const ObjectId& id) {
    return renderScene.traced ? id : ObjectId(ownerOfId(id));
}

std::vector<ObjectId> objectsWithin(const RenderScene& renderScene, const View& view, const QRectF& rectangle) {
    std::vector<RenderableIndex> inside;
    std::vector<bool> reachesOutside(renderScene.capacity());
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        if (liesWithin(renderable, view, rectangle)) {
            inside.push_back(index);
        } else if (!renderable.extent.empty()) {
            for (RenderableIndex up = index; up != noRenderable && !reachesOutside[up]; up = renderScene.parentOf(up)) {
                reachesOutside[up] = true;
            }
        }
    });
    std::erase_if(inside, [&](RenderableIndex index) {
        return !Pickable().includes(renderScene[index]) || (renderScene[index].extent.empty() && reachesOutside[index]);
    });
    std::ranges::sort(inside, {}, [&](RenderableIndex index) { return renderScene[index].order; });
    std::vector<ObjectId> ids;
    ids.reserve(inside.size());
    for (const RenderableIndex index : inside) {
        ids.push_back(wholeOf(renderScene, renderScene[index].id));
    }
    return ids;
}

} // namespace fw::gfx
