#pragma once

#include "core/scene/prefab_root.h"
#include "editor/model/document/scene_content.h"
#include "editor/model/document/selection.h"

#include <framewalk/result.h>

#include <QUndoStack>
#include <QUuid>
#include <functional>

namespace fw {

class Registry;

/// Where objects go: under `parent` (empty: the top level), ahead of its child `before` (empty: last).
struct Place {
    ObjectId parent{};
    ObjectId before{};
};

/// Names a tab for as long as it holds one scene: through switches, saves, moves and reloads.
using TabId = QUuid;

/// An open scene and its undo history. Panels hold one for a window's life, into which `SceneTabs` swaps the front tab.
///
/// Lookups and edits work on the *scope*: the scene's objects, or one prefab's. Each edit is one undo step named
/// `text`, unless it is made inside `step` or a gesture, or changes nothing. A refused edit changes nothing.
/// A step that changes the `RootValues` of a prefab also changes the instances that had the old ones.
class SceneDocument final : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(SceneObject&)>;

    explicit SceneDocument(const Registry& registry); ///< It gives the defaults that overrides are measured against.
    ~SceneDocument() override;

    /// Forgets the history. The scene's lists must be trees, as loaded ones are. With an empty path it has no file
    /// yet, and goes by `name`, such as `turret`, which Save As suggests.
    void replace(Scene scene, std::filesystem::path path = {}, QString name = {});
    /// The same for content that was made ready on another thread.
    void replace(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name = {});
    /// The same for its own file, read again. It stays the same `tab`, and keeps what it can of scope and selection.
    void reload(std::unique_ptr<SceneContent> content);
    /// Swaps all with a document that no panel shows. The signals are those of `replace`, without `tabClosed`.
    void exchange(SceneDocument& parked);
    /// The whole scene as saved, whatever the scope. It copies every object.
    [[nodiscard]] Scene snapshot() const { return content_->snapshot(); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Where relative paths start; also when untitled.
    [[nodiscard]] const std::filesystem::path& folder() const { return header().folder; }
    [[nodiscard]] QString name() const;                        ///< The file's name, or the untitled scene's.
    [[nodiscard]] QUuid identity() const { return identity_; } ///< Changes with each `replace` and `reload`.
    [[nodiscard]] TabId tab() const { return tab_; }
    [[nodiscard]] bool isModified() const { return !undoStack_->isClean(); }
    void markSaved(std::filesystem::path path);
    void setPath(std::filesystem::path path); ///< Also finds `Scene::pathInProject` afresh.
    /// Rewrites every path, those in the history too, for a scene that now lives in `folder`.
    void moveToFolder(std::filesystem::path folder, const PathRewriter& rewriter);

    [[nodiscard]] const Registry& registry() const { return registry_; }
    /// Each tab has its own, so do not keep it or connect to it: follow `historyChanged`.
    [[nodiscard]] QUndoStack& undoStack() { return *undoStack_; }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] const Scene& header() const { return content_->header(); } ///< All but the scene's objects.
    [[nodiscard]] const Settings& settings() const { return header().settings; }
    [[nodiscard]] const std::string& description() const { return header().description; }
    [[nodiscard]] const std::vector<Acceptance>& accepted() const { return header().accepted; }
    [[nodiscard]] const std::vector<Prefab>& prefabs() const { return header().prefabs; }
    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const { return header().findPrefab(name); }

    // The scope. Undo and redo return to the scope in which the step was made.

    /// A prefab's name; empty for the scene.
    [[nodiscard]] const std::string& scope() const { return content_->scope(); }
    void setScope(const std::string& prefab); ///< Outside a `step`, the empty name means the `homeScope`.
    /// For a prefab's file that is open by itself, that prefab, which no step may remove. Empty for a scene.
    [[nodiscard]] std::string homeScope() const { return content_->homeScope(); }
    [[nodiscard]] const FilePath& prefabFile() const { return content_->prefabFile(); } ///< Where that is kept.
    /// A prefab has one root, so in one the top level means under that root.
    [[nodiscard]] Place withinScope(Place place) const;

    // Lookups. Pointers are valid until the next change; each is null for an id that is not in scope.

    [[nodiscard]] const ObjectNode& root() const { return content_->tree().root(); } ///< Parent of the top level.
    [[nodiscard]] const ObjectNode* node(std::string_view id) const { return content_->tree().find(id); }
    [[nodiscard]] const SceneObject* find(std::string_view id) const;                 ///< As it will run; members too.
    [[nodiscard]] const SceneObject* authored(std::string_view id) const;             ///< As saved; null for a member.
    [[nodiscard]] std::size_t objectCount() const { return content_->tree().size(); } ///< Members too.
    [[nodiscard]] DMat4 worldMatrix(std::string_view id) const;                       ///< Identity for the empty id.
    [[nodiscard]] bool isEnabledInTree(std::string_view id) const; ///< It and all its ancestors are on.
    /// Those of `ids` that exist and have no ancestor among them, in scene order.
    [[nodiscard]] std::vector<ObjectId> topmost(const std::vector<ObjectId>& ids) const;
    /// The objects and their descendants as saved, in scene order. Members are left out.
    [[nodiscard]] ObjectList subtrees(const std::vector<ObjectId>& ids) const;

