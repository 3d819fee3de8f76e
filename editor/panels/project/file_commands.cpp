#include "editor/panels/project/file_commands.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/model/files/disk_state.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/project/move_plan.h"
#include "editor/model/project/new_files.h"
#include "editor/model/project/new_project.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/docks.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/widgets.h"

#include <framewalk/scene_file.h>

#include <QFileInfo>

namespace fw {
namespace {

/// Leaves out those that lie in a folder among them.
FileCommands::Paths outermostOf(const FileCommands::Paths& files) {
    FileCommands::Paths sorted = files;
    std::ranges::sort(sorted);
    FileCommands::Paths outermost;
    for (const auto& file : sorted) {
        if (outermost.empty() || !liesWithin(file, outermost.back())) {
            outermost.push_back(file);
        }
    }
    return outermost;
}

/// What keeps its old name, against what a user may expect.
QString caveatsOfMove(const ProjectContext& context, const FileMove& move) {
    QString text;
    const Scene& scene = context.document.header();
    for (const Prefab& prefab : scene.prefabs) {
        const QString name = toQString(prefab.name);
        if (!prefab.file.path.empty() && prefabFileOf(prefab, scene) == pathText(move.to) &&
            name == pathText(sceneStem(move.from)) && name != pathText(sceneStem(move.to))) {
            text += FileCommands::tr(" The prefab is still called %1; rename it in the Prefabs panel.").arg(name);
        }
    }
    if (context.session.canAct()) {
        text += FileCommands::tr(" The run looks for the old paths until you start it again.");
    }
    return text;
}

void closeTrashedTab(const ProjectContext& context, TabId tab) {
    if (context.tabs.all().size() > 1) {
        context.tabs.close(tab);
        return;
    }
    Scene empty;
    empty.folder = context.project.folder();
    context.document.replace(std::move(empty));
    context.tabs.setFrontSpare(true);
}

QString firstLinesOf(const QStringList& lines) {
    constexpr qsizetype most = 10;
    return lines.mid(0, most).join('\n') +
           (lines.size() > most ? FileCommands::tr("\nand %L1 more").arg(lines.size() - most) : QString());
}

} // namespace

FileCommands::FileCommands(const ProjectContext& context, QObject* parent)
    : QObject(parent), context_(context), moved_(new NoticeBar(context.theme, "info", &ThemeColors::accent)) {
    moved_->setObjectName("filesMoved");
    auto* undo = new QToolButton;
    undo->setObjectName("undoMove");
    undo->setText(tr("Undo"));
    connect(undo, &QToolButton::clicked, this, [this] { move(undo_, true); });
    static_cast<QBoxLayout*>(moved_->layout())->insertWidget(2, undo);
    context.docks.addBanner(moved_);
    connect(&context.session, &PlaySession::aboutToStart, moved_, &QWidget::hide);
    connect(&context.project, &OpenProject::projectChanged, this, [this] {
        if (!undo_.empty() && !liesWithin(undo_.front().from, context_.project.folder())) {
            moved_->hide();
        }
    });
}

bool FileCommands::succeeded(const Result<void>& result, const QString& title) {
    if (!result) {
        showError(context_.window, title, result.error());
    }
    return static_cast<bool>(result);
}

void FileCommands::announce(const Path& file, bool toBeNamed) {
    context_.project.refresh();
    emit made(file, toBeNamed);
}

QString FileCommands::shown(const Path& file) const {
    return pathText(file.lexically_proximate(context_.project.folder()));
}

void FileCommands::open(const Path& file) {
    const ProjectFileKind kind = kindOfFile(file);
    if (kind == ProjectFileKind::Script) {
        context_.navigator.revealScript({.file = pathInScene(context_.document, pathText(file))});
    } else if (kind == ProjectFileKind::Model || kind == ProjectFileKind::Image) {
        context_.notices.showStatus(tr("To use %1, drag it into the viewport or onto a field.").arg(shown(file)));
    } else if (kind != ProjectFileKind::Other ? kind != ProjectFileKind::Sound
                                              : QStringList{".fwrun", ".jsonl"}.contains(pathText(file.extension()))) {
        context_.openers.open(file);
    } else {
        context_.notices.showStatus(tr("Framewalk does not open %1.").arg(shown(file)));
    }
}

QStringList FileCommands::users(const Paths& files) {
    context_.unsavedWork.commitTyping();
    std::map<Path, Scene> edited;
    for (const SceneDocument* tab : context_.tabs.all()) {
        if (tab->isModified() && !tab->path().empty()) {
            edited[tab->path()] = tab->snapshot();
        }
    }
    std::vector<std::string> found;
    runWithProgress(context_.window, tr("Looking for users…"), [&, folder = context_.project.folder()] {
        UnsavedTexts unsaved;
        for (const auto& [path, scene] : edited) {
            unsaved[path] = sceneText(scene, context_.document.registry());
        }
        found = usersOf(files, folder, context_.document.registry(), unsaved);
    });
    return toQStringList(found);
}

void FileCommands::showUsers(const Path& file) {
    const QStringList found = users({file});
    ask(context_.window, {.title = tr("Users"),
                          .text = found.empty() ? tr("No other file of the project names %1.").arg(shown(file))
                                                : tr("%1 is used by:\n\n%2").arg(shown(file), firstLinesOf(found)),
                          .answers = {tr("OK")},
                          .details = firstLinesOf(found) == found.join('\n') ? QString() : found.join('\n')});
}

void FileCommands::setStart(const Path& scene) {
    const Path folder = context_.project.folder();
    const Question question{.title = tr("Set as Start Scene"),
                            .text = tr("Make %1 a project? This adds the file framewalk.json to it. In its subfolders "
                                       "too, the paths of require and loadScene will then start there.")
                                        .arg(pathText(folder)),
                            .answers = {tr("&Make a Project"), tr("Cancel")}};
    if ((context_.project.hasProjectFile() || ask(context_.window, question) == 0) &&
        succeeded(setStartScene(folder, shown(scene).toStdString()), tr("The start scene was not set"))) {
        context_.project.refresh();
        context_.notices.showStatus(tr("The project now starts with %1.").arg(shown(scene)));
    }
}

void FileCommands::copy(const Paths& files, const Path& target) {
    const Path folder = context_.project.folder();
    if (const auto copies = readWithProgress<Paths>(context_.window, tr("Copying…"), tr("Nothing was copied"), [&] {
            return copyInto(files, target, folder, context_.document.registry());
        })) {
        announce(copies->front());
    }
}

void FileCommands::duplicate(const Paths& files) {
    for (const Path& file : outermostOf(files)) {
        copy({file}, file.parent_path());
    }
}

void FileCommands::drop(const Paths& files, const Path& target) {
    std::vector<FileMove> moves;
    Paths foreign;
    for (const Path& dropped : outermostOf(files)) {
        const Path file = fullPath(dropped.has_filename() ? dropped : dropped.parent_path());
        if (context_.project.listing().find(shown(file).toStdString()) == nullptr) {
            foreign.push_back(file);
        } else if (file.parent_path() != target && file != target) {
            moves.push_back({file, target / file.filename()});
        }
    }
    if (!foreign.empty()) {
        copy(foreign, target);
    }
    if (!moves.empty()) {
        move(std::move(moves));
    }
}

void FileCommands::rename(const Path& file, const QString& name) {
    if (name.contains('/')) {
        succeeded(failure("a name cannot hold a slash; to move a file, drag it"), tr("It was not renamed"));
        return;
    }
    // The ending tells what a file is, so its users would break without it.
    const bool keepsEnding = name.endsWith(pathText(file.extension()), Qt::CaseInsensitive) ||
                             QFileInfo(pathText(file)).isDir() || kindOfFile(file) == ProjectFileKind::Other;
    const Path to = file.parent_path() / pathOf(keepsEnding ? name : name + toQString(endingOf(file)));
    if (!name.isEmpty() && to != file) {
        move({{file, to}});
    }
}

void FileCommands::move(std::vector<FileMove> moves, bool undoing) {
    context_.unsavedWork.commitTyping();
    const FileMove first = moves.front();
    const bool renames = first.from.parent_path() == first.to.parent_path();
    const QString title = renames ? tr("It was not renamed") : tr("Nothing was moved");
    const Path folder = context_.project.folder();
    const auto plan = readWithProgress<MovePlan>(context_.window, tr("Looking for users…"), title, [&] {
        return planMoves(moves, folder, context_.document.registry());
    });
    if (!plan || !succeeded(context_.project.move(*plan), title)) {
        return;
    }
    undo_ = plan->moves.reversed().all();
    QString text = moves.size() > 1 ? tr("Moved %L1 files.").arg(moves.size())
                   : renames
                       ? tr("Renamed %1 to %2.").arg(pathText(first.from.filename()), pathText(first.to.filename()))
                       : tr("Moved %1 to %2.").arg(shown(first.from), shown(first.to));
    QStringList details;
    for (const MovePlan::Rewrite& rewrite : plan->rewrites) {
        details << tr("Updated %1").arg(shown(plan->moves.after(rewrite.file)));
    }
    if (!details.empty()) {
        text += tr(" Updated %1.").arg(toQString(counted(plan->rewrites.size(), "file")));
    }
    if (!plan->doubts.empty()) {
        text += tr(" Check %1 that could not be updated.").arg(toQString(counted(plan->doubts.size(), "place")));
        details = toQStringList(plan->doubts) + details;
    }
    const QString caveats = undoing ? QString() : caveatsOfMove(context_, first);
    const bool isMinor = plan->doubts.empty() && caveats.isEmpty() && (undoing || (renames && details.empty()));
    text += caveats;
    moved_->present(isMinor ? QString() : text, details.join('\n'));
    context_.notices.showStatus(text);
    emit made(first.to, false);
}

void FileCommands::trash(const Paths& files) {
    const Paths outermost = outermostOf(files);
    const QStringList found = users(outermost);
    const QString what = outermost.size() == 1 ? shown(outermost.front()) : tr("%L1 files").arg(outermost.size());
    QString text = tr("Move %1 to the trash?").arg(what);
    if (!found.empty()) {
        text += tr("\n\nThese files would be left without it:\n\n%1").arg(firstLinesOf(found));
    }
    const auto isAmongThem = [&](const SceneDocument* tab) {
        return std::ranges::any_of(outermost, [&](const Path& path) { return liesWithin(tab->path(), path); });
    };
    for (const SceneDocument* tab : context_.tabs.all()) {
        if (isAmongThem(tab) && tab->isModified()) {
            text += tr("\n\n%1 has unsaved changes, so its tab stays open.").arg(shown(tab->path()));
        }
    }
    if (ask(context_.window, {.title = tr("Delete"),
                              .text = text,
                              .answers = {tr("Move to &Trash"), tr("Cancel")},
                              .preferred = found.empty() ? 0 : 1}) != 0) {
        return;
    }
    for (const Path& path : outermost) {
        QFile file(pathText(path));
        if (!file.moveToTrash()) {
            succeeded(failure(file.errorString().toStdString(), pathToUtf8(path)),
                      tr("It could not be moved to the trash"));
            break;
        }
    }
    // Or the next Save All would bring the file back.
    for (const TabId id : context_.tabs.ids()) {
        const SceneDocument* tab = context_.tabs.find(id);
        if (tab != nullptr && isAmongThem(tab) && !tab->isModified() && !QFileInfo::exists(pathText(tab->path())) &&
            (tab != &context_.document || context_.unsavedWork.mayLeaveTab())) {
            closeTrashedTab(context_, id);
        }
    }
    context_.project.refresh();
}

} // namespace fw
