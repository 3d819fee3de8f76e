#pragma once

#include "editor/panels/script/script_context.h"

namespace fw {

class ScriptLibrary;

/// Adds the Script dock, which stays hidden until a script is opened.
void installScriptPane(const ScriptContext& context, ScriptLibrary& scripts);

} // namespace fw
