#pragma once

#include <bitset>
#include <string_view>
#include <vector>

namespace fw {

/// The regular expressions of Pyrite64's mesh filters: `. ^ $ * + ? [...] \d \w \s`, and no groups. Unlike
/// `std::regex` it never backtracks, so no file can make it hang.
class NamePattern {
public:
    explicit NamePattern(std::string_view pattern);

    [[nodiscard]] bool isFoundIn(std::string_view name) const;

private:
    struct Step {
        std::bitset<256> letters;
        bool optional = false;
        bool repeats = false;
    };

    std::vector<Step> steps_;
    bool fromStart_ = false;
    bool toEnd_ = false;
};

} // namespace fw
