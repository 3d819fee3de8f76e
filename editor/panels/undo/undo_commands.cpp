#include "editor/panels/undo/undo_commands.h"

#include "editor/widgets/plain_text.h"

#include <QMenu>
#include <QToolBar>
#include <QUndoView>

namespace fw {

void installUndo(const UndoContext& context) {
    // What is half typed becomes a step first, so that it is what gets undone.
    QAction* undo = context.commands.add(Menu::Edit, {"undo", {}, QKeySequence("Ctrl+Z"), "undo"}, [context] {
        context.unsavedWork.commitTyping();
        QUndoStack& stack = context.document.undoStack();
        const QString text = stack.undoText();
        stack.undo();
        context.notices.showStatus(QObject::tr("Undid: %1").arg(text));
    });
    QAction* redo = context.commands.add(Menu::Edit, {.name = "redo", .text = {}, .icon = "redo"}, [context] {
        QUndoStack& stack = context.document.undoStack();
        context.notices.showStatus(QObject::tr("Redid: %1").arg(stack.redoText()));
        stack.redo();
    });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    context.commands.menu(Menu::Edit).addSeparator();
    context.commands.toolBar().addActions({undo, redo});

    const auto update = [&document = context.document, undo, redo] {
        const QUndoStack& stack = document.undoStack();
        const auto show = [](QAction& action, bool possible, const QString& verb, const QString& step) {
            action.setEnabled(possible);
            action.setText((verb + ' ' + plainMenuText(step)).trimmed());
            action.setToolTip(plainToolTip(
                QString("%1 %2 (%3)")
                    .arg(QString(verb).remove('&'), step, action.shortcut().toString(QKeySequence::NativeText))));
        };
        show(*undo, stack.canUndo(), QObject::tr("&Undo"), stack.undoText());
        show(*redo, stack.canRedo(), QObject::tr("&Redo"), stack.redoText());
    };
    QObject::connect(&context.document, &SceneDocument::historyChanged, undo, update);
    update();
}

void installUndoHistory(const UndoContext& context) {
    auto* history = new QUndoView(&context.document.undoStack());
    history->setIconSize({14, 14});
    history->setObjectName("undoHistory");
    history->setFrameShape(QFrame::NoFrame);
    history->setUniformItemSizes(true);
    history->setEmptyLabel(QObject::tr("As opened"));
    history->setCleanIcon(context.theme.icon("save", &ThemeColors::dimText));
    QObject::connect(&context.document, &SceneDocument::replaced, history,
                     [history, &document = context.document] { history->setStack(&document.undoStack()); });
    context.docks.add("history", QObject::tr("History"), history, DockPlace::LeftBelow);
}

} // namespace fw
