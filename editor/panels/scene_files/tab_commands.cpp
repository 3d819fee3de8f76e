#include "editor/panels/scene_files/tab_commands.h"

#include "editor/model/base/qt_text.h"

#include <QAction>
#include <QFileInfo>
#include <QMenu>
#include <QSettings>

namespace fw {
namespace {

constexpr auto openTabsKey = "files/openTabs";
constexpr auto lastSceneKey = "files/lastScene";

/// They are noted as they change, so that they outlast a crash. A window that has shown no file leaves the list alone.
void rememberTabs(const SceneFilesContext& context, SceneFiles& files) {
    const auto remember = [context, noted = std::make_shared<QStringList>()] {
        QStringList open;
        for (const SceneDocument* document : context.tabs.all()) {
            open << pathText(document->path());
        }
        open.removeAll(QString());
        if (!open.empty() || !noted->empty()) {
            context.settings.setValue(openTabsKey, *noted = open);
        }
        if (!context.document.path().empty()) {
            context.settings.setValue(lastSceneKey, pathText(context.document.path()));
        }
    };
    QObject::connect(&context.tabs, &SceneTabs::changed, &files, remember);
    QObject::connect(&context.unsavedWork, &UnsavedWork::closing, &files, remember);
}

void addReopening(const SceneFilesContext& context, SceneFiles& files) {
    const auto closed = std::make_shared<std::vector<std::filesystem::path>>();
    QAction* reopen = context.commands.add(
        Menu::File, {"reopenTab", QObject::tr("Reopen C&losed Tab"), QKeySequence("Ctrl+Shift+T")});
    reopen->setEnabled(false);
    QObject::connect(&files, &SceneFiles::closed, reopen, [closed, reopen](const std::filesystem::path& path) {
        std::erase(*closed, path);
        closed->push_back(path);
        reopen->setEnabled(true);
    });
    QObject::connect(&context.project, &OpenProject::filesMoved, reopen, [closed](const FileMoves& moves) {
        for (std::filesystem::path& path : *closed) {
            path = moves.after(path);
        }
    });
    QObject::connect(reopen, &QAction::triggered, &files, [closed, reopen, &files] {
        const std::filesystem::path path = closed->back();
        closed->pop_back();
        reopen->setEnabled(!closed->empty());
        files.open(path);
    });
}

} // namespace

void installTabCommands(const SceneFilesContext& context, SceneFiles& files) {
    context.commands
        .add(Menu::File, {"closeTab", QObject::tr("&Close Tab"), Qt::CTRL | Qt::Key_W},
             [&files, &front = context.document] { files.close(front.tab()); })
        ->setAutoRepeat(false);
    addReopening(context, files);
    const auto addStep = [&](const QString& name, const QString& text, int step, const QList<QKeySequence>& keys) {
        const auto go = [&tabs = context.tabs, &files, step] {
            const std::vector<TabId> ids = tabs.ids();
            const auto next = (tabs.indexOf(tabs.front().tab()) + step + std::ssize(ids)) % std::ssize(ids);
            files.show(ids[static_cast<std::size_t>(next)]);
        };
        context.commands.add(Menu::File, {name, text}, go)->setShortcuts(keys);
    };
    addStep("nextTab", QObject::tr("Ne&xt Tab"), 1, {QKeySequence("Ctrl+Tab"), QKeySequence("Ctrl+PgDown")});
    addStep("previousTab", QObject::tr("Pre&vious Tab"), -1,
            {QKeySequence("Ctrl+Shift+Tab"), QKeySequence("Ctrl+PgUp")});
    context.commands.menu(Menu::File).addSeparator();
    rememberTabs(context, files);
}

RememberedTabs rememberedTabs(const QSettings& settings) {
    RememberedTabs tabs{settings.value(openTabsKey).toStringList(), settings.value(lastSceneKey).toString()};
    if (tabs.files.empty()) {
        tabs.files << tabs.front;
    }
    tabs.files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    return tabs;
}

void reopenTabs(const RememberedTabs& remembered, SceneTabs& tabs, SceneFiles& files) {
    int place = 0;
    for (const QString& file : remembered.files) {
        if (tabs.find(pathOf(file)) != nullptr || files.open(pathOf(file))) {
            const int index = tabs.indexOf(tabs.find(pathOf(file))->tab());
            if (index >= place) {
                tabs.move(index, place++);
            }
        }
    }
    if (const SceneDocument* front = tabs.find(pathOf(remembered.front))) {
        tabs.show(front->tab());
    }
}

} // namespace fw
