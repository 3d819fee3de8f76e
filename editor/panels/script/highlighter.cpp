#include "editor/panels/script/highlighter.h"

#include "editor/model/scripts/lua_text.h"

#include <framewalk/lifecycle.h>

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace fw {
namespace {

struct Language {
    const char* fileEndings;
    const char* comment;    ///< Begins one that ends with its line.
    const char* longOpener; ///< A pattern for what begins a string or a comment that may go on in the next line.
    const char* keywords;
    const char* provided;
};

constexpr std::array<Language, 3> languages{{
    {"lua", "--", R"((?:--)?\[=*\[)", luaKeywords,
     "self world properties vec color list require objectRef prefabRef math string table print pairs ipairs"},
    {"gd tscn tres", "#", R"(""")",
     "and as assert await break breakpoint class class_name const continue elif else enum export extends false for "
     "func if in is master match not null onready or pass puppet remote remotesync return setget signal static tool "
     "true var void while yield",
     "self preload load print PI TAU INF NAN bool int float"},
    {"js mjs cjs jsx ts mts tsx", "//", R"(/\*|`)",
     "async await break case catch class const continue default delete do else enum export extends false finally for "
     "from function if import in instanceof interface let new null of return static switch throw true try typeof "
     "undefined var void while yield",
     "this super console Math"},
}};

// A block's state is the index of the opener of a long string or comment that is still open.
constexpr int nothingOpen = -1;
constexpr int longestHighlighted = 5000; ///< A longer line was made by a program.

enum TokenGroup : std::uint8_t { LongOpener = 1, Comment, String, Number, Name };

class Highlighter final : public QSyntaxHighlighter {
public:
    Highlighter(const Theme& theme, QTextDocument* document, const Language& language)
        : QSyntaxHighlighter(document), theme_(theme), comment_(language.comment),
          keywords_(QString(language.keywords).split(' ')), provided_(QString(language.provided).split(' ')),
          token_(QString(R"((%1)|(%2.*)|("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)|)"
                         R"((0[xX][[:xdigit:].]+|\d+\.?\d*(?:[eE][-+]?\d+)?)|([A-Za-z_]\w*))")
                     .arg(language.longOpener, comment_)) {
        connect(&theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& line) override {
        setCurrentBlockState(nothingOpen);
        int at = previousBlockState() == nothingOpen ? 0 : markLongText(line, 0, 0, previousBlockState());
        for (auto match = token_.match(line, at); match.hasMatch() && at < longestHighlighted;
             match = token_.match(line, at)) {
            const auto from = static_cast<int>(match.capturedStart());
            at = static_cast<int>(match.capturedEnd());
            if (match.hasCaptured(Name)) {
                mark(from, at, colorOfName(line, from, match.captured()));
            } else if (match.hasCaptured(Number)) {
                mark(from, at, &ThemeColors::warning);
            } else if (match.hasCaptured(String) || match.hasCaptured(Comment)) {
                mark(from, at, match.hasCaptured(String) ? &ThemeColors::success : &ThemeColors::dimText);
            } else {
                if (!openers_.contains(match.captured())) {
                    openers_ << match.captured();
                }
                at = markLongText(line, from, at, static_cast<int>(openers_.indexOf(match.captured())));
            }
        }
    }

private:
    /// Gives the position after its end, or the line's length if it goes on in the next.
    int markLongText(const QString& line, int from, int searchFrom, int state) {
        const QString& opener = openers_[state];
        // It ends with its opener's mirror image.
        QString closer = QString(opener).remove(comment_).replace('[', ']');
        std::reverse(closer.begin(), closer.end());
        const qsizetype found = line.indexOf(closer, searchFrom);
        const auto end = static_cast<int>(found < 0 ? line.size() : found + closer.size());
        mark(from, end, opener.front() == comment_.front() ? &ThemeColors::dimText : &ThemeColors::success);
        setCurrentBlockState(found < 0 ? state : nothingOpen);
        return end;
    }

    [[nodiscard]] ThemeColor colorOfName(const QString& line, int from, const QString& name) const {
        const QStringView before = QStringView(line).left(from).trimmed();
        if (before.endsWith('.') && !before.endsWith(u"..")) {
            return nullptr; // A field may have any name.
        }
        if (keywords_.contains(name)) {
            return &ThemeColors::special;
        }
        const bool isCallback = before.endsWith(u"function") && fromName<Callback>(name.toStdString());
        return isCallback || provided_.contains(name) ? &ThemeColors::accent : nullptr;
    }

    void mark(int from, int to, ThemeColor color) {
        if (color != nullptr) {
            setFormat(from, to - from, theme_.colors().*color);
        }
    }

    const Theme& theme_;
    const QString comment_;
    const QStringList keywords_;
    const QStringList provided_;
    const QRegularExpression token_;
    QStringList openers_;
};

} // namespace

void highlightCode(const Theme& theme, QTextDocument* document, const QString& fileEnding) {
    for (const Language& language : languages) {
        if (QString(language.fileEndings).split(' ').contains(fileEnding, Qt::CaseInsensitive)) {
            new Highlighter(theme, document, language);
        }
    }
}

} // namespace fw
