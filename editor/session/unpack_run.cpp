#include "editor/session/unpack_run.h"

#include "core/scene/read_file.h"
#include "core/scene/text.h"
#include "serialization/json/replace_file.h"

#include <algorithm>

namespace fw {
namespace {

using BytesByPath = std::map<std::filesystem::path, const std::string*>;

bool differsOnDisk(const BytesByPath& files, const std::filesystem::path& folder) {
    return std::any_of(files.begin(), files.end(), [&](const auto& file) {
        const auto path = (folder / file.first).lexically_normal();
        if (std::error_code error; !std::filesystem::exists(path, error)) {
            return false;
        }
        const auto bytes = readRegularFile(path, {}, file.second->size() + 1);
        return !bytes || *bytes != *file.second;
    });
}

} // namespace

Result<std::filesystem::path> unpackRunFiles(const FileSnapshots& files, const std::filesystem::path& base) {
    constexpr std::ptrdiff_t mostClimbs = 16;
    BytesByPath relative;
    std::ptrdiff_t climbs = 0;
    for (const auto& [name, bytes] : files) {
        const std::filesystem::path path = pathFromUtf8(name).lexically_normal();
        const std::ptrdiff_t ups = std::count(path.begin(), path.end(), "..");
        if (!path.has_root_path() && ups <= mostClimbs && name.find('\0') == std::string::npos) {
            relative.emplace(path, &bytes);
            climbs = std::max(climbs, ups);
        }
    }

    std::filesystem::path folder;
    for (int number = 1; folder.empty() || differsOnDisk(relative, folder); ++number) {
        folder = base / std::to_string(number);
        for (std::ptrdiff_t level = 0; level < climbs; ++level) {
            folder /= "scene";
        }
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    for (const auto& [name, bytes] : relative) {
        const auto path = (folder / name).lexically_normal();
        std::filesystem::create_directories(path.parent_path(), error);
        if (const auto written = replaceAtomically(path, *bytes); !written) {
            return written.error();
        }
    }
    return folder;
}

} // namespace fw
