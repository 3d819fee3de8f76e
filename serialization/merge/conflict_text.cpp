// How `ValueMerger` words its conflicts.

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "serialization/merge/value_merger.h"

#include <algorithm>

namespace fw {
namespace {

std::string abridged(std::string text) {
    std::size_t length = 200;
    if (text.size() <= length) {
        return text.empty() ? "absent" : text;
    }
    while (continuesUtf8(text[length])) {
        --length;
    }
    return text.substr(0, length) + "…";
}

/// Empty for a member, which goes by its key.
std::string labelOfItem(const ValueRole& container, const JsonItem& item) {
    const auto member = [&](std::string_view key) { return stringContent(memberValue(item.value, key)); };
    const auto quoted = [](const std::string& text) { return text.empty() ? text : ' ' + inQuotes(text); };
    using enum ValueRole::Kind;
    switch (container.kind) {
    case Prefabs:
        return "prefab" + quoted(item.key);
    case Objects:
        if (member("id").empty()) {
            return "object" + (member("name").empty() ? " without an id" : quoted(member("name")));
        }
        return "object" + quoted(member("id")) + (member("name").empty() ? "" : " (" + member("name") + ')');
    case Components:
        return member("type") + quoted(member("id"));
    case Overrides:
        return "override of" + quoted(member("property")) + " in" + quoted(member("object"));
    case Rules:
        return "rule" + quoted(member("on") + ": " + member("do"));
    case Acceptances:
        return "accepted finding" + quoted(member("code"));
    case Tags:
        return "tag" + quoted(stringContent(item.value));
    default:
        return {};
    }
}

struct MemberChange {
    std::string key;
    std::string before;
    std::string after;
};

std::vector<MemberChange> differingMembers(std::string_view one, std::string_view other, const ValueRole& role,
                                           const FileGrammar& grammar) {
    auto before = grammar.canonicalMembers(one, role);
    auto after = grammar.canonicalMembers(other, role);
    for (const auto& [key, value] : after) {
        before.try_emplace(key, grammar.defaultOf(role, key));
    }
    std::vector<MemberChange> changes;
    for (const auto& [key, value] : before) {
        if (const std::string& now = after.try_emplace(key, grammar.defaultOf(role, key)).first->second; now != value) {
            changes.push_back({key, abridged(value), abridged(now)});
        }
    }
    return changes;
}

} // namespace

MergePlace MergePlace::inside(const ValueRole& container, const JsonItem& item) const {
    const std::string label = labelOfItem(container, item);
    if (label.empty()) {
        return {subject, field.empty() ? item.key : field + '.' + item.key};
    }
    return {subject.empty() ? label : subject + ", " + label};
}

void ValueMerger::noteConflict(const MergePlace& place, const std::string& text) {
    const std::string field = place.field.empty() ? "" : (place.subject.empty() ? "" : ": ") + inQuotes(place.field);
    conflicts_.push_back(place.subject + field + ' ' + text);
}

void ValueMerger::noteDifference(const TextVersions& values, const ValueRole& role, const MergePlace& place) {
    const auto sides = [](const std::string& ours, const std::string& theirs) {
        return "is " + ours + " in ours and " + theirs + " in theirs";
    };
    const auto shown = [&](std::string_view value) { return abridged(grammar_.canonical(value, role)); };
    if (!values.base.empty()) {
        noteConflict(place, sides(shown(values.ours), shown(values.theirs)) + "; it was " + shown(values.base));
    } else if (!place.field.empty() || !values.ours.starts_with('{') || !values.theirs.starts_with('{')) {
        noteConflict(place, sides(shown(values.ours), shown(values.theirs)));
    } else {
        for (const MemberChange& change : differingMembers(values.ours, values.theirs, role, grammar_)) {
            noteConflict({place.subject + ", which both sides add", change.key}, sides(change.before, change.after));
        }
    }
}

void ValueMerger::noteOrders(const MatchedItems& matched, const Versions<ItemOrder>& orders, const ValueRole& list,
                             const MergePlace& place, const std::string& what) {
    const auto [ours, theirs] =
        std::mismatch(orders.ours.begin(), orders.ours.end(), orders.theirs.begin(), orders.theirs.end());
    const auto shown = [&](ItemOrder::const_iterator from, const ItemOrder& order) {
        constexpr std::size_t mostShown = 20;
        std::vector<std::string> labels(from == order.begin() ? 0 : 1, "…");
        for (; from != order.end() && labels.size() < mostShown; ++from) {
            labels.push_back(labelOfItem(list, matched.items[*from].any()));
        }
        return '[' + abridged(joined(labels)) + ']';
    };
    conflicts_.push_back((place.subject.empty() ? "" : place.subject + ": ") + "the order of the " + what + " is " +
                         shown(ours, orders.ours) + " in ours and " + shown(theirs, orders.theirs) + " in theirs");
}

std::string ValueMerger::changesBetween(std::string_view before, std::string_view after, const ValueRole& role) const {
    if (!before.starts_with('{') || !after.starts_with('{')) {
        return "changes it from " + abridged(grammar_.canonical(before, role)) + " to " +
               abridged(grammar_.canonical(after, role));
    }
    std::vector<std::string> parts;
    for (const MemberChange& change : differingMembers(before, after, role, grammar_)) {
        parts.push_back(inQuotes(change.key) + " from " + change.before + " to " + change.after);
    }
    return "changes " + joined(parts, ", and ");
}

} // namespace fw
