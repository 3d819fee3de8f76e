#include "editor/model/document/scene_content.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/comments.h"
#include "core/scene/project.h"

#include <algorithm>

namespace fw {

SceneContent::SceneContent(Scene scene, FilePath prefabFile)
    : header_(std::move(scene)), prefabFile_(std::move(prefabFile)), sceneTree_(std::exchange(header_.objects, {})),
      scope_(homeScope()) {
    loadScope();
    noteAllChanged();
}

std::string SceneContent::homeScope() const {
    if (prefabFile_.path.empty()) {
        return {};
    }
    const auto home = std::ranges::find(header_.prefabs, prefabFile_, &Prefab::file);
    return home != header_.prefabs.end() ? home->name : std::string();
}

void SceneContent::noteAllChanged() {
    change_ = {.reset = true, .structure = true, .prefabs = true, .settings = true, .accepted = true, .objects = {}};
}

Scene SceneContent::snapshot() const {
    Scene scene = header_;
    scene.objects = sceneTree_.toList();
    return scene;
}

void SceneContent::setScope(const std::string& prefab) {
    if (prefab != scope_) {
        scope_ = prefab;
        loadScope();
        change_.reset = change_.structure = true;
    }
}

void SceneContent::loadScope() {
    const Prefab* prefab = scope_.empty() ? nullptr : header_.findPrefab(scope_);
    if (prefab != nullptr) {
        prefabTree_ = std::make_unique<ObjectTree>(prefab->objects);
        resolveAll();
        return;
    }
    scope_.clear();
    prefabTree_.reset();
    if (!std::exchange(sceneIsResolved_, true)) {
        resolveAll();
    }
}

InstanceExpander& SceneContent::expander() {
    return expander_ ? *expander_ : expander_.emplace(header_.prefabs);
}

void SceneContent::notePrefabsChanged() {
    expander_.reset();
    sceneIsResolved_ = false;
    change_.prefabs = true;
}

void SceneContent::storeScope() {
    if (!prefabTree_) {
        return;
    }
    for (Prefab& prefab : header_.prefabs) {
        if (prefab.name == scope_) {
            prefab.objects = prefabTree_->toList();
        }
    }
    notePrefabsChanged();
}

void SceneContent::resolveAll() {
    for (ObjectNode* instance : editedTree().instances()) {
        resolve(*instance);
        change_.reset = change_.structure = true;
    }
    if (change_.reset) {
        change_.objects.clear();
    }
}

void SceneContent::resolve(ObjectNode& node) {
    ObjectList members;
    if (node.link) {
        // An instance that cannot be resolved shows as a plain object; Problems says why.
        auto expanded = expander().expand(*node.link);
        node.object = *node.link;
        if (expanded) {
            members = std::move(*expanded);
            node.object.components = std::move(members.front().components);
            node.object.tags = std::move(members.front().tags);
            node.object.persistent = members.front().persistent;
            members.erase(members.begin());
        }
    }
    for (const SceneObject& member : members) {
        change_.objects.push_back(member.id);
    }
    change_.structure |= editedTree().setMembers(node, std::move(members));
}

void SceneContent::apply(SceneEdit& edit) {
    std::visit([this](auto& kind) { exchange(kind); }, edit);
}

bool SceneContent::wouldChange(const SceneEdit& edit) const {
    if (const auto* values = std::get_if<ValueEdit>(&edit)) {
        return values->scope != scope_ || std::ranges::any_of(values->objects, [&](const SceneObject& object) {
                   const ObjectNode* node = tree().find(object.id);
                   return node == nullptr || node->authored() != object;
               });
    }
    if (const auto* prefabs = std::get_if<PrefabsEdit>(&edit)) {
        // A prefab's file may be reloaded for a change of its comments alone.
        return prefabs->prefabs != header_.prefabs || !shareComments(prefabs->prefabs, header_.prefabs);
    }
    if (const auto* settings = std::get_if<SettingsEdit>(&edit)) {
        return settings->settings != header_.settings || settings->description != header_.description;
    }
    if (const auto* list = std::get_if<AcceptedEdit>(&edit)) {
        return list->accepted != header_.accepted;
    }
    return true;
}

void SceneContent::exchange(ValueEdit& edit) {
    setScope(edit.scope);
    for (SceneObject& object : edit.objects) {
        change_.objects.push_back(object.id);
        exchangeObject(*editedTree().find(object.id), object);
    }
    storeScope();
}

void SceneContent::exchangeObject(ObjectNode& node, SceneObject& object) {
    if (!node.link && object.prefab.empty()) {
        std::swap(node.object, object);
        return;
    }
    SceneObject old = node.authored();
    if (old.prefab == object.prefab && old.overrides == object.overrides && old.components == object.components &&
        old.tags == object.tags && old.persistent == object.persistent) {
        // Dragging an instance about leaves its members as they are.
        SceneObject resolved = std::move(node.object);
        setAuthored(node, std::move(object));
        node.object.components = std::move(resolved.components);
        node.object.tags = std::move(resolved.tags);
        node.object.persistent = resolved.persistent;
    } else {
        setAuthored(node, std::move(object));
        resolve(node);
    }
    object = std::move(old);
}

void SceneContent::exchange(StructureEdit& edit) {
    setScope(edit.scope);
    ObjectTree& objects = editedTree();
    StructureEdit inverse{.scope = edit.scope};

    std::vector<ObjectNode*> leaving;
    for (const ObjectId& id : edit.removed) {
        leaving.push_back(objects.find(id));
    }
    for (const Slot& slot : edit.places) {
        if (ObjectNode* node = objects.find(slot.id)) {
            leaving.push_back(node);
        } else {
            inverse.removed.push_back(slot.id);
        }
    }
    for (const ObjectNode* node : leaving) {
        inverse.places.push_back({node->object.id, node->object.parent, node->row});
    }
    std::ranges::stable_sort(inverse.places, {}, &Slot::row);

    objects.detach(leaving);
    for (const ObjectId& id : edit.removed) {
        objects.destroy(*objects.find(id), inverse.added);
    }
    const std::vector<ObjectNode*> created = objects.create(std::move(edit.added));
    objects.attach(edit.places);
    for (ObjectNode* node : created) {
        change_.objects.push_back(node->object.id);
        if (node->link) {
            resolve(*node);
        }
    }
    edit = std::move(inverse);
    change_.structure = true;
    storeScope();
}

void SceneContent::exchange(PrefabsEdit& edit) {
    std::swap(header_.prefabs, edit.prefabs);
    notePrefabsChanged();
    if (prefabTree_) {
        change_.reset = change_.structure = true;
    }
    loadScope();
}

void SceneContent::exchange(SettingsEdit& edit) {
    std::swap(header_.settings, edit.settings);
    std::swap(header_.description, edit.description);
    change_.settings = true;
}

void SceneContent::exchange(AcceptedEdit& edit) {
    std::swap(header_.accepted, edit.accepted);
    change_.accepted = true;
}

void SceneContent::placeInProject(const std::filesystem::path& file) {
    if (header_.folder.empty() || !header_.sandbox.empty()) {
        return; // A saved run's project is the one that it came with.
    }
    const bool isInFolder = !file.empty() && realPath(file).parent_path() == realPath(header_.folder);
    header_.pathInProject =
        isInFolder ? pathInProject(file) : folderInProject(header_.folder) + pathToUtf8(file.filename());
}

void SceneContent::moveToFolder(std::filesystem::path folder, const PathRewriter& rewriter) {
    header_.folder = std::move(folder);
    header_.sandbox.clear(); // Once saved elsewhere, the scene is the user's own and needs no sandbox.
    if (!prefabFile_.path.empty()) {
        rewriter.path(prefabFile_.path);
    }
    for (Prefab& prefab : header_.prefabs) {
        rewriter.rewrite(prefab);
    }
    sceneTree_.forEachNode([&](ObjectNode& node) { rewriter.rewrite(node.link ? *node.link : node.object); });
    notePrefabsChanged();
    loadScope();
    change_.reset = change_.structure = true;
}

} // namespace fw
