#include "core/base/text.h"

#include "core/base/encoding.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace fw {
namespace {

char lowerAscii(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Edits between two words, ignoring case. Swapping two neighbours counts as one.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    const auto same = [&](std::size_t i, std::size_t j) { return lowerAscii(from[i - 1]) == lowerAscii(to[j - 1]); };
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string numberText(double number) {
    std::array<char, 32> buffer{};
    const bool whole = number > -1e15 && number < 1e15 && number == static_cast<double>(static_cast<long long>(number));
    char* const last = buffer.data() + buffer.size();
    const auto written = whole ? std::to_chars(buffer.data(), last, number, std::chars_format::fixed)
                               : std::to_chars(buffer.data(), last, number);
    return {buffer.data(), written.ptr};
}

std::string countText(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t at = text.size(); at > 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return text;
}

std::string counted(std::size_t count, std::string_view noun) {
    return countText(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 120;
    if (text.size() <= longest) {
        return '"' + std::string(text) + '"';
    }
    std::size_t cut = longest;
    while (cut > 0 && continuesUtf8(text[cut])) {
        --cut;
    }
    return '"' + std::string(text.substr(0, cut)) + "…\"";
}

std::string didYouMean(std::string_view typed, std::span<const std::string_view> known) {
    constexpr std::size_t longest = 64;
    if (typed.size() > longest) {
        return {};
    }
    std::size_t toBeat = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
    std::string_view best;
    for (const std::string_view candidate : known) {
        if (candidate.size() >= typed.size() + toBeat || typed.size() >= candidate.size() + toBeat) {
            continue;
        }
        const std::size_t distance = editDistance(typed, candidate);
        if (distance < toBeat && distance < typed.size()) {
            toBeat = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::string() : "; did you mean " + inQuotes(best) + "?";
}

std::string capitalized(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

std::string lowerCased(std::string text) {
    std::ranges::transform(text, text.begin(), lowerAscii);
    return text;
}

std::size_t findIgnoringCase(std::string_view text, std::string_view lowerCase) {
    const auto same = [](char letter, char wanted) { return lowerAscii(letter) == wanted; };
    const auto found = std::search(text.begin(), text.end(), lowerCase.begin(), lowerCase.end(), same);
    return found == text.end() && !lowerCase.empty() ? text.npos : static_cast<std::size_t>(found - text.begin());
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace fw
