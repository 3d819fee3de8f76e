#include "editor/inspector/referrers_card.h"

#include "core/scene/references.h"
#include "editor/prefabs/scopes.h"
#include "editor/script/script_library.h"
#include "editor/script/script_source.h"
#include "editor/style/plain_text.h"
#include "editor/style/widgets.h"

#include <QVBoxLayout>

namespace fw {
namespace {

/// The first line on which the script finds that id, or declares a property with it; 0 if there is none.
int lineThatNames(std::string_view source, const ObjectId& id) {
    for (std::size_t at = source.find(id); at != std::string_view::npos; at = source.find(id, at + 1)) {
        const std::string_view before = source.substr(0, at);
        const std::string_view after = source.substr(at + id.size());
        if (before.empty() || (before.back() != '"' && before.back() != '\'') || !after.starts_with(before.back())) {
            continue;
        }
        const std::string_view call = before.substr(0, before.find_last_not_of("( \t", at - 2) + 1);
        if (call.ends_with(".find") || call.ends_with("objectRef")) {
            return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
        }
    }
    return 0;
}

} // namespace

ReferrersCard::ReferrersCard(Workspace& workspace, ScriptLibrary& scripts)
    : Card(workspace.theme(), workspace.theme().icon("link"), tr("Referred to by")), workspace_(workspace),
      scripts_(scripts), list_(new FittedList(160)), walk_(workspace.document()) {
    list_->setObjectName("referrers");
    list_->setAccessibleName(accessibleName());
    list_->setFrameShape(QFrame::NoFrame);
    list_->setCursor(Qt::PointingHandCursor);
    addRow(list_);
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { open(index.row()); });
    connect(list_, &QListWidget::activated, this, [this](const QModelIndex& index) { open(index.row()); });
}

void ReferrersCard::search(const ObjectId& target) {
    walk_.stop();
    found_.clear();
    count_ = 0;
    linesInFiles_.clear();
    setVisible(!target.empty());
    if (std::exchange(target_, target) != target) {
        showFound();
        setNote(tr("searching…"));
    }
    if (target.empty()) {
        return;
    }
    const SceneDocument& document = workspace_.document();
    const auto finish = [this, &document] {
        for (const Prefab& prefab : document.prefabs()) {
            if (prefab.name != document.scope() && reachesScope(document, prefab.name, target_, document.scope())) {
                std::for_each(prefab.objects.begin(), prefab.objects.end(),
                              [&](const SceneObject& object) { examine(prefab.name, object); });
            }
        }
        showFound();
    };
    walk_.start(
        document.root(), [this, &document](const ObjectNode& node) { examine(document.scope(), node.object); }, finish);
}

void ReferrersCard::examine(const std::string& scope, const SceneObject& object) {
    // In the document's scope, overrides have been applied to the components, and would count twice.
    const bool resolved = scope == workspace_.document().scope();
    forEachReference(object, [&](const Reference& reference, const std::string& target) {
        if (reference.kind != ReferenceKind::Object || target != target_ || (resolved && reference.component < 0)) {
            return;
        }
        const QString type = reference.component < 0
                                 ? tr("override")
                                 : toQString(object.components[static_cast<std::size_t>(reference.component)].type);
        const QString part = reference.rule >= 0 ? tr("rule %1").arg(reference.rule) : type;
        add(object, part + ", " + toQString(reference.field.empty() ? reference.property : reference.field),
            {.owner = {scope, object.id, reference.component, std::string(reference.property), reference.rule}});
    });
    for (std::size_t index = 0; index < object.components.size(); ++index) {
        examineScript(scope, object, index);
    }
}

void ReferrersCard::examineScript(const std::string& scope, const SceneObject& object, std::size_t index) {
    if (object.components[index].type != scriptType) {
        return;
    }
    for (const Field& field : scripts_.textsAsDeclared(object.components[index], target_)) {
        if (field.value.as<ObjectRef>() != nullptr) {
            add(object, toQString(scriptType) + ", " + toQString(field.name),
                {.owner = {scope, object.id, static_cast<int>(index)}});
        }
    }
    ScriptPlace place;
    if (const FilePath* file = scriptFileOf(object.components[index])) {
        const auto [known, isNew] = linesInFiles_.try_emplace(file->path);
        if (isNew && scripts_.read(file->path)) {
            known->second = lineThatNames(*scripts_.read(file->path), target_);
        }
        place = {.file = *file, .line = known->second};
    } else if (const std::string* source = inlineSourceOf(object.components[index])) {
        place.line = lineThatNames(*source, target_);
    }
    if (place.line > 0) {
        place.owner = {scope, object.id, static_cast<int>(index)};
        add(object, tr("script, line %1").arg(place.line), place);
    }
}

void ReferrersCard::add(const SceneObject& object, const QString& where, ScriptPlace place) {
    constexpr std::size_t mostListed = 100;
    if (++count_ > mostListed) {
        return;
    }
    const std::string& prefab = place.owner.prefab;
    const QString name = toQString(object.displayName());
    const bool isHere = prefab == workspace_.document().scope();
    found_.push_back(
        {(isHere ? name : tr("%1 (prefab %2)").arg(name, toQString(prefab))) + ": " + where, std::move(place)});
}

void ReferrersCard::showFound() {
    shown_ = found_;
    QStringList lines;
    for (const Referrer& referrer : shown_) {
        lines.append(referrer.text);
    }
    list_->setLines(lines);
    list_->clearSelection();
    list_->parentWidget()->layout()->setContentsMargins(lines.isEmpty() ? QMargins() : QMargins(3, 3, 3, 3));
    list_->setVisible(!lines.isEmpty());
    const QString count =
        count_ > shown_.size() ? tr("first %1 of %2").arg(shown_.size()).arg(count_) : QString::number(count_);
    setNote(count_ == 0 ? tr("nothing") : count);
}

void ReferrersCard::open(int row) {
    if (row < 0 || row >= std::ssize(shown_)) {
        return;
    }
    const ScriptPlace place = shown_[static_cast<std::size_t>(row)].place;
    if (place.line > 0) {
        workspace_.revealScript(place);
    } else {
        workspace_.revealProperty(place.owner);
    }
}

} // namespace fw
