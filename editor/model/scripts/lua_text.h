#pragma once

#include <QStringList>

// What the editor reads from a script's text, which need not compile. Lines count from 1.

namespace fw {

inline constexpr const char* luaKeywords =
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

[[nodiscard]] QString withPlainBreaks(const std::string& text); ///< With `\n` between lines.
/// With spaces in place of comments and strings.
[[nodiscard]] QString bareCode(const QString& text);
/// Where the comment or string begins that is still open at the text's end. -1 if none is.
[[nodiscard]] qsizetype openLiteralStart(const QString& text);
/// Where a line of `before` stands in `after`. 0 if it is gone.
[[nodiscard]] int movedLine(const QString& before, const QString& after, int line);
/// That line, or the next one on which something runs. 0 if there is none.
[[nodiscard]] int nextCodeLine(const QString& text, int line);
/// The name at that offset, with all that leads to it: `self.stats` for a place in `stats` of `self.stats.hp`. Empty
/// for anything else.
[[nodiscard]] QString expressionAt(const QString& text, qsizetype offset);

} // namespace fw
