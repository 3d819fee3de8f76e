#include "app/commands.h"
#include "app/outputs.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "serialization/import/import.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

#include <algorithm>
#include <iostream>

namespace fw {

namespace {

/// Pyrite64's scenes may share a name, but not a folder.
std::string folderNameOf(const ProjectScene& scene) {
    return pathToUtf8(scene.file.parent_path().filename());
}

std::string listOfScenes(const std::vector<ProjectScene>& scenes) {
    std::string text;
    for (const ProjectScene& scene : scenes) {
        const std::string folder = folderNameOf(scene);
        text += "  " + printable(scene.name + (folder != scene.name ? " (or " + folder + ")" : "")) + "\n";
    }
    return text;
}

std::vector<ProjectScene> scenesCalled(std::vector<ProjectScene> scenes, const std::string& name) {
    const auto inFolder = [&](const ProjectScene& scene) { return folderNameOf(scene) == name; };
    const bool byFolder = std::any_of(scenes.begin(), scenes.end(), inFolder);
    std::erase_if(scenes, [&](const ProjectScene& scene) { return byFolder ? !inFolder(scene) : scene.name != name; });
    return scenes;
}

/// Whether saving the scene there would lose something, such as edits made since an earlier import.
bool holdsAnotherScene(const std::filesystem::path& output, const Scene& scene, const Registry& registry) {
    std::error_code ignored;
    if (isStream(output) || !std::filesystem::is_regular_file(output, ignored) ||
        std::filesystem::is_empty(output, ignored)) {
        return false;
    }
    const auto old = loadScene(output, registry);
    return !old || writeScene(old->scene, registry, {}, PrefabFiles::Named).text !=
                       writeScene(scene, registry, {scene.folder, folderOfFile(output)}, PrefabFiles::Named).text;
}

ExitCode importAndSave(const std::filesystem::path& file, const Arguments& arguments) {
    // No input needs listing: none is a Framewalk scene, so the check of the output's kind refuses them all.
    if (const auto refused = refuseOutput(arguments, "output", OutputKind::Scene)) {
        return *refused;
    }
    const std::filesystem::path output = arguments.path("output");
    const auto imported = importScene(file, output.parent_path());
    if (!imported) {
        return fail(imported.error());
    }
    report(imported->warnings);
    const Registry registry = Registry::withBuiltIns();
    const bool toStandardOutput = output == "-";
    if (toStandardOutput) {
        std::cout << sceneText(imported->scene, registry);
    } else if (!arguments.has("force") && holdsAnotherScene(output, imported->scene, registry)) {
        return fail(
            failure("this scene differs from what the import gives; use --force to replace it", pathToUtf8(output)));
    } else if (const auto saved = saveScene(imported->scene, output, registry); !saved) {
        return fail(saved.error());
    }
    std::ostream& out = toStandardOutput ? std::cerr : std::cout;
    out << printable(imported->summary) << '\n';
    for (const std::string& line : imported->report) {
        out << "  " << line << '\n';
    }
    return ExitCode::Fine;
}

ExitCode runImport(const Arguments& arguments) {
    const std::filesystem::path file = pathFromUtf8(arguments.operands.front());
    if (const auto format = recogniseImport(file); !format || !isProject(*format)) {
        return format && arguments.has("scene") ? wrongUsage("--scene needs a project file, and this is a single scene")
                                                : importAndSave(file, arguments);
    }
    const auto scenes = listProjectScenes(file);
    if (!scenes) {
        return fail(scenes.error());
    }
    const auto chosen = arguments.has("scene") ? scenesCalled(*scenes, arguments.text("scene")) : *scenes;
    if (chosen.size() != 1) {
        const std::string cause = chosen.empty() ? "it has no scene " + inQuotes(arguments.text("scene"))
                                                 : "it has " + counted(chosen.size(), "scene");
        report(failure(cause + "; choose one of these with --scene", pathToUtf8(file)));
        std::cerr << listOfScenes(chosen.empty() ? *scenes : chosen);
        return chosen.empty() ? ExitCode::BadInput : ExitCode::WrongUsage;
    }
    return importAndSave(chosen.front().file, arguments);
}

} // namespace

Command importCommand() {
    return {"import",
            "Convert a Pyrite64 scene, a GameMaker room or a glTF file",
            {"FILE"},
            {{"output", Option::Kind::File, "SCENE", "Where to save the scene", Option::Use::Required, "o"},
             {"scene", Option::Kind::Text, "NAME", "Which scene or room to take, if FILE is a project with several"},
             {"force", Option::Kind::Flag, "", "Replace SCENE even if it is a scene that differs from the result"}},
            &runImport};
}

} // namespace fw
