#include "core/scene/scene_folder.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/real_path.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace fw {
namespace {

Diagnostic notInTheRun(const FilePath& file) {
    return failure("the saved run does not hold this file", file.path);
}

bool hasAssetSignature(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF") || bytes.starts_with("glTF");
}

} // namespace

bool hasAssetExtension(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 9> extensions{".lua",   ".gltf", ".glb", ".bin", ".glbin",
                                                         ".glbuf", ".png",  ".jpg", ".jpeg"};
    return std::ranges::find(extensions, lowerCaseExtension(path)) != extensions.end();
}

SceneFolder::SceneFolder(const Scene& scene)
    : path_(scene.folder), sandbox_(scene.sandbox), inProject_(pathFromUtf8(scene.pathInProject).parent_path()) {}

std::filesystem::path SceneFolder::projectFolder() const {
    return realPath(path_ / std::filesystem::path(".").lexically_relative(inProject_));
}

Result<FilePath> SceneFolder::fromProject(std::string_view path) const {
    const std::filesystem::path given = pathFromUtf8(path).lexically_normal();
    const FilePath file{pathToUtf8(given.lexically_relative(inProject_))};
    if (given.empty() || given.has_root_path() || *given.begin() == ".." || !holds(file)) {
        return failure(inQuotes(path) + " is not a path inside the project's folder");
    }
    return file;
}

std::string SceneFolder::inProject(const FilePath& file) const {
    return pathToUtf8((inProject_ / pathFromUtf8(file.path)).lexically_normal());
}

FilePath SceneFolder::rebased(const FilePath& file, const SceneFolder& other) const {
    if (file.path.empty() || other.inProject_ == inProject_ || pathFromUtf8(file.path).has_root_path()) {
        return file;
    }
    return {pathToUtf8(pathFromUtf8(other.inProject(file)).lexically_relative(inProject_))};
}

Result<std::filesystem::path> SceneFolder::locate(const FilePath& file) const {
    if (file.path.find('\0') != std::string::npos) { // The system would take it for the path's end.
        return failure("a path cannot hold a null character", file.path);
    }
    const std::filesystem::path given = pathFromUtf8(file.path);
    if (!isSandboxed()) {
        return path_ / given;
    }
    auto inside = given.has_root_path() ? sandbox_ / given.lexically_normal().relative_path()
                                        : (path_ / given).lexically_normal();
    if (!liesWithin(realPath(inside), realPath(sandbox_))) {
        return notInTheRun(file);
    }
    return inside;
}

bool SceneFolder::isRegularFile(const FilePath& file) const {
    const auto located = locate(file);
    std::error_code ignored;
    return located && std::filesystem::is_regular_file(*located, ignored);
}

bool SceneFolder::holds(const FilePath& file) const {
    const auto located = locate(file);
    if (!located || isSandboxed()) {
        return static_cast<bool>(located);
    }
    const std::filesystem::path real = realPath(*located);
    const std::filesystem::path folder = projectFolder();
    return liesWithin(real, folder) && !isHiddenPath(real.lexically_relative(folder));
}

Result<std::string> SceneFolder::readAny(const FilePath& file, std::size_t maxBytes) const {
    const auto located = locate(file);
    if (!located) {
        return located.error();
    }
    return isSandboxed() && !isRegularFile(file) ? notInTheRun(file) : readRegularFile(*located, file.path, maxBytes);
}

Result<std::string> SceneFolder::read(const FilePath& file) const {
    auto bytes = readAny(file, limits::sceneFileBytes);
    // Any file can be read as vertices, and a script could then leak its bytes by casting rays.
    if (bytes && !holds(file) && !hasAssetExtension(realPath(*locate(file))) && !hasAssetSignature(*bytes)) {
        return failure("outside the project's folder, only scripts, models, their .bin buffers and images are read",
                       file.path);
    }
    return bytes;
}

Result<void> SceneFolder::checkScriptName(const FilePath& file) const {
    const auto located = locate(file);
    if (!located) {
        return located.error();
    }
    if (!isSandboxed() && lowerCaseExtension(realPath(*located)) != ".lua") {
        return failure(lowerCaseExtension(*located) == ".lua"
                           ? "this is a link to a file whose name does not end in .lua"
                           : "the name of a script's file must end in .lua",
                       file.path);
    }
    return {};
}

Result<std::string> SceneFolder::readScript(const FilePath& file, std::size_t maxBytes) const {
    auto bytes = readScriptBytes(file, maxBytes);
    return bytes ? decodeText(std::move(*bytes), file.path) : bytes;
}

Result<std::string> SceneFolder::readScriptBytes(const FilePath& file, std::size_t maxBytes) const {
    const auto named = checkScriptName(file);
    return named ? readAny(file, maxBytes) : named.error();
}

Result<std::string> SceneFolder::readPrefab(const FilePath& file) const {
    return readAny(file, limits::sceneFileBytes);
}

} // namespace fw
