#pragma once

#include <map>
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

    std::vector<Token> tokens_;
    std::map<std::string_view, std::vector<std::size_t>> uses_;
};

} // namespace fw::lua
