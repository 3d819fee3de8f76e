#include "editor/panels/run_files/trace_tabs.h"

#include "core/base/real_path.h"
#include "core/debug/findings/search_progress.h"
#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/trace_view.h"
#include "serialization/trace/trace_reader.h"

#include <QWidget>

namespace fw {
namespace {

class TraceTabs final : public QObject {
public:
    explicit TraceTabs(const RunFilesContext& context) : QObject(&context.window), context_(context) {
        context.openers.add({tr("Traces"), {"*.jsonl"}, &isTraceFile, [this](const std::filesystem::path& path) {
                                 return open(path);
                             }});
        connect(&context.session, &PlaySession::momentChanged, this, [this] {
            if (const auto tab = traces_.find(context_.document.tab());
                tab != traces_.end() && context_.session.isTrace()) {
                tab->second.position = context_.session.moment()->position();
            }
        });
        connect(&context.document, &SceneDocument::replaced, this, [this] {
            if (traces_.contains(context_.document.tab())) {
                QTimer::singleShot(0, this, &TraceTabs::resume);
            }
        });
        connect(&context.document, &SceneDocument::tabClosed, this, [this](TabId tab) { traces_.erase(tab); });
    }

private:
    struct ShownTrace {
        std::filesystem::path file;
        Position position;
    };

    std::optional<LoadedTrace> read(const std::filesystem::path& path) {
        Result<LoadedTrace> trace = Diagnostic();
        SearchProgress progress;
        runWithProgress(
            context_.window, tr("Reading the trace…"), [&] { trace = loadTrace(path, &progress); }, &progress);
        if (!trace && !progress.isCancelled()) {
            showError(context_.window, tr("The trace could not be opened"), trace.error());
        }
        return trace && !progress.isCancelled() ? std::optional(std::move(*trace)) : std::nullopt;
    }

    /// False once the user has closed the trace and made a scene in its tab.
    [[nodiscard]] bool holdsOnlyItsTrace(TabId tab) const {
        const SceneDocument* document = context_.tabs.find(tab);
        return traces_.contains(tab) && document->path().empty() && !document->isModified();
    }

    bool open(const std::filesystem::path& path) {
        context_.session.pause();
        auto trace = read(path);
        if (!trace || !context_.unsavedWork.mayLeaveTab()) {
            return false;
        }
        makeRoomForTrace(trace->player->moment(), pathText(path.filename()), context_.tabs, context_.docks);
        for (const TabId tab : context_.tabs.ids()) {
            if (holdsOnlyItsTrace(tab) && traces_[tab].file == realPath(path)) {
                context_.tabs.close(tab);
            }
        }
        if (trace->player->moment().objects().empty()) { // Or the tree and the viewport would show nothing.
            trace->player->seekFrame(trace->player->history().firstFrame());
        }
        traces_[context_.document.tab()].file = realPath(path);
        context_.session.openTrace(std::move(trace->player), path);
        QStringList warnings;
        for (const Diagnostic& warning : trace->warnings) {
            warnings << toQString(warning.text());
        }
        if (!warnings.empty()) {
            // If the trace was cut off, the last says so.
            context_.notices.showNotice(warnings.back(), warnings.size() > 1 ? warnings.join('\n') : QString());
        }
        return true;
    }

    void resume() {
        if (!holdsOnlyItsTrace(context_.document.tab()) || context_.session.isActive()) {
            return;
        }
        const ShownTrace shown = traces_[context_.document.tab()];
        if (auto trace = read(shown.file)) {
            context_.session.openTrace(std::move(trace->player), shown.file);
            context_.session.seek(shown.position);
        }
    }

    const RunFilesContext context_;
    std::map<TabId, ShownTrace> traces_;
};

} // namespace

void installTraceOpener(const RunFilesContext& context) {
    new TraceTabs(context);
}

} // namespace fw
