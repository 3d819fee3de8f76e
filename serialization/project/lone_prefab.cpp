#include "serialization/project/lone_prefab.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "serialization/project/prefab_finder.h"
#include "serialization/scene/check_file.h"
#include "serialization/scene/prefab_uses.h"
#include "serialization/scene/scene_reader.h"
#include "serialization/scene/stored_prefab.h"

#include <algorithm>

namespace fw {
namespace {

/// Reads a prefab file as part of a scene, so that it gets the same checks, and its overrides their types.
class LonePrefabReader {
public:
    /// `holder` has the prefabs that are there already. Messages call the files as if it lay in `shownFolder`.
    LonePrefabReader(Scene holder, const FilePath& file, const std::filesystem::path& shownFolder,
                     const Registry& registry, DiagnosticList::Detail detail = DiagnosticList::Detail::Brief)
        : holder_(std::move(holder)), holderName_(pathToUtf8(shownFolder / "")), first_(holder_.prefabs.size()),
          registry_(registry), detail_(detail) {
        if (holder_.sandbox.empty()) {
            finder_.emplace(holder_.folder / pathFromUtf8(file.path), registry);
        }
        holder_.prefabs.push_back({unusedName(file), {}, file});
        do {
            read();
        } while (addMissing());
    }

    [[nodiscard]] ParsedScene& parsed() { return parsed_; }

    /// The holder's text is in no file, so a place in it would tell nothing.
    [[nodiscard]] Diagnostic shown(const Diagnostic& found) const {
        return found.file == holderName_ ? Diagnostic{found.severity, {}, 0, 0, found.message} : found;
    }

private:
    std::string unusedName(const FilePath& file) {
        PrefabNames taken;
        for (const Prefab& prefab : holder_.prefabs) {
            taken.insert(prefab.name);
        }
        if (const auto stored = readStoredPrefab(file, SceneFolder(holder_), registry_)) {
            for (const SceneObject& object : stored->content.objects) {
                taken.insert(object.prefab);
            }
            for (const Prefab& entry : stored->content.prefabs) {
                if (realPath(folderOfFile(stored->path) / pathFromUtf8(entry.file.path)) != realPath(stored->path)) {
                    taken.insert(entry.name);
                }
            }
        }
        const std::string wanted = finder_ ? finder_->name() : "Prefab";
        std::string name = wanted;
        for (int number = 2; taken.contains(name); ++number) {
            name = wanted + std::to_string(number);
        }
        return name;
    }

    void read() {
        parsed_ = ParsedScene();
        parsed_.diagnostics = DiagnosticList(detail_);
        parsed_.scene.sandbox = holder_.sandbox;
        parsed_.scene.pathInProject = holder_.pathInProject;
        readScene(TextSource(sceneText(holder_, registry_), holderName_), holder_.folder, registry_, parsed_);
    }

    bool addMissing() {
        const Scene& scene = parsed_.scene;
        const std::size_t count = holder_.prefabs.size();
        PrefabUses uses(scene);
        for (std::size_t index = first_; finder_ && index < scene.prefabs.size(); ++index) {
            for (const std::string& name : uses.namedBy(scene.prefabs[index].objects)) {
                if (scene.findPrefab(name) != nullptr || !sought_.insert(name).second) {
                    continue;
                }
                if (auto found = finder_->find(name, holder_.folder)) {
                    holder_.prefabs.push_back(std::move(*found));
                }
            }
        }
        return holder_.prefabs.size() > count;
    }

    Scene holder_;
    std::string holderName_;
    std::size_t first_;
    const Registry& registry_;
    DiagnosticList::Detail detail_;
    std::optional<PrefabFinder> finder_;
    PrefabNames sought_;
    ParsedScene parsed_;
};

LonePrefabReader readAlone(const std::filesystem::path& path, const Registry& registry, DiagnosticList::Detail detail) {
    Scene holder;
    placeAtFile(holder, path);
    return {std::move(holder), {pathToUtf8(realPath(path).filename())}, path.parent_path(), registry, detail};
}

} // namespace

Result<AddedPrefabs> loadPrefabFile(const Scene& scene, const FilePath& file, const Registry& registry) {
    const auto placeOf = [&](const FilePath& named) { return realPath(scene.folder / pathFromUtf8(named.path)); };
    for (const Prefab& prefab : scene.prefabs) {
        if (!prefab.file.path.empty() && placeOf(prefab.file) == placeOf(file)) {
            return AddedPrefabs{prefab.name, {}};
        }
    }
    Scene holder;
    holder.prefabs = scene.prefabs;
    holder.folder = scene.folder;
    holder.sandbox = scene.sandbox;
    holder.pathInProject = scene.pathInProject;
    LonePrefabReader reader(std::move(holder), file, {}, registry);
    if (reader.parsed().diagnostics.hasErrors()) {
        return reader.shown(reader.parsed().diagnostics.firstError());
    }
    std::vector<Prefab>& prefabs = reader.parsed().scene.prefabs;
    prefabs.erase(prefabs.begin(), prefabs.begin() + std::ssize(scene.prefabs));
    return AddedPrefabs{prefabs.front().name, std::move(prefabs)};
}

Result<LoadedScene> openPrefabFile(const std::filesystem::path& path, const Registry& registry) {
    LonePrefabReader reader = readAlone(path, registry, DiagnosticList::Detail::Brief);
    ParsedScene& parsed = reader.parsed();
    if (parsed.diagnostics.hasErrors()) {
        return reader.shown(parsed.diagnostics.firstError());
    }
    LoadedScene loaded{std::move(parsed.scene), parsed.diagnostics.take()};
    std::erase_if(loaded.warnings, [&](const Diagnostic& found) { return reader.shown(found).file.empty(); });
    return loaded;
}

std::vector<Diagnostic> checkPrefabFile(const std::filesystem::path& path, const Registry& registry,
                                        const ProjectNames* project) {
    LonePrefabReader reader = readAlone(path, registry, DiagnosticList::Detail::Full);
    std::vector<Diagnostic> problems;
    for (const Diagnostic& found :
         checkParsedScene(reader.parsed(), registry, {.project = project, .prefabsAlone = true})) {
        // The warnings about a prefab that was borrowed from a scene belong to that scene.
        if (Diagnostic problem = reader.shown(found); !problem.file.empty() || problem.severity == Severity::Error) {
            problem.file = problem.file.empty() ? pathToUtf8(path) : problem.file;
            problems.push_back(std::move(problem));
        }
    }
    return problems;
}

} // namespace fw
