#include "core/local/run_setup.h"

namespace fw {

WorldOptions optionsFor(RunSetup& setup) {
    WorldOptions options;
    options.readFile = [&setup](const FilePath& file) -> Result<std::string> {
        if (const auto known = setup.files.find(file.path); known != setup.files.end()) {
            return known->second;
        }
        if (setup.sealed) {
            return failure("the saved run does not hold this file", file.path);
        }
        auto bytes = SceneFolder(setup.scene).read(file);
        if (bytes) {
            setup.files.emplace(file.path, *bytes);
        }
        return bytes;
    };
    return options;
}

} // namespace fw
