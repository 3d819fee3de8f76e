#pragma once

#include <QStringList>

// What the debugger reads from a script's text, which need not compile. Lines count from 1.

namespace fw {

[[nodiscard]] QString withPlainBreaks(const std::string& text); ///< With `\n` between lines.
/// Where a line of `before` stands in `after`. 0 if it is gone.
[[nodiscard]] int movedLine(const QString& before, const QString& after, int line);
/// That line, or the next one on which something runs. 0 if there is none.
[[nodiscard]] int nextCodeLine(const QString& text, int line);
/// The name at that offset, with all that leads to it: `self.stats` for a place in `stats` of `self.stats.hp`. Empty
/// for anything else.
[[nodiscard]] QString expressionAt(const QString& text, qsizetype offset);

} // namespace fw
