#include "editor/panels/script/run_marker.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/variables.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/script_tab.h"
#include "editor/widgets/plain_text.h"

#include <QHelpEvent>
#include <QToolTip>

namespace fw {

RunMarker::RunMarker(const ScriptContext& context, const ScriptStore& store, CodeEditor& editor, QLabel& note)
    : QObject(&editor), context_(context), store_(store), editor_(editor), note_(note) {
    const PlaySession& session = context.session;
    editor.viewport()->installEventFilter(this);
    connect(&editor, &QPlainTextEdit::textChanged, this, &RunMarker::compareTexts);
    connect(&session, &PlaySession::historyReplaced, this, &RunMarker::compareTexts);
    connect(&session, &PlaySession::momentChanged, this, &RunMarker::markLine);
    connect(&session, &PlaySession::stackLevelChosen, this, &RunMarker::markLine);
    connect(&session, &PlaySession::breakpointsChanged, this, &RunMarker::markLine);
    compareTexts();
}

bool RunMarker::holds(const Source& source) const {
    return !source.file.empty() && storeAt(context_, scriptPlaceOf(context_.document, source)).isSameAs(store_);
}

QString RunMarker::errorShown() const {
    const PlaySession& session = context_.session;
    if (const LineState* line = session.line()) {
        return session.stackLevel() == 0 ? toQString(line->stop.error) : QString();
    }
    const std::optional<MessageRecord>& error = session.player()->errorHit();
    return error ? toQString(error->text) : QString();
}

void RunMarker::compareTexts() {
    otherText_ = store_.isParked() ? std::nullopt : runningTextOf(context_.session, context_.document, store_.name());
    if (otherText_ && *otherText_ == editor_.code()) {
        otherText_.reset();
    }
    markLine();
}

void RunMarker::markLine() {
    const PlaySession& session = context_.session;
    const Source source = shownSource(session);
    const bool isHere = holds(source);
    const int line = !isHere ? 0 : otherText_ ? movedLine(*otherText_, editor_.code(), source.line) : source.line;
    const QString error = isHere ? errorShown() : QString();
    if (line != 0 || editor_.runLine() != 0) {
        editor_.setRunLine(line, !error.isEmpty()            ? &ThemeColors::error
                                 : session.stackLevel() == 0 ? &ThemeColors::warning
                                                             : &ThemeColors::success);
    }

    QStringList notes;
    if (!error.isEmpty()) {
        notes << tr("Error in line %1: %2").arg(QString::number(line > 0 ? line : source.line), error);
    }
    if (const auto hit = session.hit(); isHere && hit && !hit->conditionError.empty()) {
        notes << tr("The breakpoint's condition failed: %1").arg(toQString(hit->conditionError));
    }
    if (otherText_) {
        notes << tr("This text differs from what is running. F6 replays with your edits.");
    }
    if (const QString text = notes.join('\n'); text != note_.text()) {
        note_.setText(text);
        setRole(note_, error.isEmpty() ? "warning" : "error");
    }
    note_.setVisible(!notes.isEmpty());
}

bool RunMarker::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        showValue(*static_cast<QHelpEvent*>(event));
    }
    return event->type() == QEvent::ToolTip;
}

void RunMarker::showValue(const QHelpEvent& event) const {
    const PlaySession& session = context_.session;
    const StackFrame* frame = session.stackFrame();
    // The cursor is the nearest gap between two characters, however far away that is.
    const QTextCursor cursor = editor_.cursorForPosition(event.pos());
    const QRect gap = editor_.cursorRect(cursor);
    const int reach = editor_.fontMetrics().averageCharWidth();
    if (frame != nullptr && holds(frame->source) && gap.adjusted(-reach, -1, reach, 1).contains(event.pos())) {
        const QString expression = expressionAt(editor_.code(), cursor.position() - (event.x() < gap.left() ? 1 : 0));
        if (const auto value = evaluatePath(*session.line(), *frame, expression.toStdString())) {
            QToolTip::showText(event.globalPos(),
                               plainToolTip(expression + " = " + variableText(*session.line(), *value)),
                               editor_.viewport());
            return;
        }
    }
    QToolTip::hideText();
}

} // namespace fw
