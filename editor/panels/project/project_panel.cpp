#include "editor/panels/project/project_panel.h"

#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/panels/project/file_commands.h"
#include "editor/panels/project/file_delegate.h"
#include "editor/panels/project/file_tree.h"
#include "editor/panels/project/project_commands.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/widgets.h"

#include <QActionGroup>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>

namespace fw {
namespace {

constexpr auto largeThumbnailsKey = "project/largeThumbnails";

class ProjectPanel final : public QStackedWidget {
public:
    explicit ProjectPanel(const ProjectContext& context)
        : context_(context), commands_(*new FileCommands(context, this)), tree_(new FileTree(context, commands_)),
          search_(filterField("projectSearch", tr("Search files"), tr("Search the project's files"))),
          filter_(iconButton({}, "projectFilter", tr("Show one kind of file"),
                             [this] { popUpMenu(*filter_, [this](QMenu& menu) { fillFilterMenu(menu); }); })),
          add_(iconButton(context.theme.icon("add"), "projectAdd", tr("New folder, scene or script"),
                          [this] { popUpMenu(*add_, [this](QMenu& menu) { addNewEntries(menu); }); })) {
        tree_->setItemDelegate(new FileDelegate(context, *tree_, commands_));
        addWidget(makeWelcome());
        auto* files = new QWidget;
        layOutColumn(files, {layOutRow(nullptr, {{search_, 1}, filter_, add_}, {4, 3, 3, 3}, 2), {tree_, 1}});
        addWidget(files);
        chooseRowsFrom(*search_, *tree_);
        addFileActions();
        setLarge(context.settings.value(largeThumbnailsKey).toBool());
        setKind({});

        connect(&context.project, &OpenProject::projectChanged, this, [this] { setCurrentIndex(1); });
        connect(search_, &QLineEdit::textChanged, this, [this] { setKind(kind_); });
        connect(search_, &QLineEdit::returnPressed, this, [this] {
            emit tree_->activated(tree_->currentIndex().isValid() ? tree_->currentIndex()
                                                                  : tree_->model()->index(0, 0));
        });
        connect(tree_, &QWidget::customContextMenuRequested, this, [this](QPoint point) {
            if (!tree_->indexAt(point).isValid()) {
                tree_->selectionModel()->clear();
            }
            popUpMenu(*tree_, tree_->viewport()->mapToGlobal(point), [this](QMenu& menu) { fillFileMenu(menu); });
        });
        connect(&commands_, &FileCommands::made, this, [this](const std::filesystem::path& file, bool toBeNamed) {
            if (toBeNamed) {
                search_->clear();
                setKind({});
            }
            tree_->reveal(file, toBeNamed);
        });
    }

private:
    QWidget* makeWelcome() {
        auto* page = new QWidget;
        const auto button = [this](const QString& command, const QString& text) {
            return pushButton(command + "Button", text,
                              [this, command] { context_.commands.find(command)->trigger(); });
        };
        layOutColumn(page,
                     {wrappedLabel(tr("No project is open."), "dim"), button("newProject", tr("New Project…")),
                      button("openProject", tr("Open Project…"))},
                     {10, 8, 10, 4}, 6)
            ->addStretch();
        return page;
    }

    void addFileActions() {
        const auto add = [this](const MenuCommand& command, const std::function<void()>& run) {
            auto* action = new QAction(context_.theme.icon(command.icon), command.text, tree_);
            action->setObjectName(command.name);
            action->setShortcut(command.shortcut);
            action->setShortcutContext(Qt::WidgetShortcut);
            tree_->addAction(action);
            connect(action, &QAction::triggered, this, [this, run] {
                if (!tree_->selectedFiles().empty()) {
                    run();
                }
            });
        };
        add({"renameFile", tr("&Rename"), Qt::Key_F2, "edit"}, [this] { tree_->editItem(tree_->currentItem()); });
        add({"duplicateFile", tr("Dup&licate"), Qt::CTRL | Qt::Key_D, "duplicate"},
            [this] { commands_.duplicate(tree_->selectedFiles()); });
        add({"deleteFile", tr("&Delete…"), Qt::Key_Delete, "delete"},
            [this] { commands_.trash(tree_->selectedFiles()); });
    }

