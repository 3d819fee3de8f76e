#include "editor/files/lent_scripts.h"

#include "core/scene/references.h"
#include "core/scene/text.h"
#include "editor/files/paths.h"
#include "editor/window/dialogs.h"
#include "serialization/json/replace_file.h"
#include "serialization/json/text_source.h"

#include <QSettings>
#include <algorithm>

namespace fw {
namespace {

constexpr std::size_t longestLentScript = std::size_t{64} << 20U;

bool liesBelow(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// A path that climbs out of the scene's folder, as one of a run may, stays inside the new one.
std::filesystem::path withoutClimbs(const std::string& path) {
    std::filesystem::path inside;
    for (const auto& part : pathFromUtf8(path).lexically_normal().relative_path()) {
        inside = part == ".." ? inside / "up" : inside / part;
    }
    return inside;
}

} // namespace

bool isLent(const std::filesystem::path& file, const QSettings& settings) {
    const std::filesystem::path home = pathOf(settings.fileName()).parent_path();
    return liesBelow(fullPath(file), fullPath(home / "examples")) || liesBelow(fullPath(file), fullPath(home / "runs"));
}

Result<ScriptCopies> copyLentScripts(Scene& scene, const QSettings& settings, const std::filesystem::path& sceneFile) {
    if (!isLent(scene.folder / "scene", settings) || isLent(sceneFile, settings)) {
        return ScriptCopies();
    }
    std::map<std::string, std::string> texts;
    for (const std::string& path : filePathsOf(scene)) {
        const auto file = scene.folder / pathFromUtf8(path);
        if (path.ends_with(".lua") && isLent(file, settings)) {
            if (auto text = readFileBytes(file, longestLentScript)) {
                texts.emplace(path, std::move(*text));
            }
        }
    }

    std::error_code ignored;
    std::filesystem::path folder = sceneFile.parent_path();
    const auto isTaken = [&](const auto& script) {
        return std::filesystem::exists(folder / withoutClimbs(script.first), ignored);
    };
    for (int number = 1; std::ranges::any_of(texts, isTaken); ++number) {
        folder = sceneFile.parent_path() / sceneFile.stem();
        folder += number == 1 ? "" : "-" + std::to_string(number);
    }
    ScriptCopies copies;
    for (const auto& [path, text] : texts) {
        const std::filesystem::path& copy = copies[path] = folder / withoutClimbs(path);
        std::filesystem::create_directories(copy.parent_path(), ignored);
        if (const auto written = replaceAtomically(copy, text); !written) {
            return written.error();
        }
    }
    rewriteFilePaths(scene, [&](std::string& path) {
        if (const auto copy = copies.find(path); copy != copies.end()) {
            path = scenePathTo(copy->second, scene.folder);
        }
    });
    return copies;
}

} // namespace fw
