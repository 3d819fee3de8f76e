#include "editor/panels/undo/undo_commands.h"

#include "editor/shell/workspace.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"

#include <QMenu>
#include <QToolBar>
#include <QUndoView>

namespace fw {

void installUndo(Workspace& workspace) {
    QUndoStack& stack = workspace.document().undoStack();
    // What is half typed becomes a step first, so that it is what gets undone.
    QAction* undo = workspace.addAction(Menu::Edit, "undo", {}, QKeySequence("Ctrl+Z"), [&workspace, &stack] {
        workspace.commitTyping();
        const QString text = stack.undoText();
        stack.undo();
        workspace.showStatus(Workspace::tr("Undid: %1").arg(text));
    });
    QAction* redo = workspace.addAction(Menu::Edit, "redo", {}, {}, [&workspace, &stack] {
        workspace.showStatus(Workspace::tr("Redid: %1").arg(stack.redoText()));
        stack.redo();
    });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setIcon(workspace.theme().icon("undo"));
    redo->setIcon(workspace.theme().icon("redo"));
    workspace.menu(Menu::Edit).addSeparator();
    workspace.toolBar().addActions({undo, redo});

    const auto update = [&stack, undo, redo] {
        const auto show = [](QAction& action, bool possible, const QString& verb, const QString& step) {
            action.setEnabled(possible);
            action.setText((verb + ' ' + plainMenuText(step)).trimmed());
            action.setToolTip(plainToolTip(
                QString("%1 %2 (%3)")
                    .arg(QString(verb).remove('&'), step, action.shortcut().toString(QKeySequence::NativeText))));
        };
        show(*undo, stack.canUndo(), Workspace::tr("&Undo"), stack.undoText());
        show(*redo, stack.canRedo(), Workspace::tr("&Redo"), stack.redoText());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, undo, update);
    update();
}

void installHistory(Workspace& workspace) {
    auto* history = new QUndoView(&workspace.document().undoStack());
    history->setIconSize({14, 14});
    history->setObjectName("undoHistory");
    history->setFrameShape(QFrame::NoFrame);
    history->setUniformItemSizes(true);
    history->setEmptyLabel(Workspace::tr("As opened"));
    history->setCleanIcon(workspace.theme().icon("save", &ThemeColors::dimText));
    workspace.addDock("history", Workspace::tr("History"), history, DockPlace::LeftBelow);
}

} // namespace fw
