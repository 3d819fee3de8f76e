#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct lua_State;

namespace fw::lua {

class Sandbox;

/// A Lua pattern that counts steps as it backtracks. Nothing can interrupt Lua's own matcher.
class Pattern {
public:
    struct Capture {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool isPosition = false;
        bool isClosed = false;
    };

    /// A leading `^` is the caller's to handle.
    Pattern(lua_State* lua, std::string_view text);

    /// Where the match that begins at `start` ends. As in Lua, a malformed part is an error only if it is reached.
    [[nodiscard]] std::optional<std::size_t> matchAt(std::string_view subject, std::size_t start);

    [[nodiscard]] int captureCount() const { return captureCount_; }
    /// Of the latest match.
    [[nodiscard]] const Capture& capture(int index) const { return captures_[static_cast<std::size_t>(index)]; }

private:
    using ByteSet = std::bitset<256>;

    struct Item {
        enum class Kind : std::uint8_t {
            One,
            Greedy,
            Lazy,
            Optional,
            Open,
            Close,
            Repeat,
            Balanced,
            Frontier,
            End,
            Malformed
        };

        Kind kind = Kind::One;
        ByteSet bytes{};
        int capture = 0;
        char opening = 0;
        char closing = 0;
    };

    // Each consumes what it parses.
    void parseItem(std::string_view& text, std::vector<int>& open);
    void parseEscape(std::string_view& text, const std::vector<int>& open);
    void parseSingle(std::string_view& text);
    ByteSet parseSet(std::string_view& text);
    char take(std::string_view& text, const char* missing);
    void reject(std::string_view& text, std::string reason);

    std::optional<std::size_t> match(std::size_t item, std::size_t at, int depth);
    std::optional<std::size_t> matchQuantified(std::size_t item, std::size_t at, int depth);
    std::optional<std::size_t> step(const Item& item, std::size_t at);
    std::optional<std::size_t> stepBalanced(const Item& item, std::size_t at);
    [[nodiscard]] bool accepts(const Item& item, std::size_t at) const;

    lua_State* lua_;
    Sandbox& sandbox_;
    std::vector<Item> items_;
    std::array<Capture, 32> captures_{};
    int captureCount_ = 0;
    std::string malformation_; ///< What is wrong with the first item that is `Malformed`.
    std::string_view subject_;
};

} // namespace fw::lua
