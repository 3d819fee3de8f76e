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
    return arguments.text("format") == "markdown"
               ? printResult(arguments, OutputKind::ComponentReference, componentReference(*registry))
               : printResult(arguments, OutputKind::Schema, sceneSchema(*registry));
}

} // namespace

Command schemaCommand() {
    return {"schema",
            "Print the JSON Schema of scene files, or the component reference",
            {},
            {formatOption("format", "The schema (the default) or the reference", {"json", "markdown"}),
             outputOption("Write to this file"), pluginOption()},
            printSchema};
}

} // namespace fw
