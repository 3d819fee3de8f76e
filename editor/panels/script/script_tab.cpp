#include "editor/panels/script/script_tab.h"

#include "core/base/real_path.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/project/open_project.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/line_breakpoints.h"
#include "editor/panels/script/run_marker.h"
#include "editor/panels/script/script_margin.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QFileDialog>
#include <QPushButton>
#include <QScopedValueRollback>

namespace fw {

ScriptStore storeAt(const ScriptContext& context, const ScriptPlace& place) {
    return {context.document, context.settings, context.scripts, context.session, place};
}

ScriptTab::ScriptTab(const ScriptContext& context, ScriptStore store)
    : context_(context), store_(std::move(store)), editor_(new CodeEditor(context.theme)), warning_(new QFrame),
      warningText_(wrappedLabel()),
      keepMine_(pushButton("keepMine", tr("Keep Mine"), [this] { resolveConflict(true); })),
      takeTheirs_(pushButton("takeTheirs", tr("Take Theirs"), [this] { resolveConflict(false); })),
      create_(pushButton("createScript", tr("Create It"), [this] { createFile(); })), status_(new ElidedLabel) {
    editor_->setObjectName("scriptText");
    editor_->setAccessibleName(tr("Script"));
    editor_->installEventFilter(this);
    setFocusProxy(editor_);
    auto* margin = new ScriptMargin(context.theme, *editor_);
    QLabel* runNote = wrappedLabel();
    layOut(*margin, *runNote);

    follow();
    showStatus();
    editor_->document()->clearUndoRedoStacks();
    editor_->document()->setModified(false);
    undoStepsWithTheirs_ = 0;
    editor_->moveCursor(QTextCursor::Start);
    new LineBreakpoints(context, store_, *editor_, *margin);
    new RunMarker(context, store_, *editor_, *runNote);
    debounce_.setSingleShot(true);
    debounce_.setInterval(700);
    connect(&debounce_, &QTimer::timeout, this, &ScriptTab::flush);
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        undidTheirs_ = store_.isFile() && hasUnsavedText() &&
                       (undidTheirs_ || editor_->document()->availableUndoSteps() < undoStepsWithTheirs_);
        debounce_.start();
        shareDraft();
    });
    connect(editor_, &QPlainTextEdit::modificationChanged, this, &ScriptTab::shareDraft);
    connect(&context.document, &SceneDocument::fileMoved, this,
            [this](const QString& from, const QString& to) { store_.followMove(from, to); });
    connect(&context.document, &SceneDocument::fileStateChanged, this, &ScriptTab::showStatus);
    connect(&context.scripts, &ScriptLibrary::fileChanged, this, &ScriptTab::showStatus); // It may be a module.
    connect(&context.project, &OpenProject::filesMoved, this, &ScriptTab::showStatus);
    connect(editor_, &QPlainTextEdit::modificationChanged, this, &ScriptTab::unsavedChanged);
}

void ScriptTab::layOut(QWidget& margin, QLabel& runNote) {
    setRole(*warning_, "banner");
    warningText_->setObjectName("scriptWarning");
    layOutRow(warning_, {{warningText_, 1}, keepMine_, takeTheirs_, create_}, {8, 3, 3, 3}, styleSpacing);
    warning_->hide();

    status_->setObjectName("scriptStatus");
    status_->setContentsMargins(8, 2, 8, 2);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->installEventFilter(this);
    runNote.setObjectName("scriptRunNote");
    runNote.setContentsMargins(8, 3, 8, 1);
    auto* text = new QWidget;
    layOutRow(text, {&margin, {editor_, 1}});
    layOutColumn(this, {warning_, {text, 1}, &runNote, status_});
}

bool ScriptTab::hasUnsavedText() const {
    return editor_->document()->isModified();
}

void ScriptTab::shareDraft() {
    if (store_.isFile()) {
        context_.scripts.setDraft(store_.file(), hasUnsavedText() ? std::optional(editor_->code()) : std::nullopt);
    }
}

void ScriptTab::followMoves(const FileMoves& moves) {
    if (store_.isFile()) {
        context_.scripts.setDraft(store_.file(), std::nullopt);
    }
    store_.followMoves(moves);
    if (!hasUnsavedText()) {
        return;
    }
    stored_ = moves.updatedScript(stored_);
    if (const QString code = toQString(moves.updatedScript(editor_->code().toStdString())); code != editor_->code()) {
        editor_->replaceCode(code);
    }
    shareDraft();
}

std::string ScriptTab::typedText() const {
    QString code = editor_->code();
    if (stored_.find("\r\n") != std::string::npos) {
        code.replace("\n", "\r\n");
    }
    return code.toStdString();
}

bool ScriptTab::flush() {
    debounce_.stop();
    if (conflict_ && !hasUnsavedText()) {
        follow(); // Redo has resolved the conflict.
    }
    if (!hasUnsavedText() || saving_) {
        return true;
    }
    if (store_.isFile()) {
        context_.scripts.refresh(); // Someone else's change may be too new to have been noticed.
    }
    follow();
    if (conflict_ || awaitsConsent_) {
        return false;
    }
    const std::string source = typedText();
    const QScopedValueRollback guard(saving_, true);
    if (const auto saved = store_.save(source); !saved) {
        showWarning(tr("Your changes are not saved: %1").arg(toQString(saved.error().text())));
        return false;
    }
    stored_ = source;
    editor_->document()->setModified(false);
    showWarning({});
    showStatus();
    return true;
}

