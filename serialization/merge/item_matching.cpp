#include "serialization/merge/item_matching.h"

#include "core/scene/script_data.h"
#include "serialization/merge/line_merge.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace fw {
namespace {

/// The items of one version.
struct ItemList {
    ItemList(JsonItems& container, const ValueRole& role, const FileGrammar& grammar) : items(container.items) {
        identities.reserve(items.size());
        for (const JsonItem& item : items) {
            std::string& identity = identities.emplace_back(grammar.identityOf(role, item));
            if (!identity.empty() && !byIdentity.emplace(identity, identities.size() - 1).second) {
                identity.clear();
            }
        }
    }

    [[nodiscard]] std::size_t find(const std::string& identity) const {
        const auto found = byIdentity.find(identity);
        return found != byIdentity.end() ? found->second : unmatched;
    }

    std::vector<JsonItem>& items;
    std::vector<std::string> identities;
    std::unordered_map<std::string_view, std::size_t> byIdentity;
};

/// An item that no identity matched.
struct LooseItem {
    std::size_t index = 0;
    ValueRole role;
    std::map<std::string, std::string> members; ///< Canonical, and without the id.
    std::string content;                        ///< The same as one text. An object's parent is left out.
};

LooseItem looseItem(const ItemList& list, std::size_t index, const ValueRole& container, const FileGrammar& grammar) {
    const JsonItem& item = list.items[index];
    LooseItem loose{index, FileGrammar::roleOf(container, item), {}, {}};
    loose.members = grammar.canonicalMembers(item.value, loose.role);
    loose.members.erase("id");
    loose.content = item.value.starts_with('{') ? "" : grammar.canonical(item.value, loose.role);
    for (const auto& [key, value] : loose.members) {
        loose.content += loose.role.kind == ValueRole::Kind::Object && key == "parent" ? "" : key + '\n' + value + '\n';
    }
    return loose;
}

/// Finds the base's item for each of one side's.
class SideMatcher {
public:
    SideMatcher(const ItemList& base, const ItemList& side, const ValueRole& role, const FileGrammar& grammar)
        : origins(side.items.size(), unmatched), guesses(side.items.size()), base_(base), side_(side),
          isTaken_(base.items.size()) {
        for (std::size_t index = 0; index < origins.size(); ++index) {
            pair(base.find(side.identities[index]), index);
        }
        using enum ValueRole::Kind;
        if ((role.kind != Objects && role.kind != Components && role.kind != Rules && !hasAnonymous()) ||
            std::ranges::count(isTaken_, false) == 0 || std::ranges::count(origins, unmatched) == 0) {
            return;
        }
        for (std::size_t index = 0; index < isTaken_.size(); ++index) {
            if (!isTaken_[index]) {
                gone_.push_back(looseItem(base, index, role, grammar));
            }
        }
        for (std::size_t index = 0; index < origins.size(); ++index) {
            if (origins[index] == unmatched) {
                fresh_.push_back(looseItem(side, index, role, grammar));
            }
        }
        pairEqualOnes();
        pairLikeOnes();
    }

    std::vector<std::size_t> origins;
    std::vector<bool> guesses;

private:
    [[nodiscard]] bool hasAnonymous() const { return side_.byIdentity.size() < origins.size(); }

    void pair(std::size_t inBase, std::size_t inSide) {
        if (inBase != unmatched) {
            origins[inSide] = inBase;
            isTaken_[inBase] = true;
        }
    }

    [[nodiscard]] bool haveIdentities(const LooseItem& old, const LooseItem& now) const {
        return !base_.identities[old.index].empty() && !side_.identities[now.index].empty();
    }

    [[nodiscard]] bool hasSamePlace(const LooseItem& old, const LooseItem& now) const {
        return old.index == 0 || now.index == 0 ? old.index == now.index : origins[now.index - 1] == old.index - 1;
    }

    /// An object that has another id is taken for the same only on good evidence. Without it, an edit of the old one is
    /// a conflict; with a wrong guess, that edit would go to the wrong object.
    [[nodiscard]] bool mayBeRenamed(const LooseItem& old, const LooseItem& now) const {
        if (old.role.kind != ValueRole::Kind::Object) {
            return old.content == now.content;
        }
        const auto parentOf = [](const ItemList& list, const LooseItem& item) {
            return list.find(stringContent(memberValue(list.items[item.index].value, "parent")));
        };
        const std::size_t parent = parentOf(side_, now);
        if (parentOf(base_, old) != (parent == unmatched ? unmatched : origins[parent]) ||
            (parent != unmatched && origins[parent] == unmatched)) {
            return false;
        }
        if (old.content == now.content) {
            return !old.content.empty() || hasSamePlace(old, now);
        }
        // References to the renamed ids may have followed.
        const auto outline = [](std::map<std::string, std::string> members) {
            for (const char* key : {"parent", "components", "overrides"}) {
                members.erase(key);
            }
            return members;
        };
        std::string followed = old.content;
        const std::string id = '"' + base_.identities[old.index] + '"';
        const std::string newId = '"' + side_.identities[now.index] + '"';
        for (auto at = followed.find(id); at != std::string::npos; at = followed.find(id, at + newId.size())) {
            followed.replace(at, id.size(), newId);
        }
        return followed == now.content ||
               (old.members.contains("name") && hasSamePlace(old, now) && outline(old.members) == outline(now.members));
    }

    [[nodiscard]] bool isFree(const LooseItem& old, const LooseItem& now) const {
        return !isTaken_[old.index] && origins[now.index] == unmatched &&
               (!haveIdentities(old, now) || mayBeRenamed(old, now));
    }

