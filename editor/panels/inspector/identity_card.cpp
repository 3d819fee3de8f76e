#include "editor/panels/inspector/identity_card.h"

#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/id_edits.h"
#include "editor/model/edits/object_edits.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/widgets/flag_box.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/widgets.h"

#include <map>

namespace fw {
namespace {

ObjectRow* ownValueRow(const InspectorContext& context, const char* name, PropertyKind kind, const char* help) {
    return new ObjectRow(context, fieldSpec(name, kind, {}, help), {.property = name});
}

/// How many objects have each, in the scene and its prefabs.
std::map<std::string, int> tagCounts(const SceneDocument& document) {
    std::map<std::string, int> counts;
    forEachAuthored(document, [&](const std::string& scope, const SceneObject& object) {
        const SceneObject* resolved = scope == document.scope() ? document.find(object.id) : &object;
        for (const std::string& tag : resolved->tags) {
            ++counts[tag];
        }
    });
    return counts;
}

} // namespace

IdentityCard::IdentityCard(const InspectorContext& context)
    : Card(context.theme, context.theme.icon("object"), tr("Object")), context_(context),
      name_(ownValueRow(context, "name", PropertyKind::Text, "For people, and for world.findByName")),
      id_(new PropertyRow(
          context, fieldSpec("id", PropertyKind::Text, {}, "Unique. What refers to the object follows a change of it."),
          [this](const ValueChange& change) { editId(change); })),
      tags_(new PickerButton(context.theme)), tagsRow_(PropertyRow::plainRow("tags", tr("Tags"), tags_)),
      enabled_(ownValueRow(context, "enabled", PropertyKind::Bool,
                           "Its own flag. If it is off at spawn, the object and all below it start disabled.")),
      flag_(enabled_->findChild<QCheckBox*>()),
      persistent_(new FlagBox([this](bool wanted) { setPersistent(wanted); }, tr("Persistent"))) {
    tagsRow_->setToolTip(tr("For world.findTagged and object:hasTag"));
    connect(tags_, &QPushButton::clicked, this, [this] {
        openSearchPopup(
            *tags_, [this](const QString& typed) { return searchTags(typed); },
            [this](const std::string& tag) { toggleTag(tag); }, tr("Search, or type a new tag"));
    });
    persistent_->setObjectName("persistent");
    persistent_->setToolTip(tr("It and its descendants outlast a change of scene"));
    auto* flags = static_cast<QBoxLayout*>(enabled_->layout());
    flags->insertWidget(flags->indexOf(&enabled_->editor()) + 1, persistent_);
    for (QWidget* row : std::initializer_list<QWidget*>{name_, id_, tagsRow_, enabled_}) {
        addRow(row);
    }
}

void IdentityCard::display(const Inspected& subject) {
    const ObjectId& id = subject.first().id;
    const bool isOne = subject.selected == 1;
    const bool editsId = isOne && !subject.isLive() && ownerOfId(id) == id;
    setNote(editsId ? QString() : (isOne ? tr("id %1").arg(toQString(id)) : tr("%L1 selected").arg(subject.selected)));
    id_->setVisible(editsId);
    id_->display({id}, {});
    name_->display(subject);
    enabled_->display(subject);
    flag_->setText(subject.isLive() ? stateWord(subject.moment->profile(), TransitionRole::Enabled, tr("own flag"))
                                    : tr("at spawn"));
    showTags(subject);
    showPersistent(subject);
}

QWidget* IdentityCard::rowOf(std::string_view property) {
    auto* row = property.empty() ? nullptr : findChild<QWidget*>(toQString(property));
    return row != nullptr ? row : this;
}

void IdentityCard::showTags(const Inspected& subject) {
    if (!subject.continues) {
        commonTags_ = subject.first().tags;
        tagsDiffer_ = false;
    }
    for (const SceneObject* object : subject.objects) {
        std::erase_if(commonTags_, [&](const std::string& tag) { return std::ranges::count(object->tags, tag) == 0; });
    }
    tagsDiffer_ = tagsDiffer_ || std::ranges::any_of(subject.objects, [&](const SceneObject* it) {
                      return it->tags.size() > commonTags_.size();
                  });
    const QStringList shown = toQStringList(commonTags_) + (tagsDiffer_ ? QStringList{"—"} : QStringList());
    tags_->display(shown.isEmpty() ? tr("None") : shown.join(", "), {},
                   shown.isEmpty() ? &ThemeColors::dimText : &ThemeColors::text);
    tags_->setEnabled(!subject.isLive());
    tagsRow_->setVisible(!subject.isLive() || !shown.isEmpty());
}

void IdentityCard::showPersistent(const Inspected& subject) {
    const bool first = subject.first().persistent;
    bool mixed = subject.continues && persistent_->checkState() == Qt::PartiallyChecked;
    bool atTopLevel = !subject.continues || !persistent_->isHidden();
    for (const SceneObject* object : subject.objects) {
        mixed = mixed || object->persistent != first;
        atTopLevel = atTopLevel && (object->parent.empty() || object->persistent);
    }
    persistent_->display(first, mixed);
    persistent_->setEnabled(!subject.isLive());
    persistent_->setVisible(subject.isLive() ? first : atTopLevel);
}

void IdentityCard::editId(const ValueChange& change) {
    const ObjectId id = context_.selection.current();
    Value typed = id;
    change(typed);
    const ObjectId newId = toQString(heldOr<std::string>(typed)).trimmed().toStdString();
    if (const auto changed = changeId(context_.document, id, newId); !changed) {
        id_->editor().refuse(toQString(changed.error().message));
    }
}

std::vector<SearchEntry> IdentityCard::searchTags(const QString& typed) const {
    std::map<std::string, int> counts = tagCounts(context_.document);
    std::vector<SearchEntry> entries;
    const auto offer = [&](const std::string& tag, const QString& detail, const char* icon) {
        if (entries.size() < mostSearchEntries && toQString(tag).contains(typed, Qt::CaseInsensitive)) {
            entries.push_back(
                {.text = toQString(tag), .detail = detail, .icon = context_.theme.icon(icon), .key = tag});
        }
    };
    const bool isNew = !typed.isEmpty() && !counts.contains(typed.toStdString()) &&
                       std::ranges::count(commonTags_, typed.toStdString()) == 0;
    for (const std::string& tag : commonTags_) {
        offer(tag, tr("remove"), "check");
        counts.erase(tag);
    }
    for (const auto& [tag, count] : counts) {
        offer(tag, count == 1 ? tr("1 object") : tr("%L1 objects").arg(count), "add");
    }
    putBestFirst(entries, typed);
    if (isNew) {
        entries.insert(
            entries.begin(),
            {.text = tr("New tag “%1”").arg(typed), .icon = context_.theme.icon("add"), .key = typed.toStdString()});
    } else if (entries.empty()) {
        entries.push_back({.text = tr("Type a tag, such as enemy")});
    }
    return entries;
}

void IdentityCard::toggleTag(const std::string& tag) {
    const bool adds = std::ranges::count(commonTags_, tag) == 0;
    const std::vector<ObjectId> ids = editableSelection(context_);
    const QString text = (adds ? tr("Add tag %1 to %2") : tr("Remove tag %1 from %2"))
                             .arg(toQString(tag), objectsText(context_.document, ids));
    context_.notices.report(context_.document.change(text, ids, [&](SceneObject& object) {
        if (!adds) {
            std::erase(object.tags, tag);
        } else if (!tag.empty() && std::ranges::count(object.tags, tag) == 0) {
            object.tags.push_back(tag);
        }
    }));
}

void IdentityCard::setPersistent(bool persistent) {
    const std::vector<ObjectId> ids = editableSelection(context_);
    const QString text =
        (persistent ? tr("Make %1 persistent") : tr("Make %1 not persistent")).arg(objectsText(context_.document, ids));
    context_.notices.report(context_.document.change(
        text, ids, [persistent](SceneObject& object) { object.persistent = persistent && object.parent.empty(); }));
}

} // namespace fw
