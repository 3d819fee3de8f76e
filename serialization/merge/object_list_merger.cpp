// The part of `ValueMerger` that keeps a list of objects a tree, and its references whole.

#include "core/base/text.h"
#include "serialization/merge/comment_merge.h"
#include "serialization/merge/line_merge.h"
#include "serialization/merge/mentions.h"
#include "serialization/merge/value_merger.h"

#include <algorithm>
#include <set>

namespace fw {

class ValueMerger::ObjectListMerger {
public:
    ObjectListMerger(ValueMerger& merger, const TextVersions& lists, const MergePlace& place)
        : merger_(merger), place_(place),
          preferred_(merger.preferred_), lists_{splitItems(lists.base), splitItems(lists.ours),
                                                splitItems(lists.theirs)},
          matched_(matchItems(lists_, listRole_, merger.grammar_)), objects_(matched_.items.size()) {}

    std::string merge() {
        followRenames();
        for (std::size_t index = 0; index < objects_.size(); ++index) {
            mergeObject(index);
        }
        while (settleOrphans() || restoreDescendants() || breakCycles()) {
        }
        return joinMerged(lists_, inSceneOrder());
    }

private:
    struct Merged {
        std::optional<JsonItem> item;
        ObjectId parent;
        bool isInConflict = false;
    };
    /// By id, the first object that refers to it and did not in the base.
    using NewUsers = std::unordered_map<ObjectId, std::string>;

    static ObjectId memberOf(const JsonItem* object, std::string_view key) {
        return object != nullptr ? stringContent(memberValue(firstValueIn(object->value), key)) : ObjectId();
    }
    [[nodiscard]] MergePlace placeOf(std::size_t index) const {
        return place_.inside(listRole_, matched_.items[index].any());
    }
    [[nodiscard]] std::size_t find(const ObjectId& id) const {
        const auto found = byId_.find(id);
        return found != byId_.end() ? found->second : unmatched;
    }

    void noteNewUses(std::string_view before, std::string_view now, const ValueRole& role, const std::string& user,
                     bool onlyUnsure, NewUsers& users) const {
        std::unordered_map<ObjectId, int> gained;
        std::set<ObjectId> own;
        for (const auto& [text, step] : {std::pair(before, -1), std::pair(now, 1)}) {
            for (const Mention& mention : mentionsIn(text, role, merger_.grammar_)) {
                if (mention.kind == Mention::Kind::PossibleObject ||
                    (mention.kind == Mention::Kind::Object && !onlyUnsure)) {
                    gained[ObjectId(ownerOfId(mention.name))] += step;
                } else if (mention.kind == Mention::Kind::Id) {
                    own.insert(mention.name);
                }
            }
        }
        for (const auto& [id, count] : gained) {
            if (count > 0 && !own.contains(id)) {
                users.try_emplace(id, user);
            }
        }
    }

    [[nodiscard]] NewUsers findNewUsers(Version side, bool onlyUnsure) const {
        NewUsers users;
        for (const MatchedItem& object : matched_.items) {
            const std::string_view before = object.in.base != nullptr ? object.in.base->value : "";
            if (const JsonItem* now = object.in[side]; now != nullptr && now->value != before) {
                noteNewUses(before, now->value, {ValueRole::Kind::Object}, MergePlace().inside(listRole_, *now).subject,
                            onlyUnsure, users);
            }
        }
        if (place_.subject.empty()) {
            noteNewUses(memberValue(merger_.roots_.base, "prefabs"), memberValue(merger_.roots_[side], "prefabs"),
                        {ValueRole::Kind::Prefabs}, "a prefab", onlyUnsure, users);
        }
        return users;
    }

    const NewUsers& usersIn(std::optional<NewUsers>& cached, Version side, bool onlyUnsure) const {
        return cached ? *cached : cached.emplace(findNewUsers(side, onlyUnsure));
    }

    /// `ids` has the base's id in place of one that is missing.
    ObjectId chooseId(std::size_t index, const Versions<ObjectId>& ids) {
        const Version renamer = ids.ours != ids.base ? Version::Ours : Version::Theirs;
        const Version other = otherSide(renamer);
        const std::string text = "is " + inQuotes(ids.ours) + " in ours and " + inQuotes(ids.theirs) + " in theirs";
        const NewUsers& users = usersIn(unsureUsers_[other], other, true);
        if (matched_.items[index].in[other] == nullptr) {
            matched_.items[index].use = "changes its id from " + inQuotes(ids.base) + " to " + inQuotes(ids[renamer]);
        } else if (ids[other] != ids.base && ids.ours != ids.theirs) {
            merger_.noteConflict({placeOf(index).subject, "id"}, text + "; it was " + inQuotes(ids.base));
            return ids[preferred_];
        } else if (const auto user = users.find(ids.base); user != users.end()) {
            merger_.noteConflict({placeOf(index).subject, "id"},
                                 text + "; " + sideName(other) + " has the old id in a script of " + user->second);
            return ids[preferred_];
        }
        return ids[renamer];
    }

