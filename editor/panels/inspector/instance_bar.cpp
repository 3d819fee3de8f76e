#include "editor/panels/inspector/instance_bar.h"

#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/inspector/inspected.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QMenu>

namespace fw {

InstanceBar::InstanceBar(const InspectorContext& context)
    : context_(context), icon_(iconButton({}, {}, tr("Prefab"), [] {})), title_(new ElidedLabel),
      base_(new ElidedLabel({}, "dim")),
      overrides_(iconButton(context.theme.icon("chevron-down"), "overrides", tr("See, revert or apply overrides"),
                            [this] { popUpMenu(*overrides_, [this](QMenu& menu) { fillMenu(menu); }); })) {
    setObjectName("instanceBar");
    setRole(*this, "banner");
    overrides_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton* open = iconButton(context.theme.icon("edit"), "openPrefab", tr("Edit the prefab"),
                                   [this] { context_.navigator.openPrefabOf(context_.selection.current()); });
    icon_->setAttribute(Qt::WA_TransparentForMouseEvents);
    icon_->setFocusPolicy(Qt::NoFocus);
    base_->setObjectName("variantOf");
    auto* names = new QWidget;
    layOutColumn(names, {title_, base_});
    layOutRow(this, {icon_, {names, 1}, overrides_, open}, {2, 2, 2, 2});
    hide();
}

void InstanceBar::display(const Inspected& subject) {
    const bool isOne = !subject.isLive() && subject.selected == 1;
    const SceneObject* instance = isOne ? context_.document.authored(ownerOfId(subject.first().id)) : nullptr;
    setVisible(instance != nullptr && !instance->prefab.empty());
    if (instance == nullptr || instance->prefab.empty()) {
        return;
    }
    instance_ = instance->id;
    const SceneDocument& document = context_.document;
    const Prefab* prefab = document.findPrefab(instance->prefab);
    const bool isVariantRoot = !document.scope().empty() && subject.first().parent.empty();
    const QString relation = isVariantRoot                     ? tr("Variant of %1")
                             : instance_ == subject.first().id ? tr("Instance of %1")
                                                               : tr("Part of %1");
    title_->setText((prefab == nullptr ? tr("Missing prefab %1") : relation).arg(toQString(instance->prefab)));
    setRole(*title_, prefab == nullptr ? "error" : "");
    const std::string base = variantBase(document.header(), instance->prefab);
    base_->setText(tr("Variant of %1").arg(toQString(base)));
    base_->setVisible(!base.empty() && !isVariantRoot);
    icon_->setIcon(context_.theme.icon(isVariantRoot || !base.empty() ? "variant" : "prefab"));
    const std::size_t count = overridesOf(*instance).size() + instance->components.size();
    overrides_->setText(count == 0 ? tr("No overrides")
                                   : (count == 1 ? tr("1 override") : tr("%1 overrides").arg(count)));
}

void InstanceBar::fillMenu(QMenu& menu) {
    SceneDocument& document = context_.document;
    const SceneObject& instance = *document.authored(instance_);
    constexpr std::size_t mostListed = 40;
    const std::vector<OverrideRef> overrides = overridesOf(instance);
    for (const OverrideRef& which : std::span(overrides).first(std::min(overrides.size(), mostListed))) {
        addOverride(menu, instance, which);
    }
    const std::size_t inherited = document.find(instance_)->components.size() - instance.components.size();
    for (std::size_t index = 0; index < std::min(instance.components.size(), mostListed); ++index) {
        const PropertyPlace place{document.scope(), instance_, static_cast<int>(inherited + index)};
        menu.addAction(plainMenuText(tr("Added: %1").arg(toQString(instance.components[index].type))), this,
                       [this, place] { context_.navigator.revealProperty(place); });
    }
    const bool any = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(tr("Revert All"), this,
                   [&] { context_.notices.report(revertAllOverrides(document, ObjectId(instance_))); })
        ->setEnabled(any);
    menu.addAction(tr("Apply All to Prefab"), this,
                   [&] { context_.notices.report(applyAllToPrefab(document, ObjectId(instance_))); })
        ->setEnabled(any);
    menu.addSeparator();
    menu.addAction(context_.theme.icon("unpack"), tr("Unpack"), this,
                   [&] { context_.notices.report(unpackInstances(document, {instance_})); });
}

void InstanceBar::addOverride(QMenu& menu, const SceneObject& instance, const OverrideRef& which) {
    SceneDocument& document = context_.document;
    const Override& change = instance.overrides[which.index];
    const auto place = placeOfOverride(document, document.scope(), instance, change);
    QStringList path{toQString(change.object)};
    if (place) {
        const SceneObject& member = *document.find(place->object);
        path = QStringList{toQString(member.displayName())};
        if (place->component >= 0) {
            path.append(toQString(member.components[static_cast<std::size_t>(place->component)].type));
        }
    }
    path.append(toQString(which.field.empty() ? change.property : which.field));
    const Value& value = which.field.empty() ? change.value : *findField(*change.value.as<Fields>(), which.field);
    const QString text = place ? path.join(" › ") + " = " + textWithNames(document, value)
                               : tr("%1 (not in the prefab)").arg(path.join(" › "));
    QMenu* choices = menu.addMenu(plainMenuText(fontMetrics().elidedText(text, Qt::ElideRight, 420)));
    choices->addAction(tr("Revert"), this, [this, &document, which] {
        context_.notices.report(revertOverride(document, ObjectId(instance_), which));
    });
    if (place) {
        choices->addAction(tr("Apply to Prefab"), this, [this, &document, which] {
            context_.notices.report(applyToPrefab(document, ObjectId(instance_), which));
        });
        choices->addAction(tr("Show"), this, [this, shown = *place] { context_.navigator.revealProperty(shown); });
    }
}

} // namespace fw
