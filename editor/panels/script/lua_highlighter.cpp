#include "editor/panels/script/lua_highlighter.h"

#include <framewalk/lifecycle.h>

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace fw {
namespace {

// A block's state tells of a long string or comment that is still open: twice its level, plus 1 for a comment.
constexpr int nothingOpen = -1;

enum TokenGroup : std::uint8_t { LongCommentMark = 1, LongLevel, Comment, String, Number, Name };

class LuaHighlighter final : public QSyntaxHighlighter {
public:
    LuaHighlighter(const Theme& theme, QTextDocument* document) : QSyntaxHighlighter(document), theme_(theme) {
        connect(&theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(R"((--)?\[(=*)\[|(--.*)|("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)|)"
                                              R"((0[xX][[:xdigit:].]+|\d+\.?\d*(?:[eE][-+]?\d+)?)|([A-Za-z_]\w*))");
        setCurrentBlockState(nothingOpen);
        int at = previousBlockState() == nothingOpen ? 0 : markLongText(line, 0, 0, previousBlockState());
        for (auto match = token.match(line, at); match.hasMatch(); match = token.match(line, at)) {
            const auto from = static_cast<int>(match.capturedStart());
            at = static_cast<int>(match.capturedEnd());
            if (match.hasCaptured(Name)) {
                mark(from, at, colorOfName(line, from, match.captured()));
            } else if (match.hasCaptured(Number)) {
                mark(from, at, &ThemeColors::warning);
            } else if (match.hasCaptured(String) || match.hasCaptured(Comment)) {
                mark(from, at, match.hasCaptured(String) ? &ThemeColors::success : &ThemeColors::dimText);
            } else {
                const auto level = static_cast<int>(match.capturedLength(LongLevel));
                at = markLongText(line, from, at, 2 * level + (match.capturedLength(LongCommentMark) > 0 ? 1 : 0));
            }
        }
    }

private:
    /// Gives the position after its end, or the line's length if it goes on in the next.
    int markLongText(const QString& line, int from, int searchFrom, int state) {
        const QString closer = ']' + QString(state / 2, '=') + ']';
        const qsizetype found = line.indexOf(closer, searchFrom);
        const auto end = static_cast<int>(found < 0 ? line.size() : found + closer.size());
        mark(from, end, state % 2 == 1 ? &ThemeColors::dimText : &ThemeColors::success);
        setCurrentBlockState(found < 0 ? state : nothingOpen);
        return end;
    }

    [[nodiscard]] ThemeColor colorOfName(const QString& line, int from, const QString& name) const {
        static const QStringList keywords =
            QStringLiteral(
                "and break do else elseif end false for function goto if in local nil not or repeat return then "
                "true until while")
                .split(' ');
        static const QStringList provided =
            QStringLiteral("self world properties vec objectRef prefabRef math string table print pairs ipairs")
                .split(' ');
        if (keywords.contains(name)) {
            return &ThemeColors::special;
        }
        const QStringView before = QStringView(line).left(from).trimmed();
        const bool isCallback = before.endsWith(u"function") && fromName<Callback>(name.toStdString());
        const bool isField = before.endsWith('.') && !before.endsWith(u"..");
        return isCallback || (!isField && provided.contains(name)) ? &ThemeColors::accent : nullptr;
    }

    void mark(int from, int to, ThemeColor color) {
        if (color != nullptr) {
            setFormat(from, to - from, theme_.colors().*color);
        }
    }

    const Theme& theme_;
};

} // namespace

void highlightLua(const Theme& theme, QTextDocument* document) {
    new LuaHighlighter(theme, document);
}

} // namespace fw
