#include "serialization/import/gamemaker_tiles.h"

#include "core/assets/tile_grid.h"

#include <algorithm>
#include <span>

namespace fw {

namespace {

using TileCell = std::uint32_t;
constexpr TileCell tileNumberMask = 0x7FFFF;
constexpr TileCell tileMirrorBit = 1U << 28U;
constexpr TileCell tileFlipBit = 1U << 29U;
constexpr TileCell tileTurnBit = 1U << 30U;

/// Tile 0 is always empty.
TileCell cellIn(const JsonNode& number) {
    const auto cell = static_cast<TileCell>(number.integer().value_or(0));
    return (cell & tileNumberMask) != 0 ? cell & (tileNumberMask | tileMirrorBit | tileFlipBit | tileTurnBit) : 0;
}

/// In compressed data, a negative count repeats the next cell, and a positive one says how many follow singly.
std::vector<TileCell> cellsOf(const JsonNode& tiles, std::size_t count) {
    std::vector<TileCell> cells;
    for (const JsonNode& number : tiles["TileSerialiseData"]) {
        cells.push_back(cellIn(number));
    }
    int run = 0;
    for (const JsonNode& number : tiles["TileCompressedData"]) {
        if (run == 0) {
            run = integerIn(number);
        } else if (cells.size() < count) {
            cells.resize(std::min(count, cells.size() + std::max(-run, 1)), cellIn(number));
            run = std::max(run - 1, 0);
        }
    }
    return cells;
}

void appendTileRow(std::string& text, std::span<const TileCell> row) {
    text += ';';
    for (auto at = row.begin(); at != row.end();) {
        const TileCell cell = *at;
        const auto next = std::find_if(at, row.end(), [&](TileCell other) { return other != cell; });
        text += cell == 0 ? " ." : " " + std::to_string(cell & tileNumberMask);
        text += (cell & tileMirrorBit) != 0 ? "x" : "";
        text += (cell & tileFlipBit) != 0 ? "y" : "";
        text += (cell & tileTurnBit) != 0 ? "r" : "";
        text += next - at > 1 ? "*" + std::to_string(next - at) : "";
        at = next;
    }
}

std::string pairText(glm::ivec2 pair) {
    return std::to_string(std::max(pair.x, 0)) + " " + std::to_string(std::max(pair.y, 0));
}

} // namespace

std::optional<GameMakerTiles> tilesOfLayer(const JsonNode& tiles, const JsonNode& tileSet) {
    const auto pairIn = [](const JsonNode& node, const char* x, const char* y) {
        return glm::max(glm::ivec2(integerIn(node[x]), integerIn(node[y])), 0);
    };
    const glm::ivec2 counts = pairIn(tiles, "SerialiseWidth", "SerialiseHeight");
    const glm::ivec2 tile = pairIn(tileSet, "tileWidth", "tileHeight");
    const std::size_t count = static_cast<std::size_t>(counts.x) * counts.y;
    const std::vector<TileCell> cells = cellsOf(tiles, count <= maxTileCells ? count : 0);
    if (cells.size() != count || tile.x == 0 || tile.y == 0) {
        return std::nullopt;
    }
    if (std::all_of(cells.begin(), cells.end(), [](TileCell cell) { return cell == 0; })) {
        return GameMakerTiles();
    }
    std::string text = pairText(tile);
    const glm::ivec2 margin = pairIn(tileSet, "tilexoff", "tileyoff");
    const glm::ivec2 gap = pairIn(tileSet, "tilehsep", "tilevsep");
    if (margin + gap != glm::ivec2(0)) {
        text += " " + pairText(margin) + " " + pairText(gap);
    }
    for (std::size_t start = 0; start < count; start += counts.x) {
        appendTileRow(text, std::span(cells).subspan(start, counts.x));
    }
    return GameMakerTiles{text, DVec2(tile) * DVec2(counts)};
}

DVec2 slicedSize(DVec2 size) {
    return glm::clamp(glm::round(size), 1.0, 1e6);
}

std::string slicedImage(const JsonNode& nineSlice, DVec2 size) {
    return "slices " + pairText({integerIn(nineSlice["left"]), integerIn(nineSlice["top"])}) + " " +
           pairText({integerIn(nineSlice["right"]), integerIn(nineSlice["bottom"])}) + " " + pairText(slicedSize(size));
}

std::string repeatedImage(DVec2 imageSize, DVec2 counts) {
    constexpr double mostRepeats = 100'000;
    if (counts.x * counts.y > mostRepeats) {
        return {};
    }
    std::string text = pairText(glm::clamp(imageSize, 1.0, 1e6));
    for (int row = 0; row < counts.y; ++row) {
        text += "; 0*" + std::to_string(static_cast<int>(counts.x));
    }
    return text;
}

} // namespace fw
