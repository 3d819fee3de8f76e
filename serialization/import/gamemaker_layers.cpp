#include "serialization/import/gamemaker_layers.h"

#include "serialization/import/gamemaker_tiles.h"

#include <algorithm>

namespace fw {

namespace {

Result<void> collectLayers(const SourceFile& room, const JsonNode& parent, bool visible,
                           std::vector<GameMakerLayer>& layers) {
    if (auto lists = room.checkLists(parent, {"layers", "instances", "assets"}); !lists) {
        return lists;
    }
    for (const JsonNode& node : parent["layers"]) {
        if (!node.isObject()) {
            return room.expected("a layer", node, parent);
        }
        const bool shown = visible && node["visible"].boolOr(true);
        layers.push_back({&node, shown});
        if (auto nested = collectLayers(room, node, shown, layers); !nested) {
            return nested;
        }
    }
    return {};
}

/// Red is in the lowest byte, and alpha in the highest.
DVec4 colourIn(const JsonNode& item) {
    const auto bits = static_cast<std::uint32_t>(item["colour"].integer().value_or(-1));
    return DVec4(bits & 0xFFU, bits >> 8U & 0xFFU, bits >> 16U & 0xFFU, bits >> 24U) / 255.0;
}

} // namespace

Mesh GameMakerLayerConverter::quadOfPixels(DVec2 corner, DVec2 size, double z, const JsonNode& item, bool visible) {
    Mesh quad;
    quad.shape = MeshShape::Quad;
    quad.size = Vec3(size, 1);
    quad.offset = centreOfPixels(corner, size, z);
    quad.color = draft_.colorOf(colourIn(item));
    quad.visible = visible && colourIn(item).a > 0;
    draft_.count("Translucent sprites and backgrounds made opaque", quad.visible && colourIn(item).a < 1);
    return quad;
}

Vec3 centreOfPixels(DVec2 corner, DVec2 size, double z) {
    return {corner.x + size.x / 2, 0 - (corner.y + size.y / 2), z};
}

Result<std::vector<GameMakerLayer>> layersOfRoom(const SourceFile& room, NumberReader& numbers) {
    std::vector<GameMakerLayer> layers;
    if (const auto collected = collectLayers(room, room.root(), true, layers); !collected) {
        return collected.error();
    }
    std::vector<std::pair<double, std::size_t>> frontFirst;
    frontFirst.reserve(layers.size());
    for (const GameMakerLayer& layer : layers) {
        frontFirst.emplace_back(numbers.number((*layer.node)["depth"]), frontFirst.size());
    }
    std::sort(frontFirst.begin(), frontFirst.end());
    for (double z = 0; const auto& [depth, index] : frontFirst) {
        layers[index].z = --z;
    }
    return layers;
}

SceneObject& GameMakerLayerConverter::addItem(const JsonNode& item) {
    SceneObject& object = draft_.scene.objects.emplace_back();
    object.id = ids_.from(item["name"].stringOr(""));
    object.enabled = !item["ignore"].boolOr(false);
    object.transform.position = {draft_.numbers.number(item["x"]), 0 - draft_.numbers.number(item["y"]), 0};
    object.transform.rotation.z = draft_.numbers.number(item["rotation"]);
    object.transform.scale = {draft_.numbers.number(item["scaleX"], 1), draft_.numbers.number(item["scaleY"], 1), 1};
    return object;
}

void GameMakerLayerConverter::addSprite(SceneObject& object, const JsonNode& spriteReference, const JsonNode& item,
                                        double z, bool visible) {
    const GameMakerSprite* sprite = project_.sprite(spriteReference);
    if (sprite == nullptr) {
        if (spriteReference.isObject() && visible) {
            draft_.addPlaceholder(object, {16, 16, 1});
        }
        return;
    }
    Mesh quad = quadOfPixels(-sprite->origin, sprite->size, z, item, visible);
    quad.texture = project_.texture(*sprite, integerIn(item["imageIndex"], integerIn(item["headPosition"])));
    if (const DVec2 scale = glm::abs(object.transform.scale); sprite->nineSlice != nullptr && scale != DVec2(1)) {
        quad.tiles = slicedImage(*sprite->nineSlice, sprite->size * scale);
        const DVec2 stretched = sprite->size * scale;
        draft_.count("Nine-slice sprites whose borders are laid out for a rounded size",
                     glm::distance(stretched, slicedSize(stretched)) > 0.01);
        bool repeats = false;
        for (const JsonNode& mode : (*sprite->nineSlice)["tileMode"]) {
            repeats = repeats || integerIn(mode) != 0;
        }
        draft_.count("Nine-slice sprites whose slices stretch instead of repeating", repeats);
    }
    draft_.add(object, quad);

    draft_.count("Animated sprites shown as one frame", sprite->frames.size() > 1 ? 1 : 0);
}

SceneObject& GameMakerLayerConverter::addLayerObject(const GameMakerLayer& layer) {
    SceneObject& object = addItem(*layer.node);
    object.name = (*layer.node)["name"].stringOr("");
    return object;
}

void GameMakerLayerConverter::addLayer(const GameMakerLayer& layer) {
    const JsonNode& node = *layer.node;
    const std::string_view type = node["resourceType"].stringOr("");
    if (type == "GMRBackgroundLayer") {
        addBackground(layer);
    } else if (type == "GMRAssetLayer") {
        addAssets(layer);
    } else if (type == "GMRTileLayer") {
        addTiles(layer);
    } else if (type == "GMRPathLayer") {
        draft_.count("Path layers left out");
    } else if (type != "GMRLayer" && type != "GMREffectLayer" && !node["instances"]) {
        draft_.count("Layers of unknown kinds left out");
    }
    draft_.count("Layer effects left out", node["effectType"].stringOr("").empty() ? 0 : 1);
}

void GameMakerLayerConverter::addBackground(const GameMakerLayer& layer) {
    const JsonNode& node = *layer.node;
    SceneObject& object = addLayerObject(layer);
    draft_.count("Scrolling backgrounds made still",
                 draft_.numbers.number(node["hspeed"]) != 0 || draft_.numbers.number(node["vspeed"]) != 0);
    const GameMakerSprite* sprite = project_.sprite(node["spriteId"]);
    if (sprite == nullptr && node["spriteId"].isObject()) {
        draft_.count("Backgrounds with a missing sprite, shown as placeholders");
        if (layer.visible) {
            draft_.addPlaceholder(object, {16, 16, 1});
        }
        return;
    }
    if (sprite == nullptr) {
        object.transform = {};
        // A translucent colour would hide what is behind it.
        const bool opaque = colourIn(node).a > 0.5;
        draft_.count("Translucent background colours hidden", opaque ? 0 : 1);
        draft_.add(object, quadOfPixels({0, 0}, roomSize_, layer.z, node, layer.visible && opaque));
        return;
    }
    const DVec2 size = glm::max(node["stretch"].boolOr(false) ? roomSize_ : sprite->size, 1.0);
    const DVec2 repeats(node["htiled"].boolOr(false), node["vtiled"].boolOr(false));
    // Repeats go both ways from the layer's position, so they start at or before the room's edge.
    const DVec2 position(object.transform.position.x, -object.transform.position.y);
    const DVec2 corner = -glm::ceil(position / size) * size * repeats;
    const DVec2 counts = glm::max(glm::ceil((roomSize_ - position - corner) / size) * repeats, 1.0);
    const std::string tiles = counts != DVec2(1) ? repeatedImage(sprite->size, counts) : "";
    Mesh quad = quadOfPixels(corner, tiles.empty() ? size : size * counts, layer.z, node, layer.visible);
    quad.texture = project_.texture(*sprite, 0);
    quad.tiles = tiles;
    draft_.count("Animated sprites shown as one frame", sprite->frames.size() > 1);
    draft_.add(object, quad);
    draft_.count("Backgrounds with too many repeats shown once", counts != DVec2(1) && tiles.empty());
}

void GameMakerLayerConverter::addTiles(const GameMakerLayer& layer) {
    const JsonNode& node = *layer.node;
    const JsonNode* tileSet = project_.resource(node["tilesetId"]);
    const GameMakerSprite* sheet = tileSet != nullptr ? project_.sprite((*tileSet)["spriteId"]) : nullptr;
    const auto tiles = sheet != nullptr ? tilesOfLayer(node["tiles"], *tileSet) : std::nullopt;
    if (!tiles) {
        draft_.count("Tile layers left out, being damaged or without a tile set");
    } else if (tiles->text.empty()) {
        draft_.count("Empty tile layers left out");
    } else {
        Mesh quad = quadOfPixels({0, 0}, tiles->size, layer.z, node, layer.visible);
        quad.texture = project_.texture(*sheet, 0);
        quad.tiles = tiles->text;
        draft_.count("Tile layers shown without their tile set's animations",
                     (*tileSet)["tileAnimationFrames"].size > 0);
        draft_.add(addLayerObject(layer), quad);
    }
}

void GameMakerLayerConverter::addAssets(const GameMakerLayer& layer) {
    const JsonNode& assets = (*layer.node)["assets"];
    ObjectId group;
    for (std::size_t index = 0; const JsonNode& asset : assets) {
        if (asset["resourceType"].stringOr("") != "GMRSpriteGraphic") {
            draft_.count("Texts, sequences and other assets left out");
            continue;
        }
        if (group.empty()) {
            group = addLayerObject(layer).id;
        }
        SceneObject& object = addItem(asset);
        object.parent = group;
        object.name = asset["spriteId"]["name"].stringOr("");
        addSprite(object, asset["spriteId"], asset, layer.zOfItem(index++, assets.size), layer.visible);
    }
}

} // namespace fw
