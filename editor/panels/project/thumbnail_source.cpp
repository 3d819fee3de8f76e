#include "editor/panels/project/thumbnail_source.h"

#include "core/base/read_file.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/scene/instances.h"
#include "render/free_camera.h"
#include "render/game_view.h"
#include "serialization/project/lone_prefab.h"

#include <framewalk/scene_file.h>

namespace fw {
namespace {

constexpr std::size_t thumbnailSceneBytes = std::size_t{2} << 20U;
constexpr std::size_t thumbnailAssetBytes = std::size_t{48} << 20U;
constexpr std::size_t thumbnailObjects = 20'000;

QImage shrunk(const Image& image, int side, Qt::AspectRatioMode mode) {
    const QImage whole(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888);
    const bool shrinks = std::max(image.width, image.height) > side;
    const QSize size = whole.size().scaled(side, side, mode).expandedTo({1, 1});
    // Pixel art stays sharp. The copy is for an image of just that size, which would go on borrowing the pixels.
    return whole.scaled(size, Qt::IgnoreAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation)
        .convertToFormat(QImage::Format_RGBA8888)
        .copy();
}

/// A scene that shows what the file holds.
std::optional<Scene> sceneShowing(const std::filesystem::path& file, ProjectFileKind kind, const Registry& registry) {
    if (kind == ProjectFileKind::Model) {
        Scene scene;
        scene.folder = file.parent_path();
        SceneObject& object = scene.objects.emplace_back();
        object.id = "model";
        object.components.push_back({"Mesh", {}, {{"file", FilePath{pathToUtf8(file.filename())}}}});
        return scene;
    }
    if (std::error_code ignored; std::filesystem::file_size(file, ignored) > thumbnailSceneBytes) {
        return std::nullopt;
    }
    auto loaded = kind == ProjectFileKind::Scene ? loadScene(file, registry) : openPrefabFile(file, registry);
    if (!loaded) {
        return std::nullopt;
    }
    if (kind == ProjectFileKind::Prefab) {
        SceneObject& instance = loaded->scene.objects.emplace_back();
        instance.id = instance.prefab = loaded->scene.prefabs.front().name;
    }
    auto expanded = expandInstances(loaded->scene);
    return expanded && expanded->objects.size() <= thumbnailObjects ? std::optional(std::move(*expanded))
                                                                    : std::nullopt;
}

gfx::RenderScene renderSceneOf(const Scene& scene, const Registry& registry,
                               const std::shared_ptr<gfx::Shapes>& shapes) {
    gfx::AppearanceReader appearances(registry, shapes);
    gfx::RenderScene drawn;
    drawn.settings = scene.settings;
    std::uint32_t order = 0;
    for (const SceneObject& object : scene.objects) {
        const gfx::RenderableIndex parent = drawn.find(object.parent);
        const gfx::RenderableIndex index = drawn.add(object.id, appearances.read(object.components));
        const bool isOn = object.enabled && (parent == gfx::noRenderable || drawn[parent].isSolid());
        drawn.place(index, parent, narrowed(object.transform));
        drawn.setState(index, isOn ? ShownState::Alive : ShownState::Disabled);
        drawn.setOrder(index, order++);
    }
    drawn.updateTransforms();
    return drawn;
}

gfx::DrawList drawListOf(const gfx::RenderScene& drawn, ProjectFileKind kind) {
    const QRectF area(0, 0, thumbnailPixels, thumbnailPixels);
    gfx::FreeCamera camera;
    camera.frameAll(drawn, area);
    if (const gfx::Renderable* own = gfx::mainCameraOf(drawn); own != nullptr && kind == ProjectFileKind::Scene) {
        camera.frameLike(*own, drawn);
    } else {
        camera.frame(drawn.extent(), area);
    }
    const gfx::CameraView view = gfx::cameraViewThrough(drawn, camera.view(area, drawn.extent()));
    gfx::ListBuilder builder(drawn, view.view, false);
    gfx::addGame(builder, drawn, view);
    return builder.finish();
}

/// Gives the list surfaces of its own, with textures so small that the window's thread can upload them at once.
void adoptList(ThumbnailSource& source, gfx::DrawList list) {
    constexpr int texturePixels = 128;
    std::map<const Image*, std::shared_ptr<const Image>> textures;
    for (auto* batches : {&list.opaque, &list.blended}) {
        for (gfx::Batch& batch : *batches) {
            gfx::Surface& surface = source.surfaces.emplace_back(*batch.surface);
            batch.surface = &surface;
            source.triangles += surface.geometry->indices.size() / 3 * batch.instances.size();
            if (surface.texture && std::max(surface.texture->width, surface.texture->height) > texturePixels) {
                auto& small = textures[surface.texture.get()];
                if (!small) {
                    const QImage image = shrunk(*surface.texture, texturePixels, Qt::IgnoreAspectRatio);
                    small = std::make_shared<const Image>(
                        Image{image.width(), image.height(), {image.bits(), image.bits() + image.sizeInBytes()}});
                }
                surface.texture = small;
            }
        }
    }
    if (source.triangles > 0) {
        source.list = std::move(list);
    }
}

void readDrawnFile(ThumbnailSource& source, const std::filesystem::path& file, ProjectFileKind kind,
                   const Registry& registry) {
    const auto scene = sceneShowing(file, kind, registry);
    if (!scene) {
        return;
    }
    const SceneFolder folder(*scene);
    std::uintmax_t bytes = 0;
    const auto shapes = std::make_shared<gfx::Shapes>(FileReader([&](const FilePath& path) -> Result<std::string> {
        std::error_code missing;
        const auto located = folder.locate(path);
        const std::uintmax_t size = located ? std::filesystem::file_size(*located, missing) : 0;
        bytes += missing ? 0 : size;
        return bytes <= thumbnailAssetBytes ? folder.read(path) : failure("it is too large for a thumbnail");
    }));
    const gfx::RenderScene drawn = renderSceneOf(*scene, registry, shapes);
    if (bytes > thumbnailAssetBytes || drawn.extent().empty() ||
        (kind == ProjectFileKind::Model && drawn[0].appearance->meshes.front().shape->placeholder)) {
        return;
    }
    adoptList(source, drawListOf(drawn, kind));
}

} // namespace

bool hasThumbnail(ProjectFileKind kind) {
    using enum ProjectFileKind;
    return kind == Scene || kind == Prefab || kind == Model || kind == Image;
}

std::shared_ptr<ThumbnailSource> readThumbnail(const std::filesystem::path& file, ProjectFileKind kind,
                                               const Registry& registry) {
    auto source = std::make_shared<ThumbnailSource>();
    if (kind != ProjectFileKind::Image) {
        readDrawnFile(*source, file, kind, registry);
    } else if (const auto bytes = readRegularFile(file, {}, thumbnailAssetBytes)) {
        if (const auto image = decodeImage(*bytes)) {
            source->image = shrunk(*image, thumbnailPixels, Qt::KeepAspectRatio);
        }
    }
    return source;
}

} // namespace fw
