#include "serialization/json/json_document.h"

#include "core/base/c_locale.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "serialization/json/json_syntax.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bitset>
#include <tuple>

namespace fw {
namespace {

/// Walks a text without its indentation. That is a third of a saved scene, and the parser pays for every character.
/// No string spans lines, so none is changed.
struct Unindented {
    using iterator_category = std::forward_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char* end;
    const char** lastRead; ///< Set to each character that is passed, since the parser keeps the iterator to itself.

    reference operator*() const { return *at; }
    Unindented& operator++() {
        *lastRead = at;
        if (*at++ == '\n') {
            while (at != end && *at == ' ') {
                ++at;
            }
        }
        return *this;
    }
    bool operator==(const Unindented& other) const { return at == other.at; }
};

} // namespace

/// Takes nlohmann's SAX events. They carry no positions, but each comes right after its token was read, so the
/// iterator tells where the token ends.
class JsonDocument::Builder {
public:
    Builder(JsonDocument& document, const TextSource& source, std::size_t begin, std::size_t end, const Stream& stream)
        : document_(document), nodes_(document.nodes_), source_(source), text_(source.text().substr(0, end)),
          stream_(stream), begin_(begin), at_(begin) {}

    Result<void> build(bool toTheEnd) {
        nodes_.clear();
        document_.unescaped_.clear();
        document_.repeatedKeys_.clear();
        // nlohmann reads numbers with strtod, and fails where the decimal mark has two bytes.
        const CLocaleScope locale;
        const bool finished = nlohmann::json::sax_parse(walkFrom(begin_), walkFrom(text_.size()), this,
                                                        nlohmann::json::input_format_t::json, toTheEnd, true);
        if (finished && toTheEnd && skipBlanks(text_, at_) < text_.size()) {
            refuse(text_.size(), {}); // The parser takes a zero byte for the end.
        }
        while (!open_.empty()) {
            seal();
        }
        return outcome_;
    }