    void pairEqualOnes() {
        const auto contentsOf = [](const std::vector<LooseItem>& items) {
            std::vector<std::string_view> contents(items.size());
            std::ranges::transform(items, contents.begin(), &LooseItem::content);
            return contents;
        };
        const std::vector<std::size_t> inOrder = matchInOrder(contentsOf(fresh_), contentsOf(gone_));
        for (std::size_t index = 0; index < fresh_.size(); ++index) {
            if (inOrder[index] != unmatched && isFree(gone_[inOrder[index]], fresh_[index])) {
                pair(gone_[inOrder[index]].index, fresh_[index].index);
            }
        }
        std::unordered_map<std::string_view, std::deque<const LooseItem*>> moved;
        for (const LooseItem& old : gone_) {
            if (!isTaken_[old.index]) {
                moved[old.content].push_back(&old);
            }
        }
        for (const LooseItem& now : fresh_) {
            const auto equal = moved.find(now.content);
            if (equal != moved.end() && !equal->second.empty() && isFree(*equal->second.front(), now)) {
                pair(equal->second.front()->index, now.index);
                equal->second.pop_front();
            }
        }
        std::erase_if(gone_, [&](const LooseItem& old) { return isTaken_[old.index]; });
        std::erase_if(fresh_, [&](const LooseItem& now) { return origins[now.index] != unmatched; });
    }

    /// Negative if they cannot be the same, and 0 if nothing says that they are.
    static int likenessOf(const LooseItem& old, const LooseItem& now) {
        if (old.role.kind == ValueRole::Kind::Component && old.role != now.role) {
            return -1;
        }
        int likeness = 0;
        for (const auto& [key, value] : old.members) {
            const auto same = now.members.find(key);
            const bool isTelling = key == "name" || key == "file" || key == "source";
            likeness += same == now.members.end() || key == "parent" ? 0
                        : same->second != value                      ? 1
                        : isTelling                                  ? 16
                                                                     : 4;
        }
        return likeness;
    }

    /// The properties of one script's file are not those of another.
    static std::string scriptOf(const LooseItem& item) {
        const auto file = item.members.find("file");
        return item.role.detail == scriptType && file != item.members.end() ? file->second : "";
    }

    void pairLikeOnes() {
        constexpr std::size_t reach = 20; // Among the loose items, so that long lists take linear time.
        std::vector<std::tuple<int, std::size_t, std::size_t>> candidates;
        for (std::size_t now = 0; now < fresh_.size(); ++now) {
            const std::size_t middle = now * gone_.size() / fresh_.size();
            for (std::size_t old = middle - std::min(middle, reach); old < std::min(middle + reach, gone_.size());
                 ++old) {
                if (const int likeness = likenessOf(gone_[old], fresh_[now]); likeness >= 0) {
                    candidates.emplace_back(-2 * likeness - (hasSamePlace(gone_[old], fresh_[now]) ? 1 : 0), now, old);
                }
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [rank, now, old] : candidates) {
            const bool isGuess = rank > -8 && !haveIdentities(gone_[old], fresh_[now]);
            if (isFree(gone_[old], fresh_[now]) && (!isGuess || hasSamePlace(gone_[old], fresh_[now]))) {
                pair(gone_[old].index, fresh_[now].index);
                guesses[fresh_[now].index] = isGuess || scriptOf(gone_[old]) != scriptOf(fresh_[now]);
            }
        }
    }

    const ItemList& base_;
    const ItemList& side_;
    std::vector<bool> isTaken_;
    std::vector<LooseItem> gone_;
    std::vector<LooseItem> fresh_;
};

} // namespace

MatchedItems matchItems(Versions<JsonItems>& containers, const ValueRole& role, const FileGrammar& grammar) {
    const ItemList base(containers.base, role, grammar);
    const ItemList ours(containers.ours, role, grammar);
    const ItemList theirs(containers.theirs, role, grammar);
    SideMatcher inOurs(base, ours, role, grammar);
    SideMatcher inTheirs(base, theirs, role, grammar);
    // One identity stays one item, even if each side gave it to another.
    for (std::size_t index = 0; index < ours.items.size(); ++index) {
        const std::size_t twin = theirs.find(ours.identities[index]);
        if (twin != unmatched && inOurs.origins[index] != inTheirs.origins[twin]) {
            inOurs.origins[index] = inTheirs.origins[twin] = unmatched;
        }
    }
    MatchedItems matched;
    for (JsonItem& item : base.items) {
        matched.orders.base.push_back(matched.items.size());
        matched.items.push_back({{&item}});
    }
    std::unordered_map<std::string, std::deque<std::size_t>> addedByOurs;
    for (const Version side : bothSides) {
        const ItemList& list = side == Version::Ours ? ours : theirs;
        const SideMatcher& matcher = side == Version::Ours ? inOurs : inTheirs;
        for (std::size_t index = 0; index < list.items.size(); ++index) {
            JsonItem& item = list.items[index];
            std::size_t number = matcher.origins[index];
            if (number == unmatched) {
                auto& same = addedByOurs[list.identities[index].empty()
                                             ? '=' + grammar.canonical(item.value, FileGrammar::roleOf(role, item))
                                             : '#' + list.identities[index]];
                if (side == Version::Theirs && !same.empty()) {
                    number = same.front();
                    same.pop_front();
                } else {
                    number = matched.items.size();
                    matched.items.emplace_back();
                    same.insert(same.end(), side == Version::Ours ? 1 : 0, number);
                }
            }
            matched.items[number].in[side] = &item;
            matched.items[number].isGuess |= matcher.guesses[index];
            matched.orders[side].push_back(number);
        }
    }
    return matched;
}

} // namespace fw
