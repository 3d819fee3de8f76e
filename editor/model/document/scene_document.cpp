// The document's lookups and history. Its edits are in scene_edits.cpp.

#include "editor/model/document/scene_document.h"

#include "core/scene/references.h"

#include <algorithm>

namespace fw {

class SceneDocument::Command final : public QUndoCommand {
public:
    Command(const QUndoStack& stack, std::shared_ptr<EditStep> step)
        : QUndoCommand(QString::fromStdString(step->text).simplified()), stack_(stack), step_(std::move(step)) {}

    [[nodiscard]] EditStep& step() const { return *step_; }

    void undo() override { document().replay(*step_, false); }
    void redo() override {
        // QUndoStack::push calls redo, but by then the step has been applied already.
        if (std::exchange(pushed_, true)) {
            document().replay(*step_, true);
        }
    }

private:
    [[nodiscard]] SceneDocument& document() const { return static_cast<SceneDocument&>(*stack_.parent()); }

    const QUndoStack& stack_;
    std::shared_ptr<EditStep> step_;
    bool pushed_ = false;
};

SceneDocument::SceneDocument(const Registry& registry)
    : registry_(registry), content_(std::make_unique<SceneContent>(Scene{})) {
    (void)content_->takeChange();
    ownUndoStack();
}

SceneDocument::~SceneDocument() {
    undoStack_->blockSignals(true);
}

void SceneDocument::ownUndoStack() {
    if (const QObject* owner = undoStack_->parent()) {
        undoStack_->disconnect(owner);
    }
    undoStack_->setParent(this);
    connect(undoStack_, &QUndoStack::cleanChanged, this, &SceneDocument::fileStateChanged);
    connect(undoStack_, &QUndoStack::indexChanged, this, &SceneDocument::historyChanged);
}

void SceneDocument::replace(Scene scene, std::filesystem::path path, QString name) {
    replace(std::make_unique<SceneContent>(std::move(scene)), std::move(path), std::move(name));
}

void SceneDocument::replace(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name) {
    cancelGesture();
    emit aboutToBeReplaced();
    const TabId closed = std::exchange(tab_, QUuid::createUuid());
    untitledName_ = std::move(name);
    path_ = std::move(path);
    adopt(std::move(content));
    emit tabClosed(closed);
}

void SceneDocument::reload(std::unique_ptr<SceneContent> content) {
    cancelGesture();
    emit aboutToBeReplaced();
    auto selected = selection_.ids();
    content->setScope(scope());
    adopt(std::move(content));
    std::erase_if(selected, [&](const ObjectId& id) { return node(id) == nullptr; });
    selection_.set(std::move(selected));
}

void SceneDocument::adopt(std::unique_ptr<SceneContent> content) {
    selection_.clear();
    content_ = std::move(content);
    content_->placeInProject(path_);
    identity_ = QUuid::createUuid();
    {
        const QSignalBlocker later(this);
        undoStack_->clear();
        undoStack_->setClean(); // QUndoStack::clear does not mark an empty stack as clean.
    }
    announceReplacement();
}

void SceneDocument::exchange(SceneDocument& parked) {
    commitGesture();
    emit aboutToBeReplaced();
    auto selected = parked.selection_.ids();
    parked.selection_.set(selection_.ids());
    selection_.clear();
    std::swap(content_, parked.content_);
    std::swap(path_, parked.path_);
    std::swap(untitledName_, parked.untitledName_);
    std::swap(identity_, parked.identity_);
    std::swap(tab_, parked.tab_);
    std::swap(undoStack_, parked.undoStack_);
    ownUndoStack();
    parked.ownUndoStack();
    content_->placeInProject(path_);
    announceReplacement();
    selection_.set(std::move(selected));
}

void SceneDocument::announceReplacement() {
    if (scope().empty()) {
        content_->setScope(homeScope());
    }
    content_->noteAllChanged();
    announcedScope_ = scope();
    announce();
    emit scopeChanged();
    emit replaced();
    emit historyChanged();
    emit fileStateChanged();
}

QString SceneDocument::name() const {
    if (!path_.empty()) {
        return QString::fromStdU16String(path_.filename().u16string());
    }
    return untitledName_.isEmpty() ? tr("Untitled") : untitledName_;
}

void SceneDocument::markSaved(std::filesystem::path path) {
    undoStack_->setClean();
    setPath(std::move(path));
}

void SceneDocument::setPath(std::filesystem::path path) {
    path_ = std::move(path);
    content_->placeInProject(path_);
    emit fileStateChanged();
}

void SceneDocument::moveToFolder(std::filesystem::path folder, const PathRewriter& rewriter) {
    commitGesture();
    for (int index = 0; index < undoStack_->count(); ++index) {
        for (SceneEdit& edit : static_cast<const Command*>(undoStack_->command(index))->step().edits) {
            rewriter.rewrite(edit);
        }
    }
    content_->moveToFolder(std::move(folder), rewriter);
    content_->placeInProject(path_);
    announce();
}

void SceneDocument::setScope(const std::string& prefab) {
    const std::string wanted = prefab.empty() && stepDepth_ == 0 ? homeScope() : prefab;
    if (wanted == scope()) {
        return;
    }
    selection_.clear();
    content_->setScope(wanted);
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
    if (result && stepDepth_ == 0 && !content_->prefabFile().path.empty() && homeScope().empty()) {
        result = failure("This tab edits that prefab's file, so the prefab must stay in it.");
    }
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

void SceneDocument::noteIdChange(const ObjectId& from, const ObjectId& to) {
    idChange_ = openStep_->idChange = IdChange{scope(), from, to};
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
        undoStack_->push(new Command(*undoStack_, std::move(made)));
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
    if (const auto& made = step.idChange) {
        idChange_ = forwards ? *made : IdChange{made->scope, made->to, made->from};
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
    if (scope().empty()) {
        content_->setScope(homeScope());
    }
    DocumentChange change = content_->takeChange();
    change.idChange = std::exchange(idChange_, std::nullopt);
    if (!change.empty()) {
        emit changed(change);
    }
    if (change.idChange) {
        emit idChanged(*change.idChange);
    }
    if (std::exchange(announcedScope_, scope()) != scope()) {
        emit scopeChanged();
    }
}

} // namespace fw