    bool null() { return literal(JsonNode::Kind::Null, 4); }
    bool boolean(bool value) { return literal(JsonNode::Kind::Bool, value ? 4 : 5); }
    bool number_integer(std::int64_t value) { return number(value == 0 ? -0.0 : static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) { return number(value); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(JsonNode::Kind::Object); }
    bool start_array(std::size_t /*size*/) { return open(JsonNode::Kind::Array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool string(std::string& value) {
        const std::size_t start = takeString(value.size());
        add(JsonNode::Kind::String, start).text = contentOf(start, value);
        return valueEnded();
    }

    bool key(std::string& value) {
        keyOffset_ = takeString(value.size());
        key_ = contentOf(keyOffset_, value);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
        Unindented last = walkFrom(begin_);
        for (std::size_t read = 1; read < position && last.at != last.end; ++read) {
            ++last;
        }
        refuse(static_cast<std::size_t>(last.at - text_.data()), error.what());
        return false;
    }

private:
    [[nodiscard]] Unindented walkFrom(std::size_t offset) {
        return {text_.data() + offset, text_.data() + text_.size(), &lastRead_};
    }

    /// Notes that the parser has just read a token of that length, and returns its offset.
    std::size_t takeToken(std::size_t length) {
        at_ = static_cast<std::size_t>(lastRead_ + 1 - text_.data());
        return at_ - length;
    }

    /// As `takeToken`, for a string with that many bytes of content. Escapes make the token longer; a quote inside it
    /// always follows a backslash, and the opening one never does.
    std::size_t takeString(std::size_t contentLength) {
        std::size_t start = takeToken(contentLength + 2);
        while (text_[start] != '"' || (start > begin_ && text_[start - 1] == '\\')) {
            --start;
        }
        return start;
    }

    /// As `takeToken`. To find a number's end the parser reads one character more, unless the text ends there.
    std::size_t takeNumber() {
        const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
        const auto inNumber = [&](char c) {
            return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
        };
        const std::size_t previousEnd = at_;
        std::size_t start = takeToken(1);
        at_ -= isDigit(*lastRead_) ? 0 : 1;
        while (start > previousEnd && inNumber(text_[start - 1])) {
            --start;
        }
        return start;
    }

    /// A view of the text itself, unless the string just taken has escapes.
    std::string_view contentOf(std::size_t start, const std::string& value) {
        const bool escaped = at_ - start != value.size() + 2;
        return escaped ? document_.unescaped_.emplace_back(value) : text_.substr(start + 1, value.size());
    }

    void refuse(std::size_t lastRead, std::string_view what) {
        const std::size_t token = std::min(skipToToken(text_, at_), lastRead);
        outcome_ = explainSyntaxFault(source_, {begin_, text_.size(), token, lastRead, what});
    }

    JsonNode& add(JsonNode::Kind kind, std::size_t offset) {
        if (!open_.empty()) {
            ++nodes_[open_.back()].size;
        }
        JsonNode& node = nodes_.emplace_back();
        node.kind = kind;
        node.offset = offset;
        node.key = std::exchange(key_, {});
        node.keyOffset = node.key.data() != nullptr ? keyOffset_ : offset;
        return node;
    }

    bool literal(JsonNode::Kind kind, std::size_t length) {
        JsonNode& node = add(kind, takeToken(length));
        node.text = text_.substr(node.offset, length);
        return valueEnded();
    }

    bool number(double value) {
        JsonNode& node = add(JsonNode::Kind::Number, takeNumber());
        node.number = value;
        node.text = text_.substr(node.offset, at_ - node.offset);
        return valueEnded();
    }

    bool open(JsonNode::Kind kind) {
        const JsonNode& node = add(kind, takeToken(1));
        if (open_.size() == limits::jsonDepth) {
            outcome_ =
                source_.at(node.offset, "JSON is nested deeper than the limit of " + countText(limits::jsonDepth));
            return false;
        }
        if (open_.size() == 1) {
            streaming_ = stream_.onElement && node.isArray() && node.key == stream_.key;
            keptStrings_ = document_.unescaped_.size();
        }
        open_.push_back(nodes_.size() - 1);
        return open_.size() != 2 || !streaming_ || beginStream(node.offset);
    }

    [[nodiscard]] bool beginStream(std::size_t offset) const {
        const auto& lengths = document_.arrayLengths_;
        const auto found = std::lower_bound(lengths.begin(), lengths.end(), std::pair(offset, std::size_t{0}));
        return !stream_.onBegin || found == lengths.end() || found->first != offset ||
               stream_.onBegin(offset, found->second);
    }

    const JsonNode& seal() {
        JsonNode& node = nodes_[open_.back()];
        node.descendants = static_cast<std::uint32_t>(nodes_.size() - 1 - open_.back());
        open_.pop_back();
        return node;
    }

    bool close() {
        takeToken(1);
        if (const JsonNode& node = seal(); node.isObject() && mayRepeatKeys(node)) {
            findRepeatedKeys(node);
        }
        return valueEnded();
    }

    bool valueEnded() {
        constexpr std::size_t mostNodes = 16'000'000; // About 1 GiB.
        if (nodes_.size() > mostNodes) {
            outcome_ = source_.at(at_, "one JSON value has more parts than the limit of " + countText(mostNodes));
            return false;
        }
        if (!streaming_ || open_.size() != 2) {
            return true;
        }
        const std::size_t array = open_.back();
        const bool goOn = stream_.onElement(nodes_[array + 1]);
        nodes_.resize(array + 1);
        nodes_[array].size = 0;
        document_.unescaped_.resize(keptStrings_);
        return goOn;
    }

    /// Rules out most objects, by a cheap hash of each key.
    static bool mayRepeatKeys(const JsonNode& object) {
        std::bitset<256> seen;
        for (const JsonNode& member : object) {
            const std::string_view key = member.key;
            const auto digest =
                static_cast<std::uint8_t>(key.empty() ? 0 : key.front() * 5 + key.back() * 11 + std::ssize(key) * 37);
            if (seen[digest]) {
                return true;
            }
            seen[digest] = true;
        }
        return false;
    }

    void findRepeatedKeys(const JsonNode& object) {
        constexpr std::size_t mostReports = 1'000;
        members_.clear();
        for (const JsonNode& member : object) {
            members_.push_back(&member);
        }
        // Lengths first, which spares most comparisons of text.
        const auto rank = [](const JsonNode* node) { return std::tuple(node->key.size(), node->key, node->offset); };
        std::sort(members_.begin(), members_.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
        for (std::size_t index = 1; index < members_.size() && document_.repeatedKeys_.size() < mostReports; ++index) {
            const JsonNode& first = *members_[index - 1];
            if (first.key == members_[index]->key) {
                document_.repeatedKeys_.push_back(
                    source_.at(members_[index]->keyOffset, "duplicate key " + inQuotes(first.key) +
                                                               ": it is given twice, first on line " +
                                                               std::to_string(source_.at(first.keyOffset, {}).line)));
            }
        }
    }

    JsonDocument& document_;
    std::vector<JsonNode>& nodes_;
    const TextSource& source_;
    std::string_view text_;
    const Stream& stream_;
    std::size_t begin_;
    std::size_t at_; ///< The end of the last token.
    const char* lastRead_ = nullptr;
    std::string_view key_;
    std::size_t keyOffset_ = 0;
    std::vector<std::size_t> open_;
    std::vector<const JsonNode*> members_;
    bool streaming_ = false;
    std::size_t keptStrings_ = 0;
    Result<void> outcome_;
};

Result<void> JsonDocument::parse(TextSource& source, const Stream& stream) {
    return parseRange(source, 0, source.text().size(), stream);
}

Result<void> JsonDocument::parseValueAt(const TextSource& source, std::size_t offset) {
    const Stream none;
    return Builder(*this, source, offset, source.text().size(), none).build(false);
}

Result<void> JsonDocument::parseRange(TextSource& source, std::size_t begin, std::size_t end, const Stream& stream) {
    // The parser would pass over this mark unannounced. Joining two files leaves one at the start of a line.
    if (source.text().substr(begin, end - begin).starts_with("\xEF\xBB\xBF")) {
        for (std::size_t index = 0; index < 3; ++index) {
            source.blank(begin + index);
        }
    }
    Prescan found = prescan(source, begin, end);
    hasComments_ = found.hasComments;
    arrayLengths_ = std::move(found.arrays);
    return Builder(*this, source, begin, end, stream).build(true);
}

std::optional<JsonLinesFault> readJsonLines(TextSource& source,
                                            const std::function<Result<void>(const JsonNode&)>& onLine) {
    const std::string_view text = source.text();
    const auto endsLine = [](char letter) { return letter == '\n' || letter == '\r'; };
    JsonDocument document;
    for (std::size_t begin = skipBlanks(text, 0); begin < text.size();) {
        const auto end = static_cast<std::size_t>(
            std::find_if(text.begin() + static_cast<std::ptrdiff_t>(begin), text.end(), endsLine) - text.begin());
        const std::size_t next = skipBlanks(text, end);
        if (const auto parsed = document.parseRange(source, begin, end); !parsed) {
            JsonLinesFault fault{parsed.error(), next == text.size() && text[begin] == '{'};
            if (next < text.size() && (text[end - 1] == '[' || text[end - 1] == '{' || text[end - 1] == ',')) {
                fault.error = source.at(begin, "this must be JSON Lines: one whole object a line, without commas "
                                               "between them or an array around them");
            }
            return fault;
        }
        if (!document.repeatedKeys().empty()) {
            return JsonLinesFault{document.repeatedKeys().front()};
        }
        if (const auto taken = onLine(document.root()); !taken) {
            return JsonLinesFault{taken.error()};
        }
        begin = next;
    }
    return std::nullopt;
}

} // namespace fw
