#include "editor/panels/inspector/referrers_card.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/project/open_project.h"
#include "editor/widgets/widgets.h"

namespace fw {

ReferrersCard::ReferrersCard(const InspectorContext& context)
    : Card(context.theme, context.theme.icon("link"), tr("Referred to by")), context_(context),
      folder_(context.document.header()), index_(folder_), list_(new FittedList(160)), walk_(context.document) {
    list_->setObjectName("referrers");
    list_->setAccessibleName(accessibleName());
    list_->setFrameShape(QFrame::NoFrame);
    list_->setCursor(Qt::PointingHandCursor);
    addRow(list_);
    const auto forgetFiles = [this] { filesChanged_ = true; };
    connect(&context.scripts, &ScriptLibrary::fileChanged, this, forgetFiles);
    connect(&context.project, &OpenProject::filesChanged, this, forgetFiles);
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { open(index.row()); });
    connect(list_, &QListWidget::activated, this, [this](const QModelIndex& index) { open(index.row()); });
}

void ReferrersCard::search(const ObjectId& target) {
    walk_.stop();
    found_.clear();
    count_ = 0;
    if (const SceneFolder folder(context_.document.header()); folder != folder_) {
        folder_ = folder;
        index_ = ReferenceIndex(folder_);
    } else if (std::exchange(filesChanged_, false)) {
        index_.forgetFiles();
    }
    setVisible(!target.empty());
    if (std::exchange(target_, target) != target) {
        showFound();
        setNote(tr("searching…"));
    }
    if (target.empty()) {
        return;
    }
    const SceneDocument& document = context_.document;
    resolver_.emplace(document.header());
    const auto finish = [this] {
        examineOtherPrefabs();
        showFound();
    };
    walk_.start(
        document.root(), [this](const ObjectNode& node) { examine(node); }, finish);
}

void ReferrersCard::examine(const ObjectNode& node) {
    const SceneDocument& document = context_.document;
    const SceneObject& object = node.object;
    for (const IndexedReference& reference : index_.referencesOf(object)) {
        // Overrides have gone into the components, and would count twice.
        if (reference.kind != ReferenceKind::Object || !reference.counts || reference.component < 0) {
            continue;
        }
        const SceneObject& listed = node.member ? *document.authored(ownerOfId(object.id)) : node.authored();
        if (resolver_->targetOf(listed, object.id, reference) == target_) {
            add(document.scope(), object, reference,
                scriptFileOf(object.components[static_cast<std::size_t>(reference.component)]));
        }
    }
}

void ReferrersCard::examineOtherPrefabs() {
    const SceneDocument& document = context_.document;
    for (const Prefab& prefab : document.prefabs()) {
        if (prefab.name == document.scope() || !reachesScope(document, prefab.name, target_, document.scope())) {
            continue;
        }
        for (const SceneObject& object : prefab.objects) {
            forEachSavedReference(index_, *resolver_, object, [&](const SavedReference& saved) {
                if (saved.reference.kind == ReferenceKind::Object && saved.reference.counts &&
                    saved.target == target_) {
                    add(prefab.name, object, saved.reference, saved.scriptFile);
                }
            });
        }
    }
}

void ReferrersCard::add(const std::string& scope, const SceneObject& object, const IndexedReference& reference,
                        const FilePath* scriptFile) {
    constexpr std::size_t mostListed = 100;
    if (++count_ > mostListed) {
        return;
    }
    ScriptPlace place{
        .owner = {scope, object.id, reference.component, std::string(reference.property), reference.rule}};
    QString where;
    if (reference.line > 0 && reference.component >= 0) {
        const FilePath* file = reference.module != nullptr ? reference.module : scriptFile;
        place.file = file != nullptr ? *file : FilePath{};
        place.line = reference.line;
        where = tr("%1, line %2")
                    .arg(file != nullptr ? toQString(file->path).section('/', -1) : tr("script"))
                    .arg(reference.line);
    } else {
        const QString type = reference.component < 0
                                 ? tr("override")
                                 : toQString(object.components[static_cast<std::size_t>(reference.component)].type);
        where = (reference.rule >= 0 ? tr("rule %1").arg(reference.rule) : type) + ", " +
                toQString(reference.field.empty() ? reference.property : reference.field);
    }
    const QString name = toQString(object.displayName());
    const bool isHere = scope == context_.document.scope();
    found_.push_back(
        {(isHere ? name : tr("%1 (prefab %2)").arg(name, toQString(scope))) + ": " + where, std::move(place)});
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
        context_.navigator.revealScript(place);
    } else {
        context_.navigator.revealProperty(place.owner);
    }
}

} // namespace fw
