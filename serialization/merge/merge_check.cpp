#include "serialization/merge/merge_check.h"

#include "core/base/text.h"
#include "core/check/scene_index.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>

namespace fw {
namespace {

/// With an empty prefab in place of each prefab file.
Result<Scene> readWithoutFiles(std::string_view text, bool isScene, const Registry& registry) {
    ParsedScene parsed;
    parsed.readFile = [](const FilePath&) -> Result<std::string> {
        return std::string(R"({"format": "framewalk-prefab", "version": 1, "objects": [{}]})");
    };
    if (isScene) {
        readScene({std::string(text), {}}, {}, registry, parsed);
    } else {
        readPrefabContent({std::string(text), {}}, registry, parsed);
    }
    return parsed.diagnostics.hasErrors() ? Result<Scene>(parsed.diagnostics.firstError()) : std::move(parsed.scene);
}

/// The overrides and rules of a scene that name a component by its index.
class IndexUses {
public:
    struct Use {
        const SceneObject* target;
        std::size_t index;
    };

    explicit IndexUses(const Scene& scene) : index_(scene) {
        for (const Prefab& prefab : scene.prefabs) {
            addAll(prefab.objects, prefab.name);
        }
        addAll(scene.objects, {});
    }

    /// Whether a use of this scene reaches another component than it does in `side`. Nothing if that lacks the use.
    std::optional<bool> isShiftedFrom(IndexUses& side, const std::string& name) {
        const auto before = side.uses.find(name);
        if (before == side.uses.end()) {
            return std::nullopt;
        }
        const std::size_t index = before->second.index;
        const auto old = side.index_.componentsOf(*before->second.target);
        const auto now = index_.componentsOf(*uses.at(name).target);
        if (index >= old.size() || (index < now.size() && *now[index] == *old[index])) {
            return false;
        }
        return index >= now.size() || now[index]->type != old[index]->type ||
               std::ranges::any_of(now, [&](const ComponentData* other) { return *other == *old[index]; });
    }

    std::map<std::string, Use> uses; ///< By what a message calls them.

private:
    void addAll(const ObjectList& objects, std::string_view prefab) {
        for (const SceneObject& object : objects) {
            const Subject user{prefab, object.id};
            for (const Override& change : object.overrides) {
                if (change.component) {
                    add(user, "an override of " + inQuotes(change.property),
                        index_.member(object.prefab, change.object), *change.component);
                }
            }
            for (const ComponentData& component : object.components) {
                const Value* rules = findField(component.properties, "rules");
                if (rules != nullptr && rules->as<RuleList>() != nullptr) {
                    addRules(*rules->as<RuleList>(), object, user);
                }
            }
        }
    }

    void addRules(const RuleList& rules, const SceneObject& object, const Subject& user) {
        for (const Rule& rule : rules) {
            const Action& action = rule.action;
            if (action.kind == ActionKind::RemoveComponent ||
                (action.kind == ActionKind::Set && !action.properties.empty())) {
                const bool isOwn = action.target.empty() || action.target == "$self";
                add(user, "a rule", isOwn ? &object : index_.resolve(action.target, user.prefab), action.component);
            }
        }
    }

    void add(const Subject& user, const std::string& what, const SceneObject* target, const ComponentRef& component) {
        if (const int* index = std::get_if<int>(&component); index != nullptr && target != nullptr) {
            uses.emplace(user.prefix() + what + R"( has "component": )" + std::to_string(*index) + " of " +
                             inQuotes(target->id),
                         Use{target, static_cast<std::size_t>(*index)});
        }
    }

    SceneIndex index_;
};

} // namespace

std::string findClash(std::string_view merged, const TextVersions& inputs, bool isScene, const Registry& registry) {
    const auto result = readWithoutFiles(merged, isScene, registry);
    std::optional<IndexUses> uses;
    if (result && uses.emplace(*result).uses.empty()) {
        return {};
    }
    const auto ours = readWithoutFiles(inputs.ours, isScene, registry);
    const auto theirs = readWithoutFiles(inputs.theirs, isScene, registry);
    if (!ours || !theirs) {
        return {};
    }
    if (!uses) {
        return "the changes of both sides together would not load: " + result.error().message;
    }
    IndexUses inOurs(*ours);
    IndexUses inTheirs(*theirs);
    for (const auto& use : uses->uses) {
        const std::optional<bool> fromOurs = uses->isShiftedFrom(inOurs, use.first);
        const std::optional<bool> fromTheirs = uses->isShiftedFrom(inTheirs, use.first);
        if ((fromOurs || fromTheirs) && fromOurs.value_or(true) && fromTheirs.value_or(true)) {
            return use.first + ", and the other side puts another component at that index";
        }
    }
    return {};
}

} // namespace fw