    void setKind(std::optional<ProjectFileKind> kind) {
        kind_ = kind;
        const auto* look = std::ranges::find(fileKindLooks, kind, &FileKindLook::kind);
        filter_->setIcon(kind ? context_.theme.icon(look->icon, look->tint) : context_.theme.icon("filter"));
        search_->setPlaceholderText(tr("Search %1").arg(kind ? tr(look->plural).toLower() : tr("files")));
        tree_->narrow(search_->text(), kind);
    }

    void setLarge(bool large) { tree_->setIconSize(large ? QSize(48, 48) : QSize(22, 22)); }

    void fillFilterMenu(QMenu& menu) {
        const auto add = [&](const QString& text, bool checked, const std::function<void()>& run) {
            QAction* action = menu.addAction(text, this, run);
            action->setCheckable(true);
            action->setChecked(checked);
            return action;
        };
        auto* kinds = new QActionGroup(&menu);
        kinds->addAction(add(tr("All Files"), !kind_, [this] { setKind({}); }));
        for (const FileKindLook& look : fileKindLooks) {
            kinds->addAction(add(tr(look.plural), kind_ == look.kind, [this, kind = look.kind] { setKind(kind); }));
        }
        menu.addSeparator();
        const bool large = context_.settings.value(largeThumbnailsKey).toBool();
        add(tr("Large Thumbnails"), large, [this, large] {
            context_.settings.setValue(largeThumbnailsKey, !large);
            setLarge(!large);
        });
    }

    void addNewEntries(QMenu& menu) {
        const Theme& theme = context_.theme;
        const std::filesystem::path folder = tree_->folderOf(tree_->currentIndex());
        menu.addAction(theme.icon("folder"), tr("New &Folder"), this, [this, folder] { commands_.newFolder(folder); });
        menu.addAction(theme.icon("scene"), tr("New &Scene"), this, [this, folder] {
            commands_.newFile(folder / (std::string("level") + sceneFileEnding), "templates/scene.json");
        });
        menu.addAction(theme.icon("script"), tr("New Scrip&t"), this,
                       [this, folder] { commands_.newFile(folder / "script.lua", "templates/script.lua"); });
    }

    void fillFileMenu(QMenu& menu) {
        using enum ProjectFileKind;
        const Theme& theme = context_.theme;
        const ProjectEntry* entry = tree_->entryOf(tree_->currentIndex());
        const std::filesystem::path file = tree_->fileOf(tree_->currentIndex());
        if (entry != nullptr && (entry->kind == Scene || entry->kind == Prefab || entry->kind == Script)) {
            menu.addAction(theme.icon("open"), tr("&Open"), this, [this, file] { commands_.open(file); });
        }
        if (entry != nullptr && entry->kind == Scene) {
            menu.addAction(theme.icon("play"), tr("Set as St&art Scene"), this,
                           [this, file] { commands_.setStart(file); });
        }
        if (entry != nullptr && entry->kind == Prefab) {
            menu.addAction(theme.icon("variant"), tr("Make a &Variant…"), this,
                           [this, file] { commands_.newVariant(file); });
        }
        menu.addSeparator();
        addNewEntries(menu);
        menu.addSeparator();
        if (entry != nullptr) {
            menu.addActions(tree_->actions());
            menu.addSeparator();
            menu.addAction(theme.icon("link"), tr("Show &Users"), this, [this, file] { commands_.showUsers(file); });
            menu.addAction(theme.icon("copy"), tr("&Copy Path"), this,
                           [path = toQString(entry->path)] { QGuiApplication::clipboard()->setText(path); });
        }
        menu.addAction(tr("Show in File &Manager"), this, [folder = tree_->folderOf(tree_->currentIndex())] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(pathText(folder)));
        });
    }

    const ProjectContext context_;
    FileCommands& commands_;
    FileTree* tree_;
    QLineEdit* search_;
    QToolButton* filter_;
    QToolButton* add_;
    std::optional<ProjectFileKind> kind_;
};

} // namespace

void installProjectPanel(const ProjectContext& context) {
    installProjectCommands(context);
    context.docks.add("project", QObject::tr("Project"), new ProjectPanel(context), DockPlace::LeftBelow);
}

} // namespace fw
