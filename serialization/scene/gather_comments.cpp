#include "serialization/json/comment_tree.h"
#include "serialization/scene/comment_owners.h"

#include <algorithm>
#include <unordered_set>

namespace fw {
namespace {

/// Gives an item its comments back, after those that stand alone ahead of it.
void putItemComments(CommentTree& list, const ItemKey& key, const Comments& standalone, const Comments& own) {
    if (!standalone.tree) {
        list.put(key, own);
        return;
    }
    CommentTree item = treeOf(own);
    item.before.insert(item.before.begin(), standalone.tree->before.begin(), standalone.tree->before.end());
    list.put(key, commentsFrom(std::move(item)));
}

Comments gather(const Rule& rule) {
    return rule.comments;
}
Comments gather(const Acceptance& entry) {
    return entry.comments;
}
Comments gather(const ComponentData& component);
Comments gather(const Override& change);

using ItemComments = std::vector<std::pair<std::size_t, Comments>>;

template <class Item>
ItemComments gatherEach(const std::vector<Item>& items);

template <class Item>
void gatherList(Comments& owner, std::string_view key, const std::vector<Item>& items) {
    const ItemComments found = gatherEach(items);
    if (found.empty() && !owner.tree) {
        return;
    }
    changeCommentsAt(owner, std::string(key), [&](CommentTree& list) {
        list.hasOwnLines = true;
        for (const auto& [index, comments] : found) {
            putItemComments(list, index, list.take(index), comments);
        }
    });
}

void gatherValue(Comments& owner, std::string_view key, const Value& value) {
    if (const auto* rules = value.as<RuleList>()) {
        gatherList(owner, key, *rules);
    }
}

Comments gather(const ComponentData& component) {
    Comments all = component.comments;
    for (const Field& property : component.properties) {
        gatherValue(all, property.name, property.value);
    }
    return all;
}

Comments gather(const Override& change) {
    Comments all = change.comments;
    gatherValue(all, "value", change.value);
    return all;
}

/// Gives an override that was created again the comments of the one that it replaces. The instance keeps those of
/// overrides that are gone.
std::vector<Override> withRememberedComments(std::vector<Override> overrides, CommentTree& list) {
    std::unordered_set<const CommentTree*> held;
    for (const Override& change : overrides) {
        held.insert(change.comments.tree.get());
    }
    std::erase_if(list.items, [&](const auto& entry) { return held.contains(entry.second.tree.get()); });
    for (Override& change : overrides) {
        change.comments = change.comments.tree ? change.comments : list.take(overrideKey(change));
    }
    return overrides;
}

Comments gather(const SceneObject& object) {
    Comments all = object.comments;
    gatherList(all, "components", object.components);
    if (!all.tree) {
        gatherList(all, "overrides", object.overrides);
        return all;
    }
    std::vector<Override> overrides;
    changeCommentsAt(all, "overrides",
                     [&](CommentTree& list) { overrides = withRememberedComments(object.overrides, list); });
    gatherList(all, "overrides", overrides);
    return all;
}

template <class Item>
ItemComments gatherEach(const std::vector<Item>& items) {
    ItemComments found;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (Comments comments = gather(items[index]); comments.tree) {
            found.emplace_back(index, std::move(comments));
        }
    }
    return found;
}

/// Puts each standalone comment ahead of the first object that followed it in the file and still exists.
void placeStandalone(CommentTree& list, const ObjectList& objects) {
    if (list.items.empty()) {
        return;
    }
    std::unordered_set<std::string_view> ids;
    for (const SceneObject& object : objects) {
        ids.insert(object.id);
    }
    CommentTree waiting;
    for (const auto& [index, standalone] : std::exchange(list.items, {})) {
        appendComments(waiting.before, standalone.tree->before);
        const std::vector<std::string>& followers = standalone.tree->followers;
        const auto next = std::ranges::find_if(followers, [&](const std::string& id) { return ids.contains(id); });
        if (next != followers.end()) {
            list.put(*next, commentsFrom(std::exchange(waiting, {})));
        }
    }
    list.closing.insert(list.closing.begin(), waiting.before.begin(), waiting.before.end());
}

Comments gatherObjects(const ObjectList& objects, const Comments& file) {
    Comments all = file;
    changeCommentsAt(all, "objects", [&](CommentTree& list) {
        placeStandalone(list, objects);
        for (const auto& [index, comments] : gatherEach(objects)) {
            putItemComments(list, objects[index].id, list.take(objects[index].id), comments);
        }
    });
    return all;
}

/// When a prefab's file is embedded in a scene, the comments outside its objects move ahead of the prefab's entry.
Comments gatherEntry(const Prefab& prefab, PrefabFiles prefabFiles) {
    if (!prefab.file.path.empty() && prefabFiles == PrefabFiles::Named) {
        return prefab.comments;
    }
    CommentTree entry = treeOf(prefab.comments);
    CommentTree content = treeOf(gatherObjects(prefab.objects, prefab.contentComments));
    const Comments objects = content.take("objects");
    if (prefab.file.path.empty()) {
        CommentTree list = treeOf(objects);
        entry.setInner(list.takeInner());
        appendFlattened(entry.before, content);
        appendFlattened(entry.before, list);
    } else {
        CommentTree end;
        end.closing = std::exchange(content.closing, {});
        end.after = std::exchange(content.after, {});
        appendFlattened(entry.closing, end);
        entry.opening = std::exchange(content.opening, {});
        CommentTree file;
        appendFlattened(file.before, content);
        entry.put("file", commentsFrom(std::move(file)));
        entry.put("objects", objects);
    }
    return commentsFrom(std::move(entry));
}

} // namespace

Comments gatherComments(const Scene& scene, PrefabFiles prefabFiles, const PrefabNames& leftOut) {
    Comments all = gatherObjects(scene.objects, scene.comments);
    gatherList(all, "accepted", scene.accepted);
    changeCommentsAt(all, "prefabs", [&](CommentTree& list) {
        for (std::size_t index = 0; index < scene.prefabs.size(); ++index) {
            const Prefab& prefab = scene.prefabs[index];
            if (!leftOut.contains(prefab.name)) {
                putItemComments(list, prefab.name, list.take(index), gatherEntry(prefab, prefabFiles));
            }
        }
    });
    return all;
}

} // namespace fw
