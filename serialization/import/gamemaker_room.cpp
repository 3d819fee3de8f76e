#include "core/base/text.h"
#include "core/components/camera.h"
#include "core/components/hitbox.h"
#include "core/components/probe.h"
#include "serialization/import/gamemaker_layers.h"
#include "serialization/import/importers.h"

#include <algorithm>

namespace fw {

namespace {

struct RoomInstance {
    const JsonNode* node;
    const GameMakerLayer* layer;
    std::size_t order; ///< Of creation.
};

/// Instances that the creation order does not list come last.
Result<std::vector<RoomInstance>> instancesInOrder(const SourceFile& room, const std::vector<GameMakerLayer>& layers) {
    std::map<std::string_view, std::size_t> orders;
    for (const JsonNode& reference : room.root()["instanceCreationOrder"]) {
        orders.try_emplace(reference["name"].stringOr(""), orders.size());
    }
    std::vector<RoomInstance> instances;
    for (const GameMakerLayer& layer : layers) {
        for (const JsonNode& node : (*layer.node)["instances"]) {
            if (!node["name"].isString()) {
                return room.expected("an instance with a \"name\"", node.isObject() ? node["name"] : node, node);
            }
            if (const auto numbers = room.checkNumbers(node, {"x", "y", "rotation", "scaleX", "scaleY"}); !numbers) {
                return numbers.error();
            }
            const auto order = orders.find(node["name"].text);
            instances.push_back({&node, &layer, order != orders.end() ? order->second : orders.size()});
        }
    }
    std::sort(instances.begin(), instances.end(), [](const RoomInstance& first, const RoomInstance& second) {
        return std::pair(first.order, first.node->offset) < std::pair(second.order, second.node->offset);
    });
    return instances;
}

/// At least one pixel each way.
DVec2 pixelSizeIn(const JsonNode& width, const JsonNode& height, Draft& draft) {
    const DVec2 given(draft.numbers.number(width), draft.numbers.number(height));
    const DVec2 size = glm::max(given, 1.0);
    draft.count("Sizes of rooms and views raised to one pixel", size != given);
    return size;
}

DVec4 boxOfView(const JsonNode& view, const std::string& kind, Draft& draft) {
    return {draft.numbers.number(view["x" + kind]), draft.numbers.number(view["y" + kind]),
            pixelSizeIn(view["w" + kind], view["h" + kind], draft)};
}

/// One direction of a nine-slice sprite, in pixels.
struct SlicedAxis {
    double length;
    double before; ///< With `after`, its borders.
    double after;
    double scale; ///< Above 0.

    /// Where an edge of the mask comes to lie, in pixels before the scale. Too small a sprite is cut off at its end.
    [[nodiscard]] double place(double edge) const {
        const double stretched = length * scale;
        const double middle = length - before - after;
        const double stretchedMiddle = std::max(stretched - before - after, 0.0);
        if (edge >= length - after && edge > before) {
            edge += stretchedMiddle - middle;
        } else if (edge > before) {
            edge = before + (edge - before) / middle * stretchedMiddle;
        }
        return std::min(edge, stretched) / scale;
    }
};

/// The bounding box of a sprite's mask, for an instance with that scale. A nine-slice's borders keep their size.
Hitbox hitboxOfMask(const GameMakerSprite& sprite, DVec2 scale) {
    DVec2 first = sprite.maskCorner;
    DVec2 last = sprite.maskCorner + sprite.maskSize;
    if (const JsonNode* slices = sprite.nineSlice) {
        const DVec2 before(integerIn((*slices)["left"]), integerIn((*slices)["top"]));
        const DVec2 after(integerIn((*slices)["right"]), integerIn((*slices)["bottom"]));
        for (int axis = 0; axis < 2; ++axis) {
            if (const SlicedAxis sliced{sprite.size[axis], before[axis], after[axis], std::abs(scale[axis])};
                sliced.scale > 0) {
                first[axis] = sliced.place(first[axis]);
                last[axis] = sliced.place(last[axis]);
            }
        }
    }
    Hitbox hitbox;
    hitbox.size = Vec3(last - first, 1);
    hitbox.offset = centreOfPixels(first - sprite.origin, last - first, 0);
    return hitbox;
}

class RoomImporter {
public:
    RoomImporter(const SourceFile& room, Draft& draft)
        : source_(room), room_(room.root()), draft_(draft), project_(draft),
          size_(pixelSizeIn(room_["roomSettings"]["Width"], room_["roomSettings"]["Height"], draft_)),
          layerConverter_(draft_, project_, ids_, size_) {}

