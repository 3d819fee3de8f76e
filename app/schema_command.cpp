#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "serialization/schema/schema.h"

namespace fw {
namespace {

ExitCode printSchema(const Arguments& arguments) {
    const auto registry = loadRegistry(arguments);
    if (!registry) {
        return fail(registry.error());
    }
    const bool markdown = arguments.text("format") == "markdown";
    if (const auto refused =
            refuseOutput(arguments, "output", markdown ? OutputKind::ComponentReference : OutputKind::Schema)) {
        return *refused;
    }
    const auto written =
        writeOutput(arguments.text("output", "-"), markdown ? componentReference(*registry) : sceneSchema(*registry));
    return written ? ExitCode::Fine : fail(written.error());
}

} // namespace

Command schemaCommand() {
    return {"schema",
            "Print the JSON Schema of scene files, or the component reference",
            {},
            {{"format",
              Option::Kind::Text,
              "FORMAT",
              "The schema (the default) or the reference",
              Option::Use::Optional,
              "",
              {"json", "markdown"}},
             outputOption("Write to this file"),
             pluginOption()},
            printSchema};
}

} // namespace fw
