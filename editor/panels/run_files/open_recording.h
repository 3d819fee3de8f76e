#pragma once

#include "editor/panels/run_files/run_files.h"

#include <framewalk/input.h>

namespace fw {

/// Shows the open scene's run with that input, paused at the end of the load. Messages call the recording `name`.
/// False if there is no such run, in which case the user has been told why.
bool showRecording(const RunFilesContext& context, Recording recording, const QString& name);

/// Adds File > Open a Recording, and lets File > Open and a drop take one.
void installRecordingOpener(const RunFilesContext& context);

} // namespace fw
