#include "core/scene/keys.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace fw {
namespace {

// clang-format off
constexpr auto keyTable = std::to_array<Key>({
    {57, "Space"}, {105, "Left"}, {106, "Right"}, {103, "Up"}, {108, "Down"}, {28, "Return"}, {1, "Esc"}, {15, "Tab"},
    {14, "Backspace"}, {42, "Shift"}, {54, "Shift"}, {29, "Control"}, {97, "Control"}, {56, "Alt"}, {100, "Alt"},
    {125, "Meta"}, {126, "Meta"}, {30, "A"}, {48, "B"}, {46, "C"}, {32, "D"}, {18, "E"}, {33, "F"}, {34, "G"},
    {35, "H"}, {23, "I"}, {36, "J"}, {37, "K"}, {38, "L"}, {50, "M"}, {49, "N"}, {24, "O"}, {25, "P"}, {16, "Q"},
    {19, "R"}, {31, "S"}, {20, "T"}, {22, "U"}, {47, "V"}, {17, "W"}, {45, "X"}, {21, "Y"}, {44, "Z"}, {2, "1", "!"},
    {3, "2", "@"}, {4, "3", "#"}, {5, "4", "$"}, {6, "5", "%"}, {7, "6", "^"}, {8, "7", "&"}, {9, "8", "*"},
    {10, "9", "("}, {11, "0", ")"}, {12, "-", "_"}, {13, "=", "+"}, {26, "[", "{"}, {27, "]", "}"}, {39, ";", ":"},
    {40, "'", "\""}, {41, "`", "~"}, {43, "\\", "|"}, {51, ",", "<"}, {52, ".", ">"}, {53, "/", "?"}, {110, "Ins"},
    {111, "Del"}, {102, "Home"}, {107, "End"}, {104, "PgUp"}, {109, "PgDown"}, {58, "CapsLock"}, {69, "NumLock"},
    {70, "ScrollLock"}, {99, "Print"}, {119, "Pause"}, {127, "Menu"}, {59, "F1"}, {60, "F2"}, {61, "F3"}, {62, "F4"},
    {63, "F5"}, {64, "F6"}, {65, "F7"}, {66, "F8"}, {67, "F9"}, {68, "F10"}, {87, "F11"}, {88, "F12"},
    {113, "Volume Mute"}, {114, "Volume Down"}, {115, "Volume Up"}, {163, "Media Next"}, {164, "Media Play"},
    {165, "Media Previous"}, {166, "Media Stop"},
    // The keypad, with or without Num Lock.
    {71, "7"}, {72, "8"}, {73, "9"}, {74, "-"}, {75, "4"}, {76, "5"}, {77, "6"}, {78, "+"}, {79, "1"}, {80, "2"},
    {81, "3"}, {82, "0"}, {83, "."}, {55, "*"}, {98, "/"}, {96, "Enter"},
    // A US keyboard lacks these, so they have the web's names.
    {86, "IntlBackslash"}, {89, "IntlRo"}, {124, "IntlYen"},
});
// clang-format on

bool isSameButForCase(std::string_view first, std::string_view second) {
    const auto capital = [](char letter) { return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter; };
    return std::ranges::equal(first, second, {}, capital, capital);
}

} // namespace

std::span<const Key> keyboardKeys() {
    return keyTable;
}

std::string_view keyNameFor(std::string_view text) {
    auto key = std::ranges::find_if(keyTable, [text](const Key& it) { return isSameButForCase(it.name, text); });
    if (key == keyTable.end() && !text.empty()) {
        key = std::ranges::find(keyTable, text, &Key::shifted);
    }
    return key != keyTable.end() ? key->name : std::string_view();
}

bool isDebuggerKey(std::string_view name) {
    constexpr std::array<std::string_view, 7> names{"F5", "F6", "F7", "F8", "F9", "F10", "F11"};
    return std::ranges::count(names, name) > 0;
}

std::string whyNoSuchKey(std::string_view name) {
    const std::string_view meant = keyNameFor(name);
    if (!meant.empty() && meant == name) {
        return isDebuggerKey(name) ? inQuotes(name) + " is one of the debugger's keys, F5 to F11" : "";
    }
    const std::string start = "no key is called " + inQuotes(name);
    if (isSameButForCase(meant, name) && !meant.empty()) {
        return start + "; names have capitals, as in " + inQuotes(meant);
    }
    return start + "; a key is named by what a US keyboard has in its place" +
           (meant.empty() ? R"(, such as "W", "1", "Space", "Esc" or "Control")"
                          : ", without Shift, so this one is " + inQuotes(meant));
}

} // namespace fw
