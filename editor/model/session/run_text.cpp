#include "editor/model/session/run_text.h"

#include "core/base/text.h"
#include "core/world/engine_profile.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"

#include <QObject>

namespace fw {
namespace {

std::string numberedName(const ObjectInfo& info) {
    const auto mark = info.id.find('#');
    if (mark == std::string::npos || info.name.find('#') != std::string::npos) {
        return info.name.empty() ? "?" : info.name;
    }
    return info.name + info.id.substr(mark, info.id.find('/', mark) - mark);
}

/// The names that it gives live as long as it does.
NameOf namesIn(const History& history) {
    return [&history, names = std::make_shared<std::deque<std::string>>()](Serial object) -> std::string_view {
        return names->emplace_back(numberedName(history.info(object)));
    };
}

/// In a project most paths begin with `../scripts/`, which would crowd out the rest.
QString sourceLabel(const History& history, const Source& source, FrameNumber frame) {
    const QString text = toQString(sourceText(source, history, frame));
    return text.startsWith("../") ? text.section('/', -1) : text;
}

QString millisecondsText(double seconds) {
    return QObject::tr("%1 ms").arg(seconds * 1000, 0, 'g', 4);
}

QString actionText(const History& history, const Action& action) {
    const auto name = [&](const ObjectId& id) {
        const Serial object = history.find(id);
        return object == noObject ? toQString(id) : objectText(history, object);
    };
    const QString verb = toQString(nameOf(action.kind));
    if (action.kind == ActionKind::Set || action.kind == ActionKind::LoadScene) {
        RequestRecord request;
        request.request = idOf(action.kind);
        request.position = action.position;
        request.rotation = action.rotation;
        request.scale = action.scale;
        request.properties = action.properties;
        request.scene = action.scene;
        const std::string target = name(action.target).toStdString();
        return toQString(
            requestText(history.profile(), request, [&](Serial /*object*/) { return std::string_view(target); }));
    }
    if (action.kind == ActionKind::Send) {
        return QObject::tr("send \"%1\" to %2").arg(toQString(action.event), name(action.target));
    }
    const QString text =
        verb + ' ' + (action.kind == ActionKind::Spawn ? toQString(action.prefab) : name(action.target));
    return action.parent.empty() ? text : QObject::tr("%1 under %2").arg(text, name(action.parent));
}

/// What made a call that is neither routine nor made by the call around it, such as a deferred one.
QString originText(const History& history, const Record& record, const CallRecord& call) {
    const auto cause = history.record(call.cause);
    const auto* asked = cause ? std::get_if<RequestRecord>(&cause->what) : nullptr;
    if (asked == nullptr || (asked->request != RequestRole::Other && asked->request != RequestRole::Wait)) {
        return call.byEngine.empty() ? QString() : QObject::tr("by %1").arg(toQString(call.byEngine));
    }
    const bool atOnce = call.inside != noSeq && call.inside == asked->by && cause->frame == record.frame;
    return atOnce ? QString()
                  : QObject::tr("asked %1").arg(askedText(history, *asked, history.phaseName(*cause), cause->frame));
}

} // namespace

QString objectText(const History& history, Serial object) {
    return object == noObject ? QObject::tr("Outside") : toQString(numberedName(history.info(object)));
}

QString sceneName(const Scene& scene) {
    const QString name = toQString(pathToUtf8(sceneStem(pathFromUtf8(scene.pathInProject))));
    return name.isEmpty() ? QObject::tr("first scene") : name;
}

QString spanText(const History& history, const PhaseSpan& span) {
    const QString name = toQString(history.profile().nameOf(span.phase));
    if (span.camera != noObject) {
        return name + " · " + objectText(history, span.camera);
    }
    const bool isFixedStep = span.phase == PhaseRole::FixedUpdate || span.phase == PhaseRole::Physics;
    return isFixedStep ? name + ' ' + QString::number(span.round + 1) : name;
}

QString positionText(const Moment& moment) {
    const Position position = moment.position();
    const QString frame = QObject::tr("Frame %1").arg(position.frame);
    if (moment.atFrameEnd()) {
        return frame + " · " + (position.frame == 0 ? QObject::tr("loaded") : QObject::tr("end"));
    }
    const PhaseSpan& span = moment.span();
    return frame + " · " + spanText(moment.history(), span) + " · " +
           (position.call < span.calls ? QObject::tr("call %L1 of %L2").arg(position.call + 1).arg(span.calls)
                                       : QObject::tr("done"));
}

QString positionText(const Moment& moment, const LineStop& line) {
    return QObject::tr("Frame %1").arg(line.frame) + " · " + spanText(moment.history(), moment.span()) + " · " +
           lineText(moment.history(), line.source);
}

QString lineText(const History& history, const Source& source) {
    const QString text = toQString(sourceText(source, history));
    return source.file.ends_with(']') ? text : text.section('/', -1);
}

QString frameLengthText(const FrameLog& frame) {
    if (!frame.fixedSteps) {
        return millisecondsText(frame.seconds);
    }
    const QString steps =
        frame.fixedSteps == 1 ? QObject::tr("1 fixed step") : QObject::tr("%1 fixed steps").arg(*frame.fixedSteps);
    const QString text = millisecondsText(frame.seconds) + ", " + steps;
    return frame.droppedFixedSteps == 0 ? text : QObject::tr("%1 (%2 dropped)").arg(text).arg(frame.droppedFixedSteps);
}

QString recordText(const History& history, const Record& record) {
    if (const auto* call = std::get_if<CallRecord>(&record.what)) {
        return toQString(history.callName(record)) + ' ' + objectText(history, call->site.object);
    }
    if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        return requestText(history, *request);
    }
    if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        return objectText(history, transition->object) + ' ' +
               transitionText(history.profile(), transition->transition);
    }
    return toQString(std::get<MessageRecord>(record.what).text);
}

