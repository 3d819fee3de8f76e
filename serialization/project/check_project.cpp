#include "serialization/project/check_project.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "core/script/script_info.h"
#include "serialization/project/lone_prefab.h"
#include "serialization/scene/check_file.h"

#include <set>

namespace fw {
namespace {

ProjectNames namesInScenes(const std::filesystem::path& folder, const std::vector<ProjectFile>& files,
                           const Registry& registry) {
    ProjectNames names;
    for (const ProjectFile& file : files) {
        if (file.kind != ProjectFileKind::Scene) {
            continue;
        }
        if (const auto loaded = loadScene(folder / pathFromUtf8(file.path), registry)) {
            names.add(loaded->scene);
        }
    }
    return names;
}

class ProjectCheck {
public:
    ProjectCheck(const std::filesystem::path& project, const Registry& registry)
        : project_(project), folder_(project.filename() == projectFileName ? project.parent_path() : project),
          registry_(registry) {}

    CheckedFiles run() {
        checkProjectFile();
        const std::vector<ProjectFile> files = listProjectFiles(realPath(folder_));
        const ProjectNames names = namesInScenes(realPath(folder_), files, registry_);
        for (const ProjectFile& file : files) {
            if (file.kind == ProjectFileKind::Scene) {
                add(checkSceneFile(pathOf(file), registry_, &names));
            } else if (file.kind == ProjectFileKind::Prefab) {
                add(checkPrefabFile(pathOf(file), registry_, &names));
            }
        }
        for (const ProjectFile& file : files) {
            if (file.kind == ProjectFileKind::Script) {
                checkScript(file);
            }
        }
        return std::move(checked_);
    }

private:
    [[nodiscard]] std::filesystem::path pathOf(const ProjectFile& file) const {
        return (folder_ / pathFromUtf8(file.path)).lexically_normal();
    }

    void checkProjectFile() {
        const auto loaded = loadProject(project_);
        std::vector<Diagnostic> problems = loaded ? loaded->warnings : std::vector<Diagnostic>();
        if (const auto start = sceneFileOf(project_); !start) {
            problems.push_back(start.error());
        } else if (kindOfFile(*start) != ProjectFileKind::Scene) { // It would otherwise be left out.
            add(checkSceneFile(*start, registry_));
        }
        add(std::move(problems));
    }

    /// A script that no scene uses may still be required by a computed name. One that they use has been compiled.
    void checkScript(const ProjectFile& file) {
        const std::string name = pathToUtf8(pathOf(file));
        const auto source = SceneFolder(folder_).readScript({file.path}, scriptFileBytes);
        const auto compiled = source ? checkScriptSyntax(*source, name) : source.error();
        std::vector<Diagnostic> problems;
        if (!compiled && !faultyFiles_.contains(realPath(pathOf(file)))) {
            problems.push_back(compiled.error());
            problems.back().file = name;
        }
        add(std::move(problems));
    }

    void add(std::vector<Diagnostic> problems) {
        ++checked_.count;
        for (Diagnostic& problem : problems) {
            const std::filesystem::path file = realPath(pathFromUtf8(problem.file));
            const bool isError = problem.severity == Severity::Error;
            if (isError) {
                faultyFiles_.insert(file);
            }
            // A script's error comes with the name of each object that runs it.
            const bool ofScript = isError && lowerCaseExtension(file) == ".lua";
            if (listed_.emplace(file, problem.line, problem.column, ofScript ? "" : problem.message).second) {
                checked_.problems.push_back(std::move(problem));
            }
        }
    }

    const std::filesystem::path project_;
    const std::filesystem::path folder_; ///< As the user spelt it, since messages start with it.
    const Registry& registry_;
    CheckedFiles checked_;
    std::set<std::tuple<std::filesystem::path, int, int, std::string>> listed_;
    std::set<std::filesystem::path> faultyFiles_;
};

} // namespace

ProjectNames namesInProject(const std::filesystem::path& folder, const Registry& registry) {
    return namesInScenes(folder, listProjectFiles(folder), registry);
}

CheckedFiles checkFiles(const std::filesystem::path& fileOrProject, const Registry& registry) {
    if (isProject(fileOrProject)) {
        return ProjectCheck(fileOrProject, registry).run();
    }
    const auto project = findProjectFolder(realPath(fileOrProject).parent_path());
    const ProjectNames names = project ? namesInProject(*project, registry) : ProjectNames();
    const auto check = kindOfFile(fileOrProject) == ProjectFileKind::Prefab ? checkPrefabFile : checkSceneFile;
    return {check(fileOrProject, registry, project ? &names : nullptr), 1};
}

} // namespace fw
