#include "editor/window/preferences.h"

#include "editor/model/base/preference_keys.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace fw {
namespace {

constexpr int leastHistoryMegabytes = 1;
constexpr int mostHistoryMegabytes = 1 << 16;

int historyMegabytes(const QSettings& settings) {
    const int megabytes = settings.value(preference::historyMegabytes, int{History::defaultBudgetBytes >> 20U}).toInt();
    return std::clamp(megabytes, leastHistoryMegabytes, mostHistoryMegabytes);
}

void applyToWindow(Services& services) {
    const QSettings& settings = services.settings;
    services.theme.setKind(preferredTheme(settings));
    services.session.setBudgetBytes(static_cast<std::size_t>(historyMegabytes(settings)) << 20U);
}

class PreferencesDialog final : public QDialog {
public:
    PreferencesDialog(QWidget& parent, QSettings& settings) : QDialog(&parent), settings_(settings) {
        setObjectName("preferencesDialog");
        setWindowTitle(tr("Preferences"));
        theme_->addItem(tr("Dark"), "dark");
        theme_->addItem(tr("Light"), "light");
        theme_->setCurrentIndex(preferredTheme(settings) == ThemeKind::Light ? 1 : 0);
        autosave_->setRange(1, preference::longestAutosaveSeconds);
        autosave_->setSuffix(tr(" s after a change"));
        autosave_->setValue(settings.value(preference::autosaveSeconds, preference::defaultAutosaveSeconds).toInt());
        autosave_->setToolTip(tr("Writes a copy for recovery. Your own file changes only when you save."));
        history_->setObjectName("historyBudget");
        history_->setRange(leastHistoryMegabytes, mostHistoryMegabytes);
        history_->setSingleStep(64);
        history_->setSuffix(tr(" MB"));
        history_->setValue(historyMegabytes(settings));
        history_->setToolTip(tr("Past this, a run's oldest frames are dropped. They can still be reached by replay."));

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &PreferencesDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &PreferencesDialog::reject);

        auto* form = new QFormLayout(this);
        form->addRow(tr("&Theme"), theme_);
        form->addRow(tr("&Autosave"), autosave_);
        form->addRow(tr("&History budget"), history_);
        form->addRow(tr("Godot 3"), makeGodotField());
        form->addRow(tr("Plugins"), makePluginList());
        form->addRow(buttons);
        resize(560, sizeHint().height());
    }

    void accept() override {
        QStringList libraries;
        for (int row = 0; row < plugins_->count(); ++row) {
            libraries.append(plugins_->item(row)->text());
        }
        libraries.removeDuplicates();

        settings_.setValue(preference::plugins, libraries);
        settings_.setValue(preference::godot, godot_->text().trimmed());
        settings_.setValue(preference::theme, theme_->currentData());
        settings_.setValue(preference::autosaveSeconds, autosave_->value());
        settings_.setValue(preference::historyMegabytes, history_->value());

        QDialog::accept();
    }

private:
    [[nodiscard]] QLayout* makeGodotField() {
        godot_->setObjectName("godotProgram");
        godot_->setAccessibleName(tr("Godot 3"));
        godot_->setPlaceholderText("godot3");
        godot_->setToolTip(tr("The program that File > Debug a Game runs"));
        godot_->setText(settings_.value(preference::godot).toString());
        auto* row = new QHBoxLayout;
        row->addWidget(godot_);
        row->addWidget(pushButton("chooseGodot", tr("&Choose…"), [this] {
            const QString file = QFileDialog::getOpenFileName(this, tr("Choose Godot 3"), godot_->text());
            godot_->setText(file.isEmpty() ? godot_->text() : file);
        }));
        return row;
    }

    [[nodiscard]] QLayout* makePluginList() {
        plugins_->setAccessibleName(tr("Plugins"));
        plugins_->setTextElideMode(Qt::ElideLeft);
        plugins_->setMaximumHeight(120);
        plugins_->addItems(settings_.value(preference::plugins).toStringList());
        QPushButton* add = pushButton("addPlugin", tr("A&dd…"), [this] {
            plugins_->addItems(
                QFileDialog::getOpenFileNames(this, tr("Add plugins"), {}, tr("Libraries (*.so *.dylib *.dll)")));
        });
        QPushButton* remove = pushButton("removePlugin", tr("&Remove"), [this] { delete plugins_->currentItem(); });
        remove->setEnabled(false);
        connect(plugins_, &QListWidget::currentRowChanged, remove, [remove](int row) { remove->setEnabled(row >= 0); });

        QLabel* note = wrappedLabel(
            tr("Loaded when Framewalk next starts. A plugin is native code: add only those that you trust."), "dim");
        auto* grid = new QGridLayout;
        grid->addWidget(plugins_, 0, 0, 3, 1);
        grid->addWidget(add, 0, 1);
        grid->addWidget(remove, 1, 1);
        grid->addWidget(note, 3, 0, 1, 2);
        return grid;
    }

    QSettings& settings_;
    QComboBox* theme_ = new QComboBox;
    QSpinBox* autosave_ = new QSpinBox;
    QSpinBox* history_ = new QSpinBox;
    QLineEdit* godot_ = new QLineEdit;
    QListWidget* plugins_ = new QListWidget;
};

} // namespace

ThemeKind preferredTheme(const QSettings& settings) {
    return settings.value(preference::theme) == "light" ? ThemeKind::Light : ThemeKind::Dark;
}

void applyPreferences(Services& services) {
    applyToWindow(services);
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = dynamic_cast<MainWindow*>(widget); window != nullptr && window->isVisible()) {
            applyToWindow(window->services());
        }
    }
}

void editPreferences(Services& services) {
    if (PreferencesDialog(services.window, services.settings).exec() == QDialog::Accepted) {
        applyPreferences(services);
    }
}

} // namespace fw
