#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "core/base/text.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

#include <iostream>

namespace fw {
namespace {

ExitCode formatScene(const Arguments& arguments) {
    const auto inputs = loadInputs(arguments);
    if (!inputs) {
        return fail(inputs.error());
    }
    const Scene& scene = inputs->setup.scene;
    const std::string output = arguments.text("output", arguments.operands.front());
    if (output == "-") {
        std::cout << writeScene(scene, inputs->registry, {}, PrefabFiles::Named).text;
        return ExitCode::Fine;
    }
    if (const auto refused = refuseOutput(arguments, "output", OutputKind::Scene, inputFilesOf(scene))) {
        return *refused;
    }
    const auto saved = saveScene(scene, pathFromUtf8(output), inputs->registry, scene.prefabs);
    return saved ? ExitCode::Fine : fail(saved.error());
}

} // namespace

Command fmtCommand() {
    return {"fmt",
            "Load a scene and save it as the editor would",
            {"SCENE"},
            {outputOption("Save here and leave SCENE alone; - is standard output"), pluginOption()},
            formatScene};
}

} // namespace fw
