#include "editor/panels/script/script_tab.h"

#include "core/base/real_path.h"
#include "editor/model/scripts/script_library.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/script/code_editor.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"

#include <QFileDialog>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace fw {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace

ScriptTab::ScriptTab(Workspace& workspace, ScriptLibrary& scripts, ScriptStore store)
    : workspace_(workspace), scripts_(scripts), store_(std::move(store)), editor_(new CodeEditor(workspace.theme())),
      troubleText_(plainLabel()), keepMine_(new QPushButton(tr("Keep Mine"))),
      takeTheirs_(new QPushButton(tr("Take Theirs"))), create_(new QPushButton(tr("Create It"))),
      verdict_(new ElidedLabel) {
    editor_->setObjectName("scriptText");
    editor_->setAccessibleName(tr("Script"));
    editor_->installEventFilter(this);
    setFocusProxy(editor_);
    trouble_ = makeTrouble();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(trouble_);
    layout->addWidget(editor_, 1);
    layout->addWidget(makeStatus());

    follow();
    showVerdict();
    editor_->document()->clearUndoRedoStacks();
    editor_->document()->setModified(false);
    undoStepsWithTheirs_ = 0;
    editor_->moveCursor(QTextCursor::Start);
    pause_.setSingleShot(true);
    pause_.setInterval(700);
    connect(&pause_, &QTimer::timeout, this, &ScriptTab::flush);
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        undidTheirs_ = store_.isFile() && hasUnsavedText() &&
                       (undidTheirs_ || editor_->document()->availableUndoSteps() < undoStepsWithTheirs_);
        pause_.start();
    });
    connect(&workspace, &Workspace::scriptMoved, this,
            [this](const QString& from, const QString& to) { store_.followMove(from, to); });
    connect(&workspace.document(), &SceneDocument::fileStateChanged, this, &ScriptTab::showVerdict);
    connect(editor_, &QPlainTextEdit::modificationChanged, this, &ScriptTab::unsavedChanged);
}

QWidget* ScriptTab::makeTrouble() {
    auto* banner = new QFrame;
    setRole(*banner, "banner");
    troubleText_->setObjectName("scriptTrouble");
    troubleText_->setWordWrap(true);
    keepMine_->setObjectName("keepMine");
    takeTheirs_->setObjectName("takeTheirs");
    connect(keepMine_, &QPushButton::clicked, this, [this] { resolveConflict(true); });
    connect(takeTheirs_, &QPushButton::clicked, this, [this] { resolveConflict(false); });
    create_->setObjectName("createScript");
    connect(create_, &QPushButton::clicked, this, &ScriptTab::createFile);
    auto* layout = new QHBoxLayout(banner);
    layout->setContentsMargins(8, 3, 3, 3);
    layout->addWidget(troubleText_, 1);
    layout->addWidget(keepMine_);
    layout->addWidget(takeTheirs_);
    layout->addWidget(create_);
    banner->hide();
    return banner;
}

QWidget* ScriptTab::makeStatus() {
    verdict_->setObjectName("scriptVerdict");
    verdict_->setContentsMargins(8, 2, 8, 2);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    verdict_->installEventFilter(this);
    return verdict_;
}

bool ScriptTab::hasUnsavedText() const {
    return editor_->document()->isModified();
}

std::string ScriptTab::typedBytes() const {
    QString code = editor_->code();
    if (stored_.find("\r\n") != std::string::npos) {
        code.replace("\n", "\r\n");
    }
    return std::string(stored_.starts_with(byteOrderMark) ? byteOrderMark : "") + code.toStdString();
}

bool ScriptTab::flush() {
    pause_.stop();
    if (conflict_ && !hasUnsavedText()) {
        follow(); // Redo has settled it.
    }
    if (!hasUnsavedText() || saving_) {
        return true;
    }
    if (store_.isFile()) {
        scripts_.refresh(); // Someone else's change may be too new to have been noticed.
    }
    follow();
    if (conflict_ || awaitsConsent_) {
        return false;
    }
    const std::string bytes = typedBytes();
    const QScopedValueRollback guard(saving_, true);
    if (const auto saved = store_.save(bytes); !saved) {
        showTrouble(tr("Your changes are not saved: %1").arg(toQString(saved.error().text())));
        return false;
    }
    stored_ = bytes;
    editor_->document()->setModified(false);
    showTrouble({});
    showVerdict();
    return true;
}

