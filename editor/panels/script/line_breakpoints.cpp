#include "editor/panels/script/line_breakpoints.h"

#include "core/script/line_watcher.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/script_margin.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace fw {

LineBreakpoints::LineBreakpoints(const ScriptContext& context, const ScriptStore& store, CodeEditor& editor,
                                 ScriptMargin& margin)
    : QObject(&editor), context_(context), store_(store), editor_(editor), margin_(margin), name_(store.name()),
      code_(editor.code()) {
    connect(&margin, &ScriptMargin::lineClicked, this, &LineBreakpoints::toggle);
    connect(&margin, &ScriptMargin::menuRequested, this, &LineBreakpoints::showMenu);
    connect(&editor, &QPlainTextEdit::textChanged, this, &LineBreakpoints::follow);
    connect(&context.document, &SceneDocument::changed, this, &LineBreakpoints::follow);
    connect(&context.document, &SceneDocument::fileStateChanged, this, &LineBreakpoints::follow);
    connect(&context.project, &OpenProject::filesMoved, this, &LineBreakpoints::follow);
    // The session has other breakpoints for another tab, and names the files anew itself.
    connect(&context.document, &SceneDocument::aboutToBeReplaced, this, [this] { name_.clear(); });
    connect(&context.document, &SceneDocument::replaced, this, [this] {
        name_ = store_.isParked() ? std::string() : store_.name();
        code_ = editor_.code();
        showDots();
    });
    connect(&context.session, &PlaySession::breakpointsChanged, this, &LineBreakpoints::showDots);
    showDots();
}

int LineBreakpoints::lineOf(const Breakpoint& breakpoint) const {
    const auto* line = std::get_if<breakOn::Line>(&breakpoint.on);
    return line != nullptr && line->file == name_ ? line->line : 0;
}

std::optional<Breakpoint> LineBreakpoints::at(int line) const {
    const std::vector<Breakpoint>& all = context_.session.breakpoints();
    const auto found = std::ranges::find_if(all, [&](const Breakpoint& it) { return lineOf(it) == line; });
    return found != all.end() ? std::optional(*found) : std::nullopt;
}

int LineBreakpoints::targetOf(int clicked) const {
    const int line = at(clicked) ? clicked : nextCodeLine(code_, clicked);
    if (line == 0) {
        context_.notices.showStatus(tr("There is no code from line %1 on.").arg(clicked));
    }
    return line;
}

void LineBreakpoints::put(int line, const std::optional<Breakpoint>& breakpoint) {
    std::vector<Breakpoint> all = context_.session.breakpoints();
    auto place = std::ranges::find_if(all, [&](const Breakpoint& it) { return lineOf(it) == line; });
    if (place != all.end()) {
        place = all.erase(place);
    }
    if (breakpoint) {
        all.insert(place, *breakpoint);
    }
    context_.session.setBreakpoints(std::move(all));
}

void LineBreakpoints::toggle(int clicked) {
    if (at(clicked)) {
        put(clicked, std::nullopt);
    } else if (const int line = targetOf(clicked); line > 0 && !at(line)) {
        put(line, Breakpoint{breakOn::Line{name_, line}});
    }
}

void LineBreakpoints::showMenu(int clicked, QPoint globalPosition) {
    const int line = targetOf(clicked);
    if (line == 0) {
        return;
    }
    popUpMenu(margin_, globalPosition, [&](QMenu& menu) {
        const std::optional<Breakpoint> present = at(line);
        if (!present) {
            menu.addAction(tr("Add a Breakpoint"), this, [this, line] { toggle(line); });
            menu.addAction(tr("Add with a Condition…"), this, [this, line] { editCondition(line); });
            return;
        }
        Breakpoint switched = *present;
        switched.enabled = !switched.enabled;
        menu.addAction(tr("Condition…"), this, [this, line] { editCondition(line); });
        menu.addAction(switched.enabled ? tr("Enable") : tr("Disable"), this,
                       [this, line, switched] { put(line, switched); });
        menu.addAction(tr("Remove"), this, [this, line] { put(line, std::nullopt); });
    });
}

void LineBreakpoints::editCondition(int line) {
    const Breakpoint before = at(line).value_or(Breakpoint{breakOn::Line{name_, line}});
    auto* dialog = new QDialog(&editor_);
    dialog->setObjectName("conditionDialog");
    dialog->setWindowTitle(tr("Breakpoint on Line %1").arg(line));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(440);
    auto* field = new QLineEdit(toQString(std::get<breakOn::Line>(before.on).condition));
    field->setObjectName("conditionText");
    field->setAccessibleName(tr("Condition"));
    field->setPlaceholderText(tr("always"));
    field->setFont(editor_.font());
    QLabel* fault = new ElidedLabel({}, "error");
    fault->setObjectName("conditionFault");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    layOutColumn(dialog, {plainLabel(tr("Stop only if this Lua expression is true:")), field, fault, buttons},
                 {12, 12, 12, 12}, 6);

    connect(field, &QLineEdit::textChanged, fault, &QLabel::clear);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, dialog, field, fault, line, before] {
        const std::string condition = field->text().trimmed().toStdString();
        if (const auto checked = condition.empty() ? Result<void>() : lua::checkCondition(condition); !checked) {
            fault->setText(tr("This is not an expression: %1").arg(toQString(checked.error().message)));
            return;
        }
        Breakpoint after = before;
        std::get<breakOn::Line>(after.on).condition = condition;
        put(line, after);
        dialog->accept();
    });
    dialog->open();
}

/// The name changes too when the scene is saved elsewhere, or the script's component gets another index.
void LineBreakpoints::follow() {
    if (name_.empty()) {
        return;
    }
    const std::string name = store_.load() ? store_.name() : name_;
    const QString code = editor_.code();
    if (name == name_ && code == code_) {
        return;
    }
    std::vector<Breakpoint> moved;
    std::set<int> taken;
    for (Breakpoint breakpoint : context_.session.breakpoints()) {
        if (const int before = lineOf(breakpoint)) {
            auto& line = std::get<breakOn::Line>(breakpoint.on);
            line.file = name;
            line.line = movedLine(code_, code, before);
            if (line.line == 0 || !taken.insert(line.line).second) {
                continue;
            }
        }
        moved.push_back(std::move(breakpoint));
    }
    name_ = name;
    code_ = code;
    if (moved != context_.session.breakpoints()) {
        context_.session.setBreakpoints(std::move(moved));
    }
    showDots();
}

void LineBreakpoints::showDots() {
    std::map<int, ScriptMargin::Dot> dots;
    for (const Breakpoint& breakpoint : context_.session.breakpoints()) {
        if (const int line = lineOf(breakpoint)) {
            dots[line] = {breakpoint.enabled, toQString(std::get<breakOn::Line>(breakpoint.on).condition)};
        }
    }
    margin_.setDots(std::move(dots));
}

} // namespace fw
