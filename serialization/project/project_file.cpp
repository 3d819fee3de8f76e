#include "serialization/project/project_file.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/scene_folder.h"
#include "serialization/json/comment_reader.h"
#include "serialization/json/json_document.h"
#include "serialization/json/value_reader.h"
#include "serialization/json/value_writer.h"

#include <algorithm>
#include <array>
#include <re2/re2.h>

namespace fw {
namespace {

constexpr std::string_view projectFormat = "framewalk-project";
constexpr int projectVersion = 1;
constexpr std::size_t projectFileBytes = std::size_t{16} << 20U;

std::filesystem::path projectFileIn(const std::filesystem::path& fileOrFolder) {
    std::error_code ignored;
    return std::filesystem::is_directory(fileOrFolder, ignored) ? fileOrFolder / projectFileName : fileOrFolder;
}

bool readProjectHeader(const ValueReader& in, const JsonNode& root) {
    if (!in.expectObject(root) || !in.require(root, "format")) {
        return false;
    }
    if (root["format"].stringOr("") != projectFormat) {
        return in.expected(root["format"], inQuotes(projectFormat));
    }
    int version = 0;
    return in.read(in.require(root, "version"), version, 1) &&
           (version <= projectVersion ||
            in.fail(root["version"].offset, "the project is of a newer version than this Framewalk reads; update it"));
}

void readProject(const ValueReader& in, const JsonNode& root, Project& project) {
    static constexpr std::array<std::string_view, 4> known{"format", "version", "name", "start"};
    if (const JsonNode& name = root["name"]) {
        in.read(name, project.name);
    }
    if (const JsonNode& start = in.require(root, "start"); in.read(start, project.start)) {
        if (project.start.find('\\') != std::string::npos) {
            in.warn(start.offset, R"(a backslash in a path is read as "/")");
            std::replace(project.start.begin(), project.start.end(), '\\', '/');
        }
        if (const auto file = SceneFolder(project.folder).fromProject(project.start); !file) {
            in.fail(start.offset, R"("start": )" + file.error().message);
        }
    }
    in.keepUnknownMembers(root, known, project.unknown);
}

ProjectFileKind kindOfJsonFile(const std::filesystem::path& file, const RE2& format) {
    constexpr std::size_t usualHead = 4096;
    std::string text = peekText(file, usualHead);
    if (text.size() >= usualHead && !RE2::PartialMatch(text, format)) {
        text = peekText(file, limits::sceneFileBytes);
    }
    std::string name;
    RE2::PartialMatch(text, format, &name);
    return name.empty() ? ProjectFileKind::Other : name == "scene" ? ProjectFileKind::Scene : ProjectFileKind::Prefab;
}

} // namespace

bool isProject(const std::filesystem::path& fileOrFolder) {
    const std::filesystem::path file = projectFileIn(fileOrFolder);
    std::error_code ignored;
    return file.filename() == projectFileName && std::filesystem::is_regular_file(file, ignored);
}

Result<LoadedProject> loadProject(const std::filesystem::path& fileOrFolder) {
    const std::filesystem::path file = projectFileIn(fileOrFolder);
    auto source = TextSource::read(file, projectFileBytes);
    if (!source) {
        return source.error();
    }
    JsonDocument document;
    if (const auto parsed = document.parse(*source); !parsed) {
        return parsed.error();
    }
    if (!document.repeatedKeys().empty()) {
        return document.repeatedKeys().front();
    }
    auto comments = document.hasComments() ? readComments(*source) : Comments{};
    if (!comments) {
        return comments.error();
    }
    Project project{.name = {}, .start = {}, .comments = std::move(*comments), .folder = realPath(file.parent_path())};
    project.name = pathToUtf8(project.folder.filename());
    DiagnosticList diagnostics;
    if (const ValueReader in(*source, diagnostics); readProjectHeader(in, document.root())) {
        readProject(in, document.root(), project);
    }
    if (diagnostics.hasErrors()) {
        return diagnostics.firstError();
    }
    return LoadedProject{std::move(project), diagnostics.take()};
}

std::string projectText(const Project& project) {
    std::string text;
    JsonWriter json(text, project.comments);
    json.beginObject(JsonWriter::Layout::ItemPerLine);
    json.key("format").string(projectFormat);
    json.key("version").integer(projectVersion);
    json.key("name").string(project.name);
    json.key("start").string(project.start);
    writeFields(json, project.unknown);
    json.end();
    return text + '\n';
}

Result<std::filesystem::path> sceneFileOf(const std::filesystem::path& sceneOrProject) {
    if (!isProject(sceneOrProject)) {
        return sceneOrProject;
    }
    const auto loaded = loadProject(sceneOrProject);
    if (!loaded) {
        return loaded.error();
    }
    const std::filesystem::path file = projectFileIn(sceneOrProject);
    std::filesystem::path start = file.parent_path() / pathFromUtf8(loaded->project.start);
    if (std::error_code ignored; !std::filesystem::is_regular_file(start, ignored)) {
        return failure("its start scene " + inQuotes(loaded->project.start) + " is not there", pathToUtf8(file));
    }
    return start;
}

ProjectFileKind kindOfFile(const std::filesystem::path& file) {
    using enum ProjectFileKind;
    static constexpr std::array<std::pair<std::string_view, ProjectFileKind>, 8> kinds{{{".lua", Script},
                                                                                        {".gltf", Model},
                                                                                        {".glb", Model},
                                                                                        {".png", Image},
                                                                                        {".jpg", Image},
                                                                                        {".jpeg", Image},
                                                                                        {".wav", Sound},
                                                                                        {".ogg", Sound}}};
    static const RE2 format(R"re("format"\s*:\s*"framewalk-(scene|prefab)")re", RE2::Latin1);
    const std::string extension = lowerCaseExtension(file);
    if (extension == ".json") {
        return kindOfJsonFile(file, format);
    }
    const auto* found = std::ranges::find(kinds, extension, [](const auto& kind) { return kind.first; });
    return found != kinds.end() ? found->second : Other;
}

std::vector<ProjectFile> listProjectFiles(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::vector<ProjectFile> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        if (isHiddenPath(entry->path().filename()) || (entry->is_directory(ignored) && isProject(entry->path()))) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            files.push_back({pathToUtf8(entry->path().lexically_relative(folder)), kindOfFile(entry->path())});
        }
    }
    std::ranges::sort(files, {}, &ProjectFile::path);
    return files;
}

} // namespace fw
