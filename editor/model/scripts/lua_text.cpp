#include "editor/model/scripts/lua_text.h"

#include <QRegularExpression>

namespace fw {
namespace {

QRegularExpressionMatchIterator commentsAndStringsOf(const QString& text) {
    static const QRegularExpression skipped(
        R"((?:--)?\[(=*)\[.*?(?:\]\1\]|\z)|--[^\n]*|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)",
        QRegularExpression::DotMatchesEverythingOption);
    return skipped.globalMatch(text);
}

QStringList trimmedLines(const QString& text) {
    QStringList lines = text.split('\n');
    for (QString& line : lines) {
        line = line.trimmed();
    }
    return lines;
}

/// The same as `movedLine` within the part that differs, with indices from 0. -1 if the line is gone.
qsizetype indexAmongChanged(const QStringList& before, const QStringList& after, qsizetype index) {
    const QString& wanted = before[index];
    qsizetype found = -1;
    for (qsizetype turns = before.first(index + 1).count(wanted); turns > 0; --turns) {
        found = std::max(found, after.indexOf(wanted, found + 1));
    }
    if (found >= 0 || after.isEmpty()) {
        return found;
    }
    if (before.size() == after.size()) {
        return index;
    }
    const auto joined = std::ranges::find_if(after, [&](const QString& line) { return line.contains(wanted); });
    return joined != after.end() ? joined - after.begin() : index == 0 ? 0 : -1;
}

} // namespace

QString withPlainBreaks(const std::string& text) {
    return QString::fromStdString(text).replace("\r\n", "\n").replace('\r', '\n');
}

QString bareCode(const QString& text) {
    QString code = text;
    for (const QRegularExpressionMatch& match : commentsAndStringsOf(text)) {
        std::replace_if(
            code.begin() + match.capturedStart(), code.begin() + match.capturedEnd(),
            [](QChar it) { return it != '\n'; }, QChar(' '));
    }
    return code;
}

qsizetype openLiteralStart(const QString& text) {
    const QString longer = text + 'x';
    for (const QRegularExpressionMatch& match : commentsAndStringsOf(longer)) {
        if (match.capturedEnd() == longer.size()) {
            return match.capturedStart();
        }
    }
    return -1;
}

int movedLine(const QString& before, const QString& after, int line) {
    const QStringList from = trimmedLines(before);
    const QStringList to = trimmedLines(after);
    const qsizetype head = std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin();
    const qsizetype tail =
        std::mismatch(from.rbegin(), from.rend() - head, to.rbegin(), to.rend() - head).first - from.rbegin();
    if (line <= head) {
        return line;
    }
    if (line > from.size() - tail) {
        return static_cast<int>(line + to.size() - from.size());
    }
    const qsizetype index = indexAmongChanged(from.sliced(head, from.size() - head - tail),
                                              to.sliced(head, to.size() - head - tail), line - 1 - head);
    return index < 0 ? 0 : static_cast<int>(head + index + 1);
}

int nextCodeLine(const QString& text, int line) {
    static const QRegularExpression keyword(R"(\b(function|if|do|end|return)\b)");
    static const QRegularExpression idle(R"(^(else|do|then|repeat|(local\s+)?function\b[^()]*\([^()]*\))?$)");
    const QStringList lines = trimmedLines(bareCode(text));
    // An `end` runs only where a function comes to it, and not after a `return`.
    std::vector<bool> endRuns;
    for (int number = 1; number <= lines.size(); ++number) {
        const QString& code = lines[number - 1];
        const bool isIdle = idle.match(code).hasMatch() || (code == "end" && !endRuns.empty() && !endRuns.back());
        if (number >= line && !isIdle) {
            return number;
        }
        for (const QRegularExpressionMatch& match : keyword.globalMatch(code)) {
            const QString word = match.captured();
            if (word != "end" && word != "return") {
                endRuns.push_back(word == "function");
            } else if (!endRuns.empty()) {
                word == "end" ? endRuns.pop_back() : static_cast<void>(endRuns.back() = false);
            }
        }
    }
    return 0;
}

QString expressionAt(const QString& text, qsizetype offset) {
    static const QRegularExpression name(R"((?<![\w:])(?<![^.]\.)[A-Za-z_]\w*)");
    static const QRegularExpression step(R"(\G(?:\.[A-Za-z_]\w*|\[[^\[\]\n]+\]))");
    if (offset < 0 || offset >= text.size()) {
        return {};
    }
    QString found;
    // The last that reaches the offset is the innermost: `i` in `list[i]`.
    for (const QRegularExpressionMatch& match : name.globalMatch(bareCode(text), text.lastIndexOf('\n', offset) + 1)) {
        if (match.capturedStart() > offset) {
            break;
        }
        qsizetype end = match.capturedEnd();
        for (auto next = step.match(text, end); end <= offset && next.hasMatch(); next = step.match(text, end)) {
            end = next.capturedEnd();
        }
        if (end > offset) {
            found = text.sliced(match.capturedStart(), end - match.capturedStart());
        }
    }
    return found;
}

} // namespace fw
