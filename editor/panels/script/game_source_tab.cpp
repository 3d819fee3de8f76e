#include "editor/panels/script/game_source_tab.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/game_source.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/script_margin.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

namespace fw {

GameSourceTab::GameSourceTab(const Theme& theme, std::filesystem::path gameFolder, FilePath file)
    : gameFolder_(std::move(gameFolder)), file_(std::move(file)),
      editor_(new CodeEditor(theme, toQString(file_.path).section('.', -1))), warning_(new QFrame),
      warningText_(wrappedLabel()) {
    editor_->setObjectName("gameSourceText");
    editor_->setAccessibleName(tr("Source"));
    editor_->setReadOnly(true);
    editor_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFocusProxy(editor_);
    auto* margin = new ScriptMargin(theme, *editor_);
    margin->setEnabled(false); // A trace holds no lines to stop at.

    setRole(*warning_, "banner");
    warningText_->setObjectName("gameSourceWarning");
    layOutRow(warning_, {{warningText_, 1}}, {8, 3, 3, 3});
    auto* status = new ElidedLabel(tr("%1 · read-only, as it is on disk now").arg(toQString(file_.path)), "dim");
    status->setContentsMargins(8, 2, 8, 2);
    auto* text = new QWidget;
    layOutRow(text, {margin, {editor_, 1}});
    layOutColumn(this, {warning_, {text, 1}, status});
}

void GameSourceTab::hideArrow() {
    if (editor_->runLine() != 0) {
        editor_->setRunLine(0, &ThemeColors::accent);
    }
}

void GameSourceTab::showLine(int line) {
    const auto text = readGameSource(gameFolder_, file_);
    if (const QString code = text ? *text : QString(); code != editor_->code()) {
        editor_->setPlainText(code);
    }
    const bool hasLine = text && line <= editor_->blockCount();
    warningText_->setText(
        text ? tr("The file has no line %1. It may have changed since the game was recorded.").arg(line)
             : tr("Cannot show %1. The game's folder is %2.")
                   .arg(toQString(text.error().text()), pathText(gameFolder_)));
    warning_->setVisible(!hasLine);
    editor_->goToLine(line);
    editor_->setRunLine(hasLine ? line : 0, &ThemeColors::accent);
}

} // namespace fw
