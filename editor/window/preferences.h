#pragma once

#include "editor/shell/workspace.h"

#include <QDialog>

class QComboBox;
class QListWidget;
class QSpinBox;

namespace fw {

class PreferencesDialog final : public QDialog {
    Q_OBJECT

public:
    explicit PreferencesDialog(Workspace& workspace);

    void accept() override;

private:
    [[nodiscard]] QLayout* makePluginList();

    Workspace& workspace_;
    QComboBox* theme_;
    QSpinBox* autosave_;
    QSpinBox* history_;
    QListWidget* plugins_;
};

/// Puts what the settings say into effect in every window. Plugins wait for the next start.
void applyPreferences(Workspace& workspace);

} // namespace fw
