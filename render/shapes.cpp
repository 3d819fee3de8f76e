#include "render/shapes.h"

#include "core/assets/tile_grid.h"

namespace fw::gfx {
namespace {

std::filesystem::file_time_type writeTimeOf(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::last_write_time(path, missing);
}

/// Magenta and black, as in most engines.
std::shared_ptr<const Image> chequers() {
    constexpr int side = 4;
    Image image{.width = side, .height = side, .rgba = {}};
    for (int index = 0; index < side * side; ++index) {
        const std::uint8_t level = (index / side + index % side) % 2 == 0 ? 255 : 40;
        image.rgba.insert(image.rgba.end(), {level, 0, level, 255});
    }
    return std::make_shared<const Image>(std::move(image));
}

/// Unlit, magnified without blur, and not repeated.
void showAsSprite(Surface& surface) {
    surface.sampler = {Sampler::Wrap::Clamp, Sampler::Wrap::Clamp, Sampler::Filter::Nearest};
    surface.unlit = true;
}

Shape asPlaceholder(Shape shape, Diagnostic reason, const FilePath& file) {
    for (Surface& surface : shape.surfaces) {
        surface.texture = chequers();
        showAsSprite(surface);
    }
    reason.severity = Severity::Warning;
    if (reason.file.empty()) {
        reason.file = file.path;
    }
    shape.placeholder = true;
    shape.warnings.push_back(std::move(reason));
    return shape;
}

bool hasTransparency(const Image& image) {
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        if (image.rgba[alpha] != 255) {
            return true;
        }
    }
    return false;
}

Shape shapeOf(const Model& model) {
    Shape shape;
    for (const Primitive& primitive : model.primitives) {
        if (primitive.hidden) {
            continue;
        }
        shape.surfaces.push_back({.geometry = std::make_shared<const Geometry>(geometryOf(primitive)),
                                  .texture = primitive.texture,
                                  .sampler = primitive.sampler,
                                  .alphaMode = primitive.alphaMode,
                                  .alphaCutoff = primitive.alphaCutoff,
                                  .doubleSided = primitive.doubleSided,
                                  .unlit = primitive.unlit});
    }
    shape.extent = {model.min, model.max};
    shape.edges = edgesOf(shape.extent);
    shape.warnings = model.warnings;
    return shape;
}

} // namespace

Shapes::Shapes(SceneFolder folder) : folder_(std::move(folder)) {
    read_ = [this](const FilePath& file) {
        if (const auto path = folder_.locate(file)) {
            writeTimes_.try_emplace(*path, writeTimeOf(*path));
        }
        return folder_.read(file);
    };
}

std::shared_ptr<const Shape> Shapes::of(const Mesh& mesh) {
    if (!read_ && (!mesh.file.path.empty() || !mesh.texture.path.empty())) {
        Mesh standIn;
        standIn.shape = mesh.shape;
        return of(standIn);
    }
    auto& shape = shapes_[{mesh.shape, mesh.file.path, mesh.part, mesh.texture.path, mesh.tiles}];
    if (!shape) {
        shape = std::make_shared<const Shape>(load(mesh));
    }
    return shape;
}

std::shared_ptr<const Image> Shapes::texture(const FilePath& file) {
    if (!read_ || file.path.empty()) {
        return nullptr;
    }
    auto found = textures_.find(file.path);
    if (found == textures_.end()) {
        found = textures_.emplace(file.path, image(file)).first;
    }
    return found->second ? *found->second : nullptr;
}

std::vector<Diagnostic> Shapes::warnings() const {
    std::map<std::string, Diagnostic> byText; // Each part of a broken model gives the same one.
    for (const auto& [key, shape] : shapes_) {
        if (shape.use_count() > 1) {
            for (const Diagnostic& warning : shape->warnings) {
                byText.try_emplace(warning.text(), warning);
            }
        }
    }
    for (const auto& [path, texture] : textures_) {
        if (!texture) {
            Diagnostic warning = texture.error();
            warning.severity = Severity::Warning;
            warning.file = path;
            byText.try_emplace(warning.text(), warning);
        }
    }
    std::vector<Diagnostic> all;
    all.reserve(byText.size());
    for (auto& [text, warning] : byText) {
        all.push_back(std::move(warning));
    }
    return all;
}

bool Shapes::isStale() const {
    return std::ranges::any_of(writeTimes_, [](const auto& entry) { return writeTimeOf(entry.first) != entry.second; });
}

Shape Shapes::load(const Mesh& mesh) {
    Shape shape;
    if (mesh.file.path.empty()) {
        shape = plainShape(mesh.shape);
    } else if (const auto loaded = model(mesh.file, mesh.part)) {
        shape = shapeOf(*loaded);
    } else {
        return asPlaceholder(plainShape(MeshShape::Box), loaded.error(), mesh.file);
    }
    if (mesh.texture.path.empty()) {
        return shape;
    }
    const auto texture = image(mesh.texture);
    if (!texture) {
        return asPlaceholder(std::move(shape), texture.error(), mesh.texture);
    }
    const bool sprite = mesh.file.path.empty() && mesh.shape == MeshShape::Quad;
    if (sprite && !mesh.tiles.empty()) {
        const auto grid = tileGrid(mesh.tiles, **texture);
        if (!grid) {
            return asPlaceholder(std::move(shape), grid.error(), mesh.texture);
        }
        shape.surfaces.front().geometry = std::make_shared<const Geometry>(geometryOf(*grid));
    }
    // Sprites are always blended, so that those in one plane cover each other in scene order.
    const AlphaMode alphaMode = sprite || hasTransparency(**texture) ? AlphaMode::Blend : AlphaMode::Opaque;
    for (Surface& surface : shape.surfaces) {
        surface.texture = *texture;
        surface.alphaMode = alphaMode;
        if (sprite) {
            showAsSprite(surface);
        }
    }
    return shape;
}

Result<Model> Shapes::model(const FilePath& file, int part) {
    auto found = modelFiles_.find(file.path);
    if (found == modelFiles_.end()) {
        found = modelFiles_.emplace(file.path, ModelFile::open(file, read_)).first;
    }
    return found->second ? found->second->load(part) : found->second.error();
}

Shape Shapes::plainShape(MeshShape kind) {
    auto& geometry = geometries_[kind];
    if (!geometry) {
        geometry = std::make_shared<const Geometry>(geometryOf(kind));
    }
    Shape shape;
    shape.surfaces.push_back(
        {.geometry = geometry, .doubleSided = kind == MeshShape::Plane || kind == MeshShape::Quad});
    shape.extent = geometry->extent;
    shape.edges = geometry->edges;
    return shape;
}

Result<std::shared_ptr<const Image>> Shapes::image(const FilePath& file) {
    const auto bytes = read_(file);
    if (!bytes) {
        return bytes.error();
    }
    auto decoded = decodeImage(*bytes);
    if (!decoded) {
        return decoded.error();
    }
    return std::make_shared<const Image>(std::move(*decoded));
}

} // namespace fw::gfx
