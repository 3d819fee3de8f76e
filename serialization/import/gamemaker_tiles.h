#pragma once

#include "serialization/import/source_file.h"

#include <optional>

namespace fw {

struct GameMakerTiles {
    std::string text; ///< For `Mesh::tiles`; empty if no cell has a tile.
    DVec2 size{0};    ///< In pixels.
};

/// From a tile layer's `tiles` and its tile set. None if they are damaged or too many.
[[nodiscard]] std::optional<GameMakerTiles> tilesOfLayer(const JsonNode& tiles, const JsonNode& tileSet);

/// `Mesh::tiles` for a sprite with that `nineSlice`, drawn at `size` pixels.
[[nodiscard]] std::string slicedImage(const JsonNode& nineSlice, DVec2 size);
/// The whole pixels that `slicedImage` makes of a size.
[[nodiscard]] DVec2 slicedSize(DVec2 size);

/// `Mesh::tiles` for one image repeated across and down. Empty if the counts are too large.
[[nodiscard]] std::string repeatedImage(DVec2 imageSize, DVec2 counts);

} // namespace fw
