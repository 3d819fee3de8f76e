#include "editor/shell/record_commands.h"

#include "core/scene/script_data.h"
#include "editor/model/navigation/reveal.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/play_session.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/workspace.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenu>

namespace fw {
namespace {

Breakpoint breakpointLike(const History& history, const Record& record) {
    Breakpoint breakpoint;
    if (const auto* call = std::get_if<CallRecord>(&record.what); call != nullptr && !call->event.empty()) {
        breakpoint.on = breakOn::Event{call->event};
    } else if (call != nullptr) {
        breakpoint.on = breakOn::Call{call->callback};
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        breakpoint.on = breakOn::Request{request->request};
    } else if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        breakpoint.on = breakOn::Transition{transition->transition};
    } else {
        breakpoint.on = breakOn::Warning{std::get<MessageRecord>(record.what).code};
    }
    breakpoint.target = history.info(objectOf(record)).id;
    breakpoint.scope = breakpoint.target.empty() ? Breakpoint::Scope::All : Breakpoint::Scope::Object;
    return breakpoint;
}

/// The call during which the record was made, and where in that call's logic.
std::pair<Seq, Source> originOf(const Record& record) {
    if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        return {request->by, request->source};
    }
    if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
        return {message->by, message->source};
    }
    return {noSeq, {}};
}

void addSourceEntry(QMenu& menu, Workspace& workspace, const Record& record) {
    const History& history = *workspace.session().history();
    const auto origin = originOf(record);
    const auto caller = history.record(origin.first);
    const auto* call = caller ? std::get_if<CallRecord>(&caller->what) : nullptr;
    if (call != nullptr && !origin.second.empty() && history.info(call->site.object).origin != nullptr) {
        menu.addAction(plainMenuText(QObject::tr("Show Source: %1")
                                         .arg(toQString(sourceText(origin.second, *workspace.session().history())))),
                       [&workspace, source = origin.second, id = history.info(call->site.object).id,
                        component = call->site.component] { revealSource(workspace, source, id, component); });
    }
}

void addFunctionEntry(QMenu& menu, Workspace& workspace, const Record& record) {
    const auto* call = std::get_if<CallRecord>(&record.what);
    const Moment& moment = *workspace.session().moment();
    const ComponentData script =
        call != nullptr ? moment.componentData(call->site.object, call->site.component) : ComponentData();
    if (call == nullptr || script.type != scriptType) {
        return;
    }
    const FilePath* file = scriptFileOf(script);
    Source source;
    source.file =
        file != nullptr ? file->path : InlineScript::of(moment.info(call->site.object).id, call->site.component).name();
    menu.addAction(plainMenuText(QObject::tr("Show Source: %1").arg(toQString(nameOf(call->callback)))),
                   [&workspace, source, callback = call->callback] {
                       ScriptPlace place = scriptPlaceOf(workspace.document(), source);
                       place.function = nameOf(callback);
                       workspace.revealScript(place);
                   });
}

} // namespace

void selectObject(Workspace& workspace, Serial object) {
    const History* history = workspace.session().history();
    if (history != nullptr && !history->info(object).id.empty()) {
        workspace.selection().select(history->info(object).id);
    }
}

std::vector<Serial> serialsOf(const History& history, const Selection& selection) {
    std::vector<Serial> objects;
    for (const ObjectId& id : selection.ids()) {
        if (const Serial object = history.find(id); object != noObject) {
            objects.push_back(object);
        }
    }
    std::sort(objects.begin(), objects.end());
    return objects;
}

Serial actorOf(const Record& record) {
    const auto* request = std::get_if<RequestRecord>(&record.what);
    return request != nullptr && request->caller != noObject ? request->caller : objectOf(record);
}

void goToRecord(Workspace& workspace, Seq seq, std::optional<FrameNumber> frame) {
    if (const History* history = workspace.session().history()) {
        if (const auto record = history->record(seq)) {
            selectObject(workspace, actorOf(*record));
        }
        workspace.session().seekRecord(seq, frame);
    }
}

QString breakpointText(Workspace& workspace, Breakpoint breakpoint) {
    const ObjectNode* node = workspace.document().sceneNode(breakpoint.target);
    if (breakpoint.scope == Breakpoint::Scope::Object && node != nullptr) {
        breakpoint.target = node->object.displayName();
    }
    return toQString(breakpoint.text());
}

void showRecordMenu(Workspace& workspace, Seq seq, QPoint globalPosition) {
    PlaySession& session = workspace.session();
    session.pause();
    const auto record = session.isActive() ? session.history()->record(seq) : std::nullopt;
    if (!record) {
        return;
    }
    const History& history = *session.history();
    auto* menu = new QMenu(&workspace.window());
    menu->setObjectName("recordMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&session, &PlaySession::historyReplaced, menu, &QMenu::close);

    const auto addLink = [&](const QString& text, const std::optional<Record>& target) {
        if (target) {
            menu->addAction(plainMenuText(text.arg(recordText(history, *target).left(60))),
                            [&workspace, to = target->seq] { goToRecord(workspace, to); });
        }
    };
    menu->addAction(QObject::tr("Go Here"), [&workspace, seq] { goToRecord(workspace, seq); });
    addLink(QObject::tr("Go to Cause: %1"), history.record(causeOf(*record)));
    addLink(QObject::tr("Go to Effect: %1"), outcomeOf(history, *record));
    addSourceEntry(*menu, workspace, *record);
    addFunctionEntry(*menu, workspace, *record);
    menu->addSeparator();
    const auto* message = std::get_if<MessageRecord>(&record->what);
    if (message == nullptr || message->severity != Severity::Log) {
        const Breakpoint breakpoint = breakpointLike(history, *record);
        menu->addAction(plainMenuText(QObject::tr("Break on: %1").arg(breakpointText(workspace, breakpoint))),
                        [&workspace, breakpoint] {
                            workspace.session().addBreakpoint(breakpoint);
                            workspace.showDock("breakpoints");
                        });
    }
    menu->addAction(QObject::tr("Copy"),
                    [text = recordText(history, *record)] { QApplication::clipboard()->setText(text); });
    menu->popup(globalPosition);
}

} // namespace fw
