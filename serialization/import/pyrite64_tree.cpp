#include "serialization/import/pyrite64_tree.h"

#include "core/base/text.h"

#include <algorithm>

namespace fw {

namespace {

// A few nested prefabs can ask for any number of objects. Pyrite64 itself numbers them with 16 bits.
constexpr std::size_t maxExpandedSize = 500'000;
constexpr int maxExpandedDepth = 120;

/// Old versions of Pyrite64, whose objects still have an `id`, stored a prefab's children but never loaded them.
bool expandsChildren(const JsonNode& prefabRoot) {
    return !prefabRoot["id"];
}

} // namespace

Result<Pyrite64Object> Pyrite64TreeReader::readSceneObject(const SourceFile& file, const JsonNode& node) {
    return read(node, {&file, OverrideScope(draft_.numbers)});
}

Result<Pyrite64Object> Pyrite64TreeReader::readPrefab(const Pyrite64Prefab& prefab) {
    return read(prefab.source->root()["obj"], {prefab.source.get(), OverrideScope(draft_.numbers)}, true);
}

Result<void> Pyrite64TreeReader::check(const JsonNode& node, const Context& context) {
    const SourceFile& file = *context.file;
    if (!node.isObject()) {
        return file.expected("an object", node, node);
    }
    if (context.depth > maxExpandedDepth) {
        return file.errorAt(node, "objects are nested over the limit of " + countText(maxExpandedDepth) +
                                      " deep; does a prefab contain itself?");
    }
    if (size_ += 1 + node["components"].size; size_ > maxExpandedSize) {
        return file.errorAt(node, "with its prefabs the scene is over the limit of " + countText(maxExpandedSize) +
                                      " objects and components");
    }
    for (const auto& checked : {file.checkNumbers(node, {"pos", "scale"}, 3), file.checkNumbers(node, {"rot"}, 4),
                                file.checkLists(node, {"components", "children"})}) {
        if (!checked) {
            return checked;
        }
    }
    for (const JsonNode& component : node["components"]) {
        if (!component["id"].isNumber()) {
            return file.expected("a component's \"id\" number", component["id"], component);
        }
    }
    return {};
}

const Pyrite64Prefab* Pyrite64TreeReader::prefabOf(const JsonNode& node, Pyrite64Object& object) {
    const Uuid uuid = uuidIn(node["uuidPrefab"].text);
    const Pyrite64Prefab* prefab = uuid != 0 ? project_.prefab(uuid) : nullptr;
    object.lacksPrefab = uuid != 0 && prefab == nullptr;
    if (prefab != nullptr) {
        draft_.count("Prefab instances made ordinary objects, with their overrides applied");
        if (std::find(used_.begin(), used_.end(), prefab) == used_.end()) {
            used_.push_back(prefab);
        }
    }
    return prefab;
}

Pyrite64Placement Pyrite64TreeReader::place(const JsonNode& stored, const OverrideScope& scope,
                                            const Pyrite64Placement* parent) const {
    const Pyrite64Placement own{scope.vector(stored, "pos") * units_.metres,
                                quaternionOf(scope.numbers(stored, "rot", {0, 0, 0, 1})),
                                scope.vector(stored, "scale", DVec3(1))};
    if (parent == nullptr) {
        return own;
    }
    const DVec3 scale = glm::clamp(parent->scale * own.scale, -NumberReader::largest, NumberReader::largest);
    draft_.count("Scales within prefabs brought into range", scale != parent->scale * own.scale);
    return {parent->position + parent->rotation * (parent->scale * own.position), parent->rotation * own.rotation,
            scale};
}

Result<Pyrite64Object> Pyrite64TreeReader::read(const JsonNode& node, const Context& context, bool isPrefabRoot) {
    if (const auto checked = check(node, context); !checked) {
        return checked.error();
    }
    Pyrite64Object object;
    const Pyrite64Prefab* prefab = isPrefabRoot ? nullptr : prefabOf(node, object);
    const JsonNode& definition = prefab != nullptr ? prefab->source->root()["obj"] : node;
    const OverrideScope scope = context.scope.withOwn(node);
    const Context inside{prefab != nullptr ? prefab->source.get() : context.file, scope, &object.placement,
                         context.depth + 1};
    if (const auto checked = prefab != nullptr ? check(definition, inside) : Result<void>(); !checked) {
        return checked.error();
    }

    object.name = node["name"].stringOr("");
    object.enabled = node["enabled"].boolOr(true);
    object.placement = place(definition, scope, context.parent);
    if (isPrefabRoot) {
        object.placement.position = DVec3(0);
    }
    const auto addComponents = [&](const JsonNode& owner) {
        for (const JsonNode& component : owner["components"]) {
            object.components.push_back({&component, scope.within(uuidIn(component["uuid"].text))});
        }
    };
    if (prefab != nullptr || isPrefabRoot) {
        addComponents(definition);
        const Uuid baseUuid = uuidIn(definition["uuidPrefab"].text);
        const Pyrite64Prefab* base = baseUuid != 0 ? project_.prefab(baseUuid) : nullptr;
        draft_.count("Prefabs whose root names another prefab, taken without that one",
                     base != nullptr && &base->source->root()["obj"] != &definition);
        if (!expandsChildren(definition)) {
            draft_.count("Prefab children that this version of Pyrite64 never loads", definition["children"].size);
        } else if (const auto added = readChildren(object, definition, inside); !added) {
            return added.error();
        }
    }
    if (!isPrefabRoot) {
        addComponents(node);
        // What is added to an instance is no part of its prefab, so the instance's overrides do not reach it.
        const bool inPrefab = context.parent != nullptr;
        const Context own{context.file, inPrefab && prefab == nullptr ? scope : OverrideScope(draft_.numbers),
                          inPrefab ? &object.placement : nullptr, context.depth + 1};
        if (const auto added = readChildren(object, node, own); !added) {
            return added.error();
        }
    }
    return object;
}

Result<void> Pyrite64TreeReader::readChildren(Pyrite64Object& object, const JsonNode& parent, const Context& context) {
    for (const JsonNode& node : parent["children"]) {
        auto child =
            read(node, {context.file, context.scope.within(uuidIn(node["uuid"].text)), context.parent, context.depth});
        if (!child) {
            return child.error();
        }
        object.children.push_back(std::move(*child));
    }
    return {};
}

} // namespace fw
