#include "editor/panels/inspector/object_row.h"

#include "core/references/script_id_resolver.h"
#include "core/scene/references.h"
#include "core/scene/script_data.h"
#include "editor/model/edits/object_edits.h"

#include <QMenu>

namespace fw {

std::string sceneOfOtherOrigin(const InspectorContext& context, const ObjectId& id) {
    const Moment* moment = context.session.canAct() ? context.session.moment() : nullptr;
    const Serial serial = moment != nullptr && context.document.scope().empty() ? moment->find(id) : noObject;
    if (serial == noObject) {
        return {};
    }
    // The document may have been saved under another name since the run began.
    const std::string scene(moment->info(serial).scenePath());
    return scene != context.session.player()->setup().scene.pathInProject ? scene : std::string();
}

std::vector<ObjectId> editableSelection(const InspectorContext& context) {
    std::vector<ObjectId> ids = context.selection.ids();
    std::erase_if(ids, [&](const ObjectId& id) {
        return context.document.node(id) == nullptr || !sceneOfOtherOrigin(context, id).empty();
    });
    return ids;
}

ObjectRow::ObjectRow(const InspectorContext& context, FieldSpec spec, PropertyAddress address)
    : PropertyRow(
          context, std::move(spec),
          [this](const ValueChange& change) {
              changeEach([&](const SceneObject& /*object*/, Value& value) { change(value); });
          },
          [this](Gesture it) { followGestureIn(this->context().document, it, stepText(tr("Set %1 of %2"))); }),
      address_(std::move(address)) {}

Value ObjectRow::resolvedFrom(const SceneObject& object, Value value, const Value& given) const {
    if (auto* items = value.as<ValueList>()) {
        const auto* givenItems = given.as<ValueList>();
        for (std::size_t index = 0; index < items->size(); ++index) {
            (*items)[index] =
                resolvedFrom(object, (*items)[index], givenItems != nullptr ? givenItems->at(index) : Value());
        }
    }
    auto* reference = address_.field.empty() || given.as<ObjectRef>() != nullptr ? nullptr : value.as<ObjectRef>();
    const SceneDocument& document = context().document;
    const SceneObject* listed =
        reference != nullptr && !reference->id.empty() ? document.authored(ownerOfId(object.id)) : nullptr;
    if (listed != nullptr && !listed->prefab.empty()) {
        reference->id = ScriptIdResolver(document.header()).resolve(*listed, object.id, reference->id);
    }
    return value;
}

Value ObjectRow::defaultIn(const SceneObject& object) const {
    return resolvedFrom(object, spec().info.defaultValue);
}

Value ObjectRow::valueIn(const SceneObject& object) const {
    const Value& usual = spec().info.defaultValue;
    if (address_.field.empty() || usual.empty()) {
        return address_.read(object, usual);
    }
    const Value given = address_.read(object, defaultIn(object));
    const auto declared = asDeclared(usual, given, spec().item);
    return declared ? resolvedFrom(object, *declared, given) : defaultIn(object);
}

bool ObjectRow::hasEffectIn(const SceneObject& object) const {
    const PropertyInfo& info = spec().info;
    if (info.needs.empty()) {
        return true;
    }
    const Value& usual =
        context().document.registry().find(address_.component.type)->findProperty(info.needs)->defaultValue;
    const Value needed = PropertyAddress{address_.component, info.needs}.read(object, usual);
    return info.needsChoice.empty() ? needed != usual : needed == Value(info.needsChoice);
}

std::optional<OverrideRef> ObjectRow::overrideIn(const SceneObject& object) const {
    if (object.prefab.empty() && ownerOfId(object.id) == object.id) {
        return std::nullopt;
    }
    const auto membership = membershipOf(context().document, object.id);
    const int component = address_.component.type.empty() ? -1 : address_.component.indexIn(object);
    return membership ? findOverride(*membership, object, component, address_.property, address_.field) : std::nullopt;
}

Value ObjectRow::placedValueIn(const SceneObject& object) const {
    const bool follows = address_.component.type.empty() && ownerOfId(object.id) == object.id &&
                         (address_.property == "rotation" || address_.property == "scale");
    const Prefab* prefab = follows && !object.prefab.empty() ? context().document.findPrefab(object.prefab) : nullptr;
    const SceneObject* root = prefab != nullptr ? rootOf(*prefab) : nullptr;
    return root != nullptr ? valueIn(*root) : Value();
}

bool ObjectRow::isInheritedIn(const SceneObject& object) const {
    const bool isLinked = !object.prefab.empty() || ownerOfId(object.id) != object.id;
    const auto membership = isLinked ? membershipOf(context().document, object.id) : std::nullopt;
    if (!membership) {
        return false;
    }
    if (address_.component.type.empty()) {
        return membership->isRoot ? placedValueIn(object) == valueIn(object) : !overrideIn(object);
    }
    return address_.component.indexIn(object) < static_cast<int>(membership->inherited) && !overrideIn(object);
}

std::optional<ValueAddress> ObjectRow::runningAddressIn(const SceneObject& object) const {
    using enum ValueAddress::Kind;
    if (address_.component.type.empty()) {
        return transformPart({}, address_.property).empty()
                   ? std::nullopt
                   : std::optional(ValueAddress{object.id, Transform, 0, {address_.property}});
    }
    const auto index = static_cast<std::uint16_t>(address_.component.indexIn(object));
    if (address_.component.type == scriptType) { // Only what is copied into `self` can change.
        return address_.property == "properties"
                   ? std::optional(ValueAddress{object.id, Field, index, {address_.field}})
                   : std::nullopt;
    }
    return spec().info.kind == PropertyKind::Rules
               ? std::nullopt
               : std::optional(ValueAddress{object.id, Property, index, {address_.property}});
}

std::optional<ValueAddress> ObjectRow::tunableAddressIn(const Inspected& subject) const {
    const SceneObject& object = subject.first();
    if (!subject.tunable || spec().info.fixed) {
        return std::nullopt;
    }
    if (address_.component.type.empty()) {
        return address_.property == "enabled" ? flagAddress(object.id) : runningAddressIn(object);
    }
    return subject.canTune(static_cast<std::size_t>(address_.component.indexIn(object))) ? runningAddressIn(object)
                                                                                         : std::nullopt;
}

QString ObjectRow::stepText(const QString& pattern) const {
    return pattern.arg(spec().title().toLower(), objectsText(context().document, editableSelection(context())));
}

void ObjectRow::display(const Inspected& subject) {
    ShownValue shown{valueIn(subject.first()), subject.continues ? mixedParts_ : 0, subject.isLive()};
    Marks marks{.overridden = subject.continues && this->marks().overridden, .tunable = tunableAddressIn(subject)};
    marks.readOnly = subject.isLive() && !marks.tunable;
    marks.inherited = !subject.isLive() && (!subject.continues || this->marks().inherited);
    const Value& usual = spec().info.defaultValue;
    bool leftPrefab = false;
    bool hasEffect = subject.continues && !isHidden();
    for (const SceneObject* object : subject.objects) {
        shown.include(valueIn(*object));
        hasEffect = hasEffect || hasEffectIn(*object);
        marks.overridden = marks.overridden || (!subject.isLive() && overrideIn(*object));
        if (!subject.isLive() && !isInheritedIn(*object)) {
            const bool isPlaced = !placedValueIn(*object).empty();
            leftPrefab = leftPrefab || isPlaced;
            marks.inherited = marks.inherited && !isPlaced && valueIn(*object) == defaultIn(*object);
        }
    }
    mixedParts_ = shown.mixedParts;
    const bool hasDefault = !usual.empty() || !address_.component.type.empty();
    marks.resettable = hasDefault && (shown.mixedParts != 0 || shown.value != defaultIn(subject.first()) || leftPrefab);
    if (address_.field.empty()) {
        const bool isOwn = address_.component.type.empty();
        marks.before = subject.before(isOwn ? -1 : address_.component.indexIn(subject.first()), address_.property);
    }
    marks.running = subject.isLive() ? runningAddressIn(subject.first()) : std::nullopt;
    PropertyRow::display(shown, marks);
    // Blank values that cannot be edited are hidden, to leave room for those that change.
    const bool isBlank = shown.value == Value(FilePath{}) || shown.value == Value("");
    const bool isIdle = !hasEffect && !marks.resettable && !marks.overridden;
    if (address_.field.empty()) {
        setHidden((isIdle || (marks.readOnly && isBlank)) && !marks.before);
    }
}

void ObjectRow::changeEach(const std::function<void(const SceneObject&, Value&)>& change) {
    const QString text = stepText(tr("Set %1 of %2"));
    context().notices.report(context().document.change(text, editableSelection(context()), [&](SceneObject& object) {
        const Value old = valueIn(object);
        Value value = old;
        change(object, value);
        if (value == old) {
            return;
        }
        // A default value is not stored, unless it is a script property that has to override the prefab's.
        const bool isLinked = !object.prefab.empty() || ownerOfId(object.id) != object.id;
        const bool mayOmit = !address_.component.type.empty() && (address_.field.empty() || !isLinked);
        address_.write(object, mayOmit && value == spec().info.defaultValue ? Value() : value);
    }));
}

void ObjectRow::editOverrides(const QString& text, OverrideEdit edit) {
    SceneDocument& document = context().document;
    context().notices.report(document.step(text, [&]() -> Result<void> {
        for (const ObjectId& id : editableSelection(context())) {
            const auto which = overrideIn(*document.find(id));
            if (auto result = which ? edit(document, ObjectId(ownerOfId(id)), *which) : Result<void>(); !result) {
                return result;
            }
        }
        return {};
    }));
}

void ObjectRow::reset() {
    if (marks().overridden) {
        editOverrides(stepText(tr("Revert %1 of %2")), revertOverride);
        return;
    }
    changeEach([this](const SceneObject& object, Value& value) {
        if (!isInheritedIn(object)) {
            const Value placed = placedValueIn(object);
            value = placed.empty() ? defaultIn(object) : placed;
        }
    });
}

void ObjectRow::resetToDefault() {
    changeEach([this](const SceneObject& object, Value& value) { value = defaultIn(object); });
}

void ObjectRow::fillMenu(QMenu& menu) {
    if (marks().overridden) {
        menu.addAction(tr("Revert to Prefab"), this, [this] { reset(); });
        menu.addAction(tr("Apply to Prefab"), this,
                       [this] { editOverrides(stepText(tr("Apply %1 of %2 to prefab")), applyToPrefab); });
    }
    PropertyRow::fillMenu(menu);
}

} // namespace fw
