#include "core/script/pattern.h"

#include "core/script/sandbox.h"

#include <algorithm>
#include <map>

namespace fw::lua {
namespace {

using Bytes = std::bitset<256>;

constexpr std::size_t longestPattern = 10'000;
constexpr int maxChoices = 200; // Each is a level of recursion.

std::size_t byteOf(char c) {
    return static_cast<unsigned char>(c);
}

/// `ranges` holds pairs of a first and a last byte.
Bytes bytesIn(std::string_view ranges) {
    Bytes bytes;
    for (; ranges.size() >= 2; ranges.remove_prefix(2)) {
        for (std::size_t byte = byteOf(ranges[0]); byte <= byteOf(ranges[1]); ++byte) {
            bytes.set(byte);
        }
    }
    return bytes;
}

/// What `%` and this character stand for, whatever the locale.
Bytes escapedBytes(char c) {
    using namespace std::string_view_literals;
    static const std::map<char, Bytes> classes{
        {'a', bytesIn("azAZ")},   {'c', bytesIn("\0\x1f\x7f\x7f"sv)}, {'d', bytesIn("09")},     {'g', bytesIn("!~")},
        {'l', bytesIn("az")},     {'p', bytesIn("!/:@[`{~")},         {'s', bytesIn("\t\r  ")}, {'u', bytesIn("AZ")},
        {'w', bytesIn("azAZ09")}, {'x', bytesIn("afAF09")},           {'z', bytesIn("\0\0"sv)}};
    const bool negated = c >= 'A' && c <= 'Z';
    const auto found = classes.find(negated ? static_cast<char>(c - 'A' + 'a') : c);
    if (found == classes.end()) {
        return Bytes().set(byteOf(c));
    }
    return negated ? ~found->second : found->second;
}

bool skip(std::string_view& text, char c) {
    const bool there = text.starts_with(c);
    text.remove_prefix(there ? 1 : 0);
    return there;
}

} // namespace

Pattern::Pattern(lua_State* lua, std::string_view text) : lua_(lua), sandbox_(Sandbox::of(lua)) {
    if (text.size() > longestPattern) {
        raise(lua, "pattern too complex");
    }
    sandbox_.spend(8 + 2 * static_cast<std::int64_t>(text.size()));
    items_.reserve(text.size());
    std::vector<int> open;
    while (!text.empty()) {
        parseItem(text, open);
    }
}

/// Marks the item being parsed as malformed, and drops the rest of the pattern.
void Pattern::reject(std::string_view& text, std::string reason) {
    if (malformation_.empty()) {
        malformation_ = std::move(reason);
        items_.push_back({.kind = Item::Kind::Malformed});
    }
    text = {};
}

char Pattern::take(std::string_view& text, const char* missing) {
    if (text.empty()) {
        reject(text, std::string("malformed pattern (") + missing + ")");
        return 0;
    }
    const char taken = text.front();
    text.remove_prefix(1);
    return taken;
}

void Pattern::parseItem(std::string_view& text, std::vector<int>& open) {
    if (skip(text, '(')) {
        if (static_cast<std::size_t>(captureCount_) == captures_.size()) {
            return reject(text, "too many captures");
        }
        captures_[static_cast<std::size_t>(captureCount_)].isPosition = text.starts_with(')');
        open.push_back(captureCount_++);
        items_.push_back({.kind = Item::Kind::Open, .capture = open.back()});
    } else if (skip(text, ')')) {
        if (open.empty()) {
            return reject(text, "invalid pattern capture");
        }
        items_.push_back({.kind = Item::Kind::Close, .capture = open.back()});
        captures_[static_cast<std::size_t>(open.back())].isClosed = true;
        open.pop_back();
    } else if (text == "$") {
        items_.push_back({.kind = Item::Kind::End});
        text = {};
    } else if (text.size() >= 2 && text[0] == '%' &&
               (text[1] == 'b' || text[1] == 'f' || (text[1] >= '0' && text[1] <= '9'))) {
        parseEscape(text, open);
    } else {
        parseSingle(text);
    }
}

void Pattern::parseEscape(std::string_view& text, const std::vector<int>& open) {
    const char letter = text[1];
    text.remove_prefix(2);
    if (letter == 'b') {
        const char opening = take(text, "missing arguments to '%b'");
        const char closing = take(text, "missing arguments to '%b'");
        items_.push_back({.kind = Item::Kind::Balanced, .opening = opening, .closing = closing});
    } else if (letter == 'f') {
        if (!skip(text, '[')) {
            return reject(text, "missing '[' after '%f' in pattern");
        }
        items_.push_back({.kind = Item::Kind::Frontier, .bytes = parseSet(text)});
    } else {
        const int index = letter - '1';
        if (index < 0 || index >= captureCount_ || std::ranges::count(open, index) > 0) {
            return reject(text, std::string("invalid capture index %") + letter);
        }
        items_.push_back({.kind = Item::Kind::Repeat, .capture = index});
    }
}

void Pattern::parseSingle(std::string_view& text) {
    Item item;
    if (skip(text, '.')) {
        item.bytes.set();
    } else if (skip(text, '[')) {
        item.bytes = parseSet(text);
    } else if (skip(text, '%')) {
        item.bytes = escapedBytes(take(text, "ends with '%'"));
    } else {
        item.bytes.set(byteOf(take(text, "empty")));
    }
    if (skip(text, '+')) {
        items_.push_back(item);
        item.kind = Item::Kind::Greedy;
    } else if (skip(text, '*')) {
        item.kind = Item::Kind::Greedy;
    } else if (skip(text, '-')) {
        item.kind = Item::Kind::Lazy;
    } else if (skip(text, '?')) {
        item.kind = Item::Kind::Optional;
    }
    items_.push_back(item);
}

/// From after its `[`. A `]` that comes first stands for itself.
Pattern::ByteSet Pattern::parseSet(std::string_view& text) {
    const bool negated = skip(text, '^');
    // As in plain Lua, the end is found first, so a `%` hides a `]` even where it ends a range.
    const std::string_view members = text;
    do {
        skip(text, '%');
        take(text, "missing ']'");
    } while (malformation_.empty() && !skip(text, ']'));
    const std::size_t count = malformation_.empty() ? members.size() - text.size() - 1 : 0;

    ByteSet bytes;
    for (std::size_t at = 0; at < count; ++at) {
        if (members[at] == '%') {
            bytes |= escapedBytes(members[++at]);
        } else if (at + 2 < count && members[at + 1] == '-') {
            bytes |= bytesIn(std::string{members[at], members[at + 2]});
            at += 2;
        } else {
            bytes.set(byteOf(members[at]));
        }
    }
    return negated ? ~bytes : bytes;
}

std::optional<std::size_t> Pattern::matchAt(std::string_view subject, std::size_t start) {
    subject_ = subject;
    return match(0, start, 0);
}

bool Pattern::accepts(const Item& item, std::size_t at) const {
    return at < subject_.size() && item.bytes[byteOf(subject_[at])];
}

std::optional<std::size_t> Pattern::match(std::size_t item, std::size_t at, int depth) {
    if (depth == maxChoices) {
        raise(lua_, "pattern too complex");
    }
    for (; item < items_.size(); ++item) {
        sandbox_.spend(1);
        const Item::Kind kind = items_[item].kind;
        if (kind == Item::Kind::Greedy || kind == Item::Kind::Lazy || kind == Item::Kind::Optional) {
            if (accepts(items_[item], at)) {
                return matchQuantified(item, at, depth + 1);
            }
            continue;
        }
        const auto next = step(items_[item], at);
        if (!next) {
            return std::nullopt;
        }
        at = *next;
    }
    return at;
}

std::optional<std::size_t> Pattern::matchQuantified(std::size_t item, std::size_t at, int depth) {
    const Item& repeated = items_[item];
    if (repeated.kind == Item::Kind::Lazy) {
        auto end = match(item + 1, at, depth);
        while (!end && accepts(repeated, at)) {
            end = match(item + 1, ++at, depth);
        }
        return end;
    }
    const std::size_t most = repeated.kind == Item::Kind::Optional ? 1 : subject_.size();
    std::size_t count = 0;
    while (count < most && accepts(repeated, at + count)) {
        sandbox_.spend(1);
        ++count;
    }
    auto end = match(item + 1, at + count, depth);
    while (!end && count > 0) {
        end = match(item + 1, at + --count, depth);
    }
    return end;
}

/// Matches an item that leaves no choice. A capture needs no undoing, since every other attempt passes here again.
std::optional<std::size_t> Pattern::step(const Item& item, std::size_t at) {
    const auto endIf = [](bool matched, std::size_t end) { return matched ? std::optional(end) : std::nullopt; };
    Capture& captured = captures_[static_cast<std::size_t>(item.capture)];
    switch (item.kind) {
    case Item::Kind::Open:
        return captured.begin = at;
    case Item::Kind::Close:
        return captured.end = at;
    case Item::Kind::Repeat: {
        const std::string_view text = subject_.substr(captured.begin, captured.end - captured.begin);
        sandbox_.spend(static_cast<std::int64_t>(text.size() / 32));
        return endIf(!captured.isPosition && subject_.substr(at).starts_with(text), at + text.size());
    }
    case Item::Kind::Balanced:
        return stepBalanced(item, at);
    case Item::Kind::Frontier: {
        const auto inSet = [&](std::size_t place) {
            return item.bytes[place < subject_.size() ? byteOf(subject_[place]) : 0];
        };
        return endIf(!inSet(at - 1) && inSet(at), at);
    }
    case Item::Kind::End:
        return endIf(at == subject_.size(), at);
    case Item::Kind::Malformed:
        raise(lua_, malformation_);
    default:
        return endIf(accepts(item, at), at + 1);
    }
}

std::optional<std::size_t> Pattern::stepBalanced(const Item& item, std::size_t at) {
    if (!subject_.substr(at).starts_with(item.opening)) {
        return std::nullopt;
    }
    for (std::size_t depth = 1; ++at < subject_.size();) {
        sandbox_.spend(1);
        if (subject_[at] == item.closing) {
            if (--depth == 0) {
                return at + 1;
            }
        } else if (subject_[at] == item.opening) {
            ++depth;
        }
    }
    return std::nullopt;
}

} // namespace fw::lua
