#pragma once

#include "editor/widgets/theme.h"

#include <QSyntaxHighlighter>

namespace fw {

class LuaHighlighter final : public QSyntaxHighlighter {
public:
    LuaHighlighter(const Theme& theme, QTextDocument* document);

protected:
    void highlightBlock(const QString& line) override;

private:
    /// Gives the position after its end, or the line's length if it goes on in the next.
    int markLongText(const QString& line, int from, int searchFrom, int state);
    [[nodiscard]] ThemeColor colorOfName(const QString& line, int from, const QString& name) const;
    void mark(int from, int to, ThemeColor color);

    const Theme& theme_;
};

} // namespace fw
