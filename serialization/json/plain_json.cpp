#include "serialization/json/json_document.h"

#include <array>
#include <charconv>

namespace fw {

/// Reads up to the zero that ends a `std::string`, which no token has, so it needs no other check of bounds.
class JsonDocument::PlainParser {
public:
    PlainParser(JsonDocument& document, const std::string& line)
        : document_(document), nodes_(document.nodes_), text_(line.c_str()), at_(text_) {}

    bool parse(std::size_t length) { return value({}, 0, 0) && offset() == length; }

private:
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(at_ - text_); }

    void skipSpaces() {
        while (*at_ == ' ') {
            ++at_;
        }
    }

    bool take(char letter) {
        const bool isThere = *at_ == letter;
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    bool takeDigits() {
        const char* start = at_;
        while (*at_ >= '0' && *at_ <= '9') {
            ++at_;
        }
        return at_ != start;
    }

    /// With the spaces around it.
    bool value(std::string_view key, std::size_t keyOffset, int depth) {
        constexpr int deepest = 16;
        skipSpaces();
        JsonNode& node = nodes_.emplace_back();
        node.key = key;
        node.offset = offset();
        node.keyOffset = key.data() != nullptr ? keyOffset : node.offset;
        bool isRead = false;
        if (*at_ == '"') {
            node.kind = JsonNode::Kind::String;
            isRead = string(node.text);
        } else if (*at_ == '{' || *at_ == '[') {
            node.kind = *at_ == '{' ? JsonNode::Kind::Object : JsonNode::Kind::Array;
            isRead = depth < deepest && items(depth + 1);
        } else {
            isRead = *at_ > '9' ? literal(node) : number(node);
        }
        skipSpaces();
        return isRead;
    }

    bool items(int depth) {
        const std::size_t index = nodes_.size() - 1;
        const char close = *at_++ == '{' ? '}' : ']';
        std::uint32_t size = 0;
        std::uint32_t keys = 0;
        for (skipSpaces(); !take(close); ++size) {
            if (size > 0 && !take(',')) {
                return false;
            }
            skipSpaces();
            const std::size_t keyOffset = offset();
            std::string_view key;
            if (close == '}' && !(*at_ == '"' && string(key) && (skipSpaces(), take(':')))) {
                return false;
            }
            keys |= JsonNode::bitOf(key);
            if (!value(key, keyOffset, depth)) {
                return false;
            }
        }
        nodes_[index].size = size;
        nodes_[index].descendants = static_cast<std::uint32_t>(nodes_.size() - 1 - index);
        nodes_[index].keyBits = keys;
        return true;
    }

    bool string(std::string_view& content) {
        static constexpr auto isOrdinary = [] {
            std::array<bool, 256> all{};
            for (std::size_t letter = ' '; letter < all.size(); ++letter) {
                all[letter] = letter != '"' && letter != '\\';
            }
            return all;
        }();
        const char* start = at_ + 1;
        const char* end = start;
        while (isOrdinary[static_cast<unsigned char>(*end)]) {
            ++end;
        }
        content = {start, end};
        at_ = end;
        return take('"') || restOfEscapedString(content);
    }

    bool restOfEscapedString(std::string_view& content) {
        constexpr std::string_view escapes = "\"\\/bfnrt";
        constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
        std::string& whole = document_.unescaped_.emplace_back(content);
        for (; !take('"'); ++at_) {
            const bool isEscaped = take('\\');
            const std::size_t escape = isEscaped ? escapes.find(*at_) : 0;
            if (static_cast<unsigned char>(*at_) < ' ' || escape == std::string_view::npos) {
                return false;
            }
            whole += isEscaped ? meanings[escape] : *at_;
        }
        content = whole;
        return true;
    }

    bool literal(JsonNode& node) {
        const char* start = at_;
        while (*at_ >= 'a' && *at_ <= 'z') {
            ++at_;
        }
        node.text = {start, at_};
        node.kind = node.text == "null" ? JsonNode::Kind::Null : JsonNode::Kind::Bool;
        return node.isNull() || node.text == "true" || node.text == "false";
    }

    bool number(JsonNode& node) {
        const char* start = at_;
        take('-');
        if ((!take('0') && !takeDigits()) || (take('.') && !takeDigits())) {
            return false;
        }
        if (take('e') || take('E')) {
            at_ += *at_ == '+' || *at_ == '-' ? 1 : 0;
            if (!takeDigits()) {
                return false;
            }
        }
        node.kind = JsonNode::Kind::Number;
        node.text = {start, at_};
        if (std::uint32_t whole = 0; node.text.size() < 10 && std::from_chars(start, at_, whole).ptr == at_) {
            node.number = whole;
            return true;
        }
        return std::from_chars(start, at_, node.number).ec == std::errc();
    }

    JsonDocument& document_;
    std::vector<JsonNode>& nodes_;
    const char* text_;
    const char* at_;
};

bool JsonDocument::parsePlain(const std::string& line) {
    constexpr std::size_t longest = std::size_t{1} << 20U; // Far within the limits that `parse` checks.
    nodes_.clear();
    if (!unescaped_.empty()) {
        unescaped_.clear();
    }
    repeatedKeys_.clear();
    hasComments_ = false;
    return line.size() <= longest && PlainParser(*this, line).parse(line.size());
}

} // namespace fw
