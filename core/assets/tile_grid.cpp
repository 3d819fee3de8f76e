#include "core/assets/tile_grid.h"

#include "core/base/text.h"

#include <glm/common.hpp>

#include <array>
#include <charconv>

namespace fw {

namespace {

struct TileRun {
    std::optional<std::uint32_t> tile;
    bool mirrored = false;
    bool flipped = false;
    bool turned = false;
    std::uint32_t length = 1;
};

class TileText {
public:
    explicit TileText(std::string_view text) : rest_(text) {}

    bool take(std::string_view word) {
        skipSpace();
        const bool found = rest_.starts_with(word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    /// Zeros for numbers that are missing.
    Vec2 pair() {
        const auto x = static_cast<float>(number().value_or(0));
        return {x, static_cast<float>(number().value_or(0))};
    }

    std::optional<std::uint32_t> number() {
        skipSpace();
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc()) {
            return std::nullopt;
        }
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::optional<TileRun> run() {
        TileRun run{number()};
        if (!run.tile && !take(".")) {
            return std::nullopt;
        }
        run.mirrored = take("x");
        run.flipped = take("y");
        run.turned = take("r");
        run.length = take("*") ? number().value_or(1) : 1;
        return run;
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    void skipSpace() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

    std::string_view rest_;
};

/// In pixels.
struct TileSheet {
    Vec2 size{0};
    Vec2 tile{0};
    Vec2 margin{0};
    Vec2 gap{0};

    /// Adds a square of side 1, with y down from `corner`.
    void addCell(Primitive& grid, Vec2 corner, const TileRun& run) const {
        const Vec2 counts = glm::floor((size - margin + gap) / (tile + gap));
        const auto number = static_cast<float>(run.tile.value_or(0));
        const float row = counts.x >= 1 ? std::floor(number / counts.x) : counts.y;
        if (!run.tile || row >= counts.y) {
            return;
        }
        // Keeps the neighbouring tiles from bleeding in.
        constexpr float inset = 0.125F;
        const Vec2 start = margin + Vec2(number - row * counts.x, row) * (tile + gap) + inset;
        const auto first = static_cast<std::uint32_t>(grid.positions.size());
        for (const Vec2 at : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
            Vec2 within = run.turned ? Vec2(at.y, 1 - at.x) : at;
            within = glm::abs(within - Vec2(run.mirrored, run.flipped));
            grid.positions.emplace_back(corner + at, 0);
            grid.uvs.push_back((start + within * (tile - 2 * inset)) / size);
        }
        grid.indices.insert(grid.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
};

/// `grid` runs from 0 to `extent`, with y down.
Primitive fittedToQuad(Primitive grid, Vec2 extent) {
    for (Vec3& position : grid.positions) {
        position = {position.x / extent.x - 0.5F, 0.5F - position.y / extent.y, 0};
    }
    grid.normals.assign(grid.positions.size(), {0, 0, 1});
    grid.colors.assign(grid.positions.size(), Vec4(1));
    return grid;
}

Result<Primitive> nineSlices(TileText& text, Vec2 sheet) {
    const Vec2 before = glm::min(text.pair(), sheet);
    const Vec2 after = glm::min(text.pair(), sheet - before);
    const Vec2 size = text.pair();
    if (size.x == 0 || size.y == 0 || !text.rest().empty()) {
        return failure("slices need four borders, a width and a height, as in \"slices 8 8 8 8 200 40\"");
    }
    const Vec2 squeeze = glm::min(size / glm::max(before + after, 1.0F), 1.0F);
    const std::array<Vec2, 4> shown{Vec2(0), before * squeeze, size - after * squeeze, size};
    const std::array<Vec2, 4> sampled{Vec2(0), before / sheet, 1.0F - after / sheet, Vec2(1)};
    Primitive grid;
    for (std::uint32_t at = 0; at < 16; ++at) {
        grid.positions.emplace_back(shown[at % 4].x, shown[at / 4].y, 0);
        grid.uvs.emplace_back(sampled[at % 4].x, sampled[at / 4].y);
        if (at % 4 < 3 && at / 4 < 3) {
            grid.indices.insert(grid.indices.end(), {at, at + 4, at + 5, at, at + 5, at + 1});
        }
    }
    return fittedToQuad(std::move(grid), size);
}

} // namespace

Result<Primitive> tileGrid(std::string_view tiles, const Image& sheet) {
    TileText text(tiles);
    if (text.take("slices")) {
        return nineSlices(text, Vec2(sheet.width, sheet.height));
    }
    const TileSheet layout{Vec2(sheet.width, sheet.height), text.pair(), text.pair(), text.pair()};
    if (layout.tile.x == 0 || layout.tile.y == 0) {
        return failure("tiles must begin with a tile's width and height in pixels, as in \"16 16; 0 1; 2 3\"");
    }
    Primitive grid;
    Vec2 cells(0);
    for (std::size_t total = 0; text.take(";"); ++cells.y) {
        float column = 0;
        while (const auto run = text.run()) {
            if (total += run->length; total > maxTileCells) {
                return failure("tiles are over the limit of " + countText(maxTileCells) + " cells");
            }
            for (std::uint32_t repeat = 0; repeat < run->length; ++repeat) {
                layout.addCell(grid, {column++, cells.y}, *run);
            }
        }
        cells.x = std::max(cells.x, column);
    }
    if (!text.rest().empty()) {
        return failure("tiles cannot be read from " + inQuotes(text.rest()) + " on");
    }
    return fittedToQuad(std::move(grid), cells);
}

} // namespace fw
