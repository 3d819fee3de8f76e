#include "core/assets/file_uses.h"

#include "core/base/real_path.h"
#include "core/scene/instances.h"

#include <algorithm>

namespace fw {
namespace {

FileUse fileUseOf(const PropertyInfo& property) {
    const auto takes = [&](std::string_view extension) {
        return std::ranges::find(property.extensions, extension) != property.extensions.end();
    };
    return takes("lua")   ? FileUse::Script
           : takes("png") ? FileUse::Image
           : takes("glb") ? FileUse::Model
                          : FileUse::Other;
}

void addFileUses(const ObjectList& objects, const Registry& registry, FileUses& uses) {
    for (const SceneObject& object : objects) {
        for (const ComponentData& component : object.components) {
            if (const ComponentType* type = registry.find(component.type)) {
                addFileUses(*type, component.properties, uses);
            }
        }
    }
}

void addModelFiles(const FilePath& file, const SceneFolder& folder, const FileReader& read,
                   std::map<std::string, UsableFile>& usable) {
    std::map<std::string, std::string> seen;
    const auto model = ModelFile::open(file, [&](const FilePath& part) {
        auto bytes = read(part);
        if (bytes) {
            seen.try_emplace(part.path, *bytes);
        }
        return bytes;
    });
    if (!model) {
        return;
    }
    for (auto& [path, bytes] : seen) {
        if (path == file.path || decodeImage(bytes)) {
            usable[path] = {std::move(bytes)};
        } else if (std::ranges::count(model->bufferFiles(), FilePath{path}) > 0) {
            // A buffer has no form to check, so its name is all there is to go by.
            const auto located = folder.locate({path});
            usable[path] = {std::move(bytes), located && hasAssetExtension(realPath(*located))};
        }
    }
}

} // namespace

void addFileUses(const ComponentType& type, const Fields& properties, FileUses& uses) {
    for (const Field& field : properties) {
        const auto* file = field.value.as<FilePath>();
        if (const PropertyInfo* property = file != nullptr ? type.findProperty(field.name) : nullptr;
            property != nullptr && !file->path.empty()) {
            uses.emplace(file->path, fileUseOf(*property));
        }
    }
}

FileUses fileUsesOf(const Scene& scene, const Registry& registry) {
    const Result<Scene> expanded = hasInstances(scene) ? expandInstances(scene) : failure({});
    const Scene& plain = expanded ? *expanded : scene;
    FileUses uses;
    addFileUses(plain.objects, registry, uses);
    for (const Prefab& prefab : plain.prefabs) {
        addFileUses(prefab.objects, registry, uses);
    }
    return uses;
}

std::map<std::string, UsableFile> readUsableFiles(const FileUses& uses, const SceneFolder& folder,
                                                  const FileReader& read) {
    std::map<std::string, UsableFile> usable;
    for (const auto& [path, use] : uses) {
        if (use == FileUse::Model) {
            addModelFiles({path}, folder, read, usable);
        } else if (use != FileUse::Script || folder.checkScriptName({path})) {
            if (auto bytes = read({path}); bytes && (use != FileUse::Image || decodeImage(*bytes))) {
                usable.try_emplace(path, UsableFile{std::move(*bytes), use != FileUse::Other});
            }
        }
    }
    return usable;
}

} // namespace fw
