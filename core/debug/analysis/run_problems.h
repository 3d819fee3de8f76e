#pragma once

#include "core/debug/analysis/finding.h"
#include "core/debug/findings/search_progress.h"

namespace fw {

class History;
struct Problem;

inline constexpr std::size_t mostProblems = 100; ///< That become findings.

/// `subject` is the id of the message's.
[[nodiscard]] Finding findingOf(const Problem& problem, const History& history, const ObjectId& subject);

/// By a scene's path in the project, the end of the frame in which the run first entered it.
using SceneEntries = std::map<std::string, Position>;

/// What an ordinary run came to.
struct RunProblems {
    std::vector<Finding> found; ///< One for each site of a warning or an error.

    SceneEntries laterScenes;

    FrameNumber lastFrame = 0;
    Seq recordCount = 0;
    std::optional<std::string> stop; ///< The limit that ended it early.
    bool hasErrors = false;
    bool hasPlugins = false;
};

/// Runs the source, which must not have started, through its setup's `lastFrame`.
[[nodiscard]] Result<RunProblems> runForProblems(RunSource& source, SearchProgress& progress);

} // namespace fw
