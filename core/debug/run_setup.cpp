#include "core/debug/run_setup.h"

#include "core/scene/read_file.h"
#include "core/scene/text.h"
#include "core/world/limits.h"

namespace fw {

WorldOptions optionsFor(RunSetup& setup) {
    WorldOptions options;
    options.random = setup.random;
    options.readFile = [&setup](const FilePath& file) -> Result<std::string> {
        if (const auto known = setup.files.find(file.path); known != setup.files.end()) {
            return known->second;
        }
        if (setup.sealed) {
            return failure("the saved run does not hold this file", file.path);
        }
        auto bytes = readRegularFile(setup.scene.folder / pathFromUtf8(file.path), file.path, limits::sceneFileBytes);
        if (bytes) {
            setup.files.emplace(file.path, *bytes);
        }
        return bytes;
    };
    return options;
}

} // namespace fw
