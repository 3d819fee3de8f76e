#pragma once

#include "core/base/limits.h"
#include "core/base/text.h"
#include "serialization/scene/scene_writer.h"

namespace fw {

/// A file that could not be opened again must not replace one that can.
[[nodiscard]] inline Result<std::string> loadableText(SceneFileText written) {
    if (written.fault) {
        return failure(*written.fault);
    }
    if (written.text.size() > limits::sceneFileBytes) {
        return failure("it would be larger than the limit of " + countText(limits::sceneFileBytes >> 20U) + " MiB");
    }
    return std::move(written.text);
}

} // namespace fw