    // The scene's own tree, whatever the scope. While a prefab is in scope, only what is authored is up to date.

    [[nodiscard]] const ObjectNode& sceneRoot() const { return content_->sceneTree().root(); }
    [[nodiscard]] const ObjectNode* sceneNode(std::string_view id) const { return content_->sceneTree().find(id); }

    // Edits.

    /// Lets `change` alter a copy of each object as `find` gives it; `id` and `parent` are ignored. What it changes
    /// of a member, or of a component that an instance has from its prefab, becomes an override. Such components
    /// cannot be added, removed or moved.
    Result<void> change(const QString& text, const std::vector<ObjectId>& ids, const Change& change);
    /// The same for each object as `authored` gives it: for `prefab` and `overrides`.
    Result<void> changeAuthored(const QString& text, const std::vector<ObjectId>& ids, const Change& change);
    /// Adds objects with unused ids. Those whose parent is not among them go to `place`, and become the selection.
    Result<void> insert(const QString& text, ObjectList objects, const Place& place = {});
    Result<void> remove(const QString& text, const std::vector<ObjectId>& ids); ///< With their descendants.
    /// Keeps the world transforms.
    Result<void> move(const QString& text, const std::vector<ObjectId>& ids, const Place& place);
    [[nodiscard]] Result<void> checkMove(const std::vector<ObjectId>& ids, const Place& place) const;
    /// If the prefab in scope is gone afterwards, the scope becomes the scene.
    void setPrefabs(const QString& text, std::vector<Prefab> prefabs);
    void setSettings(const QString& text, Settings settings);
    void setDescription(const QString& text, std::string description);
    void setAccepted(const QString& text, std::vector<Acceptance> accepted);

    /// Inside a `step`, says that its edits have given an object of the scope another id. Undo says the reverse.
    void noteIdChange(const ObjectId& from, const ObjectId& to);

    /// Makes all edits of `edits` one undo step and one `changed` signal. If it fails, they are taken back.
    /// It may change the scope.
    Result<void> step(const QString& text, const std::function<Result<void>()>& edits);

    // A gesture, such as a drag: its edits show at once, and become one step, or none if it ends where it began.

    void beginGesture(const QString& text);
    void commitGesture();
    void cancelGesture();
    [[nodiscard]] bool inGesture() const { return inGesture_; }

signals:
    void changed(const fw::DocumentChange& change);
    void idChanged(const fw::IdChange& change); ///< After `changed`, which has it too.
    void aboutToBeReplaced();                   ///< Also before a `reload`, and before another tab comes to the front.
    void replaced();                            ///< After the `changed` signal of each of those.
    void tabClosed(fw::TabId tab); ///< Any tab of the window. It will not be back, so drop what was kept for it.
    void historyChanged();         ///< A step was made, undone or redone, or `undoStack` is another.
    void scopeChanged();
    void fileStateChanged();                       ///< `path` or `isModified`.
    void referencesLost(const QStringList& lines); ///< References that could not be updated after an edit.
    /// No transform could keep these as they were in the world, under their new parent.
    void transformsLost(const std::vector<fw::ObjectId>& ids);
    void fileMoved(const QString& from, const QString& to); ///< The scene now uses a copy. Both are full paths.

private:
    class Command;

    Result<void> perform(const QString& text, SceneEdit edit);
    void adopt(std::unique_ptr<SceneContent> content);
    void ownUndoStack();
    void announceReplacement();
    void record(SceneEdit edit);
    void open(const QString& text);
    void close();
    void replay(EditStep& step, bool forwards);
    void announce();
    void notePrefabRoot(const SceneEdit& edit);
    void followPrefabRoots();

    const Registry& registry_;
    std::unique_ptr<SceneContent> content_;
    std::filesystem::path path_;
    QString untitledName_;
    QUuid identity_ = QUuid::createUuid();
    TabId tab_ = QUuid::createUuid();
    Selection selection_;
    QUndoStack* undoStack_ = new QUndoStack; ///< A child of the document that its steps belong to.
    std::unique_ptr<EditStep> openStep_;
    std::map<std::string, RootValues> rootsBefore_; ///< Of the prefabs that the open step has edited.
    std::string announcedScope_;
    std::optional<IdChange> idChange_; ///< Yet to be announced.
    int stepDepth_ = 0;
    bool inGesture_ = false;
};

} // namespace fw
