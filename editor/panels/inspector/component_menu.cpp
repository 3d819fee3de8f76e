#include "editor/panels/inspector/component_menu.h"

#include "core/scene/script_data.h"
#include "editor/model/edits/clipboard.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/mesh_fit.h"
#include "editor/panels/inspector/object_row.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace fw {
namespace {

Result<void> withClipboard(const std::function<Result<void>(const QMimeData&)>& paste) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    return data != nullptr ? paste(*data) : failure("The clipboard is empty.");
}

/// With the values that `self` now has for its declared properties, so that they can be pasted once the run is over.
void takeRunningProperties(const InspectorContext& context, const Fields& self, ComponentData& script) {
    const auto info = context.scripts.describe(script);
    for (const Field& field : info ? self : Fields()) {
        const auto value = info->convert(field.name, field.value);
        if (value && !isPartial(field.value) &&
            (*value != *findField(info->properties, field.name) ||
             findField(scriptFieldsOf(script, "properties"), field.name) != nullptr)) {
            setScriptField(script, "properties", field.name, *value);
        }
    }
}

void copyShownComponent(const InspectorContext& context, const ComponentKey& key, bool running) {
    const Inspected subject =
        running && context.session.isActive()
            ? Inspected::at(context.session, context.document.registry(), context.selection.current())
            : Inspected::authored(context.document, {context.selection.current()}, 1);
    const int index = subject.objects.empty() ? -1 : key.indexIn(subject.first());
    if (index < 0) {
        return;
    }
    const auto at = static_cast<std::size_t>(index);
    ComponentData component = subject.first().components[at];
    if (subject.isLive() && key.type == scriptType) {
        takeRunningProperties(context, subject.moment->object(subject.serial).fieldsOf(at), component);
    }
    context.notices.showStatus(QObject::tr("Copied %1.").arg(componentTitle(component)));
    QGuiApplication::clipboard()->setMimeData(copyComponent(context.document, std::move(component)).release());
}

/// A Script keeps its text and aliases.
void resetProperties(const ComponentType& type, ComponentData& component) {
    std::erase_if(component.properties, [&](const Field& it) {
        return type.name == scriptType ? it.name == "properties" : type.findProperty(it.name) != nullptr;
    });
}

} // namespace

void ComponentMenu::fill(QMenu& menu, const InspectorContext& context, const ComponentKey& key) const {
    using Ids = std::vector<ObjectId>;
    SceneDocument& document = context.document;
    const ComponentType* type = document.registry().find(key.type);
    const auto offer = [&](const char* icon, const QString& text, bool enabled,
                           const std::function<Result<void>(const Ids&)>& edit) {
        menu.addAction(context.theme.icon(icon), text, &menu,
                       [context, edit] { context.notices.report(edit(editableSelection(context))); })
            ->setEnabled(enabled && mayEdit);
    };
    const std::string copied = componentTypeInClipboard();
    menu.addAction(context.theme.icon("copy"), QObject::tr("Copy Component"), &menu,
                   [context, key, running = !mayEdit] { copyShownComponent(context, key, running); });
    offer("paste", QObject::tr("Paste Values"), copied == key.type, [&document, key](const Ids& ids) {
        return withClipboard([&](const QMimeData& data) { return pasteComponentValues(document, data, ids, key); });
    });
    offer("paste", QObject::tr("Paste as New Component"), !copied.empty(), [context](const Ids& ids) {
        return showingAdded(context, ids, pasteComponentFromClipboard(context.document, ids));
    });
    offer("duplicate", QObject::tr("Duplicate"), type == nullptr || !type->single,
          [&document, key](const Ids& ids) { return duplicateComponent(document, ids, key); });
    menu.addSeparator();
    offer("up", QObject::tr("Move Up"), mayMoveUp,
          [&document, key](const Ids& ids) { return moveComponent(document, ids, key, true); });
    offer("down", QObject::tr("Move Down"), mayMoveDown,
          [&document, key](const Ids& ids) { return moveComponent(document, ids, key, false); });
    menu.addSeparator();
    if (mayFit) {
        offer("frame", QObject::tr("Fit to Mesh"), true, [&document, key](const Ids& ids) {
            return changeComponent(
                document, QObject::tr("Fit %1"), ids, key,
                [&](const SceneObject& object, ComponentData& it) { fitToMesh(document, object, it); });
        });
    }
    offer("reset", QObject::tr("Reset to Defaults"), type != nullptr, [&document, key, type](const Ids& ids) {
        return changeComponent(document, QObject::tr("Reset %1"), ids, key,
                               [&](const SceneObject& /*object*/, ComponentData& it) { resetProperties(*type, it); });
    });
    offer("delete", QObject::tr("Remove Component"), mayRemove,
          [&document, key](const Ids& ids) { return removeComponent(document, ids, key); });
}

std::string componentTypeInClipboard() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    return data != nullptr ? copiedComponentType(*data) : std::string();
}

Result<void> showingAdded(const InspectorContext& context, const std::vector<ObjectId>& ids, Result<void> added) {
    if (added && ids.size() == 1) {
        const auto last = static_cast<int>(context.document.find(ids.front())->components.size()) - 1;
        context.navigator.revealProperty({context.document.scope(), ids.front(), last});
    }
    return added;
}

Result<void> pasteComponentFromClipboard(SceneDocument& document, const std::vector<ObjectId>& ids) {
    return withClipboard([&](const QMimeData& data) { return pasteComponent(document, data, ids); });
}

} // namespace fw
