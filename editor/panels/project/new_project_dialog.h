#pragma once

#include "editor/model/project/new_project.h"

class QWidget;

namespace fw {

struct NewProjectWish {
    QString name;
    std::filesystem::path folder;
    ProjectTemplate kind = ProjectTemplate::Starter;
    bool git = true;
};

/// `place` is the folder that it suggests for the project's own. Nothing if the user cancels.
[[nodiscard]] std::optional<NewProjectWish> askForNewProject(QWidget& window, const QString& place);

} // namespace fw
