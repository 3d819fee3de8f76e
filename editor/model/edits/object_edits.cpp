#include "editor/model/edits/object_edits.h"

#include "core/base/transform_math.h"
#include "core/references/reference_tracker.h"
#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/document/placement.h"

#include <charconv>
#include <map>

namespace fw {
namespace {

/// `Crate 12` gives `Crate` and 12; `Crate` gives itself and 1.
std::pair<std::string_view, std::uint64_t> splitNumber(std::string_view name) {
    const std::size_t space = name.rfind(' ');
    std::uint32_t number = 0;
    if (space != std::string_view::npos) {
        const char* end = name.data() + name.size();
        if (const auto read = std::from_chars(name.data() + space + 1, end, number);
            read.ec == std::errc() && read.ptr == end) {
            return {name.substr(0, space), number};
        }
    }
    return {name, 1};
}

void numberNames(const ObjectNode& parent, const std::vector<SceneObject*>& added) {
    struct UsedNumbers {
        std::uint64_t highest = 0;
        std::unordered_set<std::uint64_t> taken;
    };
    std::map<std::string, UsedNumbers, std::less<>> numbersByStem;
    for (const SceneObject* object : added) {
        numbersByStem.emplace(splitNumber(object->displayName()).first, UsedNumbers{});
    }
    const auto take = [](UsedNumbers& used, std::uint64_t number) {
        used.highest = std::max(used.highest, number);
        return used.taken.insert(number).second;
    };
    for (const ObjectNode* sibling : parent.children) {
        const auto [stem, number] = splitNumber(sibling->object.displayName());
        if (const auto used = numbersByStem.find(stem); used != numbersByStem.end()) {
            take(used->second, number);
        }
    }
    for (SceneObject* object : added) {
        const auto [stem, number] = splitNumber(object->displayName());
        auto& [name, used] = *numbersByStem.find(stem);
        if (!take(used, number)) {
            take(used, used.highest + 1);
            object->name = name + ' ' + std::to_string(used.highest);
        }
    }
}

Result<std::vector<ObjectId>> wholeObjects(const SceneDocument& document, const std::vector<ObjectId>& ids) {
    std::vector<ObjectId> tops = document.topmost(ids);
    for (const ObjectId& id : tops) {
        if (auto checked = document.checkMove({id}, {.parent = document.find(id)->parent}); !checked) {
            return checked.error();
        }
    }
    return tops;
}

} // namespace

QString objectsText(const SceneDocument& document, const std::vector<ObjectId>& ids) {
    constexpr int longest = 40;
    const SceneObject* only = ids.size() == 1 ? document.find(ids.front()) : nullptr;
    return only != nullptr ? toQString(only->displayName()).left(longest) : QObject::tr("%L1 objects").arg(ids.size());
}

bool isAnyPersistent(const SceneDocument& document, const std::vector<ObjectId>& ids) {
    return std::ranges::any_of(ids, [&](const ObjectId& id) { return document.find(id)->persistent; });
}

std::vector<std::string> replaceTakenIds(const SceneDocument& document, Scene& copy) {
    NewIds newIds;
    FreshIds fresh(document);
    for (const SceneObject& object : copy.objects) {
        if (!isFreeId(document, object.id)) {
            newIds.emplace(object.id, fresh.next(object.displayName()));
        }
    }
    ReferenceIndex index = referenceIndexOf(document);
    ReferenceTracker tracker(index, copy, {.ids = newIds});
    for (const Prefab& prefab : std::span(copy.prefabs).subspan(document.prefabs().size())) {
        tracker.record(prefab);
    }
    for (SceneObject& object : copy.objects) {
        tracker.record({}, object);
        if (newIds.contains(object.id)) {
            object.name = object.displayName(); // Without a name, the copy would be shown by its new id.
        }
        object.id = idAfter(newIds, object.id);
        object.parent = idAfter(newIds, object.parent);
    }
    return tracker.restore(copy, document.registry());
}

Result<void> insertNamed(SceneDocument& document, const QString& text, ObjectList objects, const Place& place) {
    std::unordered_set<std::string_view> ids;
    for (const SceneObject& object : objects) {
        ids.insert(object.id);
    }
    std::vector<SceneObject*> tops;
    for (SceneObject& object : objects) {
        if (!ids.contains(object.parent)) {
            tops.push_back(&object);
        }
    }
    const ObjectNode* parent = document.node(document.withinScope(place).parent);
    numberNames(parent != nullptr ? *parent : document.root(), tops);
    return document.insert(text, std::move(objects), place);
}

Result<void> duplicateObjects(SceneDocument& document, const std::vector<ObjectId>& ids) {
    const auto tops = wholeObjects(document, ids);
    if (!tops) {
        return tops.error();
    }
    struct Batch {
        Place place;
        ObjectList objects;
    };
    Scene copies = document.header();
    copies.objects = document.subtrees(*tops);
    const std::vector<std::string> lost = replaceTakenIds(document, copies);
    // Only the topmost copies still have a parent in the document, and each is followed by its descendants.
    std::map<ObjectId, Batch> batches;
    std::vector<ObjectId> topCopies;
    Batch* batch = nullptr;
    for (SceneObject& copy : copies.objects) {
        if (batch == nullptr || copy.parent.empty() || document.node(copy.parent) != nullptr) {
            batch = &batches[copy.parent];
            batch->place = placeAfter(*document.node((*tops)[topCopies.size()]));
            topCopies.push_back(copy.id);
        }
        batch->objects.push_back(std::move(copy));
    }
    return document.step(QObject::tr("Duplicate %1").arg(objectsText(document, *tops)), [&] {
        for (auto& [parent, each] : batches) {
            if (auto inserted = insertNamed(document, {}, std::move(each.objects), each.place); !inserted) {
                return inserted;
            }
        }
        document.selection().set(topCopies);
        reportLostReferences(document, lost);
        return Result<void>{};
    });
}

Result<void> groupObjects(SceneDocument& document, const std::vector<ObjectId>& ids) {
    const auto tops = wholeObjects(document, ids);
    if (!tops || tops->empty()) {
        return tops ? Result<void>{} : tops.error();
    }
    const Place place{document.find(tops->front())->parent, tops->front()};
    SceneTransform middle;
    for (const ObjectId& id : *tops) {
        middle.position += DVec3(document.worldMatrix(id)[3]) / static_cast<double>(tops->size());
    }
    SceneObject group;
    group.name = QObject::tr("Group").toStdString();
    group.id = freshId(document, group.name);
    group.persistent = isAnyPersistent(document, *tops);
    // Rounded, so that the children's positions stay round too.
    group.transform.position = roundedTo(keepInWorld(middle, DMat4(1), document.worldMatrix(place.parent)).position, 2);
    return document.step(QObject::tr("Group %1").arg(objectsText(document, *tops)), [&] {
        const auto inserted = insertNamed(document, {}, {group}, place);
        return inserted ? document.move({}, *tops, {.parent = group.id}) : inserted;
    });
}

Result<void> shiftObjects(SceneDocument& document, const std::vector<ObjectId>& ids, Shift way) {
    const auto tops = wholeObjects(document, ids);
    if (!tops) {
        return tops.error();
    }
    // Each unbroken run of objects swaps with the one sibling next to it.
    std::vector<std::pair<ObjectId, Place>> swaps;
    for (std::size_t first = 0, last = 0; first < tops->size(); first = ++last) {
        while (last + 1 < tops->size() && placeAfter(*document.node((*tops)[last])).before == (*tops)[last + 1]) {
            ++last;
        }
        const ObjectNode& head = *document.node((*tops)[first]);
        const Place after = placeAfter(*document.node((*tops)[last]));
        if (way == Shift::Down && !after.before.empty()) {
            swaps.emplace_back(after.before, Place{after.parent, head.object.id});
        } else if (way == Shift::Up && head.row > 0 && !head.parent->children[head.row - 1]->member) {
            swaps.emplace_back(head.parent->children[head.row - 1]->object.id, after);
        }
    }
    const QString text = way == Shift::Up ? QObject::tr("Move %1 up") : QObject::tr("Move %1 down");
    return document.step(text.arg(objectsText(document, *tops)), [&] {
        for (const auto& [neighbour, place] : swaps) {
            if (auto moved = document.move({}, {neighbour}, place); !moved) {
                return moved;
            }
        }
        return Result<void>{};
    });
}

Place placeBeside(const SceneDocument& document, const ObjectId& id) {
    const ObjectNode* node = document.node(ownerOfId(id));
    return node != nullptr ? placeAfter(*node) : Place{};
}

} // namespace fw
