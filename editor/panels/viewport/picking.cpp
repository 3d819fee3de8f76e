#include "editor/panels/viewport/picking.h"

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

bool liesWithin(const Figure& figure, const View& view, const QRectF& rectangle) {
    if (figure.extent.empty()) {
        const auto pixel = view.project(figure.position());
        return pixel && rectangle.contains(*pixel);
    }
    const auto outline = view.project(figure.extent);
    if (!outline) {
        return false;
    }
    // The box around a round or turned shape is larger than it looks.
    const QPointF slack(outline->width() * 0.15, outline->height() * 0.15);
    return rectangle.contains(outline->topLeft() + slack) && rectangle.contains(outline->bottomRight() - slack);
}

} // namespace

std::optional<SurfaceHit> castRay(const Picture& picture, const Ray& ray, Ghosts ghosts) {
    FigureIndex best = noFigure;
    float nearest = std::numeric_limits<float>::max();
    picture.forEach([&](FigureIndex index, const Figure& figure) {
        if (figure.extent.empty() || (ghosts == Ghosts::PassThrough && !figure.isSolid()) ||
            !crosses(ray, figure.extent)) {
            return;
        }
        for (const MeshLook& mesh : figure.outfit->meshes) {
            for (const Surface& surface : mesh.shape->surfaces) {
                const auto distance = distanceTo(ray, surface, mesh.matrixIn(figure.world));
                if (!distance) {
                    continue;
                }
                const bool level = best != noFigure && std::abs(*distance - nearest) <= nearest * 1e-6F;
                if (level ? figure.order > picture[best].order : *distance < nearest) {
                    best = index;
                    nearest = *distance;
                }
            }
        }
    });
    return best == noFigure ? std::nullopt : std::optional(SurfaceHit{best, ray.at(nearest)});
}

FigureIndex figureAt(const Picture& picture, const View& view, QPointF pixel, Pickable pickable) {
    for (const PlacedIcon& icon : pickable.icons ? placeIcons(picture, view) : std::vector<PlacedIcon>()) {
        if (QLineF(icon.centre, pixel).length() <= icon.radius) {
            return icon.figure;
        }
    }
    const auto hit = castRay(picture, view.rayThrough(pixel), pickable.ghosts ? Ghosts::Hit : Ghosts::PassThrough);
    return hit ? hit->figure : noFigure;
}

std::vector<ObjectId> objectsWithin(const Picture& picture, const View& view, const QRectF& rectangle) {
    std::vector<FigureIndex> inside;
    std::vector<bool> reachesOutside(picture.capacity());
    picture.forEach([&](FigureIndex index, const Figure& figure) {
        if (liesWithin(figure, view, rectangle)) {
            inside.push_back(index);
        } else if (!figure.extent.empty()) {
            for (FigureIndex up = index; up != noFigure && !reachesOutside[up]; up = picture.parentOf(up)) {
                reachesOutside[up] = true;
            }
        }
    });
    std::erase_if(inside, [&](FigureIndex index) { return picture[index].extent.empty() && reachesOutside[index]; });
    std::sort(inside.begin(), inside.end(),
              [&](FigureIndex left, FigureIndex right) { return picture[left].order < picture[right].order; });
    std::vector<ObjectId> ids;
    ids.reserve(inside.size());
    for (const FigureIndex index : inside) {
        ids.push_back(outermostInstanceOf(picture[index].id));
    }
    return ids;
}

ObjectId outermostInstanceOf(const ObjectId& id) {
    return id.substr(0, id.find('/'));
}

} // namespace fw::gfx
