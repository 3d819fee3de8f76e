#include "serialization/merge/json_items.h"

#include "serialization/json/json_document.h"
#include "serialization/json/json_syntax.h"
#include "serialization/json/json_text.h"

#include <algorithm>

namespace fw {
namespace {

std::size_t skipValue(std::string_view text, std::size_t at) {
    if (text[at] != '"' && text[at] != '{' && text[at] != '[') {
        return std::min(text.find_first_of(",]}/ \t\n", at), text.size());
    }
    int depth = 0;
    do {
        const char letter = text[at];
        depth += letter == '{' || letter == '[' ? 1 : letter == '}' || letter == ']' ? -1 : 0;
        at = letter == '"' ? skipString(text, at) : letter == '/' ? std::max(skipComment(text, at), at + 1) : at + 1;
    } while (depth > 0 && at < text.size());
    return at;
}

/// Where the blanks and comments from `at` reach a line break. `at` itself if a token comes first.
std::size_t endOfLineAt(std::string_view text, std::size_t at) {
    for (std::size_t next = at; next < text.size();) {
        if (text[next] == '\n') {
            return next;
        }
        const std::size_t after = text[next] == ' ' || text[next] == '\t' ? next + 1 : skipComment(text, next);
        if (after == next) {
            break;
        }
        next = after;
    }
    return at;
}

} // namespace

const JsonItem* JsonItems::find(std::string_view key) const {
    const auto found = std::ranges::find(items, key, &JsonItem::key);
    return found != items.end() ? &*found : nullptr;
}

JsonItems splitItems(std::string_view value) {
    JsonItems container;
    container.isObject = value.starts_with('{');
    if (!container.isObject && !value.starts_with('[')) {
        return container;
    }
    std::size_t at = endOfLineAt(value, 1);
    container.opening = value.substr(1, at - 1);
    std::string blanks;
    const auto takeBlanks = [&] {
        const std::size_t start = std::exchange(at, skipBlanks(value, at));
        blanks += value.substr(start, at - start);
    };
    for (takeBlanks(); at + 1 < value.size();) {
        JsonItem& item = container.items.emplace_back();
        item.lead = std::exchange(blanks, {});
        if (container.isObject) {
            const std::size_t keyEnd = skipString(value, at);
            item.key = stringContent(value.substr(at, keyEnd - at));
            item.head = value.substr(at, skipToToken(value, keyEnd) - at);
            at += item.head.size();
        }
        item.value = value.substr(at, skipValue(value, at) - at);
        at += item.value.size();
        takeBlanks();
        container.hasTrailingComma = value[at] == ',';
        const std::size_t beforeComma = container.hasTrailingComma ? blanks.size() : 0;
        at += container.hasTrailingComma ? 1 : 0;
        takeBlanks();
        item.tail = blanks.substr(0, blanks.find('\n') == std::string::npos ? beforeComma : endOfLineAt(blanks, 0));
        blanks.erase(0, item.tail.size());
    }
    container.closing = std::move(blanks);
    return container;
}

std::string joinItems(const JsonItems& container) {
    std::string text = (container.isObject ? "{" : "[") + container.opening;
    std::size_t commentsFrom = 1;
    for (const JsonItem& item : container.items) {
        appendAfterComments(text, commentsFrom, item.lead);
        text.append(item.head).append(item.value);
        text += &item != &container.items.back() || container.hasTrailingComma ? "," : "";
        commentsFrom = text.size();
        text += item.tail;
    }
    appendAfterComments(text, commentsFrom, container.closing);
    return text += container.isObject ? '}' : ']';
}

std::string_view firstValueIn(std::string_view text) {
    const std::size_t start = skipBlanks(text, 0);
    return text.substr(start, start < text.size() ? skipValue(text, start) - start : 0);
}

std::string_view memberValue(std::string_view object, std::string_view key) {
    for (std::size_t at = object.starts_with('{') ? skipBlanks(object, 1) : object.size(); at + 1 < object.size();) {
        const std::string_view name = object.substr(at, skipString(object, at) - at);
        const std::size_t start = skipToToken(object, at + name.size());
        const std::size_t end = skipValue(object, start);
        if (stringContent(name) == key) {
            return object.substr(start, end - start);
        }
        at = skipToToken(object, end);
    }
    return {};
}

std::string stringContent(std::string_view value) {
    if (!value.starts_with('"')) {
        return {};
    }
    if (value.find('\\') == std::string_view::npos) {
        return std::string(value.substr(1, value.size() - 2));
    }
    TextSource source(std::string(value), {});
    JsonDocument document;
    return std::string(document.parse(source) ? document.root().text : "");
}

std::string stringLiteral(std::string_view content) {
    std::string literal;
    appendJsonString(literal, content);
    return literal;
}

std::vector<std::string_view> commentsInText(std::string_view text) {
    std::vector<std::string_view> comments;
    for (std::size_t at = text.find_first_of("\"/"); at != std::string_view::npos;) {
        const std::size_t end = text[at] == '"' ? skipString(text, at) : std::max(skipComment(text, at), at + 1);
        if (text[at] == '/') {
            comments.push_back(text.substr(at, end - at));
        }
        at = text.find_first_of("\"/", end);
    }
    return comments;
}

void appendAfterComments(std::string& text, std::size_t from, std::string_view more) {
    const auto comments = commentsInText(std::string_view(text).substr(from));
    const bool isOpen = !comments.empty() && comments.back().starts_with("//") &&
                        comments.back().data() + comments.back().size() == text.data() + text.size();
    text += isOpen && !more.starts_with('\n') ? "\n" : "";
    text += more;
}

} // namespace fw
