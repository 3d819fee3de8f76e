#include "core/assets/glb.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "serialization/import/importers.h"

namespace fw {

namespace {

/// Says why, if the file cannot even be read or is broken JSON.
Diagnostic notImportable(const std::filesystem::path& file) {
    const auto bytes = readSourceBytes(file);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->starts_with("version https://git-lfs")) {
        return failure("this is only a Git LFS pointer; fetch the file with `git lfs pull`", pathToUtf8(file));
    }
    // It is meant as JSON if a brace comes first, in whatever encoding.
    if (peekText(file, 4).find('{') < 4) {
        const auto source = SourceFile::parse(*bytes, pathToUtf8(file));
        if (!source) {
            return source.error();
        }
        if ((*source)->root()["format"].stringOr("") == "framewalk-scene") {
            return failure("this is a Framewalk scene already", pathToUtf8(file));
        }
    }
    return failure("this is not a Pyrite64 scene or project, a GameMaker room or project, or a glTF file",
                   pathToUtf8(file));
}

Result<std::unique_ptr<SourceFile>> readGltfJson(const std::filesystem::path& file) {
    const auto bytes = readSourceBytes(file);
    const auto chunks = bytes ? splitGltf(*bytes) : bytes.error();
    if (!chunks) {
        return failure(chunks.error().message, pathToUtf8(file));
    }
    // Some exporters pad the chunk with zeros instead of spaces.
    const std::size_t length = isGlb(*bytes) ? chunks->json.find_last_not_of('\0') + 1 : bytes->size();
    return SourceFile::parse(std::string(chunks->json.substr(0, length)), pathToUtf8(file));
}

} // namespace

Result<std::vector<ProjectScene>> listProjectScenes(const std::filesystem::path& project) {
    const auto format = recogniseImport(project);
    if (!format) {
        return notImportable(project);
    }
    if (!isProject(*format)) {
        return failure("this is not a project file", pathToUtf8(project));
    }
    const bool hasRooms = format == ImportFormat::GameMakerProject;
    auto scenes = hasRooms ? listGameMakerRooms(project) : listPyrite64Scenes(project);
    if (scenes && scenes->empty()) {
        return failure(hasRooms ? "none of this project's rooms is on disk"
                                : "this project has no scene: there is no data/scenes/N/scene.json beside it",
                       pathToUtf8(project));
    }
    return scenes;
}

Result<ImportedScene> importScene(const std::filesystem::path& file, const std::filesystem::path& destination) {
    const auto format = recogniseImport(file);
    if (!format) {
        return notImportable(file);
    }
    if (isProject(*format)) {
        return failure("this is a project; choose one of its scenes", pathToUtf8(file));
    }
    const auto source = format == ImportFormat::Gltf ? readGltfJson(file) : SourceFile::read(file);
    if (!source) {
        return source.error();
    }
    Draft draft(file, destination);
    if (format == ImportFormat::Gltf) {
        return importGltf(**source, draft);
    }
    return format == ImportFormat::GameMakerRoom ? importGameMakerRoom(**source, draft)
                                                 : importPyrite64Scene(**source, draft);
}

} // namespace fw
