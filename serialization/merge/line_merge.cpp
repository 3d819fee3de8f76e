#include "serialization/merge/line_merge.h"

#include <algorithm>
#include <unordered_map>

namespace fw {
namespace {

using LineList = std::vector<std::string_view>;

/// Each with its line break.
LineList linesWithBreaks(std::string_view text) {
    LineList lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string_view textOfLines(const LineList& lines, std::size_t begin, std::size_t end) {
    return begin == end ? std::string_view()
                        : std::string_view(lines[begin].data(), lines[end - 1].data() + lines[end - 1].size());
}

class PatienceDiff {
public:
    struct Stretch {
        std::size_t begin;
        std::size_t end;
    };

    PatienceDiff(std::span<const std::string_view> one, std::span<const std::string_view> other)
        : matches(one.size(), unmatched), one_(one), other_(other) {}

    void match(Stretch one, Stretch other, int depth) {
        constexpr int deepest = 32;
        while (one.begin < one.end && other.begin < other.end && one_[one.begin] == other_[other.begin]) {
            matches[one.begin++] = other.begin++;
        }
        while (one.begin < one.end && other.begin < other.end && one_[one.end - 1] == other_[other.end - 1]) {
            matches[--one.end] = --other.end;
        }
        if (one.begin == one.end || other.begin == other.end || depth == deepest) {
            return;
        }
        const auto anchors = findAnchors(one, other);
        for (const auto& [inOne, inOther] : anchors) {
            match({one.begin, inOne}, {other.begin, inOther}, depth + 1);
            matches[inOne] = inOther;
            one.begin = inOne + 1;
            other.begin = inOther + 1;
        }
        if (!anchors.empty()) {
            match(one, other, depth + 1);
        }
    }

    std::vector<std::size_t> matches;

private:
    struct Occurrences {
        int inOne = 0;
        int inOther = 0;
        std::size_t place = 0; ///< In the other.
    };

    /// The lines that each has just once, as far as they are in the same order.
    [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> findAnchors(Stretch one, Stretch other) const {
        std::unordered_map<std::string_view, Occurrences> seen;
        for (std::size_t index = one.begin; index < one.end; ++index) {
            ++seen[one_[index]].inOne;
        }
        for (std::size_t index = other.begin; index < other.end; ++index) {
            if (const auto found = seen.find(other_[index]); found != seen.end()) {
                ++found->second.inOther;
                found->second.place = index;
            }
        }
        std::vector<std::size_t> inOne;
        std::vector<std::size_t> inOther;
        for (std::size_t index = one.begin; index < one.end; ++index) {
            if (const Occurrences& found = seen[one_[index]]; found.inOne == 1 && found.inOther == 1) {
                inOne.push_back(index);
                inOther.push_back(found.place);
            }
        }
        std::vector<std::pair<std::size_t, std::size_t>> anchors;
        for (const std::size_t index : longestRise(inOther)) {
            anchors.emplace_back(inOne[index], inOther[index]);
        }
        return anchors;
    }

    std::span<const std::string_view> one_;
    std::span<const std::string_view> other_;
};

} // namespace

std::vector<std::size_t> longestRise(std::span<const std::size_t> numbers) {
    std::vector<std::size_t> ends; // Of the best run of each length.
    std::vector<std::size_t> previous(numbers.size(), unmatched);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const auto end =
            std::ranges::lower_bound(ends, numbers[index], {}, [&](std::size_t at) { return numbers[at]; });
        previous[index] = end == ends.begin() ? unmatched : *(end - 1);
        (end == ends.end() ? ends.emplace_back() : *end) = index;
    }
    for (std::size_t length = ends.size(); length > 1; --length) {
        ends[length - 2] = previous[ends[length - 1]];
    }
    return ends;
}

std::vector<std::size_t> matchInOrder(std::span<const std::string_view> one, std::span<const std::string_view> other) {
    PatienceDiff diff(one, other);
    diff.match({0, one.size()}, {0, other.size()}, 0);
    return std::move(diff.matches);
}

MergedLines mergeLines(const TextVersions& texts) {
    const Versions<LineList> lines{linesWithBreaks(texts.base), linesWithBreaks(texts.ours),
                                   linesWithBreaks(texts.theirs)};
    std::vector<std::size_t> inOurs = matchInOrder(lines.base, lines.ours);
    std::vector<std::size_t> inTheirs = matchInOrder(lines.base, lines.theirs);
    inOurs.push_back(lines.ours.size());
    inTheirs.push_back(lines.theirs.size());
    MergedLines merged;
    Versions<std::size_t> next;
    for (std::size_t kept = 0; kept <= lines.base.size(); ++kept) {
        if (inOurs[kept] == unmatched || inTheirs[kept] == unmatched) {
            continue;
        }
        const TextVersions gap{textOfLines(lines.base, next.base, kept),
                               textOfLines(lines.ours, next.ours, inOurs[kept]),
                               textOfLines(lines.theirs, next.theirs, inTheirs[kept])};
        if (gap.ours != gap.base && gap.theirs != gap.base && gap.ours != gap.theirs) {
            merged.conflicts.push_back(gap);
            merged.lines.push_back(static_cast<int>(next.ours) + 1);
        }
        for (const Version side : bothSides) {
            merged.text[side] += gap[side] == gap.base ? gap[otherSide(side)] : gap[side];
            merged.text[side] += kept < lines.base.size() ? lines.base[kept] : "";
        }
        next = {kept + 1, inOurs[kept] + 1, inTheirs[kept] + 1};
    }
    return merged;
}

std::string withConflictMarkers(std::string_view ours, std::string_view theirs) {
    const LineList one = linesWithBreaks(ours);
    const LineList other = linesWithBreaks(theirs);
    const std::string lineBreak = !one.empty() && one.front().ends_with("\r\n") ? "\r\n" : "\n";
    std::vector<std::size_t> matches = matchInOrder(one, other);
    matches.push_back(other.size());
    std::string text;
    const auto addMarker = [&](const char* marker) {
        text += (text.empty() || text.back() == '\n' ? "" : lineBreak) + marker + lineBreak;
    };
    std::size_t nextInOne = 0;
    std::size_t nextInOther = 0;
    for (std::size_t kept = 0; kept <= one.size(); ++kept) {
        if (matches[kept] == unmatched) {
            continue;
        }
        if (nextInOne < kept || nextInOther < matches[kept]) {
            addMarker("<<<<<<< ours");
            text += textOfLines(one, nextInOne, kept);
            addMarker("=======");
            text += textOfLines(other, nextInOther, matches[kept]);
            addMarker(">>>>>>> theirs");
        }
        text += kept < one.size() ? one[kept] : "";
        nextInOne = kept + 1;
        nextInOther = matches[kept] + 1;
    }
    return text;
}

} // namespace fw