    /// Gives each object one id in all versions, so that a rename is no change of whatever refers to it.
    void followRenames() {
        Versions<NewIds> newIds;
        for (std::size_t index = 0; index < objects_.size(); ++index) {
            Versions<ObjectId> ids;
            for (const Version version : allVersions) {
                ids[version] = memberOf(matched_.items[index].in[version], "id");
                ids[version] = ids[version].empty() ? ids.base : ids[version];
            }
            if (ids.base.empty() || (ids.ours == ids.base && ids.theirs == ids.base)) {
                continue;
            }
            const ObjectId id = chooseId(index, ids);
            for (const Version version : allVersions) {
                if (ids[version] != id) {
                    newIds[version].emplace(ids[version], id);
                }
            }
        }
        for (const Version version : allVersions) {
            for (auto item = lists_[version].items.begin();
                 item != lists_[version].items.end() && !newIds[version].empty(); ++item) {
                const std::string text =
                    withNewIds(item->value, {ValueRole::Kind::Object}, merger_.grammar_, newIds[version]);
                item->value = text != item->value ? merger_.keep(text) : item->value;
            }
            if (place_.subject.empty()) {
                merger_.newSceneIds_[version] = std::move(newIds[version]);
            }
        }
    }

    void mergeObject(std::size_t index) {
        MatchedItem& object = matched_.items[index];
        for (const Version side : bothSides) {
            if (object.in.base != nullptr && object.in[side] != nullptr && object.in[otherSide(side)] == nullptr) {
                const NewUsers& users = usersIn(users_[side], side, false);
                const auto user = users.find(memberOf(object.in[side], "id"));
                object.use = user != users.end() ? "refers to it from " + user->second : object.use;
            }
        }
        const std::size_t known = merger_.conflicts_.size();
        take(index, merger_.mergeItem(object, listRole_, place_));
        const std::optional<JsonItem>& item = objects_[index].item;
        objects_[index].isInConflict = merger_.conflicts_.size() > known && (!object.in.ours || !object.in.theirs);
        if (ObjectId id = memberOf(item ? &*item : &object.any(), "id");
            !id.empty() && (item || find(id) == unmatched)) {
            byId_[std::move(id)] = index;
        }
    }

    void take(std::size_t index, std::optional<JsonItem> item) {
        objects_[index].parent = memberOf(item ? &*item : nullptr, "parent");
        objects_[index].item = std::move(item);
    }

    /// False if it has that parent already.
    bool takePreferredParent(std::size_t index) {
        const JsonItem* preferred = matched_.items[index].in[preferred_];
        std::optional<JsonItem> item = objects_[index].item;
        if (!item || preferred == nullptr || memberOf(preferred, "parent") == objects_[index].parent) {
            return false;
        }
        JsonItems members = splitItems(firstValueIn(item->value));
        const JsonItems wanted = splitItems(preferred->value);
        const auto place = std::ranges::find(members.items, "parent", &JsonItem::key);
        if (const JsonItem* parent = wanted.find("parent"); parent == nullptr) {
            members.items.erase(place);
        } else if (place == members.items.end()) {
            members.items.push_back(*parent);
        } else {
            place->value = parent->value;
        }
        item->value = merger_.keep(joinItems(members));
        take(index, std::move(item));
        return true;
    }

    bool settleOrphans() {
        bool changed = false;
        for (std::size_t index = 0; index < objects_.size(); ++index) {
            const std::size_t parent = find(objects_[index].parent);
            if (parent == unmatched || objects_[parent].item) {
                continue;
            }
            const Versions<JsonItem*>& versions = matched_.items[parent].in;
            if (!std::exchange(objects_[parent].isInConflict, true) && !objects_[index].isInConflict) {
                const Version keeper = versions.ours != nullptr ? Version::Ours : Version::Theirs;
                merger_.noteConflict(placeOf(parent), std::string("is deleted in ") + sideName(otherSide(keeper)) +
                                                          ", but " + sideName(keeper) +
                                                          R"( makes it the "parent" of )" + placeOf(index).subject);
            }
            if (versions[preferred_] != nullptr) {
                take(parent, *versions[preferred_]);
            } else if (matched_.items[index].in[preferred_] == nullptr) {
                take(index, std::nullopt);
                objects_[index].isInConflict = true;
            } else if (!takePreferredParent(index)) {
                continue;
            }
            changed = true;
        }
        return changed;
    }

