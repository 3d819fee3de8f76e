#pragma once

#include <framewalk/result.h>

#include <string_view>
#include <vector>

namespace fw {

/// sRGB with straight alpha, four bytes a pixel, the top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Decodes a PNG or JPEG. Refuses one whose header promises over 8,192 pixels a side, before allocating for it.
[[nodiscard]] Result<Image> decodeImage(std::string_view bytes);

} // namespace fw
