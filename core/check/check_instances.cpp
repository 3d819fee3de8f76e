#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/scene/overrides.h"

#include <set>

namespace fw {

void Checker::checkInstance() {
    const std::string& prefab = object_->prefab;
    if (!index_.hasPrefab(prefab)) {
        report(Severity::Error, "missing-prefab", {.property = "prefab"},
               "it is an instance of the missing prefab " + inQuotes(prefab) + index_.hintForPrefab(prefab));
        return;
    }
    if (const auto expanded = index_.expander().prefabObjects(prefab); !expanded) {
        report(Severity::Error, "bad-prefab", {.property = "prefab"}, expanded.error().message);
        return;
    }
    if (index_.depthWithMembers(*object_, prefab_) > limits::hierarchyDepth) {
        report(Severity::Error, "bad-prefab", {.property = "prefab"},
               "with its prefab's objects it is past the limit of a hierarchy " + countText(limits::hierarchyDepth) +
                   " deep");
    }
    std::set<const ComponentType*> singles;
    std::set<std::string_view> ids;
    for (const ComponentData* component : index_.componentsOf(*object_)) {
        if (!component->id.empty() && !ids.insert(component->id).second) {
            warn("hidden-component", {.property = "components"},
                 "its prefab has a component with the id " + inQuotes(component->id) +
                     " too, and rules and scripts find that one");
        }
        const ComponentType* type = registry_.find(component->type);
        if (type != nullptr && type->single && !singles.insert(type).second) {
            report(Severity::Error, "bad-prefab", {.property = "components"},
                   "it has a " + type->name + " of its own and one from its prefab; an object has at most one");
        }
    }
    for (int index = 0; const Override& change : object_->overrides) {
        checkOverride(change, {.overrideIndex = index++, .property = change.property});
    }
}

void Checker::checkOverride(const Override& change, const Location& location) {
    checkUnknown(change.unknown, fieldsOf(FilePart::Override), location);
    const auto stale = [&](const std::string& reason) { warn("stale-override", location, reason); };
    self_ = index_.member(object_->prefab, change.object);
    if (self_ == nullptr) {
        return stale("the prefab " + inQuotes(object_->prefab) + " has no object " + inQuotes(change.object));
    }
    SceneObject changed = *self_;
    if (!applyOverride(changed, change)) {
        return stale(inQuotes(change.object) + " has no " +
                     (change.component ? "such component" : "field " + inQuotes(change.property)));
    }
    if (!change.component && change.property == "tags") {
        checkTags(changed.tags, location);
    }
    const auto index = change.component ? findComponent(changed, *change.component) : std::nullopt;
    const ComponentType* type = index ? registry_.find(changed.components[*index].type) : nullptr;
    if (type == nullptr || change.isSwitch) {
        return;
    }
    const PropertyInfo* info = type->findProperty(change.property);
    if (info == nullptr && change.property == disabledField) {
        return stale(R"("disabled" must be true or false)");
    }
    if (info == nullptr) {
        return stale(type->name + " has no property " + inQuotes(change.property) +
                     didYouMean(change.property, fieldsOf(*type)));
    }
    if (!info->validate(change.value)) {
        // A file's reader has said so already, of a value that it left opaque.
        if (options_.unknownNames || change.value.as<Opaque>() == nullptr) {
            stale("its value does not fit " + inQuotes(change.property) + " of " + type->name);
        }
        return;
    }
    ComponentData& component = changed.components[*index];
    checkProperty(component, {change.property, change.value}, location);
    if (type->name == "Script") {
        // The prefab's own values are checked with the prefab, where their ids belong.
        setField(component.properties, "properties", change.property == "properties" ? change.value : Fields{});
        checkScript(component, location);
    }
}

} // namespace fw
