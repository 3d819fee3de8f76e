#include "render/list_builder.h"

#include "render/lighting.h"

#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

constexpr std::size_t maxLines = 40'000;
constexpr float coarseRadiusPixels = 9;

Instance instanceOf(const Mat4& matrix, Rgba color) {
    const auto row = [&](int index) {
        return Vec4(matrix[0][index], matrix[1][index], matrix[2][index], matrix[3][index]);
    };
    return {{row(0), row(1), row(2)}, color};
}

} // namespace

void ListBuilder::Batcher::add(const Surface& surface, bool mirrored, Detail detail, const Instance& instance) {
    const std::tuple key(&surface, mirrored, detail);
    if (batches_.empty() ||
        key != std::tuple(batches_[last_].surface, batches_[last_].mirrored, batches_[last_].detail)) {
        last_ = indexes_.try_emplace(key, batches_.size()).first->second;
        if (last_ == batches_.size()) {
            batches_.push_back({&surface, mirrored, detail});
        }
    }
    batches_[last_].instances.push_back(instance);
}

ListBuilder::ListBuilder(const RenderScene& renderScene, const View& view, bool shadows, const CameraPass* pass)
    : renderScene_(renderScene) {
    list_.view = view;
    list_.lighting = lightingOf(renderScene, view, shadows, pass);
}

void ListBuilder::addSolid(const Renderable& renderable, const MeshAppearance& mesh) {
    if (mesh.isBounds && renderScene_.isHollow(renderable, mesh)) {
        return addEdges(mesh.shape->edges, mesh.matrixIn(renderable.world), {mesh.color, 1.2F});
    }
    // What is out of view may still cast a shadow into it.
    if (!list_.lighting.shadowed.empty() || view().mightSee(renderable.extent)) {
        addMesh(opaque_, renderable, mesh, mesh.color);
    }
}

void ListBuilder::addSolid(const Renderable& renderable) {
    for (const MeshAppearance& mesh : renderable.appearance->meshes) {
        addSolid(renderable, mesh);
    }
}

void ListBuilder::addGhost(const Renderable& renderable, Rgba color) {
    if (!renderable.extent.empty() && view().mightSee(renderable.extent)) {
        for (const MeshAppearance& mesh : renderable.appearance->meshes) {
            addMesh(ghosts_, renderable, mesh, color);
        }
    }
}

void ListBuilder::addOutline(const Renderable& renderable, std::size_t colorIndex) {
    if (!renderable.appearance->meshes.empty() && !renderable.extent.empty() && view().mightSee(renderable.extent)) {
        list_.outlinedExtent.add(renderable.extent);
        for (const MeshAppearance& mesh : renderable.appearance->meshes) {
            addMesh(outlined_, renderable, mesh, colorIndex == 0 ? Rgba(255, 0, 0, 255) : Rgba(0, 255, 0, 255));
        }
    }
}

void ListBuilder::addMesh(Batcher& batcher, const Renderable& renderable, const MeshAppearance& mesh, Rgba color) {
    const std::vector<Surface>& surfaces = mesh.shape->surfaces;
    if (surfaces.empty()) {
        return;
    }
    const Mat4 matrix = mesh.matrixIn(renderable.world);
    // The sun sees other sides than the eye, and a texture would be mirrored.
    if (const Surface& first = surfaces.front(); first.geometry->half && !first.texture &&
                                                 glm::determinant(glm::mat3(matrix)) != 0 &&
                                                 list_.lighting.shadowed.empty()) {
        return addHalfBox(batcher, first, matrix, color);
    }
    const Instance instance = instanceOf(matrix, color);
    const bool mirrored = glm::determinant(glm::mat3(matrix)) < 0;
    for (const Surface& surface : surfaces) {
        if (&batcher == &opaque_ && surface.alphaMode == AlphaMode::Blend) {
            // The parts of a model may lie behind each other in any order. A canvas has one depth from any side.
            const float depth =
                view().depthOf(renderable.appearance->canvas ? Vec3(0)
                               : surfaces.size() > 1         ? transformPoint(matrix, surface.geometry->extent.centre())
                                                             : renderable.extent.centre());
            blended_.push_back(
                {&surface, mirrored, instance, std::isnan(depth) ? 0 : depth, mesh.layer, renderable.order});
        } else {
            const bool coarse = surface.geometry->coarse && radiusPixels(renderable.extent) < coarseRadiusPixels;
            batcher.add(surface, mirrored, coarse ? Detail::Coarse : Detail::Full, instance);
        }
    }
}

