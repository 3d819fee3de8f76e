#include "core/assets/image.h"

#include "core/base/text.h"

#include <stb_image.h>

#include <limits>
#include <memory>

namespace fw {

Result<Image> decodeImage(std::string_view bytes) {
    constexpr int maxSide = 8192;

    // stb knows more formats than glTF allows, and their decoders are the least tried.
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8")) {
        return failure("the image is neither a PNG nor a JPEG");
    }
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    Image image;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
        return failure("the image is damaged");
    }
    if (image.width > maxSide || image.height > maxSide) {
        return failure("the image is over the limit of " + countText(maxSide) + " pixels a side");
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &image.width, &image.height, &channels, STBI_rgb_alpha), &stbi_image_free);
    if (!pixels) {
        return failure("the image is damaged");
    }
    image.rgba.assign(pixels.get(), pixels.get() + static_cast<std::size_t>(image.width) * image.height * 4);
    return image;
}

} // namespace fw
