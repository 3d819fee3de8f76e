#include "render/traced_shapes.h"

#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

constexpr std::size_t numbersPerQuad = 8;
constexpr std::size_t maxQuads = 250'000;
constexpr std::size_t maxOutlinePoints = 10'000;

/// Each is x, y, width and height.
struct Quad {
    Vec4 rect;
    Vec4 region;
};

/// Of a list, a vector or a rectangle. NaN stands for what is no number, or too large to draw.
std::vector<float> numbersOf(const ComponentData& component, std::string_view name, std::size_t most) {
    std::vector<float> numbers;
    const auto add = [&](const double* number) {
        if (numbers.size() < most) {
            numbers.push_back(number != nullptr && std::abs(*number) < 1e9 ? static_cast<float>(*number) : NAN);
        }
    };
    const Value* value = findField(component.properties, name);
    if (value == nullptr) {
        return numbers;
    }
    if (const auto* list = value->as<ValueList>()) {
        std::ranges::for_each(*list, add, [](const Value& item) { return item.as<double>(); });
    } else if (const auto* vector = value->as<DVec3>()) {
        std::ranges::for_each(std::array{&vector->x, &vector->y, &vector->z}, add);
    } else if (const auto* rect = value->as<DVec4>()) {
        std::ranges::for_each(std::array{&rect->x, &rect->y, &rect->z, &rect->w}, add);
    }
    return numbers;
}

std::vector<Quad> quadsOf(const ComponentData& component) {
    std::vector<float> numbers = numbersOf(component, "quads", maxQuads * numbersPerQuad);
    if (component.type == "Sprite") {
        numbers = numbersOf(component, "rect", 4);
        numbers.resize(4, NAN);
        const std::vector<float> region = numbersOf(component, "region", 4);
        numbers.insert(numbers.end(), region.begin(), region.end());
        numbers.resize(numbersPerQuad);
    }
    std::vector<Quad> quads;
    for (std::span rest(numbers); rest.size() >= numbersPerQuad; rest = rest.subspan(numbersPerQuad)) {
        if (std::ranges::none_of(rest.first(numbersPerQuad), [](float number) { return std::isnan(number); })) {
            quads.push_back({{rest[0], rest[1], rest[2], rest[3]}, {rest[4], rest[5], rest[6], rest[7]}});
        }
    }
    return quads;
}

/// A region without a size is all of the texture.
Geometry geometryOf(const std::vector<Quad>& quads, Vec2 textureSize, bool yDown) {
    // Or rounding would show a line of the neighbouring tile.
    constexpr float insetTexels = 0.02F;
    Geometry geometry;
    for (const Quad& quad : quads) {
        const Vec4 region = quad.region.z == 0 || quad.region.w == 0 ? Vec4(0, 0, textureSize) : quad.region;
        const Vec2 inset = glm::sign(Vec2(region.z, region.w)) * insetTexels;
        const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
        for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            const Vec3 position(Vec2(quad.rect) + corner * Vec2(quad.rect.z, quad.rect.w), 0);
            const Vec2 share(corner.x, yDown ? corner.y : 1 - corner.y);
            const Vec2 texel = Vec2(region) + inset + share * (Vec2(region.z, region.w) - 2.0F * inset);
            geometry.vertices.push_back({position, {0, 0, 1}, texel / textureSize});
            geometry.extent.add(position);
        }
        geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return geometry;
}

/// A region that reaches beyond its texture repeats it. Tiles are not smoothed, which would blend in their neighbours.
Sampler samplerFor(const Geometry& geometry, bool tiles) {
    const bool repeats = std::ranges::any_of(
        geometry.vertices, [](const Vertex& vertex) { return vertex.uv != glm::clamp(vertex.uv, 0.0F, 1.0F); });
    const Sampler::Wrap wrap = repeats ? Sampler::Wrap::Repeat : Sampler::Wrap::Clamp;
    return tiles ? Sampler{wrap, wrap, Sampler::Filter::Nearest, Sampler::Filter::Nearest, std::nullopt}
                 : Sampler{wrap, wrap, Sampler::Filter::Nearest};
}

void addOutline(Appearance& appearance, Edges edges, bool solid) {
    Extent extent;
    for (const Edge& edge : edges) {
        extent.add(edge.from);
        extent.add(edge.to);
    }
    if (!extent.empty()) {
        appearance.extent.add(extent);
        appearance.outlines.push_back({std::move(edges), extent, solid});
    }
}