QString recordDetail(const History& history, const Record& record) {
    QStringList parts;
    if (const auto* call = std::get_if<CallRecord>(&record.what)) {
        parts << toQString(argumentText(*call, namesIn(history)))
              << (call->source.empty() ? toQString(componentText(history, call->site))
                                       : lineText(history, call->source))
              << originText(history, record, *call);
        if (!call->enabled) {
            parts << QObject::tr("while not enabled");
        }
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        parts << (!request->byEngine.empty() ? QObject::tr("by %1").arg(toQString(request->byEngine))
                  : request->by == noSeq && history.profile().complete
                      ? QObject::tr("from outside")
                      : sourceLabel(history, request->source, record.frame));
    } else if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
        parts << toQString(message->code) << sourceLabel(history, message->source, record.frame);
    } else if (const auto cause = history.record(causeOf(record))) {
        if (const auto* asked = std::get_if<RequestRecord>(&cause->what)) {
            parts << QObject::tr("asked %1").arg(askedText(history, *asked, history.phaseName(*cause), cause->frame));
        }
    }
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString requestText(const History& history, const RequestRecord& request) {
    return toQString(requestText(history.profile(), request, namesIn(history)));
}

QString askedText(const History& history, const RequestRecord& request, std::string_view phase, FrameNumber frame) {
    if (!request.byEngine.empty()) {
        return QObject::tr("by %1 in frame %2").arg(toQString(request.byEngine), QString::number(frame));
    }
    if (request.caller == noObject) {
        return (history.profile().complete ? QObject::tr("from outside in frame %1") : QObject::tr("in frame %1"))
            .arg(frame);
    }
    const QString text = QObject::tr("by %1 in %2 of frame %3")
                             .arg(objectText(history, request.caller), toQString(phase), QString::number(frame));
    return request.source.empty() ? text : text + " (" + sourceLabel(history, request.source, frame) + ')';
}

QString transitionText(const Profile& profile, TransitionId transition) {
    return transition == TransitionRole::PutBack ? QObject::tr("put back") : toQString(profile.nameOf(transition));
}

QString inputText(const History& history, const Input& input) {
    if (const auto* action = std::get_if<Action>(&input)) {
        return actionText(history, *action);
    }
    if (const auto* key = std::get_if<KeyInput>(&input)) {
        return (key->down ? QObject::tr("press %1") : QObject::tr("release %1")).arg(toQString(key->key));
    }
    if (const auto* mouse = std::get_if<MouseInput>(&input)) {
        return (mouse->down ? QObject::tr("press the %1 button") : QObject::tr("release the %1 button"))
            .arg(toQString(nameOf(mouse->button)));
    }
    const std::chrono::duration<double> length = std::get<std::chrono::nanoseconds>(input);
    return QObject::tr("a frame of %1").arg(millisecondsText(length.count()));
}

} // namespace fw
