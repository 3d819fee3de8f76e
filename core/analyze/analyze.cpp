#include "core/analyze/analyze.h"

#include "core/base/text.h"
#include "core/check/check_scene.h"
#include "core/debug/analysis/bug_search.h"
#include "core/local/local_source.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"

namespace fw {
namespace {

/// The id that the object has in a run, without a spawn number.
ObjectId runningIdOf(const ScenePlace& place, const Scene& scene) {
    const Prefab* prefab = scene.findPrefab(place.prefab);
    if (prefab == nullptr) {
        return place.object;
    }
    const auto object = std::ranges::find(prefab->objects, place.object, &SceneObject::id);
    return prefab->name + (object == prefab->objects.end() || object->parent.empty() ? "#" : "#/" + place.object);
}

/// What a run that began with `first` calls the script.
std::string scriptNameOf(const ScenePlace& place, const Scene& scene, const Scene& first) {
    if (!place.scriptFile.empty()) {
        return &scene == &first ? place.scriptFile
                                : SceneFolder(first).rebased({place.scriptFile}, SceneFolder(scene)).path;
    }
    InlineScript script = InlineScript::of(runningIdOf(place, scene), place.component);
    script.scene = &scene == &first ? std::string() : scene.pathInProject;
    return script.name();
}

Finding findingOf(const SceneProblem& problem, const Scene& scene, const Scene& first) {
    const bool isError = problem.severity == Severity::Error;
    const ScenePlace& place = problem.place;
    Finding finding = Finding::of(
        {problem.code, isError ? "Error in the scene" : "Warning about the scene", Rank::Check}, problem.message);
    finding.isNote = !isError;
    finding.addObject(runningIdOf(place, scene));
    if (place.scriptLine > 0) {
        finding.addSource({-1, scriptNameOf(place, scene, first), place.scriptLine});
    } else if (place.rule >= 0) {
        finding.addSource({place.rule, {}, 0});
    }
    return finding;
}

/// As it was written, and in its own folder: the run has it expanded, and with the first scene's paths.
Result<Scene> readEnteredScene(const std::string& path, const RunSetup& setup, const Registry& registry) {
    const SceneFolder first(setup.scene);
    const std::filesystem::path file = first.projectFolder() / pathFromUtf8(path);
    Scene place;
    place.folder = file.parent_path();
    place.pathInProject = path;
    const SceneFolder folder(place);
    const auto readFile = [&](const FilePath& part) -> Result<std::string> {
        const auto known = setup.files.find(first.rebased(part, folder).path);
        return known != setup.files.end() ? known->second : folder.readPrefab(part);
    };
    Result<Scene> scene = setup.readScene({pathToUtf8(file.filename())}, readFile, registry);
    if (scene) {
        scene->folder = place.folder;
        scene->pathInProject = path;
    }
    return scene;
}

std::vector<Finding> checkRunScenes(const RunSetup& setup, const SceneEntries& entries, const Registry& registry,
                                    std::optional<ProjectNames> project) {
    std::vector<Scene> later;
    for (const auto& entry : entries) {
        if (auto scene = readEnteredScene(entry.first, setup, registry)) {
            later.push_back(std::move(*scene));
        }
    }
    // They may be unsaved, or in no project.
    if (!later.empty()) {
        ProjectNames& names = project ? *project : project.emplace();
        names.add(setup.scene);
        std::ranges::for_each(later, [&](const Scene& scene) { names.add(scene); });
    }
    const CheckOptions options{.project = project ? &*project : nullptr};
    std::vector<Finding> found;
    for (const SceneProblem& problem : checkScene(setup.scene, registry, options)) {
        found.push_back(findingOf(problem, setup.scene, setup.scene));
    }
    std::set<std::string> messages;
    std::ranges::transform(found, std::inserter(messages, messages.end()), &Finding::message);
    for (const Scene& scene : later) {
        for (const SceneProblem& problem : checkScene(scene, registry, options)) {
            const bool isShared = !problem.place.prefab.empty() || !problem.place.scriptFile.empty();
            if (messages.insert(problem.message).second || !isShared) {
                Finding& finding = found.emplace_back(findingOf(problem, scene, setup.scene));
                finding.message = asSentence(finding.message);
                finding.moment = entries.at(scene.pathInProject);
            }
        }
    }
    return found;
}

} // namespace

Result<Analysis> analyze(RunSetup setup, const Registry& registry, SearchProgress& progress,
                         std::optional<ProjectNames> project) {
    std::string otherScenes;
    const auto check = [&](const RunSetup& run, const SceneEntries& entries) {
        if (project && !run.scene.pathInProject.empty()) {
            otherScenes = "Any scene of the project that this run did not enter. It began in " +
                          run.scene.pathInProject + (entries.empty() ? ", and stayed there." : ".");
        }
        // A saved run holds its files itself, and `check` would look for them on disk.
        return run.sealed ? std::vector<Finding>() : checkRunScenes(run, entries, registry, std::move(project));
    };
    const auto source = localSource(std::move(setup), registry, [&progress] { return progress.isCancelled(); });
    auto analysis = searchForBugs(*source, check, progress);
    if (analysis && !otherScenes.empty()) {
        analysis->notSearched.insert(analysis->notSearched.begin(), std::move(otherScenes));
    }
    return analysis;
}

} // namespace fw
