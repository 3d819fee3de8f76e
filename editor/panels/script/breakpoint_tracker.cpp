#include "editor/panels/script/breakpoint_tracker.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_source.h"
#include "editor/panels/script/script_tab.h"

namespace fw {

BreakpointTracker::BreakpointTracker(const ScriptContext& context, OpenText openText)
    : context_(context), openText_(std::move(openText)) {
    context.session.setLineResolver([this](const breakOn::Line& line) { return runningLinesOf(line); });
    connect(&context.project, &OpenProject::aboutToMoveFiles, this, [this] {
        before_ = context_.session.breakpoints();
        folderBefore_ = context_.document.folder();
    });
}

BreakpointTracker::~BreakpointTracker() {
    context_.session.setLineResolver({});
}

std::vector<breakOn::Line> BreakpointTracker::runningLinesOf(const breakOn::Line& wanted) const {
    const ScriptStore store = storeAt(context_, scriptPlaceOf(context_.document, {.file = wanted.file}));
    const auto stored = store.load();
    const auto running = runningTextOf(context_.session, context_.document, wanted.file);
    const int line = !running || !stored
                         ? wanted.line
                         : movedLine(openText_(store).value_or(toQString(*stored)), *running, wanted.line);
    std::vector<breakOn::Line> lines;
    if (line > 0) {
        for (const std::string& name : runningNamesOf(context_.document, wanted.file)) {
            lines.push_back({name, line, wanted.condition});
        }
    }
    return lines;
}

void BreakpointTracker::followMoves(const FileMoves& moves) {
    const FileMoves::InFile scene = moves.inFile(moves.reversed().after(context_.document.path()), folderBefore_);
    for (Breakpoint& breakpoint : before_) {
        if (auto* line = std::get_if<breakOn::Line>(&breakpoint.on)) {
            if (auto script = InlineScript::fromName(line->file); !script) {
                scene.update(NameKind::Path, line->file);
            } else if (!script->scene.empty()) {
                scene.update(NameKind::ProjectPath, script->scene);
                line->file = script->name();
            }
        }
    }
    context_.session.setBreakpoints(std::exchange(before_, {}));
}

} // namespace fw
