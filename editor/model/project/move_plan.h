#pragma once

#include "editor/model/project/file_moves.h"

#include <map>

namespace fw {

/// All that renaming or moving some files will change on disk.
struct MovePlan {
    struct Rewrite {
        std::filesystem::path file; ///< Where it is before the move.
        std::string before;
        std::string after;
    };

    FileMoves moves;
    std::vector<Rewrite> rewrites{};
    std::vector<std::string> doubts{}; ///< A line for each place that may name a moved file, and is left as it is.
};

/// Reads the project in `folder`, and changes nothing. Fails if a file would be replaced or leave the project, or if a
/// user of one cannot be read or updated.
[[nodiscard]] Result<MovePlan> planMoves(std::vector<FileMove> moves, const std::filesystem::path& folder,
                                         const Registry& registry);

/// If a step fails, those before it are taken back.
Result<void> carryOut(const MovePlan& plan);

/// The text of files that have unsaved changes, by their full paths.
using UnsavedTexts = std::map<std::filesystem::path, std::string>;

/// The other files of the project that name one of `files`, or a file in such a folder; as paths from `folder`.
[[nodiscard]] std::vector<std::string> usersOf(const std::vector<std::filesystem::path>& files,
                                               const std::filesystem::path& folder, const Registry& registry,
                                               const UnsavedTexts& unsaved = {});

/// Whether a file may be made there: inside the project, under a name that is free, and neither hidden nor reserved.
Result<void> checkNewPlace(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace fw
