#include "app/inputs.h"

#include "core/base/text.h"
#include "core/plugin/plugin_loader.h"
#include "serialization/recording/recording_file.h"
#include "serialization/trace/trace_reader.h"

#include <framewalk/scene_file.h>

namespace fw {

Option pluginOption() {
    return {"plugin", Option::Kind::File, "LIB", "Load C++ components from this library; may be repeated",
            Option::Use::Repeatable};
}

Option inputOption() {
    return {"input", Option::Kind::File, "RECORDING", "Apply the requests, keys and frame times in this file"};
}

Result<Registry> loadRegistry(const Arguments& arguments) {
    Registry registry = Registry::withBuiltIns();
    for (const std::string& library : arguments.all("plugin")) {
        if (const auto loaded = loadPlugin(pathFromUtf8(library), registry); !loaded) {
            return loaded.error();
        }
    }
    return registry;
}

InputFiles sceneFilesOf(const Arguments& arguments, const Scene& scene) {
    InputFiles files = inputFilesOf(scene);
    files.push_back(pathFromUtf8(arguments.operands.front()));
    return files;
}

Result<Inputs> loadInputs(const Arguments& arguments) {
    auto registry = loadRegistry(arguments);
    if (!registry) {
        return registry.error();
    }
    auto scene = loadScene(pathFromUtf8(arguments.operands.front()), *registry);
    if (const std::string& file = arguments.operands.front(); !scene) {
        const bool isTrace = scene.error().line > 0 && isTraceFile(pathFromUtf8(file));
        return isTrace ? failure("this is a trace or a recording, and holds no scene to run", file) : scene.error();
    }
    report(scene->warnings);
    auto recording = arguments.has("input") ? loadRecording(arguments.path("input")) : LoadedRecording{};
    if (!recording) {
        return recording.error();
    }
    report(recording->warnings);
    return Inputs{std::move(*registry), std::move(scene->scene), std::move(recording->recording)};
}

} // namespace fw
