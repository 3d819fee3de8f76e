#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/check/checker.h"
#include "core/scene/script_data.h"

#include <glm/vector_relational.hpp>

namespace fw {

Checker::Checker(const Scene& scene, const Registry& registry, CheckOptions options)
    : scene_(scene), registry_(registry), options_(options), folder_(scene), index_(scene), references_(folder_) {}

std::vector<SceneProblem> Checker::run() {
    checkSettings();
    for (const Prefab& prefab : scene_.prefabs) {
        prefab_ = prefab.name;
        for (const SceneObject& object : prefab.objects) {
            checkObject(object);
        }
    }
    prefab_ = {};
    for (const SceneObject& object : scene_.objects) {
        checkObject(object);
    }
    checkWorldTransforms();
    return std::move(problems_);
}

SceneProblem& Checker::report(Severity severity, std::string code, const Location& location,
                              const std::string& message) {
    ScenePlace place{std::string(prefab_),          {}, location.component, location.rule, location.overrideIndex,
                     std::string(location.property)};
    Subject subject{prefab_, {}, {}, location.rule};
    if (object_ != nullptr) {
        place.object = object_->id;
        subject.object = object_->displayName();
        if (location.overrideIndex >= 0) {
            subject.component = "override";
        } else if (location.component >= 0 && location.rule < 0) {
            subject.component = object_->components[static_cast<std::size_t>(location.component)].type;
        }
    }
    return problems_.emplace_back(
        SceneProblem{severity, std::move(code), subject.prefix() + message, std::move(place)});
}

void Checker::warn(std::string code, const Location& location, const std::string& message) {
    report(Severity::Warning, std::move(code), location, message);
}

void Checker::checkSettings() {
    checkUnknown(scene_.unknown, fieldsOf(FilePart::Scene), {});
    checkUnknown(scene_.settings.unknown, fieldsOf(FilePart::Settings), {});
    for (const Acceptance& entry : scene_.accepted) {
        checkUnknown(entry.unknown, fieldsOf(FilePart::Acceptance), {});
    }
    if (const auto& room = scene_.settings.room) {
        checkUnknown(room->unknown, fieldsOf(FilePart::Room), {});
        if (glm::any(glm::greaterThan(room->min, room->max))) {
            warn("bad-value", {.property = "room"}, R"(the room's "min" is greater than its "max" on some axis)");
        }
    }
}

void Checker::checkObject(const SceneObject& object) {
    self_ = object_ = &object;
    checkUnknown(object.unknown, fieldsOf(FilePart::Object), {});
    checkTags(object.tags, {.property = "tags"});
    if (object.persistent && !object.parent.empty()) {
        warn("bad-value", {.property = "persistent"},
             std::string(R"("persistent" is ignored: only )") +
                 (prefab_.empty() ? "a top-level object" : "the prefab's root") + " can outlast a change of scene");
    }
    const SceneTransform& transform = object.transform;
    for (const auto& [name, vector] :
         {std::pair("position", transform.position), std::pair("rotation", transform.rotation),
          std::pair("scale", transform.scale)}) {
        if (!fitsFloat(vector)) {
            report(Severity::Error, "bad-value", {.property = name},
                   inQuotes(name) + " is too large for a running world's 32-bit numbers");
        }
    }
    for (int index = 0; const ComponentData& component : object.components) {
        checkComponent(component, {.component = index++});
    }
    if (!object.prefab.empty()) {
        checkInstance();
    } else if (!object.overrides.empty()) {
        warn("stale-override", {.overrideIndex = 0},
             R"(only a linked instance has overrides, but there is no "prefab")");
    }
    checkReferences();
}

void Checker::checkTags(const std::vector<std::string>& tags, const Location& location) {
    std::set<std::string_view> seen;
    for (const std::string& tag : tags) {
        if (tag.empty()) {
            warn("bad-value", location, "a tag is empty");
        } else if (tag.front() == ' ' || tag.back() == ' ') {
            warn("bad-value", location, "the tag " + inQuotes(tag) + " starts or ends with a space");
        } else if (!seen.insert(tag).second) {
            warn("bad-value", location, "the tag " + inQuotes(tag) + " is given twice");
        }
    }
}

void Checker::checkComponent(const ComponentData& component, const Location& location) {
    const ComponentType* type = registry_.find(component.type);
    if (type == nullptr) {
        if (options_.unknownNames) {
            report(Severity::Warning, "unknown-type", {}, unknownTypeText(component.type, registry_)).place.component =
                location.component;
        }
        return;
    }
    for (const Field& property : component.properties) {
        const PropertyInfo* info = type->findProperty(property.name);
        if (info == nullptr) {
            checkUnknown({property}, fieldsOf(*type), location);
        } else if (const auto valid = info->validate(property.value); !valid) {
            warn("bad-value", location.at(property.name), inQuotes(property.name) + ": " + valid.error().message);
        } else {
            checkProperty(component, property, location.at(property.name));
        }
    }
    if (component.type == "Script") {
        checkScript(component, location);
    }
}

void Checker::checkProperty(const ComponentData& component, const Field& property, const Location& location) {
    if (const auto* rules = property.value.as<RuleList>()) {
        for (int index = 0; const Rule& rule : *rules) {
            checkRule(rule, {location.component, location.overrideIndex, index++});
        }
    } else if (const auto* file = property.value.as<FilePath>()) {
        if (component.type != "Script" && !file->path.empty()) {
            checkAsset(component, *file, location);
        }
    }
}

void Checker::checkUnknown(const Fields& unknown, NameList known, const Location& location) {
    for (const Field& field : unknown) {
        if (!options_.unknownNames || field.name == schemaField) {
            continue;
        }
        if (isListed(known, field.name)) {
            warn("bad-value", location.at(field.name),
                 inQuotes(field.name) + " is ignored: its value has the wrong type");
        } else {
            warn("unknown-field", location.at(field.name), unknownFieldText(field.name, known));
        }
    }
}

std::vector<SceneProblem> checkScene(const Scene& scene, const Registry& registry, CheckOptions options) {
    return Checker(scene, registry, options).run();
}

} // namespace fw
