#pragma once

#include "editor/widgets/theme.h"

#include <QDialog>

class QComboBox;
class QListWidget;
class QSettings;
class QSpinBox;

namespace fw {

struct Services;

/// Writes to the settings when it is accepted. Call `applyPreferences` then.
class PreferencesDialog final : public QDialog {
    Q_OBJECT

public:
    PreferencesDialog(QWidget& parent, QSettings& settings);

    void accept() override;

private:
    [[nodiscard]] QLayout* makePluginList();

    QSettings& settings_;
    QComboBox* theme_;
    QSpinBox* autosave_;
    QSpinBox* history_;
    QListWidget* plugins_;
};

[[nodiscard]] ThemeKind preferredTheme(const QSettings& settings);

/// Puts what the settings say into effect in every window. Plugins wait for the next start.
void applyPreferences(Services& services);

} // namespace fw