    /// An object that is kept although the other side deleted it keeps what was deleted with it.
    bool restoreDescendants() {
        bool changed = false;
        for (std::size_t index = 0; index < objects_.size(); ++index) {
            const JsonItem* preferred = objects_[index].item ? nullptr : matched_.items[index].in[preferred_];
            const std::size_t parent = find(memberOf(preferred, "parent"));
            if (parent != unmatched && objects_[parent].item && objects_[parent].isInConflict) {
                take(index, *preferred);
                objects_[index].isInConflict = changed = true;
            }
        }
        return changed;
    }

    bool breakCycles() {
        bool changed = false;
        std::vector<std::size_t> reachedFrom(objects_.size(), unmatched);
        for (std::size_t start = 0; start < objects_.size(); ++start) {
            std::size_t at = start;
            for (; at != unmatched && reachedFrom[at] == unmatched; at = find(objects_[at].parent)) {
                reachedFrom[at] = start;
            }
            for (const bool isCycle = at != unmatched && reachedFrom[at] == start;
                 isCycle && reachedFrom[at] == start;) {
                reachedFrom[at] = objects_.size();
                const std::size_t member = std::exchange(at, find(objects_[at].parent));
                const Versions<JsonItem*>& in = matched_.items[member].in;
                if (takePreferredParent(member)) {
                    const auto shown = [](const ObjectId& id) { return id.empty() ? "none" : inQuotes(id); };
                    merger_.noteConflict({placeOf(member).subject, "parent"},
                                         "is " + shown(memberOf(in.ours, "parent")) + " in ours and " +
                                             shown(memberOf(in.theirs, "parent")) +
                                             " in theirs; with both sides' moves it would be its own ancestor");
                    changed = true;
                }
            }
        }
        return changed;
    }

    std::vector<JsonItem> inSceneOrder() {
        std::unordered_map<ObjectId, Versions<ItemOrder>> siblings;
        for (const Version version : allVersions) {
            for (const std::size_t index : matched_.orders[version]) {
                siblings[memberOf(matched_.items[index].in[version], "parent")][version].push_back(index);
            }
        }
        std::vector<JsonItem> items;
        std::vector<std::size_t> waiting;
        const auto addChildren = [&](const ObjectId& parent) {
            if (auto group = siblings.extract(parent)) {
                const ItemOrder order = orderOfSiblings(parent, group.mapped());
                waiting.insert(waiting.end(), order.rbegin(), order.rend());
            }
        };
        addChildren({});
        // Only a broken input has objects that cannot be reached from the top.
        for (std::size_t rest = 0; !waiting.empty() || rest < objects_.size();) {
            const std::size_t index = waiting.empty() ? rest++ : waiting.back();
            waiting.resize(waiting.size() - (waiting.empty() ? 0 : 1));
            if (auto item = std::exchange(objects_[index].item, std::nullopt)) {
                addChildren(memberOf(&items.emplace_back(std::move(*item)), "id"));
            }
        }
        return items;
    }

    ItemOrder orderOfSiblings(const ObjectId& parent, Versions<ItemOrder>& orders) {
        for (const Version version : allVersions) {
            std::erase_if(orders[version],
                          [&](std::size_t index) { return !objects_[index].item || objects_[index].parent != parent; });
        }
        MergedOrder merged = mergeOrder(orders, preferred_);
        if (merged.isContradicted) {
            merger_.noteOrders(matched_, orders, listRole_, parent.empty() ? place_ : placeOf(find(parent)),
                               parent.empty() ? "top-level objects" : "children");
        }
        return std::move(merged.order);
    }

    ValueMerger& merger_;
    const MergePlace& place_;
    const Version preferred_;
    const ValueRole listRole_{ValueRole::Kind::Objects};
    Versions<JsonItems> lists_;
    MatchedItems matched_;
    std::vector<Merged> objects_; ///< One for each of `matched_.items`.
    std::unordered_map<ObjectId, std::size_t> byId_;
    Versions<std::optional<NewUsers>> users_; ///< Found when first needed, as are those in scripts.
    Versions<std::optional<NewUsers>> unsureUsers_;
};

std::string_view ValueMerger::mergeObjects(const TextVersions& lists, const MergePlace& place) {
    return keep(ObjectListMerger(*this, lists, place).merge());
}

} // namespace fw
