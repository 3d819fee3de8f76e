#include "serialization/run/run_contents.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/local/local_source.h"
#include "serialization/run/reachable_files.h"

namespace fw {
namespace {

/// The files of a sandbox came in a saved run, so someone has agreed to share them already.
bool needsConsent(const SceneFolder& folder, const std::string& path, const UsableFile& file) {
    return !folder.isSandboxed() && !(file.recognised && folder.holds({path}));
}

bool needsConsent(const SceneFolder& folder, const Prefab& prefab) {
    return !folder.isSandboxed() && !prefab.file.path.empty() && !folder.holds(prefab.file);
}

} // namespace

void addLikelyUse(const std::string& path, FileUses& uses) {
    const std::string extension = lowerCaseExtension(pathFromUtf8(path));
    uses.emplace(path, extension == ".lua"                           ? FileUse::Script
                       : extension == ".gltf" || extension == ".glb" ? FileUse::Model
                                                                     : FileUse::Image);
}

std::map<std::string, UsableFile> usableFilesOf(const RunSetup& setup, const Registry& registry) {
    RunSetup reader{.scene = {}, .files = setup.files, .sealed = setup.sealed, .unreadable = setup.unreadable};
    reader.scene.folder = setup.scene.folder;
    reader.scene.sandbox = setup.scene.sandbox;
    reader.scene.pathInProject = setup.scene.pathInProject;
    const FileReader read = [&](const FilePath& file) { return readThrough(reader, file); };
    ReachableFiles reachable = findReachableFiles(setup, registry, read);
    reachable.uses.merge(filesGivenIn(setup, registry));
    // A Collider may have had a model for less than a call, and an opened run may not have been replayed to its end.
    for (const auto& [path, bytes] : setup.files) {
        addLikelyUse(path, reachable.uses);
    }
    reachable.scenes.merge(readUsableFiles(reachable.uses, SceneFolder(setup.scene), read));
    return std::move(reachable.scenes);
}

std::set<std::string> filesNeedingConsent(const RunSetup& setup, const Registry& registry) {
    const SceneFolder folder(setup.scene);
    std::set<std::string> paths;
    for (const auto& [path, file] : usableFilesOf(setup, registry)) {
        if (needsConsent(folder, path, file)) {
            paths.insert(path);
        }
    }
    for (const Prefab& prefab : setup.scene.prefabs) {
        if (needsConsent(folder, prefab)) {
            paths.insert(prefab.file.path);
        }
    }
    return paths;
}

void packForSharing(RunSetup& setup, const Registry& registry, const std::set<std::string>& approved) {
    const SceneFolder folder(setup.scene);
    FileSnapshots shared;
    for (auto& [path, file] : usableFilesOf(setup, registry)) {
        if (approved.contains(path) || !needsConsent(folder, path, file)) {
            shared.emplace(path, std::move(file.bytes));
        } else {
            setup.leftOut.insert(path);
        }
    }
    setup.files = std::move(shared);
    for (Prefab& prefab : setup.scene.prefabs) {
        if (needsConsent(folder, prefab) && !approved.contains(prefab.file.path)) {
            setup.leftOut.insert(prefab.file.path);
            prefab = {prefab.name, ObjectList(1), {}};
            prefab.objects.front().id = "missing";
        }
    }
}

} // namespace fw