void addQuads(Appearance& appearance, const ComponentData& component, Shapes& shapes) {
    const FilePath file = propertyOr(component, "texture", FilePath{propertyOr(component, "texture", std::string())});
    const std::shared_ptr<const Image> texture = shapes.texture(file);
    const Vec2 textureSize = texture ? Vec2(texture->width, texture->height) : Vec2(1);
    const auto geometry =
        std::make_shared<const Geometry>(geometryOf(quadsOf(component), textureSize, appearance.canvas));
    if (geometry->extent.empty()) {
        return;
    }
    if (!texture && !(file.path.empty() && propertyOr(component, "filled", false))) {
        return addOutline(appearance, edgesOf(geometry->extent), false);
    }
    Shape shape;
    shape.surfaces.push_back({.geometry = geometry,
                              .texture = texture,
                              .sampler = samplerFor(*geometry, component.type == "Tiles"),
                              .alphaMode = AlphaMode::Blend,
                              .doubleSided = true,
                              .unlit = true});
    shape.extent = geometry->extent;
    shape.edges = edgesOf(shape.extent);
    appearance.extent.add(shape.extent);

    // Unlike `std::clamp`, these give a number for NaN.
    const auto within = [&](std::string_view name, double fallback, double least, double most) {
        return std::fmax(least, std::fmin(propertyOr(component, name, fallback), most));
    };
    Rgba color = rgbaOf(propertyOr(component, "color", Color{}));
    color.a = static_cast<std::uint8_t>(std::lround(within("opacity", 1, 0, 1) * 255));
    appearance.meshes.push_back({.shape = std::make_shared<const Shape>(std::move(shape)),
                                 .color = color,
                                 .layer = static_cast<int>(within("order", 0, -2e9, 2e9))});
}

Edges polygonOf(const ComponentData& component) {
    const std::vector<float> numbers = numbersOf(component, "points", 2 * maxOutlinePoints);
    const std::size_t count = numbers.size() / 2;
    const auto point = [&](std::size_t index) { return Vec3(numbers[2 * index], numbers[2 * index + 1], 0); };
    Edges edges;
    for (std::size_t index = 0; count > 1 && index < count; ++index) {
        if (const Edge edge{point(index), point((index + 1) % count)}; isFinite(edge.from) && isFinite(edge.to)) {
            edges.push_back(edge);
        }
    }
    return edges;
}

Extent boxOf(const ComponentData& component) {
    Extent box;
    for (const char* name : {"min", "max"}) {
        std::vector<float> corner = numbersOf(component, name, 3);
        corner.resize(3, corner.size() == 2 ? 0 : NAN);
        box.add(Vec3(corner[0], corner[1], corner[2]));
    }
    return box;
}

/// Things of one size look alike, and others differ, or they would merge into one shape.
Color colorOfBounds(const Extent& box) {
    const float hue = glm::fract(std::log(box.radius()) * 7.3F);
    const QColor color = QColor::fromHsvF(std::isfinite(hue) ? hue : 0, 0.2F, 0.56F);
    const Rgba channels = rgbaOf(color);
    return {channels.r, channels.g, channels.b};
}

void addOutline(Appearance& appearance, const ComponentData& component, Shapes& shapes) {
    const bool solid = propertyOr(component, "solid", false);
    const Extent box = boxOf(component);
    if (Edges polygon = polygonOf(component); !polygon.empty() || box.empty()) {
        addOutline(appearance, std::move(polygon), solid);
    } else if (solid || appearance.canvas || box.size().z == 0) {
        addOutline(appearance, edgesOf(box), solid);
    } else {
        // A level of wire boxes could not be read, since none would hide another.
        appearance.extent.add(box);
        appearance.meshes.push_back({.shape = shapes.of(Mesh()),
                                     .size = box.size(),
                                     .offset = box.centre(),
                                     .color = rgbaOf(propertyOr(component, "color", colorOfBounds(box))),
                                     .isBounds = true});
    }
}

} // namespace

bool isTracedShape(std::string_view componentType) {
    return componentType == "Sprite" || componentType == "Tiles" || componentType == "Outline";
}

void addTracedShape(Appearance& appearance, const ComponentData& component, Shapes& shapes) {
    if (!propertyOr(component, "visible", true)) {
        return;
    }
    if (component.type == "Outline") {
        addOutline(appearance, component, shapes);
    } else {
        addQuads(appearance, component, shapes);
    }
}

} // namespace fw::gfx
