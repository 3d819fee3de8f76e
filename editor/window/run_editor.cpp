#include "editor/window/run_editor.h"

#include "core/plugin/plugin_loader.h"
#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/run_files/open_recording.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/shell/dialogs.h"
#include "editor/window/main_window.h"
#include "editor/window/panels.h"
#include "editor/window/services.h"

#include <QApplication>
#include <QSettings>
#include <QTimer>
#include <clocale>
#include <iostream>

namespace fw {
namespace {

/// Qt aborts if it cannot reach a display, and has no way to ask beforehand.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        std::cerr << "framewalk: the editor needs a display and could not open one; "
                     "see 'framewalk --help' for the commands that need none\n";
        std::_Exit(1);
    }
    if (type != QtInfoMsg && type != QtDebugMsg) {
        std::cerr << message.toStdString() << '\n';
    }
}

std::vector<Diagnostic> loadPreferredPlugins(const QSettings& settings, Registry& registry) {
    std::vector<Diagnostic> errors;
    for (const QString& library : settings.value(preference::plugins).toStringList()) {
        if (const auto loaded = loadPlugin(pathOf(library), registry); !loaded) {
            errors.push_back(loaded.error());
        }
    }
    return errors;
}

} // namespace

Result<void> runEditor(char* program, Registry registry, const std::filesystem::path& file,
                       std::optional<NamedRecording> input) {
    if (std::error_code error; !file.empty() && !std::filesystem::exists(file, error)) {
        return failure("there is no such file", pathText(file).toStdString());
    }
    int argumentCount = 1;
    std::array<char*, 2> arguments{program, nullptr};
    const QtMessageHandler usualHandler = qInstallMessageHandler(explainMissingDisplay);
    const QApplication application(argumentCount, arguments.data());
    qInstallMessageHandler(usualHandler);
    // Qt has just taken the user's locale for the C library. Plugins must print and sort as they do without a window.
    std::setlocale(LC_NUMERIC, "C");
    std::setlocale(LC_COLLATE, "C");
    QApplication::setWindowIcon(QIcon(":/icons/framewalk.svg"));
    QApplication::setApplicationName("framewalk");
    QApplication::setDesktopFileName("framewalk");

    QSettings settings(QSettings::IniFormat, QSettings::UserScope, "framewalk", "framewalk");
    const std::vector<Diagnostic> pluginErrors = loadPreferredPlugins(settings, registry);

    Services& services = MainWindow::open(registry, settings).services();
    QTimer::singleShot(0, &services.window, [&] {
        for (const Diagnostic& error : pluginErrors) {
            showError(services.window, QObject::tr("A plugin in the preferences was not loaded"), error);
        }
        if (openFirstScene(sceneFilesContext(services), file) && input) {
            showRecording(runFilesContext(services), std::move(input->recording), pathText(input->file.filename()));
        }
    });
    QApplication::exec();
    return {};
}

} // namespace fw
