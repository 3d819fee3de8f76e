#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fw {

enum class Version : std::uint8_t { Base, Ours, Theirs };

inline constexpr std::array allVersions{Version::Base, Version::Ours, Version::Theirs};
inline constexpr std::array bothSides{Version::Ours, Version::Theirs};

[[nodiscard]] constexpr Version otherSide(Version side) {
    return side == Version::Ours ? Version::Theirs : Version::Ours;
}

[[nodiscard]] constexpr const char* sideName(Version side) {
    return side == Version::Ours ? "ours" : "theirs";
}

/// One thing as the common ancestor has it, and as each branch does.
template <class T>
struct Versions {
    T base{};
    T ours{};
    T theirs{};

    T& operator[](Version it) { return it == Version::Base ? base : it == Version::Ours ? ours : theirs; }
    const T& operator[](Version it) const { return it == Version::Base ? base : it == Version::Ours ? ours : theirs; }
};

using TextVersions = Versions<std::string_view>;

} // namespace fw
