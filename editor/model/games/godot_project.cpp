#include "editor/model/games/godot_project.h"

#include "core/base/read_file.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace fw {
namespace {

constexpr auto godotProjectFile = "project.godot";

/// Less its quotes. Empty if there is none.
QString godotSetting(const QString& settings, const QString& key) {
    const QRegularExpression line("^[ \\t]*" + key + R"re(\s*=\s*"?(.*?)"?\s*$)re",
                                  QRegularExpression::MultilineOption);
    return line.match(settings).captured(1);
}

bool hasCSharp(const std::filesystem::path& folder) {
    const QString name = pathText(folder);
    return QDirIterator(name, {"*.csproj"}, QDir::Files).hasNext() &&
           QDirIterator(name, {"*.cs"}, QDir::Files, QDirIterator::Subdirectories).hasNext();
}

} // namespace

bool isGodotProject(const std::filesystem::path& path) {
    return path.filename() == godotProjectFile;
}

Result<GodotProject> readGodotProject(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path file = is_directory(path, ignored) ? path / godotProjectFile : path;
    const std::string shown = pathToUtf8(file);
    if (!isGodotProject(file)) {
        return failure("this is no project.godot; only Godot 3 games are started from here", shown);
    }
    const auto bytes = readRegularFile(file, shown, std::size_t{16} << 20U);
    if (!bytes) {
        return bytes.error();
    }
    const QString settings = toQString(*bytes).remove(QChar::ByteOrderMark);
    const std::filesystem::path folder = realPath(absolute(file, ignored).parent_path());
    constexpr int newestConfigVersion = 4; // Of Godot 3.1 to 3.6.
    if (godotSetting(settings, "config_version").toInt() > newestConfigVersion) {
        return failure("this is a Godot 4 project, and only Godot 3 is supported", shown);
    }
    if (hasCSharp(folder)) {
        return failure("this is a C# project, and only games in GDScript can be recorded", shown);
    }
    if (godotSetting(settings, "run/main_scene").isEmpty()) {
        return failure("the project has no main scene; choose one in Godot's Project Settings, under Application > Run",
                       shown);
    }
    const QString name = godotSetting(settings, "config/name");
    return GodotProject{folder, name.isEmpty() ? pathText(folder.filename()) : name};
}

} // namespace fw
