#include "editor/model/edits/override_edits.h"

#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "core/scene/unpack.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/object_edits.h"

namespace fw {
namespace {

bool hasOverride(const SceneObject* instance, const OverrideRef& which) {
    return instance != nullptr && which.index < instance->overrides.size();
}

/// Writes the overrides and components of `changes`, which is part of an instance, into its prefab.
Result<void> writeIntoPrefab(SceneDocument& document, const QString& text, SceneObject changes) {
    const auto root = originOf(document.prefabs(), changes, changes.id);
    if (!root) {
        return failure("There is no prefab " + inQuotes(changes.prefab) + ".");
    }
    rewriteReferences(changes, [&](const Reference& reference, std::string& target) {
        if (reference.kind == ReferenceKind::Object && ownerOfId(target) == changes.id) {
            target = idInPrefab(changes.id, root->id, target);
        }
    });
    return stepIn(document, text, root->prefab, [&] {
        for (const Override& change : changes.overrides) {
            // One that names nothing in the prefab has no effect to carry over.
            if (document.find(change.object) == nullptr) {
                continue;
            }
            auto result = document.change(text, {change.object}, [&](SceneObject& it) { applyOverride(it, change); });
            if (!result) {
                return result;
            }
        }
        return document.change(text, {root->id}, [&](SceneObject& object) {
            object.components.insert(object.components.end(), changes.components.begin(), changes.components.end());
        });
    });
}

QString applyText(const SceneObject& instance) {
    return QObject::tr("Apply overrides of %1 to prefab %2")
        .arg(toQString(instance.displayName()), toQString(instance.prefab));
}

} // namespace

std::optional<Membership> membershipOf(const SceneDocument& document, std::string_view id) {
    const ObjectNode* node = document.node(id);
    if (node == nullptr || (!node->member && !node->link)) {
        return std::nullopt;
    }
    const SceneObject* instance = document.authored(ownerOfId(id));
    auto origin = originOf(document.prefabs(), *instance, id);
    if (!origin) {
        return std::nullopt;
    }
    const std::size_t added = node->member ? 0 : instance->components.size();
    return Membership{instance, std::move(origin->id), node->object.components.size() - added, !node->member};
}

std::vector<OverrideRef> overridesOf(const SceneObject& instance) {
    std::vector<OverrideRef> all;
    for (std::size_t index = 0; index < instance.overrides.size(); ++index) {
        const auto* fields = instance.overrides[index].value.as<Fields>();
        if (fields == nullptr || fields->empty()) {
            all.push_back({index});
            continue;
        }
        for (const Field& field : *fields) {
            all.push_back({index, field.name});
        }
    }
    return all;
}

std::optional<OverrideRef> findOverride(const Membership& membership, const SceneObject& object, int component,
                                        std::string_view property, const std::string& field) {
    const std::vector<Override>& overrides = membership.instance->overrides;
    for (std::size_t index = 0; index < overrides.size(); ++index) {
        const Override& change = overrides[index];
        const auto* fields = change.value.as<Fields>();
        const bool sameComponent = change.component
                                       ? findComponent(object, *change.component) == static_cast<std::size_t>(component)
                                       : component < 0;
        if (change.object == membership.idInPrefab && change.property == property && sameComponent &&
            (field.empty() || (fields != nullptr && findField(*fields, field) != nullptr))) {
            return OverrideRef{index, field};
        }
    }
    return std::nullopt;
}

Result<void> revertOverride(SceneDocument& document, const ObjectId& instance, const OverrideRef& which) {
    if (!hasOverride(document.authored(instance), which)) {
        return {};
    }
    const std::string& property = document.authored(instance)->overrides[which.index].property;
    const QString text =
        QObject::tr("Revert %1 of %2")
            .arg(toQString(which.field.empty() ? property : which.field), objectsText(document, {instance}));
    return document.changeAuthored(text, {instance}, [&](SceneObject& object) {
        auto* fields = which.field.empty() ? nullptr : object.overrides[which.index].value.as<Fields>();
        if (fields != nullptr) {
            eraseField(*fields, which.field);
        }
        if (fields == nullptr || fields->empty()) {
            object.overrides.erase(object.overrides.begin() + static_cast<std::ptrdiff_t>(which.index));
        }
    });
}

Result<void> applyToPrefab(SceneDocument& document, const ObjectId& instance, const OverrideRef& which) {
    if (!hasOverride(document.authored(instance), which)) {
        return {};
    }
    SceneObject changes = *document.authored(instance);
    changes.components.clear();
    changes.overrides = {Override(changes.overrides[which.index])};
    if (auto* fields = changes.overrides.front().value.as<Fields>(); fields != nullptr && !which.field.empty()) {
        std::erase_if(*fields, [&](const Field& field) { return field.name != which.field; });
    }
    const QString text = applyText(changes);
    return document.step(text, [&] {
        const auto written = writeIntoPrefab(document, text, changes);
        return written ? revertOverride(document, instance, which) : written;
    });
}

Result<void> revertAllOverrides(SceneDocument& document, const ObjectId& instance) {
    const QString text = QObject::tr("Revert all overrides of %1").arg(objectsText(document, {instance}));
    return document.changeAuthored(text, {instance}, [](SceneObject& object) {
        object.overrides.clear();
        object.components.clear();
    });
}

Result<void> applyAllToPrefab(SceneDocument& document, const ObjectId& instance) {
    if (document.authored(instance) == nullptr) {
        return {};
    }
    SceneObject whole = *document.find(instance);
    if (auto settled = resolveComponentClashes(whole, document.registry()); !settled) {
        return settled;
    }
    SceneObject changes = *document.authored(instance);
    changes.components.assign(whole.components.end() - std::ssize(changes.components), whole.components.end());
    const QString text = applyText(changes);
    return document.step(text, [&] {
        const auto reverted = revertAllOverrides(document, instance);
        return reverted ? writeIntoPrefab(document, text, changes) : reverted;
    });
}

std::optional<PropertyPlace> placeOfOverride(const SceneDocument& document, const std::string& scope,
                                             const SceneObject& instance, const Override& change) {
    const auto root = originOf(document.prefabs(), instance, instance.id);
    const auto member = root ? objectIn(document, scope, memberId(instance.id, root->id, change.object)) : std::nullopt;
    const auto component = member && change.component ? findComponent(*member, *change.component) : std::nullopt;
    if (!member || (change.component && !component)) {
        return std::nullopt;
    }
    return PropertyPlace{scope, member->id, component ? static_cast<int>(*component) : -1, change.property};
}

} // namespace fw
