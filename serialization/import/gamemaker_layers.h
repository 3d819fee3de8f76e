#pragma once

#include "core/components/mesh.h"
#include "serialization/import/gamemaker_project.h"

namespace fw {

struct GameMakerLayer {
    const JsonNode* node = nullptr;
    bool visible = true; ///< It and the folders that hold it.
    double z = 0;        ///< What it draws lies from here up to 1 further forward.

    /// Later items of a layer are drawn over earlier ones.
    [[nodiscard]] double zOfItem(std::size_t index, std::size_t count) const {
        return z + static_cast<double>(index) / static_cast<double>(count);
    }
};

/// All layers as listed, nested ones too. The frontmost has a `z` of -1, the next -2.
[[nodiscard]] Result<std::vector<GameMakerLayer>> layersOfRoom(const SourceFile& room, NumberReader& numbers);

/// Makes objects from what stands in a room. Each lies at z = 0, so that hitboxes meet whatever their layers; only
/// its Mesh is set back.
class GameMakerLayerConverter {
public:
    GameMakerLayerConverter(Draft& draft, GameMakerProject& project, IdMaker& ids, DVec2 roomSize)
        : draft_(draft), project_(project), ids_(ids), roomSize_(roomSize) {}

    /// With the name, flag and transform of an instance or an asset.
    SceneObject& addItem(const JsonNode& item);
    /// `item` gives the colour and the frame.
    void addSprite(SceneObject& object, const JsonNode& spriteReference, const JsonNode& item, double z, bool visible);
    /// Everything of a layer but its instances.
    void addLayer(const GameMakerLayer& layer);

private:
    /// Counts the alpha that it loses.
    [[nodiscard]] Mesh quadOfPixels(DVec2 corner, DVec2 size, double z, const JsonNode& item, bool visible);
    SceneObject& addLayerObject(const GameMakerLayer& layer);
    void addBackground(const GameMakerLayer& layer);
    void addTiles(const GameMakerLayer& layer);
    void addAssets(const GameMakerLayer& layer);

    Draft& draft_;
    GameMakerProject& project_;
    IdMaker& ids_;
    DVec2 roomSize_;
};

/// The centre of a box of pixels, with y negated.
[[nodiscard]] Vec3 centreOfPixels(DVec2 corner, DVec2 size, double z);

} // namespace fw
