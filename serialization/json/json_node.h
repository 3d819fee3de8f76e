#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fw {

/// A JSON value that knows where it stands in its text. Its descendants follow it in memory, so use it by reference
/// only. It is valid while its `JsonDocument` and `TextSource` are.
struct JsonNode {
    enum class Kind : std::uint8_t { Missing, Null, Bool, Number, String, Array, Object };

    class Iterator {
    public:
        explicit Iterator(const JsonNode* node) : node_(node) {}
        const JsonNode& operator*() const { return *node_; }
        Iterator& operator++() {
            node_ += node_->descendants + 1;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const JsonNode* node_;
    };

    std::string_view key;  ///< Of an object's member.
    std::string_view text; ///< A string's content; a number, `true`, `false` or `null` as spelt.
    double number = 0;
    std::size_t offset = 0;
    std::size_t keyOffset = 0;
    std::uint32_t size = 0; ///< Elements or members.
    std::uint32_t descendants = 0;
    std::uint32_t keyBits =
        ~0U; ///< At least the `bitOf` each member's key, so most of what is missing needs no search.
    Kind kind = Kind::Missing;

    [[nodiscard, gnu::always_inline]] static constexpr std::uint32_t bitOf(std::string_view key) {
        return 1U << (key.empty() ? 0 : (static_cast<unsigned>(key.front() * 7 + key.back()) + key.size() * 3) % 32);
    }

    /// False for what `operator[]` did not find.
    explicit operator bool() const { return kind != Kind::Missing; }
    [[nodiscard]] bool isNull() const { return kind == Kind::Null; }
    [[nodiscard]] bool isBool() const { return kind == Kind::Bool; }
    [[nodiscard]] bool isNumber() const { return kind == Kind::Number; }
    [[nodiscard]] bool isString() const { return kind == Kind::String; }
    [[nodiscard]] bool isArray() const { return kind == Kind::Array; }
    [[nodiscard]] bool isObject() const { return kind == Kind::Object; }

    [[nodiscard]] bool boolOr(bool fallback) const { return isBool() ? text == "true" : fallback; }
    [[nodiscard]] double numberOr(double fallback) const { return isNumber() ? number : fallback; }
    [[nodiscard]] std::string_view stringOr(std::string_view fallback) const { return isString() ? text : fallback; }
    /// Exact, for any whole number that fits.
    [[nodiscard]] std::optional<std::int64_t> integer() const;

    /// The elements or members, as listed.
    [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
    [[nodiscard]] Iterator end() const { return Iterator(this + 1 + descendants); }

    // Both search from the start, and give a `Missing` node for what is not there, so they can be chained.
    [[nodiscard]] const JsonNode& operator[](std::string_view name) const;
    [[nodiscard]] const JsonNode& element(std::size_t index) const;

    /// For a message, as in `expected a number, found the text "fast"`.
    [[nodiscard]] std::string description() const;
};

inline constexpr JsonNode missingJsonNode;

// Inlined, a name's bit is a constant and its comparison a few instructions. Each line of a trace is asked for dozens.
[[gnu::always_inline]] inline const JsonNode& JsonNode::operator[](std::string_view name) const {
    if (isObject() && (keyBits & bitOf(name)) != 0) {
        for (const JsonNode& member : *this) {
            if (member.key.size() == name.size() && std::equal(name.begin(), name.end(), member.key.begin())) {
                return member;
            }
        }
    }
    return missingJsonNode;
}

} // namespace fw
