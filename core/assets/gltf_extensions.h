#pragma once

#include <string>
#include <string_view>

namespace fw {

/// Whether models and the importer do what this glTF extension says, as far as the renderer can show it.
[[nodiscard]] bool isSupportedExtension(std::string_view name);
/// Whether a file that requires this extension has meshes that cannot be read.
[[nodiscard]] bool isCompressionExtension(std::string_view name);
/// The warning for a file that requires an extension that is not supported.
[[nodiscard]] std::string requiredExtensionText(std::string_view name);

} // namespace fw
