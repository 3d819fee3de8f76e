#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "serialization/json/property_reader.h"
#include "serialization/scene/scene_reader.h"

namespace fw {
namespace {

class InstanceReader {
public:
    InstanceReader(ParsedScene& parsed, const Registry& registry)
        : parsed_(parsed), registry_(registry), expander_(parsed.scene.prefabs) {
        for (const Prefab& prefab : parsed.scene.prefabs) {
            names_.emplace_back(prefab.name);
            members_.try_emplace(prefab.name);
        }
    }

    void read() {
        forEachInstance([&](const Instance& instance) { refuseMissingPrefab(instance); });
        if (parsed_.diagnostics.hasErrors()) {
            return;
        }
        // The sizes come first, so that nothing is expanded that would not fit.
        auto fits = expander_.checkPrefabs();
        fits = fits ? expander_.check(parsed_.scene.objects) : fits;
        if (!fits) {
            refuseExpansion(fits.error());
            return;
        }
        forEachInstance([&](const Instance& instance) { typeOverrides(instance); });
    }

private:
    struct Instance {
        SceneObject& object;
        const ListOrigin& origin;
        std::size_t index;
        std::string_view inPrefab;
    };
    using Members = std::unordered_map<std::string_view, const SceneObject*>;

    void forEachInstance(const std::function<void(const Instance&)>& visit) {
        const auto visitList = [&](ObjectList& objects, const ListOrigin& origin, std::string_view prefab) {
            for (std::size_t index = 0; index < objects.size(); ++index) {
                if (!objects[index].prefab.empty()) {
                    visit({objects[index], origin, index, prefab});
                }
            }
        };
        for (std::size_t index = 0; index < parsed_.prefabs.size(); ++index) {
            Prefab& prefab = parsed_.scene.prefabs[index];
            visitList(prefab.objects, parsed_.prefabs[index], prefab.name);
        }
        visitList(parsed_.scene.objects, parsed_.objects, {});
    }

    [[nodiscard]] Diagnostic errorAt(const Instance& instance, const std::string& message) {
        return instance.origin.source->at(instance.origin.reread(instance.index, scratch_)["prefab"].offset,
                                          Subject{instance.inPrefab, instance.object.id}.prefix() + message);
    }

    [[nodiscard]] std::string hintForMissingPrefab(const Instance& instance) const {
        const std::string likely = didYouMean(instance.object.prefab, names_);
        const Prefab* holder = parsed_.scene.findPrefab(instance.inPrefab);
        const bool inOwnFile = holder != nullptr && (!holder->file.path.empty() || !holder->broughtBy.path.empty());
        return likely.empty() && inOwnFile
                   ? R"(; add that to the scene first, under that name, or to the file's "prefabs")"
                   : likely;
    }

    void refuseMissingPrefab(const Instance& instance) {
        if (const std::string& name = instance.object.prefab; !members_.contains(name)) {
            const std::string hint = hintsLeft_-- > 0 ? hintForMissingPrefab(instance) : "";
            parsed_.diagnostics.add(
                errorAt(instance, "it is an instance of the missing prefab " + inQuotes(name) + hint));
        }
    }

    /// Reports the error at the first instance that fails on its own. If they fail only together, at the last one.
    void refuseExpansion(const Diagnostic& fault) {
        std::optional<Instance> blamed;
        bool found = false;
        forEachInstance([&](const Instance& instance) {
            if (!found) {
                blamed.emplace(instance);
                found = !expander_.check({instance.object});
            }
        });
        parsed_.diagnostics.add(blamed ? errorAt(*blamed, fault.message) : fault);
    }

    const ComponentData* overriddenComponent(const std::string& prefab, const Override& change) {
        Members& members = members_.at(prefab);
        if (members.empty()) {
            for (const SceneObject& object : **expander_.prefabObjects(prefab)) {
                members.emplace(object.id, &object);
            }
        }
        const auto member = members.find(change.object);
        if (member == members.end() || !change.component) {
            return nullptr;
        }
        const auto index = findComponent(*member->second, *change.component);
        return index ? &member->second->components[*index] : nullptr;
    }

    void typeOverrides(const Instance& instance) {
        if (instance.object.overrides.empty()) {
            return;
        }
        auto node = instance.origin.reread(instance.index, scratch_)["overrides"].begin();
        for (Override& change : instance.object.overrides) {
            if (const ComponentData* component = overriddenComponent(instance.object.prefab, change)) {
                typeOverride(instance, registry_.find(component->type), (*node)["value"], change);
            }
            ++node;
        }
    }

    void typeOverride(const Instance& instance, const ComponentType* type, const JsonNode& node, Override& change) {
        if (const PropertyInfo* property = type != nullptr ? type->findProperty(change.property) : nullptr) {
            DiagnosticList trial;
            const ValueReader in(*instance.origin.source, trial, {instance.inPrefab, instance.object.id});
            if (auto value = readPropertyValue(in, node, *property); value && !trial.hasErrors()) {
                change.value = std::move(*value);
            }
            passOnAsWarnings(trial);
        } else if (change.property == disabledField && node.isBool()) {
            change.value = node.boolOr(false);
            change.isSwitch = true;
        }
    }

    void passOnAsWarnings(DiagnosticList& trial) {
        for (Diagnostic& found : trial.take()) {
            if (std::exchange(found.severity, Severity::Warning) == Severity::Error) {
                found.message += " (the override is ignored)";
            }
            parsed_.diagnostics.add(std::move(found));
        }
    }

    ParsedScene& parsed_;
    const Registry& registry_;
    InstanceExpander expander_;
    std::vector<std::string_view> names_;
    std::unordered_map<std::string_view, Members> members_; ///< By prefab; filled when first needed.
    JsonDocument scratch_;
    int hintsLeft_ = 10; ///< Each costs a pass over the names.
};

} // namespace

void readInstances(ParsedScene& parsed, const Registry& registry) {
    if (hasInstances(parsed.scene)) {
        InstanceReader(parsed, registry).read();
    }
}

} // namespace fw
