#include "editor/panels/inspector/object_row.h"

#include "core/references/script_id_resolver.h"
#include "core/scene/references.h"
#include "core/scene/script_data.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QMenu>

namespace fw {

std::vector<ObjectId> editableSelection(const InspectorContext& context) {
    std::vector<ObjectId> ids = context.selection.ids();
    std::erase_if(ids, [&](const ObjectId& id) { return context.document.node(id) == nullptr; });
    return ids;
}

ObjectRow::ObjectRow(const InspectorContext& context, FieldSpec spec, PropertyAddress address)
    : PropertyRow(context, std::move(spec),
                  [this](const ValueChange& change) {
                      changeEach([&](const SceneObject& /*object*/, Value& value) { change(value); });
                  }),
      address_(std::move(address)) {}

Value ObjectRow::resolvedFrom(const SceneObject& object, Value value) const {
    auto* reference = address_.field.empty() ? nullptr : value.as<ObjectRef>();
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
    const auto declared = asDeclared(usual, given);
    if (!declared) {
        return defaultIn(object);
    }
    return given.as<std::string>() != nullptr ? resolvedFrom(object, *declared) : *declared;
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

void ObjectRow::display(const Inspected& subject) {
    ShownValue shown{valueIn(subject.first()), subject.continues ? mixedParts_ : 0};
    Marks marks{.readOnly = subject.isLive(), .overridden = subject.continues && this->marks().overridden};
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
    // In a run, blank values are hidden to leave room for those that change.
    const bool isBlank = shown.value == Value(FilePath{}) || shown.value == Value("");
    const bool isIdle = !hasEffect && !marks.resettable && !marks.overridden;
    if (address_.field.empty()) {
        setHidden((isIdle || (subject.isLive() && isBlank)) && !marks.before);
    }
}

void ObjectRow::changeEach(const std::function<void(const SceneObject&, Value&)>& change) {
    const QString text = tr("Set %1").arg(spec().title().toLower());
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
        editOverrides(tr("Revert %1").arg(spec().title().toLower()), revertOverride);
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
        menu.addAction(tr("Apply to Prefab"), this, [this] {
            editOverrides(tr("Apply %1 to prefab").arg(spec().title().toLower()), applyToPrefab);
        });
    }
    PropertyRow::fillMenu(menu);
}

QWidget* subheading(const QString& text) {
    QLabel* label = new ElidedLabel(text, "dim");
    label->setContentsMargins(6, 4, 0, 2);
    return label;
}

ValueTable::ValueTable(const InspectorContext& context, const QString& heading) : context_(context) {
    layOutColumn(this);
    setHeading(heading);
    hide();
}

void ValueTable::setHeading(const QString& heading) {
    if (std::exchange(heading_, heading) != heading) {
        delete std::exchange(headingRow_, heading.isEmpty() ? nullptr : subheading(heading));
        if (headingRow_ != nullptr) {
            static_cast<QBoxLayout*>(layout())->insertWidget(0, headingRow_);
        }
    }
}

void ValueTable::display(const std::vector<Entry>& entries) {
    constexpr std::size_t mostShown = 200;
    const auto countedIfLong = [](const Value& value) {
        const auto* list = value.as<ValueList>();
        return list != nullptr && list->size() > mostShown
                   ? Opaque{QObject::tr("%L1 items").arg(list->size()).toStdString()}
                   : value;
    };
    const std::size_t count = std::min(entries.size(), mostShown);
    while (rows_.size() < count) {
        rows_.push_back(new PropertyRow(context_, fieldSpec({}, PropertyKind::Fields, {}), {}));
        layout()->addWidget(rows_.back());
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        rows_[index]->setVisible(index < count);
        if (index < count) {
            rows_[index]->setLabel(entries[index].name);
            const std::optional<Value>& before = entries[index].before;
            rows_[index]->display({countedIfLong(entries[index].value)},
                                  {.readOnly = true,
                                   .before = before ? std::optional(countedIfLong(*before)) : std::nullopt,
                                   .running = entries[index].running});
        }
    }
    setVisible(count > 0);
}

} // namespace fw
