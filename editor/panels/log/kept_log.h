#pragma once

#include "editor/model/navigation/navigator.h"
#include "editor/widgets/row_list.h"

#include <vector>

namespace fw {

/// A line of the log, in a form that outlasts its run.
struct KeptLine {
    ListRow row; ///< Without its icon, which follows the theme.
    Severity severity = Severity::Log;
    QString object;
    RunPlace place;
};

struct KeptLog {
    static constexpr std::size_t mostLines = 10'000;

    std::vector<KeptLine> lines;
    std::size_t leftOut = 0; ///< Those before the first.
};

/// The row of a message.
[[nodiscard]] ListRow logRowOf(const Theme& theme, const History& history, const Record& record);

/// The run must be one that `canReplay`.
[[nodiscard]] KeptLog keepLog(const Theme& theme, const Player& player);

} // namespace fw
