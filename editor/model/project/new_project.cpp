#include "editor/model/project/new_project.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/new_files.h"
#include "serialization/project/project_file.h"

#include <QDirIterator>
#include <map>

namespace fw {
namespace {

/// By a file's path in the project, its resource.
std::map<std::string, std::string> filesOfTemplate(ProjectTemplate kind) {
    std::map<std::string, std::string> files{{".luarc.json", "templates/luarc.json"},
                                             {".framewalk/framewalk.lua", "lua/framewalk.lua"}};
    if (kind == ProjectTemplate::Empty) {
        files["scenes/main.scene.json"] = "templates/scene.json";
        return files;
    }
    const QDir starter(":/templates/starter");
    for (QDirIterator found(starter.path(), QDir::Files, QDirIterator::Subdirectories); found.hasNext();) {
        const std::string path = starter.relativeFilePath(found.next()).toStdString();
        files[path] = "templates/starter/" + path;
    }
    return files;
}

} // namespace

Result<void> checkProjectFolder(const std::filesystem::path& folder) {
    const QFileInfo info(pathText(folder));
    if (!folder.is_absolute()) {
        return failure("give the folder's full path");
    }
    if (info.exists() && !info.isDir()) {
        return failure("there is a file of that name", pathToUtf8(folder));
    }
    if (info.exists() && !QDir(info.filePath()).isEmpty(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)) {
        return failure("this folder is not empty", pathToUtf8(folder));
    }
    return {};
}

Result<void> createProject(const std::filesystem::path& folder, const QString& name, ProjectTemplate kind) {
    Result<void> done = checkProjectFolder(folder);
    std::vector<std::filesystem::path> made;
    std::error_code ignored;
    for (const auto& [path, resource] : filesOfTemplate(kind)) {
        // Only a hidden one can be there.
        if (const auto file = folder / pathFromUtf8(path); done && !std::filesystem::exists(file, ignored)) {
            done = createFromResource(resource, made.emplace_back(file));
        }
    }
    if (done) {
        const char* start = kind == ProjectTemplate::Empty ? "scenes/main.scene.json" : "scenes/title.scene.json";
        done = replaceAtomically(folder / projectFileName, projectText({.name = name.toStdString(), .start = start}));
    }
    for (std::size_t index = 0; !done && index < made.size(); ++index) {
        QFile::remove(pathText(made[index]));
        QDir().rmdir(pathText(made[index].parent_path()));
    }
    return done;
}

Result<void> setStartScene(const std::filesystem::path& folder, const std::string& start) {
    Project project{.name = pathToUtf8(folder.filename()), .start = {}};
    if (isProject(folder)) {
        auto loaded = loadProject(folder);
        if (!loaded) {
            return loaded.error();
        }
        project = std::move(loaded->project);
    }
    project.start = start;
    return replaceAtomically(folder / projectFileName, projectText(project));
}

} // namespace fw
