#include "serialization/merge/comment_merge.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace fw {
namespace {

std::vector<std::string_view> commentsMissingFrom(std::string_view text, std::string_view one, std::string_view other) {
    std::vector<std::string_view> comments = commentsInText(text);
    if (!comments.empty()) {
        std::set<std::string_view> known;
        for (const std::string_view part : {one, other}) {
            const auto more = commentsInText(part);
            known.insert(more.begin(), more.end());
        }
        std::erase_if(comments, [&](std::string_view comment) { return known.contains(comment); });
    }
    return comments;
}

/// Each goes with the blanks after it.
template <class Test>
void eraseComments(std::string& blanks, const Test& isUnwanted) {
    std::string kept;
    std::size_t from = 0;
    for (const std::string_view comment : commentsInText(blanks)) {
        if (isUnwanted(comment)) {
            const auto start = static_cast<std::size_t>(comment.data() - blanks.data());
            kept += blanks.substr(from, start - from);
            from = std::min(blanks.find_first_not_of(" \t\n", start + comment.size()), blanks.size());
        }
    }
    blanks = kept + blanks.substr(from);
}

/// The blanks and comments of one side, and the comments to add to them.
std::pair<std::string, std::vector<std::string_view>> chooseBlanks(const TextVersions& texts) {
    if (texts.theirs == texts.base || texts.theirs == texts.ours) {
        return {std::string(texts.ours), {}};
    }
    if (texts.ours == texts.base) {
        return {std::string(texts.theirs), {}};
    }
    std::string blanks(texts.ours);
    const auto deleted = commentsMissingFrom(texts.base, texts.theirs, {});
    eraseComments(blanks, [&](std::string_view comment) { return std::ranges::count(deleted, comment) > 0; });
    return {std::move(blanks), commentsMissingFrom(texts.theirs, texts.base, texts.ours)};
}

/// A heading that both sides moved to an item of their own would stand twice.
void dropRepeatedComments(const Versions<JsonItems>& containers, JsonItems& merged) {
    std::unordered_map<std::string_view, Versions<int>> counts;
    for (const Version version : allVersions) {
        const auto count = [&](const std::string& blanks) {
            for (const std::string_view comment : commentsInText(blanks)) {
                ++counts[comment][version];
            }
        };
        for (const JsonItem& item : containers[version].items) {
            count(item.lead);
        }
        count(containers[version].closing);
    }
    std::unordered_map<std::string, int> seen;
    const auto isSurplus = [&](std::string_view comment) {
        const Versions<int>& in = counts.at(comment);
        return ++seen[std::string(comment)] > std::max({in.ours, in.theirs, in.ours + in.theirs - in.base});
    };
    for (auto item = merged.items.begin(); item != merged.items.end() && !counts.empty(); ++item) {
        eraseComments(item->lead, isSurplus);
    }
    eraseComments(merged.closing, isSurplus);
}

} // namespace

bool hasNewComments(const JsonItem& base, const JsonItem& item) {
    const auto whole = [](const JsonItem& it) { return (it.lead + '\n').append(it.head).append(it.value) + it.tail; };
    const std::string text = whole(item);
    return !commentsMissingFrom(text, whole(base), {}).empty();
}

std::string mergeLead(const TextVersions& leads) {
    auto [lead, more] = chooseBlanks(leads);
    const std::size_t lastBreak = lead.rfind('\n');
    const bool startsLine =
        lastBreak != std::string::npos && lead.find_first_not_of(" \t", lastBreak + 1) == std::string::npos;
    const std::string lineBreak = startsLine ? lead.substr(lastBreak) : "\n";
    for (const std::string_view comment : more) {
        lead.append(comment).append(startsLine || comment.starts_with("//") ? lineBreak : " ");
    }
    return lead;
}

std::string mergeTail(const TextVersions& tails) {
    auto [tail, more] = chooseBlanks(tails);
    for (const std::string_view comment : more) {
        appendAfterComments(tail, 0, ' ' + std::string(comment));
    }
    return tail;
}

std::string withCommentsOfOtherSide(const TextVersions& texts, Version taken) {
    std::string text;
    for (const std::string_view comment : commentsMissingFrom(texts[otherSide(taken)], texts.base, texts[taken])) {
        text.append(comment).append(comment.starts_with("//") ? "\n" : " ");
    }
    return text.append(texts[taken]);
}

std::string joinMerged(const Versions<JsonItems>& containers, std::vector<JsonItem> items) {
    const auto& [base, ours, theirs] = containers;
    JsonItems merged{ours.isObject, mergeTail({base.opening, ours.opening, theirs.opening}), std::move(items),
                     mergeLead({base.closing, ours.closing, theirs.closing}),
                     ours.hasTrailingComma == base.hasTrailingComma ? theirs.hasTrailingComma : ours.hasTrailingComma};
    // On one line, the first item has no space ahead of it and the others have one.
    for (JsonItem& item : merged.items) {
        if (item.lead.empty() || item.lead == " ") {
            const bool isPadded = !ours.items.empty() && ours.items.front().lead == " ";
            item.lead = &item != &merged.items.front() || isPadded ? " " : "";
        }
    }
    dropRepeatedComments(containers, merged);
    return joinItems(merged);
}

} // namespace fw
