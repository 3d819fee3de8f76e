#pragma once

#include "editor/panels/project/project_panel.h"

namespace fw {

/// New Project, Open Project, Set Up Git Merging and Play Project, and the opener of a project's file or folder.
void installProjectCommands(const ProjectContext& context);

} // namespace fw
