#include "editor/model/edits/mesh_fit.h"

#include "core/assets/model.h"
#include "core/base/transform_math.h"
#include "core/scene/scene_folder.h"

#include <glm/glm.hpp>
#include <map>

namespace fw {
namespace {

/// In its object's space.
struct MeshBox {
    DVec3 size{1};
    DVec3 centre{0};
    std::string shape = "box";
};

template <class Held>
Held propertyOr(const ComponentData& component, std::string_view name, Held usual) {
    const Value* value = findField(component.properties, name);
    return value != nullptr && value->as<Held>() != nullptr ? *value->as<Held>() : usual;
}

bool isShownMesh(const ComponentData& component) {
    return component.type == "Mesh" && !component.disabled;
}

/// Reads each model once. One that cannot be read counts as the cube that is drawn in its place.
class MeshMeasurer {
public:
    explicit MeshMeasurer(const SceneDocument& document) : folder_(document.header()) {}

    [[nodiscard]] MeshBox measure(const ComponentData& mesh) {
        const FilePath file = propertyOr(mesh, "file", FilePath{});
        MeshBox box = file.path.empty() ? plainBox(propertyOr<std::string>(mesh, "shape", "box"))
                                        : modelBox(file, static_cast<int>(propertyOr(mesh, "part", -1.0)));
        const DVec3 scale = propertyOr(mesh, "size", DVec3(1));
        box.size *= glm::abs(scale);
        box.centre = box.centre * scale + propertyOr(mesh, "offset", DVec3(0));
        return box;
    }

private:
    static MeshBox plainBox(const std::string& shape) {
        if (shape == "plane" || shape == "quad") {
            return {.size = shape == "plane" ? DVec3(1, 0, 1) : DVec3(1, 1, 0)};
        }
        return {.shape = shape};
    }

    const MeshBox& modelBox(const FilePath& file, int part) {
        const auto [known, isNew] = models_.try_emplace({file.path, part});
        const auto opened =
            isNew ? ModelFile::open(file, [this](const FilePath& it) { return folder_.read(it); }) : failure({});
        if (const auto model = opened ? opened->loadGeometry(part) : opened.error()) {
            const DVec3 low = widen(model->min);
            const DVec3 high = widen(model->max);
            known->second = {.size = high - low, .centre = (low + high) / 2.0};
        }
        return known->second;
    }

    SceneFolder folder_;
    std::map<std::pair<std::string, int>, MeshBox> models_;
};

struct PointSpan {
    DVec3 low{std::numeric_limits<double>::max()};
    DVec3 high{std::numeric_limits<double>::lowest()};

    void add(const DVec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const DMat4& matrix, const MeshBox& box) {
        const DMat4 boxToSpace = matrix * toMatrix(SceneTransform{.position = box.centre, .scale = box.size / 2.0});
        const std::array axes{DVec3(boxToSpace[0]), DVec3(boxToSpace[1]), DVec3(boxToSpace[2])};
        // A ball reaches no lower for being turned, although the box around it does.
        const DVec3 reach = box.shape == "sphere" ? glm::sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2])
                                                  : glm::abs(axes[0]) + glm::abs(axes[1]) + glm::abs(axes[2]);
        add(DVec3(boxToSpace[3]) - reach);
        add(DVec3(boxToSpace[3]) + reach);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] DVec3 middle() const { return (low + high) / 2.0; }
};

constexpr double fitStepsPerUnit = 10'000;

} // namespace

bool canFitToMesh(const SceneObject& object, std::string_view type) {
    return (type == "Collider" || type == "Hitbox") && std::ranges::any_of(object.components, isShownMesh);
}

void fitToMesh(const SceneDocument& document, const SceneObject& object, ComponentData& component) {
    if (!canFitToMesh(object, component.type)) {
        return;
    }
    MeshBox box = MeshMeasurer(document).measure(*std::ranges::find_if(object.components, isShownMesh));
    constexpr double thickness = 0.1;
    box.centre.y -= box.size.y == 0 ? thickness / 2 : 0; // What lands on a plane then rests on what is drawn.
    box.size.z = box.size.z == 0 && document.settings().flat ? 1 : box.size.z; // Sprites meet across their layers.
    box.size = glm::mix(box.size, DVec3(thickness), glm::equal(box.size, DVec3(0)));
    if (!fitsFloat(box.size) || !fitsFloat(box.centre)) {
        return;
    }
    const auto store = [&](std::string_view name, const Value& value, const Value& usual) {
        value == usual ? eraseField(component.properties, name) : setField(component.properties, name, value);
    };
    if (component.type == "Collider") {
        store("shape", box.shape, "box");
    }
    store("size", roundedTo(box.size, fitStepsPerUnit), DVec3(1));
    store("offset", roundedTo(box.centre, fitStepsPerUnit), DVec3(0));
}

DVec3 commonOrigin(const SceneDocument& document, const std::vector<ObjectId>& ids, const ObjectId& parent) {
    const DMat4 toParent = glm::inverse(document.worldMatrix(parent));
    MeshMeasurer measurer(document);
    PointSpan shown;
    PointSpan origins;
    const auto addMeshes = [&](const ObjectNode& node, std::size_t /*depth*/) {
        for (const ComponentData& component : node.object.components) {
            if (isShownMesh(component)) {
                shown.add(toParent * document.worldMatrix(node.object.id), measurer.measure(component));
            }
        }
    };
    for (const ObjectId& id : ids) {
        origins.add(toParent * document.worldMatrix(id)[3]);
        addMeshes(*document.node(id), 0);
        forEachBelow(*document.node(id), addMeshes);
    }
    DVec3 origin = roundedTo((shown.empty() ? origins : shown).middle(), 100);
    if (!shown.empty() && !document.settings().flat) {
        origin.y = roundedTo(shown.low, fitStepsPerUnit).y;
    }
    return fitsFloat(origin) ? origin : DVec3(0);
}

} // namespace fw
