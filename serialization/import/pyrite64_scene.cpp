#include "core/base/limits.h"
#include "serialization/import/importers.h"
#include "serialization/import/pyrite64_tree.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace fw {

namespace {

constexpr int newestPyrite64Version = 2;
constexpr const char* settingsOutOfRange = "Scene settings brought into range";

/// Our children inherit their parent's scale, and Pyrite64's do not. Where no local transform could undo it, the
/// scale goes into the parent's components instead.
bool scaleWouldDistortChildren(const Pyrite64Object& object) {
    const DVec3 scale = glm::abs(object.placement.scale);
    const double least = std::min({scale.x, scale.y, scale.z});
    const bool uneven = std::max({scale.x, scale.y, scale.z}) > least * 1.001;
    return std::any_of(object.children.begin(), object.children.end(), [&](const Pyrite64Object& child) {
        const bool turned = std::abs(glm::dot(child.placement.rotation, object.placement.rotation)) < 1 - 1e-9;
        return least < 1e-6 || (uneven && turned);
    });
}

/// In the order in which Pyrite64 runs them. RigidBody is last, so that it can see the colliders.
int rankOfComponent(const Pyrite64Component& component) {
    switch (component.kind()) {
    case Pyrite64Kind::Constraint:
        return 0;
    case Pyrite64Kind::Culling:
        return 1;
    case Pyrite64Kind::RigidBody:
        return 3;
    default:
        return 2;
    }
}

/// Turns Pyrite64's trees into one flat list, with local transforms.
class Pyrite64Flattener {
public:
    Pyrite64Flattener(Pyrite64Importer& importer, ObjectList& objects)
        : importer_(importer), draft_(importer.draft), objects_(objects) {}

    void add(Pyrite64Object source, const ObjectId& parent = {}, const DMat4& parentMatrix = DMat4(1)) {
        aimSuns(source);
        const Pyrite64Placement& placement = source.placement;
        const bool bakeScale = scaleWouldDistortChildren(source);
        SceneObject& object = objects_.emplace_back();
        object.id = ids_.from(source.name);
        object.name = source.name;
        object.parent = parent;
        object.enabled = source.enabled;
        const DVec3 scale = bakeScale ? DVec3(1) : placement.scale;
        const DMat4 frame = glm::translate(DMat4(1), placement.position) * glm::mat4_cast(placement.rotation);
        const double parentScale =
            std::max({glm::length(parentMatrix[0]), glm::length(parentMatrix[1]), glm::length(parentMatrix[2])});
        object.transform =
            draft_.rounded(parent.empty() ? SceneTransform{placement.position, decompose(frame).rotation, scale}
                                          : decompose(glm::inverse(parentMatrix) * glm::scale(frame, scale)),
                           parentScale);
        const DMat4 matrix = parentMatrix * toMatrix(object.transform);
        addComponents(object, source, bakeScale ? placement.scale : DVec3(1), matrix);

        const ObjectId id = object.id;
        for (Pyrite64Object& child : source.children) {
            add(std::move(child), id, matrix);
        }
    }

private:
    void addComponents(SceneObject& object, const Pyrite64Object& source, DVec3 scale, const DMat4& matrix) {
        if (source.lacksPrefab) {
            draft_.count("Instances of missing prefabs, shown as placeholders");
            draft_.addPlaceholder(object, Vec3(0.25F));
        }
        for (int rank = 0; rank < 4; ++rank) {
            for (const Pyrite64Component& component : source.components) {
                if (rankOfComponent(component) == rank && object.components.size() < limits::componentsPerObject) {
                    addPyrite64Component(importer_, object, component, scale, matrix);
                }
            }
        }
        if (object.components.size() >= limits::componentsPerObject) {
            object.components.resize(limits::componentsPerObject);
            draft_.count("Objects cut off at the limit of components");
        }
    }

    /// −Z faces the sun in Pyrite64, and away here. An object that cannot be turned gets a child for its light.
    static void aimSuns(Pyrite64Object& object) {
        if (std::ranges::none_of(object.components, &Pyrite64Component::isSun)) {
            return;
        }
        if (std::ranges::none_of(object.components, &Pyrite64Component::hasShape)) {
            object.placement.rotation *= glm::dquat(0, 0, 1, 0);
            return;
        }
        Pyrite64Object& sun = object.children.emplace_back();
        sun.name = object.name + " light";
        sun.placement = object.placement;
        std::ranges::copy_if(object.components, std::back_inserter(sun.components), &Pyrite64Component::isSun);
        std::erase_if(object.components, [](const Pyrite64Component& component) { return component.isSun(); });
    }

