#include "serialization/json/json_syntax.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <algorithm>

namespace fw {
namespace {

bool isJsonSpace(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

bool isDigitOrPoint(char letter) {
    return (letter >= '0' && letter <= '9') || letter == '.';
}

std::size_t skipDigits(std::string_view text, std::size_t at) {
    while (at < text.size() && isDigitOrPoint(text[at])) {
        ++at;
    }
    return at;
}

std::size_t skipSpaces(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] == ' ') {
        ++at;
    }
    return at;
}

std::optional<std::size_t> findConflictMarker(std::string_view text, std::size_t begin) {
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
        for (auto at = text.find(marker, begin); at != std::string_view::npos; at = text.find(marker, at + 1)) {
            if (at == begin || text[at - 1] == '\n' || text[at - 1] == '\r') {
                return at;
            }
        }
    }
    return std::nullopt;
}

/// The word or the single character at the start of `text`.
std::string describeStrayText(std::string_view text) {
    const auto inWord = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '-';
    };
    const auto word = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), inWord) - text.begin());
    const std::size_t length = word > 0 ? word : utf8CharacterLength(text);
    if (length == 0 || static_cast<unsigned char>(text.front()) < ' ' || text.front() == '\x7F') {
        return "binary data";
    }
    if (text.starts_with("\xC2\xA0")) {
        return "no-break space";
    }
    if (text.starts_with("```")) {
        return "Markdown fence; remove the lines with ```";
    }
    if (text.starts_with("NaN") || text.starts_with("Inf")) {
        return inQuotes(text.substr(0, length)) + " (JSON has only finite numbers)";
    }
    const bool wrongQuote = text.starts_with('\'') || text.starts_with("“") || text.starts_with("”");
    return inQuotes(text.substr(0, length)) + (wrongQuote ? " (JSON takes only straight double quotes)" : "");
}

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The cause alone, out of "... while parsing value - CAUSE; last read: '...'; expected ...".
std::string causeOf(std::string_view what) {
    const std::size_t dash = what.find(" - ");
    what.remove_prefix(dash == std::string_view::npos ? 0 : dash + 3);
    return std::string(what.substr(0, what.find("; last read")));
}

std::string explainString(const std::string& cause) {
    if (mentions(cause, "(LF)") || mentions(cause, "(CR)")) {
        return "syntax error: a string has no closing quote on this line (write a line break as \\n)";
    }
    if (mentions(cause, "after backslash")) {
        return R"(syntax error: a backslash in a string must be written \\ (paths use /))";
    }
    return "syntax error: " + cause;
}

} // namespace

std::size_t skipComment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        // The parser also ends it with a zero byte, and goes on after that.
        const std::size_t end = std::min(text.find_first_of(std::string_view("\r\n\0", 3), at), text.size());
        return end < text.size() && text[end] == '\0' ? end + 1 : end;
    }
    if (text.substr(at, 2) == "/*") {
        const std::size_t close = text.find("*/", at + 2);
        return close == std::string_view::npos ? at : close + 2;
    }
    return at;
}

std::size_t skipBlanks(std::string_view text, std::size_t at) {
    while (at < text.size()) {
        const std::size_t next = isJsonSpace(text[at]) ? skipSpaces(text, at + 1)
                                 : text[at] == '/'     ? skipComment(text, at)
                                                       : at;
        if (next == at) {
            break;
        }
        at = next;
    }
    return at;
}

std::size_t skipToToken(std::string_view text, std::size_t at) {
    at = skipBlanks(text, at);
    return at < text.size() && (text[at] == ',' || text[at] == ':') ? skipBlanks(text, at + 1) : at;
}

std::size_t skipString(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
    }
    return std::min(at + 1, text.size());
}

Prescan prescan(TextSource& source, std::size_t begin, std::size_t end) {
    const std::string_view text = source.text().substr(0, end);
    Prescan found;
    char previous = '[';
    std::size_t commaAfterValue = end;
    std::ptrdiff_t depth = 0;
    std::size_t opened = 0;
    std::size_t items = 0;
    for (std::size_t at = begin; at < end;) {
        const char letter = text[at];
        if (isJsonSpace(letter)) {
            at = skipSpaces(text, at + 1);
            continue;
        }
        if (letter == '/') {
            found.hasComments = true;
            const std::size_t next = skipComment(text, at);
            at = next == at ? end : next; // The parser stops at a stray slash.
            continue;
        }
        const bool startsItem = previous == '[' || previous == '{' || previous == ',';
        if (letter == ']' || letter == '}') {
            if (commaAfterValue != end) {
                source.blank(commaAfterValue);
            }
            if (--depth == 1 && letter == ']' && items > 0) {
                found.arrays.emplace_back(opened, items);
            }
        } else if (depth == 2 && startsItem) {
            ++items;
        }
        if ((letter == '[' || letter == '{') && ++depth == 2) {
            opened = at;
            items = 0;
        }
        commaAfterValue = letter == ',' && !startsItem && previous != ':' ? at : end;
        previous = letter;
        at = letter == '"' ? skipString(text, at) : isDigitOrPoint(letter) ? skipDigits(text, at) : at + 1;
    }
    return found;
}

Diagnostic explainSyntaxFault(const TextSource& source, const SyntaxFault& fault) {
    const std::string_view text = source.text().substr(0, fault.end);
    if (const auto marker = findConflictMarker(text, fault.begin)) {
        return source.at(*marker,
                         "a git merge conflict is marked here; resolve the conflict, then open the file again");
    }
    if (skipBlanks(text, fault.begin) == text.size()) {
        return source.at(fault.begin, "the file is empty");
    }
    if (fault.what.starts_with("[json.exception.out_of_range")) {
        return source.at(fault.token, "this number is too large");
    }
    const std::string cause = causeOf(fault.what);
    if (fault.token >= text.size() || mentions(cause, "missing closing quote")) {
        return source.at(text.find_last_not_of(" \t\r\n") + 1,
                         "syntax error: unexpected end of the text; it is cut off, or a closing bracket is missing");
    }
    if (cause.starts_with("invalid string")) {
        return source.at(fault.lastRead, explainString(cause));
    }
    if (cause.starts_with("invalid literal") || text[fault.token] == '\0') {
        return source.at(fault.token, "syntax error: unexpected " + describeStrayText(text.substr(fault.token)));
    }
    const bool valueAfterValue = (mentions(cause, "expected ']'") || mentions(cause, "expected '}'")) &&
                                 !mentions(",:]}", text.substr(fault.token, 1));
    return source.at(fault.token, "syntax error: " + cause + (valueAfterValue ? " or a comma before it" : ""));
}

} // namespace fw
