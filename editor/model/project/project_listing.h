#pragma once

#include "serialization/project/project_file.h"

#include <atomic>

namespace fw {

/// A file or folder of a project.
struct ProjectEntry {
    std::string path; ///< From the project's folder, with `/`.
    ProjectFileKind kind = ProjectFileKind::Other;
    bool isFolder = false;
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type modified{};

    bool operator==(const ProjectEntry&) const = default;
};

struct ProjectListing {
    std::vector<ProjectEntry> entries; ///< Sorted by path.
    bool complete = true;              ///< False if there was too much, and the rest was left out.

    [[nodiscard]] const ProjectEntry* find(std::string_view path) const;
    bool operator==(const ProjectListing&) const = default;
};

/// Leaves out what `listProjectFiles` does. A folder that is no project may be anything, even a home folder, so only
/// its upper levels are listed. A file that `known` has with the same size and time is not read again.
[[nodiscard]] ProjectListing listFolder(const std::filesystem::path& folder, const ProjectListing& known = {},
                                        const std::atomic<bool>* cancelled = nullptr);

} // namespace fw
