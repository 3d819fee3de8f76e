// The document's lookups and history. Its edits are in scene_edits.cpp.

#include "editor/model/document/scene_document.h"

#include "core/scene/references.h"

#include <QRandomGenerator>
#include <algorithm>

namespace fw {

class SceneDocument::Command final : public QUndoCommand {
public:
    Command(SceneDocument& document, std::shared_ptr<EditStep> step)
        : QUndoCommand(QString::fromStdString(step->text).simplified()), document_(document), step_(std::move(step)) {}

    [[nodiscard]] EditStep& step() const { return *step_; }

    void undo() override { document_.replay(*step_, false); }
    void redo() override {
        // QUndoStack::push calls redo, but by then the step has been applied already.
        if (std::exchange(pushed_, true)) {
            document_.replay(*step_, true);
        }
    }

private:
    SceneDocument& document_;
    std::shared_ptr<EditStep> step_;
    bool pushed_ = false;
};

SceneDocument::SceneDocument(const Registry& registry)
    : registry_(registry), content_(std::make_unique<SceneContent>(Scene{})) {
    (void)content_->takeChange();
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &SceneDocument::fileStateChanged);
}

SceneDocument::~SceneDocument() {
    undoStack_.blockSignals(true);
}

void SceneDocument::replace(Scene scene, std::filesystem::path path, QString name) {
    replace(std::make_unique<SceneContent>(std::move(scene)), std::move(path), std::move(name));
}

void SceneDocument::replace(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name) {
    cancelGesture();
    emit aboutToBeReplaced();
    selection_.clear();
    content_ = std::move(content);
    untitledName_ = std::move(name);
    identity_ = QUuid::createUuid();
    path_ = std::move(path);
    announce();
    undoStack_.clear();
    undoStack_.setClean(); // QUndoStack::clear does not mark an empty stack as clean.
    emit replaced();
    emit fileStateChanged();
}

QString SceneDocument::name() const {
    if (!path_.empty()) {
        return QString::fromStdU16String(path_.filename().u16string());
    }
    return untitledName_.isEmpty() ? tr("Untitled") : untitledName_;
}

void SceneDocument::markSaved(std::filesystem::path path) {
    path_ = std::move(path);
    undoStack_.setClean();
    emit fileStateChanged();
}

void SceneDocument::moveToFolder(std::filesystem::path folder, const PathChange& change) {
    commitGesture();
    const auto changeList = [&](auto& objectsOrPrefabs) {
        for (auto& item : objectsOrPrefabs) {
            rewriteFilePaths(item, change);
        }
    };
    for (int index = 0; index < undoStack_.count(); ++index) {
        for (SceneEdit& edit : static_cast<const Command*>(undoStack_.command(index))->step().edits) {
            if (auto* values = std::get_if<ValueEdit>(&edit)) {
                changeList(values->objects);
            } else if (auto* structure = std::get_if<StructureEdit>(&edit)) {
                changeList(structure->added);
            } else if (auto* list = std::get_if<PrefabsEdit>(&edit)) {
                changeList(list->prefabs);
            }
        }
    }
    content_->moveToFolder(std::move(folder), change);
    announce();
}

void SceneDocument::setScope(const std::string& prefab) {
    if (prefab == scope()) {
        return;
    }
    selection_.clear();
    content_->setScope(prefab);
    announce();
}

const SceneObject* SceneDocument::find(std::string_view id) const {
    const ObjectNode* found = node(id);
    return found != nullptr ? &found->object : nullptr;
}

const SceneObject* SceneDocument::authored(std::string_view id) const {
    const ObjectNode* found = node(id);
    return found != nullptr && !found->member ? &found->authored() : nullptr;
}

DMat4 SceneDocument::worldMatrix(std::string_view id) const {
    DMat4 matrix(1);
    for (const ObjectNode* at = node(id); at != nullptr && at->parent != nullptr; at = at->parent) {
        matrix = toMatrix(at->object.transform) * matrix;
    }
    return matrix;
}

bool SceneDocument::isEnabledInTree(std::string_view id) const {
    const ObjectNode* at = node(id);
    while (at != nullptr && at->object.enabled) {
        at = at->parent;
    }
    return at == nullptr;
}

