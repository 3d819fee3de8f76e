#include "core/references/binding.h"

#include "core/scene/script_data.h"

namespace fw {
namespace {

/// Numbers the references that stand in one place, such as the items of a list.
class KeyMaker {
public:
    Binding::Key next(const Reference& place) {
        Binding::Key key{place.component, std::string(place.property), place.rule, std::string(place.field)};
        key.occurrence = counts_[key]++;
        return key;
    }

private:
    std::map<Binding::Key, int> counts_;
};

} // namespace

BoundObject::Keyed BoundObject::keyedReferences() const {
    Keyed keyed;
    KeyMaker keys;
    for (const IndexedReference& reference : index_.referencesOf(object_)) {
        // Overrides have gone into the components by now.
        if (reference.component >= 0) {
            keyed.emplace(keys.next(reference), reference);
        }
    }
    return keyed;
}

std::vector<Binding> BoundObject::bindings() const {
    std::vector<Binding> all;
    for (const auto& [key, reference] : keyedReferences()) {
        all.push_back({key, reference.kind, resolver_.targetOf(listed_, object_.id, reference), false, reference.line,
                       reference.form, std::string(isComparison(reference.form) ? reference.target : ""),
                       reference.module != nullptr ? *reference.module : FilePath()});
    }
    return all;
}

Binding BoundObject::bindingOfName(int component, ReferenceKind kind, const std::string& name) const {
    const std::string* alias = aliasOf(object_.components.at(static_cast<std::size_t>(component)), kind, name);
    return {{component, "aliases", -1, name},
            kind,
            alias != nullptr                ? *alias
            : kind == ReferenceKind::Object ? resolver_.resolve(listed_, object_.id, name)
                                            : name,
            true};
}

std::vector<Binding> BoundObject::broken(const std::vector<Binding>& wanted) const {
    const Keyed references = keyedReferences();
    std::vector<Binding> found;
    for (const Binding& binding : wanted) {
        bool holds = true;
        if (binding.computed) {
            holds = bindingOfName(binding.key.component, binding.kind, binding.key.field).target == binding.target;
        } else if (const auto now = references.find(binding.key); now != references.end()) {
            const IndexedReference& reference = now->second;
            // A default's literal may stay as it is, since the property has a binding of its own.
            const bool isDefault = !reference.counts && reference.form == ReferenceForm::Literal;
            holds = isDefault || resolver_.targetOf(listed_, object_.id, reference) == binding.target;
        }
        if (!holds) {
            found.push_back(binding);
        }
    }
    return found;
}

SceneObject BoundObject::redirected(const std::vector<Binding>& wanted,
                                    const std::function<bool(std::size_t)>& ownsText) const {
    SceneObject rewritten = object_;
    rewriteTexts(wanted, ownsText, rewritten);
    SceneObject result = rewritten;
    BoundObject(index_, resolver_, listed_, rewritten).setValues(wanted, result);
    return result;
}

void BoundObject::rewriteTexts(const std::vector<Binding>& wanted, const std::function<bool(std::size_t)>& ownsText,
                               SceneObject& copy) const {
    const Keyed references = keyedReferences();
    std::map<std::size_t, std::map<std::size_t, std::string>> newNames; // By component, then by literal.
    for (const Binding& binding : wanted) {
        const auto now = references.find(binding.key);
        if (now != references.end() && now->second.module == nullptr &&
            (now->second.form == ReferenceForm::Literal || now->second.form == ReferenceForm::Compared) &&
            resolver_.targetOf(listed_, object_.id, now->second) != binding.target) {
            newNames[static_cast<std::size_t>(binding.key.component)][static_cast<std::size_t>(now->second.literal)] =
                binding.target;
        }
    }
    for (const auto& [index, names] : newNames) {
        const ComponentData& script = object_.components[index];
        if (scriptFileOf(script) == nullptr && ownsText(index)) {
            setField(copy.components[index].properties, "source",
                     withLiteralsReplaced(*inlineSourceOf(script), index_.scriptOf(script)->names.literals, names));
        }
    }
}

/// The list that has that item, with each as a reference to what it reaches now.
ValueList BoundObject::pickedItems(const Keyed& references, const IndexedReference& item) const {
    const ComponentData& component = object_.components[static_cast<std::size_t>(item.component)];
    const Fields& values = item.form == ReferenceForm::Default ? index_.scriptOf(component)->declared
                                                               : scriptFieldsOf(component, "properties");
    ValueList items(findField(values, item.field)->as<ValueList>()->size(), referenceTo(item.kind, {}));
    for (const auto& [key, other] : references) {
        if (other.item >= 0 && other.component == item.component && other.field == item.field) {
            items[static_cast<std::size_t>(other.item)] =
                referenceTo(item.kind, resolver_.targetOf(listed_, object_.id, other));
        }
    }
    return items;
}

void BoundObject::setValues(const std::vector<Binding>& wanted, SceneObject& copy) const {
    const Keyed references = keyedReferences();
    std::map<Binding::Key, std::string> values;
    std::map<std::pair<int, std::string_view>, ValueList> lists;
    for (const Binding& binding : broken(wanted)) {
        ComponentData& component = copy.components[static_cast<std::size_t>(binding.key.component)];
        const auto set = [&](std::string_view property, std::string_view name) {
            setScriptField(component, property, name, referenceTo(binding.kind, binding.target));
        };
        if (binding.computed) {
            set("aliases", binding.key.field);
            continue;
        }
        const IndexedReference& reference = references.at(binding.key);
        if (reference.item >= 0) {
            ValueList& list = lists[{reference.component, reference.field}];
            if (list.empty()) {
                list = pickedItems(references, reference);
            }
            list[static_cast<std::size_t>(reference.item)] = referenceTo(binding.kind, binding.target);
            setScriptField(component, "properties", reference.field, list);
        } else if (reference.form == ReferenceForm::Value) {
            values.emplace(binding.key, binding.target);
        } else if (reference.form == ReferenceForm::Text || reference.form == ReferenceForm::Default) {
            set("properties", reference.field);
        } else if (reference.call == NamingCall::Find || reference.call == NamingCall::Spawn) {
            set("aliases",
                index_.scriptOf(component)->names.literals[static_cast<std::size_t>(reference.literal)].name);
        }
    }
    KeyMaker keys;
    rewriteReferences(copy, [&](const Reference& reference, std::string& target) {
        const auto value = reference.kind == ReferenceKind::File ? values.end() : values.find(keys.next(reference));
        if (value != values.end()) {
            target = value->second;
        }
    });
}

} // namespace fw
