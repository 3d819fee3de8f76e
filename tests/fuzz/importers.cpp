#include "core/assets/model.h"
#include "core/assets/tile_grid.h"
#include "core/base/text.h"
#include "serialization/import/import.h"
#include "serialization/import/source_file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <algorithm>

namespace fw::test {

namespace {

void checkTiles(const Scene& scene) {
    for (const SceneObject& object : scene.objects) {
        for (const ComponentData& component : object.components) {
            const Value* tiles = findField(component.properties, "tiles");
            if (tiles != nullptr && !tileGrid(*tiles->as<std::string>(), {16, 8, {}})) {
                reportFinding("imported tiles cannot be drawn");
            }
        }
    }
}

/// A copy of one of the tests' projects, in which an input takes the place of one file.
class FuzzedProject {
public:
    struct Place {
        std::string mark; ///< An input goes to the first place whose mark it holds.
        std::string file;
    };

    FuzzedProject(const std::string& name, std::vector<Place> places) : places_(std::move(places)) {
        std::filesystem::copy(sourceFolder() / "tests/data/import" / name, folder_.path(),
                              std::filesystem::copy_options::recursive);
    }

    /// Imports the last place's file, whichever was replaced.
    void import(const std::string& bytes) {
        const Place& place = *std::find_if(places_.begin(), places_.end() - 1,
                                           [&](const Place& it) { return bytes.find(it.mark) != std::string::npos; });
        const std::string original = readBytes(folder_.path() / place.file);
        const auto file = folder_.write(place.file, bytes);
        if (const auto format = recogniseImport(file); format && isProject(*format)) {
            static_cast<void>(listProjectScenes(file));
        }
        if (const auto imported = importScene(folder_.path() / places_.back().file, folder_.path())) {
            checkTiles(imported->scene);
            const auto loaded = parseScene(sceneText(imported->scene, registry_), registry_);
            if (!loaded) {
                reportFinding("an imported scene does not load: " + loaded.error().text());
            }
        }
        folder_.write(place.file, original);
    }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }

private:
    TempFolder folder_;
    std::vector<Place> places_;
    Registry registry_ = Registry::withBuiltIns();
};

void checkModelPromises(const Model& model) {
    for (const Primitive& primitive : model.primitives) {
        const std::size_t count = primitive.positions.size();
        if (primitive.normals.size() != count || primitive.uvs.size() != count || primitive.colors.size() != count ||
            primitive.indices.size() % 3 != 0 || std::ranges::max(primitive.indices) >= count) {
            reportFinding("a primitive's lists do not fit each other");
        }
    }
}

} // namespace

FuzzTarget pyrite64Target() {
    const auto project = std::make_shared<FuzzedProject>(
        "pyrite64", std::vector<FuzzedProject::Place>{{"\"obj\"", "assets/Cart.prefab"},
                                                      {"baseScale", "assets/props/slabs.glb.conf"},
                                                      {"", "data/scenes/2/scene.json"}});
    return {[=](const std::string& bytes) { project->import(bytes); },
            [] {
                return seedsFrom("tests/data/import/pyrite64", {".json", ".prefab", ".conf", ".p64proj"});
            }};
}

FuzzTarget gameMakerTarget() {
    const auto project = std::make_shared<FuzzedProject>(
        "gamemaker", std::vector<FuzzedProject::Place>{{"GMObject", "objects/obj_bat/obj_bat.yy"},
                                                       {"GMSprite", "sprites/spr_bat/spr_bat.yy"},
                                                       {"GMTileSet", "tilesets/ts_wall/ts_wall.yy"},
                                                       {"GMProject", "Cave.yyp"},
                                                       {"", "rooms/rm_cave/rm_cave.yy"}});
    return {[=](const std::string& bytes) { project->import(bytes); },
            [] {
                return seedsFrom("tests/data/import/gamemaker", {".yy", ".yyp"});
            }};
}

FuzzTarget gltfTarget() {
    const auto project = std::make_shared<FuzzedProject>("gltf", std::vector<FuzzedProject::Place>{{"", "yard.gltf"}});
    const auto run = [=](const std::string& bytes) {
        project->import(bytes);
        // The importer decodes no images; the viewport does.
        const auto read = [&](const FilePath& file) {
            return file.path == "input" ? bytes : readSourceBytes(project->folder() / pathFromUtf8(file.path));
        };
        if (const auto model = loadModel({"input"}, -1, read)) {
            checkModelPromises(*model);
        }
    };
    return {run, [] { return seedsFrom("tests/data/import", {".gltf", ".glb"}); }};
}

} // namespace fw::test