    Pyrite64Importer& importer_;
    Draft& draft_;
    ObjectList& objects_;
    IdMaker ids_;
};

Pyrite64Units unitsOfScene(Draft& draft, const JsonNode& root) {
    const JsonNode& conf = root["conf"];
    NumberReader& numbers = draft.numbers;
    Pyrite64Units units;
    const DVec2 screen(numbers.number(conf["fbWidth"], 320), numbers.number(conf["fbHeight"], 240));
    units.screen = glm::max(screen, 1.0);
    draft.count(settingsOutOfRange, units.screen != screen);
    if (integerIn(root["version"], 1) < 2) {
        constexpr double usualPerMetre = 100;
        const double perMetre =
            numbers.number(conf[conf["visualUnitsPerMeter"] ? "visualUnitsPerMeter" : "renderScale"], usualPerMetre);
        const bool usable = perMetre >= 0.001;
        draft.count(settingsOutOfRange, !usable);
        units.metres = 1 / (usable ? perMetre : usualPerMetre);
        units.scalesModels = true;
        units.hasRigidBodies = static_cast<bool>(conf["physicsTickRate"]);
    }
    return units;
}

void takeSettings(Draft& draft, const JsonNode& conf) {
    Settings& settings = draft.scene.settings;
    const double tickRate = draft.numbers.number(conf["physicsTickRate"], 50);
    const auto wholeRate = static_cast<int>(std::clamp(tickRate, 1.0, 100.0));
    settings.fixedRate = wholeRate;
    draft.count(settingsOutOfRange, wholeRate != tickRate);
    settings.gravity = widen(Vec3(draft.numbers.vector(conf["gravity"], settings.gravity)));
    for (const char* name : {"clearColor", "frameLimit", "positionSolverIterations", "velocitySolverIterations"}) {
        draft.count("Scene settings for the background, the frame rate and the solver left out", conf[name] ? 1 : 0);
    }
    draft.count("Draw layers, with their fog and blending, left out",
                conf["layers3D"].size + conf["layers2D"].size + conf["layersPtx"].size);
}

/// Adds the prefabs to the scene, so that rules and scripts can spawn them.
void addUsedPrefabs(Pyrite64Importer& importer, Pyrite64TreeReader& reader) {
    importer.draft.setCounting(false);
    IdMaker names;
    const std::vector<const Pyrite64Prefab*> used = reader.usedPrefabs();
    for (const Pyrite64Prefab* source : used) {
        if (auto root = reader.readPrefab(*source)) {
            Prefab& prefab = importer.draft.scene.prefabs.emplace_back();
            prefab.name = names.from(source->name);
            Pyrite64Flattener(importer, prefab.objects).add(std::move(*root));
        }
    }
}

} // namespace

Result<ImportedScene> importPyrite64Scene(const SourceFile& source, Draft& draft) {
    const JsonNode& root = source.root();
    if (!root["graph"].isObject()) {
        return source.expected("a Pyrite64 scene's \"graph\"", root["graph"], root);
    }
    if (const auto lists = source.checkLists(root["graph"], {"children"}); !lists) {
        return lists.error();
    }
    if (integerIn(root["version"]) > newestPyrite64Version) {
        draft.warn(source.errorAt(root["version"], "this version is newer than any that is known; it is read as 2"));
    }
    takeSettings(draft, root["conf"]);
    draft.count("Components of the scene's root left out", root["graph"]["components"].size);

    Pyrite64Importer importer{draft, unitsOfScene(draft, root), Pyrite64Project(draft)};
    Pyrite64TreeReader reader(importer);
    Pyrite64Flattener flattener(importer, draft.scene.objects);
    for (const JsonNode& node : root["graph"]["children"]) {
        auto object = reader.readSceneObject(source, node);
        if (!object) {
            return object.error();
        }
        flattener.add(std::move(*object));
    }
    addUsedPrefabs(importer, reader);
    return draft.finish("Pyrite64 scene", root["conf"]["name"].stringOr("Scene"));
}

} // namespace fw