bool ScriptTab::follow() {
    if (saving_) {
        return true;
    }
    const auto bytes = store_.load();
    conflict_ = bytes && (*bytes != stored_ || undidTheirs_) && hasUnsavedText() && *bytes != typedBytes();
    const bool isNew = !bytes && store_.isYetToBeCreated();
    awaitsConsent_ = isNew && !store_.liesInSceneFolder();
    if (!bytes) {
        editor_->setReadOnly(store_.isFile() && (!isNew || awaitsConsent_) && !hasUnsavedText());
        showTrouble(awaitsConsent_ ? tr("%1 is not on disk, and lies outside the scene's folder.")
                                         .arg(pathText(realPath(pathOf(store_.file()))))
                    : isNew ? tr("This file is not on disk. Typing here creates it.")
                            : toQString(bytes.error().text()));
        return store_.isFile() || hasUnsavedText();
    }
    if (conflict_) {
        showTrouble(*bytes == stored_ ? tr("You have undone a change that another program made to the file.")
                    : store_.isFile() ? tr("The file has changed on disk, and so has your text.")
                                      : tr("The script has changed in the scene, and so has your text."));
    } else if (*bytes != stored_ || !hasUnsavedText()) {
        adopt(*bytes);
    }
    return true;
}

void ScriptTab::adopt(const std::string& bytes) {
    const std::string_view text = std::string_view(bytes).substr(bytes.starts_with(byteOrderMark) ? 3 : 0);
    const QString code = toQString(text);
    // Saving would replace the bytes that could not be read.
    const bool isUtf8 = code.toStdString() == text && !code.contains(QChar(0));
    editor_->setReadOnly(!isUtf8);
    showTrouble(isUtf8 ? QString() : tr("This file is not UTF-8 text, so it cannot be edited here."));
    if (std::exchange(stored_, bytes) != bytes || hasUnsavedText()) {
        editor_->replaceCode(code);
        undoStepsWithTheirs_ = editor_->document()->availableUndoSteps();
        undidTheirs_ = false;
        editor_->document()->setModified(false);
        showVerdict();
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
    const std::string bytes = typedBytes();
    if (store_.isYetToBeCreated() && workspace_.report(store_.save(bytes))) {
        stored_ = bytes;
        editor_->document()->setModified(false);
    }
    follow();
}

bool ScriptTab::saveToFile() {
    const SceneDocument& document = workspace_.document();
    QFileDialog dialog(this, tr("Save Script to a File"), pathText(document.folder()), tr("Lua scripts (*.lua)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("lua");
    dialog.selectFile(store_.title().section(" (", 0, 0).toLower().replace(' ', '_').remove('/'));
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const FilePath file = pathInScene(document, dialog.selectedFiles().constFirst());
    if (const auto written = scripts_.write(file.path, hasUnsavedText() ? typedBytes() : stored_); !written) {
        workspace_.showError(tr("Cannot Save the Script"), written.error());
        return false;
    }
    editor_->document()->setModified(false);
    if (!store_.isFile() && store_.load()) {
        workspace_.report(store_.useFile(file));
    }
    workspace_.revealScript({.file = file});
    return true;
}

void ScriptTab::showTrouble(const QString& text) {
    troubleText_->setText(text);
    keepMine_->setVisible(conflict_);
    takeTheirs_->setVisible(conflict_);
    create_->setVisible(awaitsConsent_);
    verdict_->setVisible(!conflict_ && !awaitsConsent_); // It says that typing is saved.
    trouble_->setVisible(!text.isEmpty());
}

void ScriptTab::showVerdict() {
    const auto info = scripts_.describeSource(stored_);
    const Diagnostic* fault = !info ? &info.error() : (info->warnings.empty() ? nullptr : &info->warnings.front());
    verdictLine_ = fault != nullptr ? fault->line : 0;
    editor_->setErrorLine(info ? 0 : verdictLine_);
    const QString line = verdictLine_ > 0 ? tr("Line %1: ").arg(verdictLine_) : QString();
    verdict_->setText(fault != nullptr ? line + toQString(fault->message) : store_.description());
    verdict_->setCursor(verdictLine_ > 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setRole(*verdict_, fault == nullptr ? "dim" : (info ? "warning" : "error"));
}

bool ScriptTab::eventFilter(QObject* watched, QEvent* event) {
    if (watched == editor_ && event->type() == QEvent::FocusOut) {
        flush();
    } else if (watched == verdict_ && event->type() == QEvent::MouseButtonPress && verdictLine_ > 0) {
        editor_->goToLine(verdictLine_);
        editor_->setFocus();
    }
    return false;
}

} // namespace fw
