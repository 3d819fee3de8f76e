#include "core/base/real_path.h"

#include "core/base/text.h"

#include <algorithm>

namespace fw {
namespace {

std::filesystem::path resolveLinks(const std::filesystem::path& absolute, int& linksLeft) {
    std::filesystem::path real = absolute.root_path();
    for (const std::filesystem::path& part : absolute.relative_path()) {
        if (part == "..") {
            real = real.parent_path();
        } else if (!part.empty() && part != ".") {
            real /= part;
            if (std::error_code error; std::filesystem::is_symlink(real, error) && linksLeft-- > 0) {
                real = resolveLinks(real.parent_path() / std::filesystem::read_symlink(real, error), linksLeft);
            }
        }
    }
    return real;
}

} // namespace

std::filesystem::path realPath(const std::filesystem::path& path) {
    int linksLeft = 64; // More than the system follows, so a path that is left unresolved cannot be opened.
    std::error_code ignored;
    return resolveLinks(std::filesystem::current_path(ignored) / path, linksLeft);
}

bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string lowerCaseExtension(const std::filesystem::path& path) {
    return lowerCased(pathToUtf8(path.extension()));
}

bool isHiddenPath(const std::filesystem::path& path) {
    return std::any_of(path.begin(), path.end(), [](const std::filesystem::path& part) {
        return part != "." && part != ".." && part.native().starts_with('.');
    });
}

} // namespace fw
