#include "core/debug/history/record_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/rule_fields.h"

namespace fw {
namespace {

QString triggerPhrase(const Rule& rule) {
    const Conditions& when = rule.when;
    QString text = toQString(nameOf(rule.on));
    if (when.event) {
        text += QObject::tr(" “%1”").arg(toQString(*when.event));
    }
    if (when.slot) {
        text += ' ' + QString::number(*when.slot);
    }
    if (when.key) {
        text += ' ' + toQString(*when.key);
    }
    if (when.frame) {
        text += QObject::tr(" in frame %1").arg(*when.frame);
    }
    if (when.every) {
        text += QObject::tr(" every %1 frames").arg(*when.every);
    }
    return text;
}

QString objectPhrase(const SceneDocument& document, const ObjectId& id) {
    if (id.empty() || id == "$self") {
        return QObject::tr("itself");
    }
    return id == "$other" ? QObject::tr("the other") : referredName(document, id);
}

QString settingsPhrase(const SceneDocument& document, const Action& action) {
    QStringList settings;
    const auto add = [&](const std::string& name, const Value& value) {
        settings.append(QObject::tr("%1 to %2").arg(toQString(name), textWithNames(document, value)));
    };
    for (const auto& [name, part] : {std::pair("position", action.position), std::pair("rotation", action.rotation),
                                     std::pair("scale", action.scale)}) {
        if (part) {
            add(name, *part);
        }
    }
    for (const Field& property : action.properties) {
        add(property.name, property.value);
    }
    return settings.isEmpty() ? QStringLiteral("…") : settings.join(", ");
}

QString actionPhrase(const SceneDocument& document, const Action& action) {
    const QString target = objectPhrase(document, action.target);
    const QString parent = objectPhrase(document, action.parent);
    switch (action.kind) {
    case ActionKind::Spawn:
        return QObject::tr("spawn %1").arg(action.prefab.empty() ? "…" : toQString(action.prefab)) +
               (action.parent.empty() ? QString() : QObject::tr(" under %1").arg(parent));
    case ActionKind::SetParent:
        return action.parent.empty() ? QObject::tr("put %1 at the top level").arg(target)
                                     : QObject::tr("put %1 under %2").arg(target, parent);
    case ActionKind::Send:
        return QObject::tr("send “%1” to %2").arg(toQString(action.event), target);
    case ActionKind::SetAlarm:
        return QObject::tr("set alarm %1 to %2 frames").arg(action.slot).arg(action.frames) +
               (action.target.empty() ? QString() : QObject::tr(" on %1").arg(target));
    case ActionKind::Move:
        return QObject::tr("move %1 to %2")
            .arg(target, toQString(valueText(action.position.value_or(DVec3(0)), Digits::Exact)));
    case ActionKind::Set:
        return QObject::tr("set %1").arg(settingsPhrase(document, action)) +
               (action.target.empty() ? QString() : QObject::tr(" on %1").arg(target));
    case ActionKind::LoadScene:
        return action.scene.empty() ? QObject::tr("restart the scene")
                                    : QObject::tr("load %1").arg(toQString(action.scene));
    case ActionKind::RemoveNow:
        return QObject::tr("remove %1 at once").arg(target);
    case ActionKind::RemoveComponent: {
        const auto* id = std::get_if<std::string>(&action.component);
        return QObject::tr("remove component %1 of %2")
            .arg(id != nullptr ? toQString(*id) : QString::number(std::get<int>(action.component)), target);
    }
    default:
        return toQString(nameOf(action.kind)) + ' ' + target +
               (action.keepChildren ? QObject::tr(", keeping children") : QString());
    }
}

} // namespace

QString ruleSentence(const SceneDocument& document, const Rule& rule) {
    return triggerPhrase(rule) + ": " + actionPhrase(document, rule.action);
}

} // namespace fw
