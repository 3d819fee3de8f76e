#include "editor/panels/inspector/component_card.h"

#include "core/scene/overrides.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/mesh_fit.h"
#include "editor/model/scripts/script_source.h"
#include "editor/panels/inspector/script_rows.h"
#include "editor/widgets/flag_box.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>

namespace fw {
namespace {

Value markedIfStale(const Moment& moment, const Value& value) {
    const auto* object = value.as<ObjectRef>();
    const Life life = object != nullptr ? moment.object(moment.find(object->id)).status.life : Life::Alive;
    if (object == nullptr || (life != Life::Destroyed && life != Life::Dropped)) {
        return value;
    }
    return Opaque{QObject::tr("%1 (deleted)").arg(toQString(object->id)).toStdString()};
}

} // namespace

ComponentCard::ComponentCard(const InspectorContext& context, ComponentKey key)
    : Card(context.theme, componentIcon(context.theme, key.type), toQString(key.type)), context_(context),
      key_(std::move(key)), type_(context.document.registry().find(key_.type)),
      switch_(new FlagBox([this](bool on) { switchTo(on); })),
      menuButton_(iconButton(context.theme.icon("more"), "componentMenu", tr("Copy, paste, move, reset or remove"),
                             [this] { popUpMenu(*menuButton_, [this](QMenu& menu) { fillMenu(menu); }); })) {
    switch_->setObjectName("componentOn");
    switch_->setAccessibleName(tr("%1 is on").arg(objectName()));
    switch_->setToolTip(tr("If it is off, a run leaves this component out"));
    addToHeader(switch_);
    addToHeader(menuButton_);
    if (type_ == nullptr) {
        addRow(unknownNote_ =
                   noteLabel(tr("This build has no such component. It does nothing in a run, and is saved as it is. "
                                "If it comes from a plugin, add that in the preferences.")));
    } else {
        header().setToolTip(plainToolTip(toQString(type_->help)));
        for (const PropertyInfo& property : type_->properties) {
            const bool isScriptPart = property.kind == PropertyKind::Code || property.kind == PropertyKind::Fields;
            if (key_.type != scriptType || !isScriptPart) {
                rows_.push_back(new ObjectRow(context, {property}, {key_, property.name}));
                addRow(rows_.back());
            }
        }
        if (key_.type == scriptType) {
            addRow(script_ = new ScriptRows(context, key_));
            addRow(aliases_ = new AliasRows(context, key_));
        }
    }
    addRow(unknown_ = new ValueTable(context, {}));
    addRow(fields_ = new ValueTable(context, {}));
}

void ComponentCard::display(const Inspected& subject) {
    const int index = key_.indexIn(subject.first());
    const bool isTraced = context_.session.isTrace();
    const ComponentData& component = subject.first().components[static_cast<std::size_t>(index)];
    showSwitch(subject);
    describe(subject, static_cast<std::size_t>(index));
    for (ObjectRow* row : rows_) {
        row->display(subject);
        if (isTraced && findField(component.properties, row->spec().info.name) == nullptr) {
            row->hide(); // It would show a default that the trace does not hold.
        } else if (script_ != nullptr && subject.isLive() && !isTraced) {
            row->hide(); // The title names the file, and the fields need the room.
        }
    }
    if (script_ != nullptr) {
        script_->setVisible(!isTraced);
        aliases_->display(subject);
    }
    if (script_ != nullptr && !isTraced) {
        script_->display(subject);
    }
    if (unknownNote_ != nullptr) {
        unknownNote_->setVisible(!isTraced);
    }
    unknown_->setHeading(type_ != nullptr && !isTraced ? tr("Unknown, and kept") : QString());
    fields_->setHeading(script_ == nullptr ? tr("State") : isTraced ? tr("Variables") : tr("Fields of self"));
    showUnknown(subject, static_cast<std::size_t>(index));
    showFields(subject, index);
}

void ComponentCard::showSwitch(const Inspected& subject) {
    const auto isOn = [&](const SceneObject* it) {
        return !it->components[static_cast<std::size_t>(key_.indexIn(*it))].disabled;
    };
    const bool on = isOn(&subject.first());
    const bool mixed = (subject.continues && switch_->checkState() == Qt::PartiallyChecked) ||
                       std::ranges::any_of(subject.objects, [&](const SceneObject* it) { return isOn(it) != on; });
    switch_->display(on, mixed);
    switch_->setVisible(!subject.isLive() && canBeSwitchedOff(type_));
    setOff(!on && !mixed);
}

void ComponentCard::switchTo(bool on) {
    context_.notices.report(
        changeComponent(context_.document, on ? tr("Switch on %1") : tr("Switch off %1"), editableSelection(context_),
                        key_, [on](const SceneObject& /*object*/, ComponentData& it) { it.disabled = !on; }));
}

void ComponentCard::describe(const Inspected& subject, std::size_t index) {
    const auto membership = subject.isLive() ? std::nullopt : membershipOf(context_.document, subject.first().id);
    const std::size_t inherited = membership ? membership->inherited : 0;
    const SceneObject& object = subject.first();
    menu_ = {.mayEdit = !subject.isLive(),
             .mayRemove = index >= inherited,
             .mayMoveUp = index > inherited,
             .mayMoveDown = index >= inherited && index + 1 < object.components.size(),
             .mayFit = canFitToMesh(object, key_.type)};
    menuButton_->setEnabled(!context_.session.isTrace());
    const QString title = componentTitle(object.components[index]);
    const bool isShared = std::ranges::all_of(subject.objects, [&](const SceneObject* it) {
        return key_.type != scriptType ||
               componentTitle(it->components[static_cast<std::size_t>(key_.indexIn(*it))]) == title;
    });
    setTitle(isShared && (!subject.continues || accessibleName() == title) ? title : objectName());

    const ComponentState* state = subject.isLive() ? &subject.moment->object(subject.serial).component(index) : nullptr;
    if (type_ == nullptr && !context_.session.isTrace()) {
        setNote(tr("unknown component"), "warning");
    } else if (membership && findOverride(*membership, object, static_cast<int>(index), disabledField)) {
        setNote(object.components[index].disabled ? tr("off in this instance") : tr("on in this instance"));
    } else if (switch_->checkState() == Qt::Unchecked) {
        setNote(tr("off"));
    } else if (state != nullptr && (state->removed || state->failed)) {
        setNote(state->removed ? tr("removed") : tr("stopped by an error"), "error");
    } else if (key_.type == "Rules" && context_.session.isTrace()) {
        setNote(tr("a trace holds no rules"));
    } else if (membership) {
        setNote(menu_.mayRemove ? tr("added to this instance") : QString());
    } else {
        setNote(context_.session.isTrace() ? toQString(subject.first().components[index].id) : QString());
    }
}

void ComponentCard::showUnknown(const Inspected& subject, std::size_t index) {
    const ComponentData& shown = subject.first().components[index];
    const ComponentData component = subject.isLive() ? subject.moment->componentData(subject.serial, index) : shown;
    std::vector<ValueTable::Entry> entries;
    for (const Field& property : component.properties) {
        if (subject.selected == 1 && (type_ == nullptr || type_->findProperty(property.name) == nullptr ||
                                      findField(shown.properties, property.name) == nullptr)) {
            entries.push_back({toQString(property.name), property.value});
            if (subject.isLive() && key_.type != scriptType) {
                entries.back().before = subject.before(static_cast<int>(index), property.name, false);
                entries.back().running = ValueAddress{subject.first().id,
                                                      ValueAddress::Kind::Property,
                                                      static_cast<std::uint16_t>(index),
                                                      {property.name}};
            }
        }
    }
    unknown_->display(entries);
}

void ComponentCard::showFields(const Inspected& subject, int index) {
    std::vector<ValueTable::Entry> entries;
    if (subject.isLive()) {
        const auto addressOf = [&](const std::string& name) {
            return ValueAddress{
                subject.first().id, ValueAddress::Kind::Field, static_cast<std::uint16_t>(index), {name}};
        };
        const Fields& fields = subject.moment->object(subject.serial).fieldsOf(static_cast<std::size_t>(index));
        for (const Field& field : fields) {
            entries.push_back({toQString(field.name), markedIfStale(*subject.moment, field.value),
                               subject.before(index, field.name, true), addressOf(field.name)});
        }
        for (const PropertyChange& change : subject.changes) {
            if (change.isField && change.component == index && findField(fields, change.name) == nullptr) {
                entries.push_back({toQString(change.name), {}, change.before, addressOf(change.name)});
            }
        }
    }
    if (script_ != nullptr && subject.isLive() && context_.session.canAct()) {
        script_->offerEditors(entries,
                              {subject.first().id, ValueAddress::Kind::Field, static_cast<std::uint16_t>(index), {}});
        for (ValueTable::Entry& entry : entries) {
            entry.tunable = entry.spec && subject.canTune(static_cast<std::size_t>(index));
        }
    }
    fields_->display(entries);
}

QWidget* ComponentCard::reveal(const PropertyPlace& place) {
    setFolded(false);
    for (ObjectRow* row : rows_) {
        if (place.rule >= 0 && row->spec().info.kind == PropertyKind::Rules) {
            row->editor().showRule(place.rule);
            return row;
        }
        if (row->address().property == place.property) {
            return row;
        }
    }
    return this;
}

void ComponentCard::contextMenuEvent(QContextMenuEvent* event) {
    if (menuButton_->isEnabled()) {
        popUpMenu(*this, event->globalPos(), [this](QMenu& menu) { fillMenu(menu); });
    }
}

void ComponentCard::fillMenu(QMenu& menu) {
    menu_.fill(menu, context_, key_);
}

} // namespace fw
