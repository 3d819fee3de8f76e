#include "editor/model/base/paths.h"

#include "core/base/text.h"

namespace fw {

std::filesystem::path fullPath(const std::filesystem::path& path) {
    std::error_code error;
    const auto absolute = std::filesystem::absolute(path, error);
    // The file itself may be a link, and keeps the name that the user knows.
    const auto folder = std::filesystem::weakly_canonical(absolute.parent_path(), error);
    return error ? absolute : folder / absolute.filename();
}

std::filesystem::path sceneStem(const std::filesystem::path& file) {
    const std::filesystem::path name = file.extension() == ".json" ? file.stem() : file.filename();
    return name.extension() == ".scene" || name.extension() == ".prefab" ? name.stem() : name;
}

std::string scenePathTo(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return pathToUtf8(file.lexically_normal().lexically_proximate(folder));
}

void rebaseScenePath(std::string& path, const std::filesystem::path& from, const std::filesystem::path& to) {
    const auto old = pathFromUtf8(path);
    if (from == to || path.empty() || old.is_absolute()) {
        return;
    }
    path = scenePathTo(from / old, to);
}

} // namespace fw