void ListBuilder::addHalfBox(Batcher& batcher, const Surface& surface, Mat4 matrix, Rgba color) const {
    const Vec3 toEye = view().isOrthographic() ? -view().forward() : view().eye() - Vec3(matrix[3]);
    const glm::mat3 axes(matrix);
    const bool wasMirrored = glm::determinant(axes) < 0;
    bool mirrored = wasMirrored;
    for (int axis = 0; axis < 3; ++axis) {
        if ((glm::dot(glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]), toEye) < 0) != wasMirrored) {
            matrix[axis] = -matrix[axis];
            mirrored = !mirrored;
        }
    }
    batcher.add(surface, mirrored, Detail::Half, instanceOf(matrix, color));
}

float ListBuilder::radiusPixels(const Extent& extent) const {
    return extent.radius() / view().unitsPerPixel(extent.centre());
}

void ListBuilder::addLine(Vec3 from, Vec3 to, const Stroke& stroke) {
    if (list_.lines.size() < maxLines) {
        list_.lines.push_back({from, to, stroke.color, stroke.color, stroke.widthPixels, stroke.dashPixels});
    }
}

void ListBuilder::addEdges(const Edges& edges, const Mat4& matrix, const Stroke& stroke) {
    for (const Edge& edge : edges) {
        addLine(transformPoint(matrix, edge.from), transformPoint(matrix, edge.to), stroke);
    }
}

void ListBuilder::addWireframe(const Renderable& renderable, const Stroke& stroke) {
    if (wantsLinesIn(renderable.extent)) {
        for (const MeshAppearance& mesh : renderable.appearance->meshes) {
            addEdges(mesh.shape->edges, mesh.matrixIn(renderable.world), stroke);
        }
        for (const OutlineAppearance& outline : renderable.appearance->outlines) {
            addOutlineEdges(renderable, outline, stroke);
        }
    }
}

void ListBuilder::addOutlineEdges(const Renderable& renderable, const OutlineAppearance& outline,
                                  const Stroke& stroke) {
    if (wantsLinesIn(outline.extent.transformed(renderable.world))) {
        addEdges(outline.edges, renderable.world, stroke);
    }
}

bool ListBuilder::wantsLinesIn(const Extent& extent) const {
    return list_.lines.size() < maxLines && !extent.empty() && view().mightSee(extent) && radiusPixels(extent) > 2;
}

void ListBuilder::addSketches(std::span<const Sketch> sketches) {
    const Edges ball = sketches.empty() ? Edges() : capsuleEdges(0.5F, 0);
    for (const Sketch& sketch : sketches) {
        const Stroke stroke{rgbaOf(sketch.color), 2};
        if (sketch.kind == Sketch::Kind::Line) {
            addLine(sketch.position, sketch.extent, stroke);
        } else if (sketch.kind == Sketch::Kind::Box) {
            addEdges(edgesOf({Vec3(-0.5F), Vec3(0.5F)}), boxMatrix(sketch.position, sketch.extent), stroke);
        } else if (sketch.kind == Sketch::Kind::Sphere) {
            addEdges(ball, boxMatrix(sketch.position, sketch.extent), stroke);
        }
    }
}

DrawList ListBuilder::finish() {
    list_.opaque = opaque_.take();
    list_.ghosts = ghosts_.take();
    list_.outlined = outlined_.take();
    std::stable_sort(blended_.begin(), blended_.end(), [](const BlendedDraw& left, const BlendedDraw& right) {
        return std::tuple(-left.depth, left.layer, left.order) < std::tuple(-right.depth, right.layer, right.order);
    });
    for (const BlendedDraw& draw : blended_) {
        if (list_.blended.empty() || list_.blended.back().surface != draw.surface ||
            list_.blended.back().mirrored != draw.mirrored) {
            list_.blended.push_back({draw.surface, draw.mirrored});
        }
        list_.blended.back().instances.push_back(draw.instance);
    }
    return std::move(list_);
}

} // namespace fw::gfx
