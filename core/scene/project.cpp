#include "core/scene/project.h"

#include "core/base/real_path.h"
#include "core/base/text.h"

namespace fw {

std::optional<std::filesystem::path> findProjectFolder(const std::filesystem::path& folder) {
    for (std::filesystem::path above = realPath(folder);; above = above.parent_path()) {
        if (std::error_code ignored; std::filesystem::is_regular_file(above / projectFileName, ignored)) {
            return above;
        }
        if (!above.has_relative_path()) {
            return std::nullopt;
        }
    }
}

std::string pathInProject(const std::filesystem::path& file) {
    const std::filesystem::path real = realPath(file);
    return folderInProject(real.parent_path()) + pathToUtf8(real.filename());
}

std::string folderInProject(const std::filesystem::path& folder) {
    const std::filesystem::path real = realPath(folder);
    const std::filesystem::path project = findProjectFolder(real).value_or(real);
    return project == real ? std::string() : pathToUtf8(real.lexically_relative(project)) + "/";
}

} // namespace fw