bool ScriptTab::follow() {
    if (saving_ || store_.isParked()) {
        return true;
    }
    const auto source = store_.load();
    const bool bothChanged = source && *source != stored_ && typedText() != stored_;
    conflict_ = source && (bothChanged || undidTheirs_) && hasUnsavedText() && *source != typedText();
    const bool isNew = !source && store_.isYetToBeCreated();
    awaitsConsent_ = isNew && !store_.liesInSceneFolder();
    if (!source) {
        editor_->setReadOnly(store_.isFile() && (!isNew || awaitsConsent_) && !hasUnsavedText());
        showWarning(awaitsConsent_ ? tr("%1 is not on disk, and lies outside the scene's folder.")
                                         .arg(pathText(realPath(pathOf(store_.file()))))
                    : isNew ? tr("This file is not on disk. Typing here creates it.")
                            : toQString(source.error().text()));
        return store_.isFile() || hasUnsavedText();
    }
    if (conflict_) {
        showWarning(*source == stored_ ? tr("You have undone a change that another program made to the file.")
                    : store_.isFile()  ? tr("The file has changed on disk, and so has your text.")
                                       : tr("The script has changed in the scene, and so has your text."));
    } else if (*source != stored_ || !hasUnsavedText()) {
        adopt(*source);
    }
    return true;
}

void ScriptTab::adopt(const std::string& source) {
    const QString code = toQString(source);
    const bool isText = !code.contains(QChar(0));
    editor_->setReadOnly(!isText || store_.isOnlyInRun());
    showWarning(isText ? QString() : tr("This file is not text, so it cannot be edited here."));
    if (std::exchange(stored_, source) != source || hasUnsavedText()) {
        editor_->replaceCode(code);
        undoStepsWithTheirs_ = editor_->document()->availableUndoSteps();
        undidTheirs_ = false;
        editor_->document()->setModified(false);
        showStatus();
    }
}

void ScriptTab::resolveConflict(bool keepMine) {
    const auto theirs = store_.load();
    conflict_ = false;
    if (keepMine) {
        undoStepsWithTheirs_ = 0;
        undidTheirs_ = false;
        stored_ = theirs ? *theirs : stored_;
        flush();
    } else if (theirs) {
        adopt(*theirs);
    }
}

void ScriptTab::createFile() {
    const std::string source = typedText();
    if (store_.isYetToBeCreated() && context_.notices.report(store_.save(source))) {
        stored_ = source;
        editor_->document()->setModified(false);
    }
    follow();
}

bool ScriptTab::saveToFile() {
    const SceneDocument& document = context_.document;
    std::filesystem::path folder = document.folder();
    if (context_.project.hasProjectFile()) {
        folder = context_.project.folder() / "scripts";
        QDir().mkpath(pathText(folder));
    }
    QFileDialog dialog(this, tr("Save Script to a File"), pathText(folder), tr("Lua scripts (*.lua)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("lua");
    dialog.selectFile(store_.title().section(" (", 0, 0).toLower().replace(' ', '_').remove('/'));
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const FilePath file = pathInScene(document, dialog.selectedFiles().constFirst());
    if (const auto written = context_.scripts.write(file.path, hasUnsavedText() ? typedText() : stored_); !written) {
        showError(context_.window, tr("Cannot Save the Script"), written.error());
        return false;
    }
    editor_->document()->setModified(false);
    if (!store_.isFile() && !store_.isOnlyInRun() && store_.load()) {
        context_.notices.report(store_.useFile(file));
    }
    context_.navigator.revealScript({.file = file});
    return true;
}

void ScriptTab::showWarning(const QString& text) {
    warningText_->setText(text);
    keepMine_->setVisible(conflict_);
    takeTheirs_->setVisible(conflict_);
    create_->setVisible(awaitsConsent_);
    status_->setVisible(!conflict_ && !awaitsConsent_); // It says that typing is saved.
    warning_->setVisible(!text.isEmpty());
}

void ScriptTab::showStatus() {
    if (store_.isParked()) {
        return;
    }
    const auto info = context_.scripts.describeSource(stored_);
    const Diagnostic* fault = !info ? &info.error() : (info->warnings.empty() ? nullptr : &info->warnings.front());
    const bool isInModule = fault != nullptr && fault->file.ends_with(".lua");
    errorLine_ = fault != nullptr && !isInModule ? fault->line : 0;
    editor_->setErrorLine(info ? 0 : errorLine_);
    const QString line = errorLine_ > 0 ? tr("Line %1: ").arg(errorLine_) : QString();
    status_->setText(fault != nullptr ? line + toQString(isInModule ? fault->text() : fault->message)
                                      : store_.description());
    status_->setCursor(errorLine_ > 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setRole(*status_, fault == nullptr ? "dim" : (info ? "warning" : "error"));
}

bool ScriptTab::eventFilter(QObject* watched, QEvent* event) {
    if (watched == editor_ && event->type() == QEvent::FocusOut) {
        flush();
    } else if (watched == status_ && event->type() == QEvent::MouseButtonPress && errorLine_ > 0) {
        editor_->goToLine(errorLine_);
        editor_->setFocus();
    }
    return false;
}

} // namespace fw
