#include "core/scene/instances.h"
#include "core/scene/read_file.h"
#include "core/scene/text.h"
#include "core/world/limits.h"
#include "serialization/json/replace_file.h"
#include "serialization/scene/scene_reader.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

#include <algorithm>
#include <set>

namespace fw {
namespace {

struct PlannedFile {
    std::filesystem::path path;
    std::string text;
};

Diagnostic saveRefusal(const std::string& reason, const std::filesystem::path& path) {
    return failure("not saved: " + reason, pathToUtf8(path));
}

/// A file that could not be opened again must not replace one that can.
Result<std::string> loadableText(SceneFileText written, const std::filesystem::path& path) {
    if (written.fault) {
        return saveRefusal(*written.fault, path);
    }
    if (written.text.size() > limits::sceneFileBytes) {
        return saveRefusal("it would be larger than the limit of " + countText(limits::sceneFileBytes >> 20U) + " MiB",
                           path);
    }
    return std::move(written.text);
}

Result<void> checkInstances(const Scene& scene) {
    if (!hasInstances(scene)) {
        return {};
    }
    InstanceExpander expander(scene.prefabs);
    const auto prefabs = expander.checkPrefabs();
    return prefabs ? expander.check(scene.objects) : prefabs;
}

/// The scene names this path, and may be a stranger's: only a prefab file is ever replaced.
Result<void> readOldPrefabFile(const std::filesystem::path& path, const Registry& registry, SceneReading& old) {
    auto bytes = readRegularFile(path, pathToUtf8(path), limits::sceneFileBytes);
    auto text = bytes ? TextSource::decode(std::move(*bytes), {}) : Result<TextSource>(bytes.error());
    if (!text) {
        return saveRefusal(text.error().message, path);
    }
    readPrefabFile(std::move(*text), registry, old);
    if (!old.understood) {
        return saveRefusal("a prefab is to be kept here, but the file is damaged or holds something else", path);
    }
    return {};
}

Result<void> planPrefabFile(const Prefab& prefab, const std::filesystem::path& folder, const Registry& registry,
                            bool untouched, std::vector<PlannedFile>& plan) {
    const std::filesystem::path path = folder / pathFromUtf8(prefab.file.path);
    std::error_code ignored;
    const bool exists = std::filesystem::exists(path, ignored);
    if (exists && untouched) {
        return {};
    }
    if (!exists && path.extension() != ".json") {
        return saveRefusal("the name of a prefab's file must end in .json", path);
    }
    SceneReading old;
    if (const auto read = exists ? readOldPrefabFile(path, registry, old) : Result<void>(); !read) {
        return read.error();
    }
    const PathMove move(folder, folderOfFile(path));
    auto text = loadableText(writePrefabFile(prefab.objects, old.scene.unknown, registry, move), path);
    if (!text) {
        return text.error();
    }
    if (!exists || *text != writePrefabFile(old.scene.objects, old.scene.unknown, registry, {}).text) {
        plan.push_back({path, std::move(*text)});
    }
    return {};
}

} // namespace

std::string sceneText(const Scene& scene, const Registry& registry) {
    return writeScene(scene, registry, {}, PrefabFiles::Embedded).text;
}

Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                       std::span<const Prefab> untouched) {
    const std::filesystem::path destination = folderOfFile(path);
    auto text = loadableText(writeScene(scene, registry, {scene.folder, destination}, PrefabFiles::Named), path);
    if (!text) {
        return text.error();
    }
    if (const auto expands = checkInstances(scene); !expands) {
        return saveRefusal(expands.error().message, path);
    }
    std::vector<PlannedFile> prefabFiles;
    const std::filesystem::path folder = scene.folder.empty() ? destination : scene.folder;
    const auto isKeptHere = [&](const Prefab& prefab) {
        return !prefab.file.path.empty() && realPath(folder / pathFromUtf8(prefab.file.path)) == realPath(path);
    };
    if (const auto kept = std::ranges::find_if(scene.prefabs, isKeptHere); kept != scene.prefabs.end()) {
        return saveRefusal("the scene would share this file with its prefab " + inQuotes(kept->name), path);
    }
    for (const Prefab& prefab : scene.prefabs) {
        if (prefab.file.path.empty()) {
            continue;
        }
        const bool same = std::find(untouched.begin(), untouched.end(), prefab) != untouched.end();
        if (const auto planned = planPrefabFile(prefab, folder, registry, same, prefabFiles); !planned) {
            return planned.error();
        }
    }
    std::set<std::filesystem::path> targets;
    for (const PlannedFile& file : prefabFiles) {
        if (!targets.insert(realPath(file.path)).second) {
            return saveRefusal("a prefab would share this file with another prefab", file.path);
        }
    }
    // The scene comes last, so that it never names a file that is not there yet.
    for (const PlannedFile& file : prefabFiles) {
        std::error_code ignored;
        std::filesystem::create_directories(file.path.parent_path(), ignored);
        if (const auto written = replaceAtomically(file.path, file.text); !written) {
            return written.error();
        }
    }
    return replaceAtomically(path, *text);
}

} // namespace fw
