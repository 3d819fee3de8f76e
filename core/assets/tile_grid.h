#pragma once

#include "core/assets/model.h"

namespace fw {

/// Divides the quad of side 1 into cells, each of which shows one tile of `sheet`. Only the vertices and indices are
/// filled in; an error names no file.
///
/// `tiles` is a header and then the rows from the top, with `;` between them, as in `16 16; 0 1 1x; .*2 4`.
/// The header is a tile's width and height in pixels, and optionally the sheet's margins and gaps in x and y.
/// A cell is `.` for none, or a tile's number, counted along the sheet's rows from 0. After it, `x` mirrors it, `y`
/// flips it, `r` then turns it clockwise, and `*n` repeats it. A number past the last tile leaves its cell empty.
///
/// Or else `tiles` is `slices LEFT TOP RIGHT BOTTOM WIDTH HEIGHT`: the whole sheet is stretched to that many pixels,
/// while borders of those sizes keep their thickness.
[[nodiscard]] Result<Primitive> tileGrid(std::string_view tiles, const Image& sheet);

inline constexpr std::size_t maxTileCells = 4'000'000;

} // namespace fw
