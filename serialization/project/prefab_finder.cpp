#include "serialization/project/prefab_finder.h"

#include "core/base/limits.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/references.h"
#include "serialization/project/project_file.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>

namespace fw {
namespace {

using FilesOfKinds = std::map<std::filesystem::path, ProjectFileKind>;

FilesOfKinds filesNear(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    FilesOfKinds files;
    if (const auto project = findProjectFolder(folder)) {
        for (const ProjectFile& file : listProjectFiles(*project)) {
            files.emplace(*project / pathFromUtf8(file.path), file.kind);
        }
        return files;
    }
    for (const fs::path& place : {folder, folder.parent_path()}) {
        std::error_code error;
        for (fs::directory_iterator entry(place, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            if (!isHiddenPath(entry->path().filename())) {
                files.emplace(entry->path(), kindOfFile(entry->path()));
            }
        }
    }
    return files;
}

std::map<std::string, std::filesystem::path> prefabEntriesOf(const std::filesystem::path& file) {
    auto source = TextSource::read(file, limits::sceneFileBytes);
    const std::size_t key = source ? source->text().rfind(R"("prefabs")") : std::string_view::npos;
    if (key == std::string_view::npos) {
        return {};
    }
    // A saved file has its prefabs ahead of its objects, which then need not be parsed.
    const auto isAhead = [key](const JsonNode& object) { return object.offset < key; };
    JsonDocument document;
    if (!document.parse(*source, {"objects", isAhead, {}})) {
        return {};
    }
    std::map<std::string, std::filesystem::path> entries;
    for (const JsonNode& entry : document.root()["prefabs"]) {
        std::string path(entry.stringOr(""));
        std::ranges::replace(path, '\\', '/');
        entries.emplace(entry.key, path.empty() ? "" : realPath(folderOfFile(file) / pathFromUtf8(path)));
    }
    return entries;
}

std::string nameFromFile(const std::filesystem::path& file) {
    const std::string name = pathToUtf8(file.filename());
    return name.substr(0, name.find('.'));
}

} // namespace

PrefabFinder::PrefabFinder(const std::filesystem::path& file, const Registry& registry) : registry_(registry) {
    const std::filesystem::path real = realPath(file);
    for (const auto& [path, kind] : filesNear(real.parent_path())) {
        if (kind == ProjectFileKind::Scene || kind == ProjectFileKind::Prefab) {
            listers_.push_back({realPath(path), kind == ProjectFileKind::Scene, prefabEntriesOf(path)});
        }
    }
    const auto nameIn = [&](const Lister& lister) {
        const auto entry = std::ranges::find_if(lister.entries, [&](const auto& it) { return it.second == real; });
        return entry != lister.entries.end() ? entry->first : "";
    };
    std::ranges::stable_sort(listers_, {},
                             [&](const Lister& lister) { return nameIn(lister).empty() ? 2 : lister.file != real; });
    name_ = listers_.empty() ? "" : nameIn(listers_.front());
    name_ = name_.empty() ? nameFromFile(real) : name_;
    name_ = idFault(name_).empty() ? name_ : "Prefab";
}

std::optional<Prefab> PrefabFinder::find(const std::string& name, const std::filesystem::path& folder) {
    const auto inFile = [&](const std::filesystem::path& file) {
        return Prefab{name, {}, {pathToUtf8(file.lexically_relative(realPath(folder)))}};
    };
    for (Lister& lister : listers_) {
        const auto entry = lister.entries.find(name);
        if (entry == lister.entries.end()) {
            continue;
        }
        if (!entry->second.empty()) {
            if (std::error_code ignored; std::filesystem::is_regular_file(entry->second, ignored)) {
                return inFile(entry->second);
            }
            continue;
        }
        const std::vector<Prefab>& prefabs = prefabsOf(lister);
        if (const auto found = std::ranges::find(prefabs, name, &Prefab::name); found != prefabs.end()) {
            Prefab prefab{name, found->objects, {}, {}, found->contentComments};
            const PathRebaser rebaser(lister.file.parent_path(), folder / ".");
            rewriteFilePaths(prefab, [&](std::string& path) { path = rebaser.apply(path); });
            return prefab;
        }
    }
    const auto named = std::ranges::find_if(listers_, [&](const Lister& lister) {
        return !lister.isScene && lowerCased(nameFromFile(lister.file)) == lowerCased(name);
    });
    return named != listers_.end() ? std::optional(inFile(named->file)) : std::nullopt;
}

const std::vector<Prefab>& PrefabFinder::prefabsOf(Lister& lister) {
    if (!lister.prefabs) {
        Scene holder;
        holder.prefabs.push_back({"(the file)", {}, {pathToUtf8(lister.file.filename())}});
        auto loaded = lister.isScene
                          ? loadScene(lister.file, registry_)
                          : parseScene(sceneText(holder, registry_), registry_, {}, lister.file.parent_path());
        return lister.prefabs.emplace(loaded ? std::move(loaded->scene.prefabs) : std::vector<Prefab>());
    }
    return *lister.prefabs;
}

} // namespace fw
