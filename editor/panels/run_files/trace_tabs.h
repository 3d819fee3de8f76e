#pragma once

#include "editor/panels/run_files/run_files.h"

namespace fw {

/// Opens a trace file in a tab. Only the front tab has a run, so the file is read again when the user comes back.
void installTraceOpener(const RunFilesContext& context);

} // namespace fw