    Result<ImportedScene> run() {
        const auto layers = layersOfRoom(source_, draft_.numbers);
        const auto instances = layers ? instancesInOrder(source_, *layers) : layers.error();
        if (!instances) {
            return instances.error();
        }
        std::map<const GameMakerLayer*, std::size_t> drawn;
        for (const auto& [node, layer, order] : *instances) {
            addInstance(*node, layer->zOfItem(drawn[layer]++, (*layer->node)["instances"].size), layer->visible);
        }
        addViews(layers->size());
        for (const GameMakerLayer& layer : *layers) {
            layerConverter_.addLayer(layer);
        }
        Settings& settings = draft_.scene.settings;
        settings.flat = true;
        settings.room = Room{{0, -size_.y, -1}, {size_.x, 0, 1}, {}};
        settings.frameRate = project_.gameSpeed().value_or(settings.frameRate);
        draft_.count("Room creation code left out", room_["creationCodeFile"].stringOr("").empty() ? 0 : 1);
        draft_.count("Physics worlds left out", room_["physicsSettings"]["PhysicsWorld"].boolOr(false));
        return draft_.finish("GameMaker room", room_["name"].stringOr(pathToUtf8(draft_.sourcePath.stem())));
    }

private:
    void addInstance(const JsonNode& node, double z, bool layerVisible) {
        SceneObject& object = layerConverter_.addItem(node);
        object.name = node["objectId"]["name"].stringOr("");
        draft_.count("Instance variables left out", node["properties"].size);
        const GameMakerObject* kind = project_.object(node["objectId"]);
        if (kind == nullptr) {
            draft_.count("Instances of missing objects, shown as placeholders");
            if (layerVisible) {
                draft_.addPlaceholder(object, {16, 16, 1});
            }
            return;
        }
        const JsonNode& definition = *kind->definition;
        const bool visible = layerVisible && definition["visible"].boolOr(true);
        layerConverter_.addSprite(object, definition["spriteId"], node, z, visible);
        addMask(object, definition);
        draft_.count("Instances whose object's variables are left out",
                     definition["properties"].size + definition["overriddenProperties"].size > 0);
        addEvents(object, *kind, node["hasCreationCode"].boolOr(false), visible);
        draft_.count("Physics fixtures left out", definition["physicsObject"].boolOr(false));
    }

    void addMask(SceneObject& object, const JsonNode& definition) {
        const JsonNode& ownMask = definition["spriteMaskId"];
        const GameMakerSprite* mask = project_.sprite(ownMask.isObject() ? ownMask : definition["spriteId"]);
        if (mask == nullptr) {
            return;
        }
        Hitbox hitbox = hitboxOfMask(*mask, object.transform.scale);
        hitbox.solid = definition["solid"].boolOr(false);
        draft_.add(object, hitbox);
        draft_.count("Precise, round or turning masks made boxes", mask->boxMask ? 0 : 1);
    }

    void addEvents(SceneObject& object, const GameMakerObject& kind, bool hasCreationCode, bool visible) {
        Probe probe{kind.calls};
        if (hasCreationCode) {
            probe.calls.add(Callback::Init);
        }
        if (!visible) {
            probe.calls.remove(Callback::Draw); // GameMaker gives no draw events to what is hidden.
        }
        if (!probe.calls.empty()) {
            draft_.add(object, probe);
            draft_.count("Instances whose event code became a Probe");
        }
        draft_.count("Instances with events that have no callback here", kind.hasOtherEvents);
    }

    void addViews(std::size_t layerCount) {
        const bool enabled = room_["viewSettings"]["enableViews"].boolOr(false);
        std::vector<std::tuple<int, const JsonNode*, DVec4>> views;
        DVec2 window(1);
        for (int number = 0; const JsonNode& view : room_["views"]) {
            if (enabled && view["visible"].boolOr(false)) {
                const DVec4 port = boxOfView(view, "port", draft_);
                window = glm::max(window, DVec2(port.x + port.z, port.y + port.w));
                views.emplace_back(number, &view, port);
            }
            ++number;
        }
        constexpr double cameraDistance = 10;
        for (const auto& [number, view, port] : views) {
            const DVec4 seen = boxOfView(*view, "view", draft_);
            SceneObject& object = draft_.scene.objects.emplace_back();
            object.id = ids_.from("view" + std::to_string(number));
            object.name = "View " + std::to_string(number);
            object.transform.position = centreOfPixels({seen.x, seen.y}, {seen.z, seen.w}, cameraDistance);
            Camera camera;
            camera.projection = Projection::Orthographic;
            camera.size = static_cast<float>(seen.w);
            camera.farPlane = static_cast<float>(2 * cameraDistance + static_cast<double>(layerCount));
            camera.viewport = port / DVec4(window, window);
            draft_.add(object, camera);
            const double shownWidth = seen.w * Camera::nominalScreenAspect * camera.viewport.z / camera.viewport.w;
            draft_.count("Views that keep their height, and take their width from the screen",
                         std::abs(shownWidth - seen.z) >= 1);
            draft_.count("Views that no longer follow an object", (*view)["objectId"].isObject());
        }
    }

    const SourceFile& source_;
    const JsonNode& room_;
    Draft& draft_;
    GameMakerProject project_;
    IdMaker ids_;
    DVec2 size_;
    GameMakerLayerConverter layerConverter_;
};

} // namespace

Result<ImportedScene> importGameMakerRoom(const SourceFile& source, Draft& draft) {
    const JsonNode& root = source.root();
    if (root["modelName"]) {
        return source.errorAt(root["modelName"],
                              "this room is from before GameMaker 2.3; convert its project there first");
    }
    if (!root["layers"].isArray()) {
        return source.expected("a room's list of \"layers\"", root["layers"], root);
    }
    if (!root["roomSettings"].isObject()) {
        return source.expected("a room's \"roomSettings\"", root["roomSettings"], root);
    }
    if (const auto numbers = source.checkNumbers(root["roomSettings"], {"Width", "Height"}); !numbers) {
        return numbers.error();
    }
    return RoomImporter(source, draft).run();
}

} // namespace fw
