#include "serialization/merge/value_merger.h"

#include "serialization/merge/comment_merge.h"
#include "serialization/merge/line_merge.h"
#include "serialization/merge/mentions.h"

#include <algorithm>

namespace fw {
namespace {

bool isTaggedReference(std::string_view value) {
    const JsonItems members = splitItems(value);
    return members.items.size() == 1 && (members.find("object") != nullptr || members.find("prefab") != nullptr);
}

/// Whether each side's changes to its parts can be combined.
bool isDivisible(const TextVersions& values, const ValueRole& role) {
    using enum ValueRole::Kind;
    const char bracket = role.isList() ? '[' : '{';
    // Of what both sides add under one name, only these can share it.
    const bool hasBase = values.base.starts_with(bracket) || (values.base.empty() && role.kind == Override);
    return hasBase && values.ours.starts_with(bracket) && values.theirs.starts_with(bracket) &&
           !(role.kind == Other && isTaggedReference(values.ours) && isTaggedReference(values.theirs));
}

} // namespace

std::string_view ValueMerger::mergeFile(const TextVersions& roots) {
    roots_ = roots;
    const ValueRole role{ValueRole::Kind::File};
    Versions<JsonItems> members{splitItems(roots.base), splitItems(roots.ours), splitItems(roots.theirs)};
    const MatchedItems matched = matchItems(members, role, grammar_);
    std::vector<std::optional<JsonItem>> merged(matched.items.size());
    const auto mergeMembers = [&](bool objects) {
        for (std::size_t index = 0; index < merged.size(); ++index) {
            if ((matched.items[index].any().key == "objects") == objects) {
                merged[index] = mergeItem(matched.items[index], role, {});
            }
        }
    };
    mergeMembers(true);
    for (const Version version : allVersions) {
        followSceneIds(members[version], newSceneIds_[version]);
    }
    mergeMembers(false);
    return joinInOrder(members, matched, std::move(merged), role, {});
}

std::string_view ValueMerger::mergeValue(const TextVersions& values, const ValueRole& role, const MergePlace& place,
                                         bool isIndivisible) {
    const bool isOneSided = values.ours == values.base || values.theirs == values.base;
    const std::string_view changed = values.ours == values.base ? values.theirs : values.ours;
    // What one side deletes from these, the other may use elsewhere in the file.
    const bool isShared =
        place.subject.empty() && (role.kind == ValueRole::Kind::Objects || role.kind == ValueRole::Kind::Prefabs);
    if (values.ours == values.theirs || (isOneSided && !isShared)) {
        return changed;
    }
    if (isIndivisible || !isDivisible(values, role)) {
        return mergeWhole(values, role, place);
    }
    const std::size_t known = conflicts_.size();
    const std::string_view merged =
        role.kind == ValueRole::Kind::Objects ? mergeObjects(values, place) : mergeContainer(values, role, place);
    return isOneSided && conflicts_.size() == known ? changed : merged;
}

std::string_view ValueMerger::mergeWhole(const TextVersions& values, const ValueRole& role, const MergePlace& place) {
    if (grammar_.meanTheSame(values.theirs, values.base, role) ||
        grammar_.meanTheSame(values.theirs, values.ours, role)) {
        return keep(withCommentsOfOtherSide(values, Version::Ours));
    }
    if (grammar_.meanTheSame(values.ours, values.base, role)) {
        return keep(withCommentsOfOtherSide(values, Version::Theirs));
    }
    if (role.kind != ValueRole::Kind::Code ||
        !std::ranges::all_of(allVersions, [&](Version version) { return values[version].starts_with('"'); })) {
        noteDifference(values, role, place);
        return values[preferred_];
    }
    // With a line break at the end, a line that is added there does not change the one before it.
    const Versions<std::string> code{stringContent(values.base) + '\n', stringContent(values.ours) + '\n',
                                     stringContent(values.theirs) + '\n'};
    MergedLines lines = mergeLines({code.base, code.ours, code.theirs});
    for (std::size_t index = 0; index < lines.conflicts.size(); ++index) {
        const TextVersions& part = lines.conflicts[index];
        noteDifference({stringLiteral(part.base), stringLiteral(part.ours), stringLiteral(part.theirs)}, {},
                       {place.subject + ", line " + std::to_string(lines.lines[index]), place.field});
    }
    const std::string& text = lines.text[preferred_];
    return keep(stringLiteral(text.substr(0, text.size() - 1)));
}

std::string_view ValueMerger::mergeContainer(const TextVersions& values, const ValueRole& role,
                                             const MergePlace& place) {
    Versions<JsonItems> containers{splitItems(values.base), splitItems(values.ours), splitItems(values.theirs)};
    MatchedItems matched = matchItems(containers, role, grammar_);
    if (role.kind == ValueRole::Kind::Prefabs) {
        notePrefabUses(matched);
    }
    std::vector<std::optional<JsonItem>> merged;
    merged.reserve(matched.items.size());
    for (const MatchedItem& item : matched.items) {
        merged.push_back(mergeItem(item, role, place));
    }
    return joinInOrder(containers, matched, std::move(merged), role, place);
}

std::string_view ValueMerger::joinInOrder(const Versions<JsonItems>& containers, const MatchedItems& matched,
                                          std::vector<std::optional<JsonItem>> merged, const ValueRole& role,
                                          const MergePlace& place) {
    const bool orderCounts = role.kind == ValueRole::Kind::Components || role.kind == ValueRole::Kind::Rules;
    const MergedOrder order = mergeOrder(matched.orders, orderCounts ? preferred_ : Version::Ours);
    if (order.isContradicted && orderCounts) {
        noteOrders(matched, matched.orders, role, place, role.kind == ValueRole::Kind::Rules ? "rules" : "components");
    }
    std::vector<JsonItem> items;
    for (const std::size_t number : order.order) {
        if (std::optional<JsonItem>& item = merged[number]) {
            items.push_back(std::move(*item));
        }
    }
    // Keys that were in the order of a save stay so, and the next save changes nothing.
    const auto rank = [&](const JsonItem& item) { return grammar_.rankOf(role, item.key); };
    if (std::ranges::is_sorted(containers.ours.items, {}, rank) &&
        std::ranges::is_sorted(containers.theirs.items, {}, rank)) {
        std::ranges::stable_sort(items, {}, rank);
    }
    return keep(joinMerged(containers, std::move(items)));
}

std::optional<JsonItem> ValueMerger::mergeItem(const MatchedItem& item, const ValueRole& container,
                                               const MergePlace& place) {
    const auto& [base, ours, theirs] = item.in;
    const bool isInBoth = ours != nullptr && theirs != nullptr;
    if (!isInBoth && (base == nullptr || ours == theirs)) {
        return base == nullptr ? std::optional(item.any()) : std::nullopt;
    }
    const ValueRole role = FileGrammar::roleOf(container, item.any());
    const std::string_view fallback = grammar_.defaultOf(container, item.any().key);
    if (!isInBoth && fallback.empty()) {
        return mergeDeleted(item, role, place.inside(container, item.any()));
    }
    // One that is left out has its default value, and the comments that it had.
    Versions<const JsonItem*> texts;
    TextVersions values;
    bool isIndivisible = item.isGuess;
    const JsonItem blank;
    for (const Version version : allVersions) {
        const JsonItem* given = item.in[version];
        texts[version] = given != nullptr ? given : base != nullptr ? base : &blank;
        values[version] = given != nullptr ? given->value : fallback;
        isIndivisible = isIndivisible || (given != nullptr && FileGrammar::roleOf(container, *given) != role);
    }
    JsonItem merged = item.any();
    if (values.ours != values.theirs) {
        merged.value = mergeValue(values, role, place.inside(container, merged), isIndivisible);
    }
    if (!isInBoth && !hasNewComments(*base, item.any()) &&
        grammar_.meanTheSame(firstValueIn(merged.value), fallback, role)) {
        return std::nullopt;
    }
    merged.lead = mergeLead({texts.base->lead, texts.ours->lead, texts.theirs->lead});
    merged.tail = mergeTail({texts.base->tail, texts.ours->tail, texts.theirs->tail});
    if (const TextVersions heads{texts.base->head, texts.ours->head, texts.theirs->head}; heads.ours != heads.theirs) {
        merged.head = keep(withCommentsOfOtherSide(heads, heads.ours == heads.base ? Version::Theirs : Version::Ours));
    }
    return merged;
}

std::optional<JsonItem> ValueMerger::mergeDeleted(const MatchedItem& item, const ValueRole& role,
                                                  const MergePlace& place) {
    const Version keeper = item.in.ours != nullptr ? Version::Ours : Version::Theirs;
    const JsonItem& base = *item.in.base;
    const JsonItem& kept = item.any();
    const std::string objection = !grammar_.meanTheSame(base.value, kept.value, role)
                                      ? changesBetween(base.value, kept.value, role)
                                  : !item.use.empty()          ? item.use
                                  : hasNewComments(base, kept) ? "comments on it"
                                                               : "";
    if (objection.empty()) {
        return std::nullopt;
    }
    noteConflict(place, std::string("is deleted in ") + sideName(otherSide(keeper)) + ", but " + sideName(keeper) +
                            ' ' + objection);
    return keeper == preferred_ ? std::optional(kept) : std::nullopt;
}

void ValueMerger::notePrefabUses(MatchedItems& prefabs) const {
    Versions<std::optional<std::map<std::string, int>>> uses;
    const auto usesIn = [&](Version version, const std::string& name) {
        if (!uses[version]) {
            auto& counts = uses[version].emplace();
            for (const Mention& mention : mentionsIn(roots_[version], {ValueRole::Kind::File}, grammar_)) {
                counts[mention.name] += mention.kind == Mention::Kind::Prefab ? 1 : 0;
            }
        }
        return (*uses[version])[name];
    };
    for (MatchedItem& prefab : prefabs.items) {
        const std::string& name = prefab.any().key;
        for (const Version side : bothSides) {
            if (prefab.in.base != nullptr && prefab.in[side] != nullptr && prefab.in[otherSide(side)] == nullptr &&
                usesIn(side, name) > usesIn(Version::Base, name)) {
                prefab.use = "uses it anew";
            }
        }
    }
}

void ValueMerger::followSceneIds(JsonItems& members, const NewIds& sceneIds) {
    for (JsonItem& member : members.items) {
        if (sceneIds.empty() || (member.key != "prefabs" && member.key != "accepted")) {
            continue;
        }
        const ValueRole role = FileGrammar::roleOf({ValueRole::Kind::File}, member);
        NewIds newIds = sceneIds;
        for (const Mention& mention : mentionsIn(member.value, role, grammar_)) {
            if (mention.kind == Mention::Kind::Id) {
                newIds.erase(mention.name); // In a prefab, it means the prefab's own object.
            }
        }
        member.value = keep(withNewIds(member.value, role, grammar_, newIds));
    }
}

} // namespace fw
