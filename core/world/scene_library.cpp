#include "core/world/scene_library.h"

#include "core/scene/instances.h"
#include "core/world/later_scene.h"

namespace fw::runtime {

Result<std::string> SceneLibrary::readFile(const FilePath& file) const {
    return options_.readFile ? options_.readFile(file) : folder_.read(file);
}

Result<const ScenePlan*> SceneLibrary::find(std::optional<std::string_view> path) {
    if (!options_.readScene) {
        return failure("this world was made without WorldOptions::readScene");
    }
    if (!path) {
        return &catalog_.runningScene();
    }
    const Result<FilePath> file = folder_.fromProject(*path);
    if (!file) {
        return file.error();
    }
    if (folder_.inProject(*file) == catalog_.firstScene().path) { // It may have changes that its file has not.
        return &catalog_.firstScene();
    }
    if (const auto known = scenes_.find(file->path); known != scenes_.end()) {
        return known->second;
    }
    return scenes_.emplace(file->path, read(*file)).first->second;
}

Result<const ScenePlan*> SceneLibrary::read(const FilePath& file) {
    Result<Scene> scene = readLaterScene(
        options_.readScene, file, folder_, [this](const FilePath& part) { return readFile(part); }, registry_);
    if (!scene) {
        return scene.error();
    }
    if (hasInstances(*scene)) {
        scene = expandInstances(*scene);
        if (!scene) {
            return failure(scene.error().message, folder_.inProject(file));
        }
    }
    scene->sandbox = catalog_.firstScene().kept->sandbox;
    const auto kept = std::make_shared<const Scene>(std::move(*scene));
    // Once the old scene is destroyed, it would be too late to find a fault.
    Layout layout;
    for (const SceneObject& object : kept->objects) {
        if (const auto laid = types_.layOut(object, layout); !laid) {
            return failure(laid.error().message, kept->pathInProject);
        }
    }
    auto plan = planScene(*kept, kept, types_);
    if (!plan) {
        return failure(plan.error().message, kept->pathInProject);
    }
    return &catalog_.add(std::move(*plan));
}

} // namespace fw::runtime
