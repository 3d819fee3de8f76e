#include "editor/model/edits/prefab_edits.h"

#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "core/scene/unpack.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/mesh_fit.h"
#include "editor/model/edits/object_edits.h"
#include "serialization/scene/comment_owners.h"

#include <map>
#include <set>

namespace fw {
namespace {

Diagnostic noSuchPrefab(const std::string& name) {
    return failure("There is no prefab " + inQuotes(name) + ".");
}

void addPrefab(SceneDocument& document, const QString& text, Prefab prefab) {
    std::vector<Prefab> prefabs = document.prefabs();
    prefabs.push_back(std::move(prefab));
    document.setPrefabs(text, std::move(prefabs));
}

/// Under the nearest ancestor that they all have, where the first stands. One object's turned or scaled parent would
/// otherwise turn and scale all the others in the prefab.
Place commonPlace(const SceneDocument& document, const std::vector<ObjectId>& tops) {
    const auto isUnder = [&](const ObjectId& id, const ObjectNode* ancestor) {
        const ObjectNode* at = document.node(id);
        while (at != nullptr && at != ancestor) {
            at = at->parent;
        }
        return at != nullptr;
    };
    const ObjectNode* first = document.node(tops.front());
    while (!std::ranges::all_of(tops, [&](const ObjectId& id) { return isUnder(id, first->parent); })) {
        first = first->parent;
    }
    return document.withinScope({.parent = first->object.parent, .before = first->object.id});
}

Result<void> gatherUnder(SceneDocument& document, const QString& text, const std::vector<ObjectId>& tops,
                         SceneObject root) {
    const Place place = commonPlace(document, tops);
    root.transform.position = commonOrigin(document, tops, place.parent);
    root.persistent = isAnyPersistent(document, tops);
    const ObjectId rootId = root.id;
    const auto inserted = document.insert(text, {std::move(root)}, place);
    return inserted ? document.move(text, tops, {.parent = rootId}) : inserted;
}

/// Overrides then name components by id, and survive their being reordered, in other scenes too.
void giveComponentsIds(SceneObject& object) {
    for (ComponentData& component : object.components) {
        if (component.id.empty() && object.prefab.empty()) {
            component.id = unusedComponentId(object, component.type);
        }
    }
}

Result<void> turnIntoInstance(SceneDocument& document, const QString& text, const ObjectId& root,
                              const std::string& name) {
    Prefab prefab{.name = name, .objects = document.subtrees({root}), .file = {}};
    std::for_each(prefab.objects.begin(), prefab.objects.end(), giveComponentsIds);
    prefab.objects.front().parent.clear();
    prefab.objects.front().transform.position = DVec3(0);
    prefab.objects.front().persistent = false; // It stays with the instance.
    Comments ownComments = prefab.objects.front().comments;
    prefab.objects.front().comments = takeListComments(ownComments);

    NewIds newIds;
    std::vector<ObjectId> leaving;
    forEachBelow(*document.node(root), [&](const ObjectNode& node, std::size_t depth) {
        newIds.emplace(node.object.id, root + "/" + node.object.id);
        if (depth == 0 && !node.member) {
            leaving.push_back(node.object.id);
        }
    });
    addPrefab(document, text, std::move(prefab));
    return editKeepingReferences(document, text, {.scope = document.scope(), .ids = std::move(newIds)}, [&] {
        const auto removed = document.remove(text, leaving);
        return !removed ? removed : document.changeAuthored(text, {root}, [&](SceneObject& object) {
            object.prefab = name;
            object.components.clear();
            object.overrides.clear();
            object.tags.clear();
            object.comments = ownComments;
        });
    });
}

/// The first of `objects` has the id of the instance that they replace.
Result<void> replaceInstance(SceneDocument& document, const QString& text, ObjectList objects) {
    const ObjectId id = objects.front().id;
    const auto& children = document.node(id)->children;
    const auto own = std::find_if(children.begin(), children.end(), [](const ObjectNode* it) { return !it->member; });
    const Place place{.parent = id, .before = own == children.end() ? ObjectId() : (*own)->object.id};

    const auto changed = document.changeAuthored(text, {id}, [&](SceneObject& root) { root = objects.front(); });
    objects.erase(objects.begin());
    for (SceneObject& object : objects) {
        object.name = object.name == object.id ? std::string() : object.name;
    }
    return changed ? document.insert(text, std::move(objects), place) : changed;
}

} // namespace

Result<void> checkPrefabName(const SceneDocument& document, const std::string& name) {
    if (name.empty() || name.front() == '$' || name.find_first_of("#/") != std::string::npos) {
        return failure("A prefab's name cannot be empty, start with $, or contain # or /.");
    }
    if (document.findPrefab(name) != nullptr) {
        return failure("There is a prefab " + inQuotes(name) + " already.");
    }
    return {};
}

std::string unusedPrefabName(const SceneDocument& document, std::string wish) {
    std::erase_if(wish, [](char letter) { return letter == '#' || letter == '/' || letter == '$'; });
    const std::string stem = wish.empty() ? "Prefab" : wish;
    std::string name = stem;
    for (int number = 2; document.findPrefab(name) != nullptr; ++number) {
        name = stem + " " + std::to_string(number);
    }
    return name;
}

std::string variantBase(const Scene& scene, std::string_view prefab) {
    const Prefab* found = scene.findPrefab(prefab);
    const SceneObject* root = found != nullptr ? rootOf(*found) : nullptr;
    return root != nullptr ? root->prefab : std::string();
}

Result<void> makePrefab(SceneDocument& document, const std::vector<ObjectId>& ids, const std::string& name) {
    const std::vector<ObjectId> tops = document.topmost(ids);
    if (tops.empty()) {
        return failure("Select the objects to make a prefab of.");
    }
    // What cannot be moved cannot go into a prefab either.
    const auto allowed = document.checkMove(tops, {.parent = document.find(tops.front())->parent});
    if (auto checked = allowed ? checkPrefabName(document, name) : allowed; !checked) {
        return checked;
    }
    const QString text = QObject::tr("Make prefab %1").arg(toQString(name));
    return document.step(text, [&] {
        ObjectId root = tops.front();
        Result<void> result;
        if (tops.size() > 1) {
            SceneObject group;
            group.id = root = freshId(document, name);
            group.name = name;
            result = gatherUnder(document, text, tops, std::move(group));
        }
        result = result ? turnIntoInstance(document, text, root, name) : result;
        document.selection().select(root);
        return result;
    });
}

Result<void> unpackInstances(SceneDocument& document, const std::vector<ObjectId>& ids) {
    std::set<ObjectId> instances;
    for (const ObjectId& id : ids) {
        if (const SceneObject* owner = document.authored(ownerOfId(id)); owner != nullptr && !owner->prefab.empty()) {
            instances.insert(owner->id);
        }
    }
    if (instances.empty()) {
        return failure("Select a prefab instance to unpack.");
    }
    std::unordered_set<ObjectId> kept;
    FreshIds fresh(document);
    const auto chooseId = [&](std::string_view idInPrefab) {
        const bool keeps = isFreeId(document, idInPrefab) && kept.emplace(idInPrefab).second;
        return keeps ? ObjectId(idInPrefab) : fresh.next(idInPrefab);
    };
    Renaming renaming{.scope = document.scope()};
    std::vector<ObjectList> replacements;
    for (const ObjectId& id : instances) {
        auto unpacked = unpackInstance(*document.authored(id), document.prefabs(), document.registry(), chooseId);
        if (!unpacked) {
            return unpacked.error();
        }
        renaming.ids.merge(unpacked->newIds);
        replacements.push_back(std::move(unpacked->objects));
    }
    const QString text = QObject::tr("Unpack %1").arg(objectsText(document, {instances.begin(), instances.end()}));
    return editKeepingReferences(document, text, std::move(renaming), [&]() -> Result<void> {
        for (ObjectList& objects : replacements) {
            if (auto result = replaceInstance(document, text, std::move(objects)); !result) {
                return result;
            }
        }
        document.selection().set({instances.begin(), instances.end()});
        return {};
    });
}

Result<void> renamePrefab(SceneDocument& document, const std::string& oldName, const std::string& newName) {
    if (auto checked = checkPrefabName(document, newName); !checked) {
        return newName == oldName ? Result<void>() : checked;
    }
    if (document.findPrefab(oldName) == nullptr) {
        return noSuchPrefab(oldName);
    }
    const QString text = QObject::tr("Rename prefab %1 to %2").arg(toQString(oldName), toQString(newName));
    return document.step(text, [&] {
        const std::string scope = document.scope() == oldName ? newName : document.scope();
        std::vector<ObjectId> selected = document.selection().ids();
        auto result =
            editKeepingReferences(document, text, {.prefabs = {{oldName, newName}}}, [] { return Result<void>(); });
        document.setScope(scope);
        document.selection().set(std::move(selected));
        return result;
    });
}

Result<void> duplicatePrefab(SceneDocument& document, const std::string& name, const std::string& copyName) {
    const Prefab* original = document.findPrefab(name);
    auto checked = original != nullptr ? checkPrefabName(document, copyName) : noSuchPrefab(name);
    if (checked) {
        addPrefab(
            document, QObject::tr("Duplicate prefab %1").arg(toQString(name)),
            {.name = copyName, .objects = original->objects, .file = {}, .contentComments = original->contentComments});
    }
    return checked;
}

Result<void> makeVariant(SceneDocument& document, const std::string& base) {
    auto root = newInstanceOf(document, base);
    if (!root) {
        return root.error();
    }
    root->name = unusedPrefabName(document, base + " Variant");
    addPrefab(document, QObject::tr("Make a variant of %1").arg(toQString(base)),
              {.name = root->name, .objects = {*root}, .file = {}});
    return {};
}

Result<void> deletePrefab(SceneDocument& document, const std::string& name) {
    std::map<std::string, std::vector<ObjectId>> instances;
    forEachAuthored(document, [&](const std::string& scope, const SceneObject& object) {
        if (object.prefab == name) {
            instances[scope].push_back(object.id);
        }
    });
    const QString text = QObject::tr("Delete prefab %1").arg(toQString(name));
    return document.step(text, [&]() -> Result<void> {
        for (const auto& users : instances) {
            auto result = stepIn(document, text, users.first, [&] { return unpackInstances(document, users.second); });
            if (!result) {
                return result;
            }
        }
        if (document.scope() == name) {
            document.setScope({});
        }
        std::vector<Prefab> prefabs = document.prefabs();
        std::erase_if(prefabs, [&](const Prefab& prefab) { return prefab.name == name; });
        document.setPrefabs(text, std::move(prefabs));
        return {};
    });
}

Result<void> setPrefabFile(SceneDocument& document, const std::string& name, const FilePath& file) {
    for (const Prefab& other : document.prefabs()) {
        if (!file.path.empty() && other.file == file && other.name != name) {
            return failure(inQuotes(file.path) + " holds the prefab " + inQuotes(other.name) + ".");
        }
    }
    std::vector<Prefab> prefabs = document.prefabs();
    const auto found = std::ranges::find(prefabs, name, &Prefab::name);
    if (found == prefabs.end()) {
        return noSuchPrefab(name);
    }
    found->file = file;
    found->broughtBy = {};
    const QString text = file.path.empty() ? QObject::tr("Keep %1 in the scene") : QObject::tr("Move %1 to a file");
    document.setPrefabs(text.arg(toQString(name)), std::move(prefabs));
    return {};
}

} // namespace fw
