#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fw::lua {

/// The names, keywords, numbers, whole strings and operators of valid Lua, by index. They point into the source.
class Tokens {
public:
    explicit Tokens(std::string_view source);

    [[nodiscard]] std::size_t size() const { return tokens_.size(); }
    /// Empty past either end.
    [[nodiscard]] std::string_view text(std::size_t index) const { return index < size() ? tokens_[index].text : ""; }
    /// 1 past either end.
    [[nodiscard]] int line(std::size_t index) const { return index < size() ? tokens_[index].line : 1; }
    [[nodiscard]] int lineCount() const { return lineCount_; } ///< Of the source.
    /// Where it begins in the source.
    [[nodiscard]] std::size_t offset(std::size_t index) const {
        return static_cast<std::size_t>(text(index).data() - start_);
    }
    /// Where a name or a keyword stands, in order.
    [[nodiscard]] std::span<const std::size_t> usesOf(std::string_view word) const;
    /// `size()` if there is none.
    [[nodiscard]] std::size_t firstUse(std::string_view word, std::size_t from = 0) const;
    /// A name for a local that the script cannot reach, since it never writes it.
    [[nodiscard]] std::string unusedName(const std::string& stem) const;

private:
    struct Token {
        std::string_view text;
        int line;
    };

    const char* start_;
    int lineCount_ = 1;
    std::vector<Token> tokens_;
    std::map<std::string_view, std::vector<std::size_t>> uses_;
};

/// A letter, a digit or `_`.
[[nodiscard]] bool isWordPart(char c);
[[nodiscard]] bool isTokenAmong(std::string_view token, std::initializer_list<std::string_view> tokens);
[[nodiscard]] bool isStringToken(std::string_view token);
/// True for a keyword too.
[[nodiscard]] bool isNameToken(std::string_view token);
[[nodiscard]] bool isKeywordToken(std::string_view token);
[[nodiscard]] bool isComparisonToken(std::string_view token);
/// Whether the operator has a higher precedence than `==`.
[[nodiscard]] bool bindsTighterThanComparison(std::string_view token);

/// Nothing for another kind of token, or a string that Lua refuses.
[[nodiscard]] std::optional<std::string> decodeString(std::string_view token);
[[nodiscard]] std::string encodeString(std::string_view text, char quote);

} // namespace fw::lua
