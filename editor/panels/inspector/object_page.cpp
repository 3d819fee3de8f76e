#include "editor/panels/inspector/object_page.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/file_edits.h"
#include "editor/panels/inspector/component_card.h"
#include "editor/panels/inspector/identity_card.h"
#include "editor/panels/inspector/instance_bar.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/project_files.h"
#include "editor/panels/inspector/referrers_card.h"
#include "editor/panels/inspector/state_card.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/widgets.h"

#include <QLabel>

namespace fw {

ObjectPage::ObjectPage(const InspectorContext& context)
    : context_(context), identity_(new IdentityCard(context)), instance_(new InstanceBar(context)),
      state_(new StateCard(context)), transform_(new Card(context.theme, context.theme.icon("move"), tr("Transform"))),
      cardLayout_(new QVBoxLayout), othersNote_(noteLabel()),
      add_(pushButton("addComponentButton", tr("Add Component"), [this] { chooseComponentToAdd(); })),
      referrers_(new ReferrersCard(context)) {
    setObjectName("objectPage");

    addTransformRow(fieldSpec("position", PropertyKind::Vector, DVec3(0), "Local to the parent"));
    FieldSpec rotation = fieldSpec("rotation", PropertyKind::Vector, DVec3(0), "About Z, then X, then Y");
    rotation.info.unit = "°";
    addTransformRow(rotation);
    addTransformRow(fieldSpec("scale", PropertyKind::Vector, DVec3(1), "Along the object's own axes"));

    add_->setIcon(context.theme.icon("add"));
    layOutColumn(this, {instance_, state_, identity_, transform_, cardLayout_, othersNote_, add_, referrers_}, {}, 5);
}

void ObjectPage::addTransformRow(FieldSpec spec) {
    PropertyAddress address{.property = spec.info.name};
    transformRows_.push_back(new ObjectRow(context_, std::move(spec), std::move(address)));
    transform_->addRow(transformRows_.back());
}

void ObjectPage::display(const Inspected& subject) {
    const bool isOne = subject.selected == 1;
    identity_->display(subject);
    instance_->display(subject);
    state_->display(subject);
    for (ObjectRow* row : transformRows_) {
        row->display(subject);
    }
    transform_->setVisible(!subject.isLive() || subject.moment->info(subject.serial).firstTransform);
    transform_->setNote(subject.isLive() && subject.moment->info(subject.serial).canvas ? tr("in pixels, Y down")
                                                                                        : QString());
    showCards(subject);

    const auto membership = subject.isLive() ? std::nullopt : membershipOf(context_.document, subject.first().id);
    add_->setVisible(!subject.isLive() && (!membership || membership->isRoot));
    referrers_->search(isOne && !subject.isLive() ? subject.first().id : ObjectId());
}

void ObjectPage::showCards(const Inspected& subject) {
    constexpr std::size_t mostCards = 100;
    std::vector<ComponentKey> keys = subject.commonComponents(mostCards);
    std::erase_if(keys, [&](const ComponentKey& key) {
        return subject.continues && std::ranges::find(shownKeys_, key) == shownKeys_.end();
    });
    for (const ComponentKey& key : keys) {
        auto [card, isNew] = cards_.try_emplace(key);
        if (isNew) {
            card->second = new ComponentCard(context_, key);
        }
        card->second->display(subject);
    }
    if (keys != shownKeys_) {
        for (const ComponentKey& key : shownKeys_) {
            cardLayout_->removeWidget(cards_.at(key));
            cards_.at(key)->setVisible(std::ranges::find(keys, key) != keys.end());
        }
        for (const ComponentKey& key : keys) {
            cardLayout_->addWidget(cards_.at(key));
            cards_.at(key)->show();
        }
        shownKeys_ = keys;
    }
    const bool hidesAny = std::ranges::any_of(
        subject.objects, [&](const SceneObject* it) { return it->components.size() > keys.size(); });
    othersNote_->setText(subject.selected > 1 ? tr("Components that only some of the objects have are not shown.")
                                              : tr("Only the first %1 components are shown.").arg(mostCards));
    othersNote_->setVisible(hidesAny || (subject.continues && !othersNote_->isHidden()));
}

QWidget* ObjectPage::reveal(const PropertyPlace& place) {
    if (place.component >= 0 && place.component < std::ssize(shownKeys_)) {
        return cards_.at(shownKeys_[static_cast<std::size_t>(place.component)])->reveal(place);
    }
    const auto row = std::ranges::find_if(
        transformRows_, [&](const ObjectRow* it) { return it->address().property == place.property; });
    return row != transformRows_.end() ? static_cast<QWidget*>(*row) : identity_->rowOf(place.property);
}

void ObjectPage::chooseComponentToAdd() {
    openSearchPopup(
        *add_, [this](const QString& typed) { return searchAdditions(typed); },
        [this](const std::string& key) { addChosen(key); });
}

/// A key is a type, the full path of a script, or empty for the clipboard.
std::vector<SearchEntry> ObjectPage::searchAdditions(const QString& typed) const {
    std::vector<SearchEntry> entries = searchComponentTypes(context_.document, context_.theme, typed);
    const auto isScript = [](const auto& /*file*/, ProjectFileKind kind) { return kind == ProjectFileKind::Script; };
    for (SearchEntry& script : searchProjectFiles(context_, typed, isScript)) {
        script.icon = componentIcon(context_.theme, scriptType);
        entries.push_back(std::move(script));
    }
    if (const std::string copied = typed.isEmpty() ? componentTypeInClipboard() : std::string(); !copied.empty()) {
        entries.insert(entries.begin(),
                       {.text = tr("Paste %1").arg(toQString(copied)), .icon = context_.theme.icon("paste")});
    }
    return entries;
}

void ObjectPage::addChosen(const std::string& key) {
    SceneDocument& document = context_.document;
    const std::vector<ObjectId> ids = editableSelection(context_);
    const ComponentType* type = document.registry().find(key);
    const auto added = type != nullptr ? addComponent(document, ids, *type)
                       : key.empty()   ? pasteComponentFromClipboard(document, ids)
                                       : assignFile(document, ids, toQString(key));
    context_.notices.report(showingAdded(context_, ids, added));
}

} // namespace fw
