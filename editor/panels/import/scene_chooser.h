#pragma once

#include "serialization/import/import.h"

#include <QString>

class QWidget;

namespace fw {

/// Asks which of a project's scenes to import. Null if the user cancels.
[[nodiscard]] const ProjectScene* chooseProjectScene(QWidget& parent, const QString& project,
                                                     const std::vector<ProjectScene>& scenes);

} // namespace fw
