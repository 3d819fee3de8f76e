#pragma once

#include "editor/panels/inspector/inspector_context.h"

namespace fw {

class ScriptLibrary;

void installInspector(const InspectorContext& context, ScriptLibrary& scripts);

} // namespace fw