std::vector<ObjectId> SceneDocument::topmost(const std::vector<ObjectId>& ids) const {
    std::vector<const ObjectNode*> nodes;
    for (const ObjectId& id : ids) {
        if (const ObjectNode* found = node(id)) {
            nodes.push_back(found);
        }
    }
    std::vector<ObjectId> result;
    for (const ObjectNode* top : topmostNodes(nodes)) {
        result.push_back(top->object.id);
    }
    return result;
}

ObjectList SceneDocument::subtrees(const std::vector<ObjectId>& ids) const {
    ObjectList objects;
    const auto collect = [&](const ObjectNode& at, std::size_t /*depth*/) {
        if (!at.member) {
            objects.push_back(at.authored());
        }
    };
    for (const ObjectId& id : topmost(ids)) {
        collect(*node(id), 0);
        forEachBelow(*node(id), collect);
    }
    return objects;
}

ObjectId SceneDocument::freshId() const {
    // No vowels, so that no id spells a word. Ten characters make a clash within one paste too rare to matter.
    constexpr std::string_view letters = "0123456789bcdfghjkmnpqrstvwxz";
    ObjectId id(10, ' ');
    do {
        for (char& letter : id) {
            letter = letters[QRandomGenerator::global()->bounded(static_cast<quint32>(letters.size()))];
        }
    } while (node(id) != nullptr);
    return id;
}

Result<void> SceneDocument::step(const QString& text, const std::function<Result<void>()>& edits) {
    if (!openStep_) {
        open(text);
    }
    const std::size_t mark = openStep_->edits.size();
    const EditFocus focus{scope(), selection_.ids()};
    // Panels must hear of new objects before they hear that those are selected.
    const bool wasBlocked = selection_.blockSignals(true);
    ++stepDepth_;
    auto result = edits();
    --stepDepth_;
    if (!result) {
        for (auto& made = openStep_->edits; made.size() > mark; made.pop_back()) {
            content_->apply(made.back());
        }
        content_->setScope(focus.scope);
        selection_.set(focus.selection);
    }
    selection_.blockSignals(wasBlocked);
    if (stepDepth_ == 0) {
        const bool reselected = selection_.ids() != focus.selection;
        openStep_->compact();
        if (!inGesture_) {
            close();
        }
        announce();
        if (reselected) {
            emit selection_.changed();
        }
    }
    return result;
}

void SceneDocument::record(SceneEdit edit) {
    if (content_->wouldChange(edit)) {
        notePrefabRoot(edit);
        content_->apply(edit);
        openStep_->edits.push_back(std::move(edit));
    }
}

void SceneDocument::open(const QString& text) {
    rootsBefore_.clear();
    openStep_ = std::make_unique<EditStep>(EditStep{.text = text.toStdString(), .before = {scope(), selection_.ids()}});
}

void SceneDocument::close() {
    followPrefabRoots();
    std::unique_ptr<EditStep> made = std::move(openStep_);
    if (std::ranges::any_of(made->edits, [&](const SceneEdit& inverse) { return content_->wouldChange(inverse); })) {
        made->after = {scope(), selection_.ids()};
        undoStack_.push(new Command(*this, std::move(made)));
    }
}

void SceneDocument::beginGesture(const QString& text) {
    commitGesture();
    open(text);
    inGesture_ = true;
}

void SceneDocument::commitGesture() {
    if (std::exchange(inGesture_, false)) {
        close();
        announce();
    }
}

void SceneDocument::cancelGesture() {
    if (std::exchange(inGesture_, false)) {
        const std::unique_ptr<EditStep> made = std::move(openStep_);
        replay(*made, false);
    }
}

void SceneDocument::replay(EditStep& step, bool forwards) {
    cancelGesture();
    const auto apply = [&](SceneEdit& edit) { content_->apply(edit); };
    if (forwards) {
        std::for_each(step.edits.begin(), step.edits.end(), apply);
    } else {
        std::for_each(step.edits.rbegin(), step.edits.rend(), apply);
    }
    const EditFocus& focus = forwards ? step.after : step.before;
    content_->setScope(focus.scope);
    announce();
    selection_.set(focus.selection);
}

void SceneDocument::announce() {
    if (stepDepth_ > 0) {
        return;
    }
    const DocumentChange change = content_->takeChange();
    if (!change.empty()) {
        emit changed(change);
    }
    if (std::exchange(announcedScope_, scope()) != scope()) {
        emit scopeChanged();
    }
}

} // namespace fw
