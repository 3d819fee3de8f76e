#include "editor/shell/record_menu.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/scopes.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/docks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace fw {
namespace {

Breakpoint breakpointLike(const History& history, const Record& record) {
    const Profile& profile = history.profile();
    Breakpoint breakpoint;
    if (const auto* call = std::get_if<CallRecord>(&record.what); call != nullptr && !call->event.empty()) {
        breakpoint.on = breakOn::Event{call->event};
    } else if (call != nullptr) {
        breakpoint.on = breakOn::Call{profile.nameOf(call->callback)};
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        breakpoint.on = breakOn::Request{profile.nameOf(request->request)};
    } else if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        breakpoint.on = breakOn::Transition{profile.nameOf(transition->transition)};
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

QString scriptTitle(const SceneDocument& document, const std::string& name) {
    const ScriptPlace place = scriptPlaceOf(document, {.file = name});
    if (!place.file.path.empty()) {
        return toQString(name).section('/', -1);
    }
    const auto object = objectIn(document, place.owner.prefab, place.owner.object);
    const QString owner = toQString(object ? object->displayName() : place.owner.object);
    return place.owner.prefab.empty() ? owner : QObject::tr("%1 (prefab %2)").arg(owner, toQString(place.owner.prefab));
}

} // namespace

QString breakpointText(const SceneDocument& document, Breakpoint breakpoint) {
    const ObjectNode* node = document.sceneNode(breakpoint.target);
    if (breakpoint.scope == Breakpoint::Scope::Object && node != nullptr) {
        breakpoint.target = node->object.displayName();
    }
    const auto* line = std::get_if<breakOn::Line>(&breakpoint.on);
    if (line == nullptr) {
        return toQString(breakpoint.text());
    }
    return QObject::tr("line %1 of %2").arg(QString::number(line->line), scriptTitle(document, line->file)) +
           (breakpoint.scope == Breakpoint::Scope::Object ? QObject::tr(" for %1").arg(toQString(breakpoint.target))
                                                          : QString()) +
           (line->condition.empty() ? QString() : QObject::tr(" if %1").arg(toQString(line->condition)));
}

void RecordMenu::show(Seq seq, QPoint globalPosition) {
    session_.pause();
    const auto record = session_.isActive() ? session_.history()->record(seq) : std::nullopt;
    if (!record) {
        return;
    }
    const History& history = *session_.history();
    auto* menu = new QMenu(&window_);
    menu->setObjectName("recordMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&session_, &PlaySession::historyReplaced, menu, &QMenu::close);

    const auto addLink = [&](const QString& text, const std::optional<Record>& target) {
        if (target) {
            menu->addAction(plainMenuText(text.arg(recordText(history, *target).left(60))),
                            [this, to = target->seq] { navigator_.goToRecord(to); });
        }
    };
    menu->addAction(QObject::tr("Go Here"), [this, seq] { navigator_.goToRecord(seq); });
    addStepEntry(*menu, *record);
    addLink(QObject::tr("Go to Cause: %1"), history.record(causeOf(*record)));
    addLink(QObject::tr("Go to Effect: %1"), outcomeOf(history, *record));
    addSourceEntry(*menu, *record);
    addFunctionEntry(*menu, *record);
    menu->addSeparator();
    const auto* message = std::get_if<MessageRecord>(&record->what);
    if (message == nullptr || message->severity != Severity::Log) {
        const Breakpoint breakpoint = breakpointLike(history, *record);
        menu->addAction(plainMenuText(QObject::tr("Break on: %1").arg(breakpointText(document_, breakpoint))),
                        [this, breakpoint] {
                            session_.addBreakpoint(breakpoint);
                            docks_.show("breakpoints");
                        });
    }
    menu->addAction(QObject::tr("Copy"),
                    [text = recordText(history, *record)] { QApplication::clipboard()->setText(text); });
    menu->popup(globalPosition);
}

void RecordMenu::addStepEntry(QMenu& menu, const Record& record) {
    const auto* call = std::get_if<CallRecord>(&record.what);
    if (call != nullptr && session_.canAct() &&
        session_.moment()->componentData(call->site.object, call->site.component).type == scriptType) {
        menu.addAction(QObject::tr("Step Into"), [this, seq = record.seq, object = call->site.object] {
            navigator_.selectObject(object);
            session_.stepInto(seq);
        });
    }
}

void RecordMenu::addSourceEntry(QMenu& menu, const Record& record) {
    const History& history = *session_.history();
    if (const Source source = sourceOf(history, record); session_.isTrace() && navigator_.canReveal(source)) {
        menu.addAction(plainMenuText(QObject::tr("Show Source: %1").arg(toQString(source.text()))),
                       [this, source] { navigator_.revealSource(source, {}); });
    }
    const auto origin = originOf(record);
    const auto call = history.recordAs<CallRecord>(origin.first);
    if (call && !origin.second.empty() && session_.canAct()) {
        menu.addAction(plainMenuText(QObject::tr("Show Source: %1").arg(toQString(sourceText(origin.second, history)))),
                       [this, source = origin.second, id = history.info(call->site.object).id,
                        component = call->site.component] { navigator_.revealSource(source, id, component); });
    }
}

void RecordMenu::addFunctionEntry(QMenu& menu, const Record& record) {
    const auto* call = std::get_if<CallRecord>(&record.what);
    const Moment& moment = *session_.moment();
    const ComponentData script =
        call != nullptr ? moment.componentData(call->site.object, call->site.component) : ComponentData();
    if (call == nullptr || script.type != scriptType || !session_.canAct()) {
        return;
    }
    const FilePath* file = scriptFileOf(script);
    const ObjectInfo& owner = moment.info(call->site.object);
    InlineScript held = InlineScript::of(owner.id, call->site.component);
    held.scene = owner.scenePath() == session_.player()->setup().scene.pathInProject ? "" : owner.scenePath();
    const bool isTask = call->callback == CallbackRole::Task; // It goes on at its wait.
    const Source source =
        isTask ? sourceOf(moment.history(), record) : Source{.file = file != nullptr ? file->path : held.name()};
    menu.addAction(plainMenuText(QObject::tr("Show Source: %1").arg(toQString(moment.history().callName(record)))),
                   [this, source, callback = isTask ? std::string() : moment.history().callName(record)] {
                       ScriptPlace place = scriptPlaceOf(document_, source);
                       place.function = callback;
                       navigator_.revealScript(place);
                   });
}

} // namespace fw
