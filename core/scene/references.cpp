#include "core/scene/references.h"

namespace fw {
namespace {

/// One walk serves both reading and rewriting: the constness of what it is given reaches the visitor.
template <class Visitor>
class ReferenceWalk {
public:
    explicit ReferenceWalk(const Visitor& visitor) : visitor_(visitor) {}

    void object(auto& object) {
        offer(ReferenceKind::Prefab, object.prefab, {});
        int index = 0;
        for (auto& component : object.components) {
            Reference place;
            place.component = index++;
            for (auto& property : component.properties) {
                place.property = property.name;
                value(property.value, place);
            }
        }
        index = 0;
        for (auto& change : object.overrides) {
            Reference place;
            place.overrideIndex = index++;
            place.property = change.property;
            value(change.value, place);
        }
    }

private:
    void offer(ReferenceKind kind, auto& target, Reference place) {
        if (!isName(kind, target)) {
            return;
        }
        place.kind = kind;
        visitor_(place, target);
    }

    void value(auto& held, Reference place) {
        if (auto* object = held.template as<ObjectRef>()) {
            offer(ReferenceKind::Object, object->id, place);
        } else if (auto* prefab = held.template as<PrefabRef>()) {
            offer(ReferenceKind::Prefab, prefab->name, place);
        } else if (auto* file = held.template as<FilePath>()) {
            offer(ReferenceKind::File, file->path, place);
        } else if (auto* rules = held.template as<RuleList>()) {
            for (auto& rule : *rules) {
                ++place.rule;
                action(rule.action, place);
            }
        } else if (auto* list = held.template as<ValueList>()) {
            for (auto& item : *list) {
                value(item, place);
            }
        } else if (auto* fields = held.template as<Fields>()) {
            for (auto& field : *fields) {
                value(field.value, named(place, place.field.empty() ? field.name : place.field));
            }
        }
    }

    void action(auto& action, const Reference& place) {
        if (action.kind == ActionKind::Spawn) {
            offer(ReferenceKind::Prefab, action.prefab, named(place, "prefab"));
        } else if (action.kind != ActionKind::LoadScene) {
            offer(ReferenceKind::Object, action.target, named(place, "target"));
        }
        if (action.kind == ActionKind::Spawn || action.kind == ActionKind::SetParent) {
            offer(ReferenceKind::Object, action.parent, named(place, "parent"));
        }
        if (action.kind == ActionKind::Send) {
            value(action.value, named(place, "value"));
        }
        if (action.kind == ActionKind::Spawn || action.kind == ActionKind::Set) {
            for (auto& property : action.properties) {
                value(property.value, named(place, "properties"));
            }
        }
    }

    static Reference named(Reference place, std::string_view field) {
        place.field = field;
        return place;
    }

    const Visitor& visitor_;
};

void visitFilesOfObject(auto& object, const auto& visit) {
    const auto visitFile = [&](const Reference& reference, auto& target) {
        if (reference.kind == ReferenceKind::File) {
            visit(target);
        }
    };
    ReferenceWalk(visitFile).object(object);
}

void visitFilesOfPrefab(auto& prefab, const auto& visit) {
    for (auto& object : prefab.objects) {
        visitFilesOfObject(object, visit);
    }
    for (auto* file : {&prefab.file, &prefab.broughtBy}) {
        if (!file->path.empty()) {
            visit(file->path);
        }
    }
}

void visitFilesOfScene(auto& scene, const auto& visit) {
    for (auto& object : scene.objects) {
        visitFilesOfObject(object, visit);
    }
    for (auto& prefab : scene.prefabs) {
        visitFilesOfPrefab(prefab, visit);
    }
}

} // namespace

void forEachReference(const SceneObject& object,
                      const std::function<void(const Reference&, const std::string& target)>& visit) {
    ReferenceWalk(visit).object(object);
}

void rewriteReferences(SceneObject& object, const std::function<void(const Reference&, std::string& target)>& rewrite) {
    ReferenceWalk(rewrite).object(object);
}

void rewriteFilePaths(SceneObject& object, const FilePathRewrite& rewrite) {
    visitFilesOfObject(object, rewrite);
}

void rewriteFilePaths(Prefab& prefab, const FilePathRewrite& rewrite) {
    visitFilesOfPrefab(prefab, rewrite);
}

void rewriteFilePaths(Scene& scene, const FilePathRewrite& rewrite) {
    visitFilesOfScene(scene, rewrite);
}

std::set<std::string> filePathsOf(const Scene& scene) {
    std::set<std::string> paths;
    visitFilesOfScene(scene, [&](const std::string& path) { paths.insert(path); });
    return paths;
}

std::string_view ownerOfId(std::string_view id) {
    return id.substr(0, id.find('/'));
}

std::string_view prefabOfSpawnedId(std::string_view id) {
    const std::size_t mark = id.find('#');
    return mark == std::string_view::npos ? std::string_view() : id.substr(0, mark);
}

ObjectId withoutSpawnNumber(std::string_view id) {
    const std::size_t mark = id.find('#');
    if (mark == std::string_view::npos) {
        return ObjectId(id);
    }
    const std::size_t end = std::min(id.find_first_not_of("0123456789", mark + 1), id.size());
    return ObjectId(id.substr(0, mark + 1)).append(id.substr(end));
}

const std::string* nameIn(const Value& value, ReferenceKind kind) {
    if (const auto* object = value.as<ObjectRef>(); object != nullptr && kind == ReferenceKind::Object) {
        return &object->id;
    }
    const auto* prefab = value.as<PrefabRef>();
    return prefab != nullptr && kind == ReferenceKind::Prefab ? &prefab->name : nullptr;
}

Value referenceTo(ReferenceKind kind, std::string name) {
    return kind == ReferenceKind::Prefab ? Value(PrefabRef{std::move(name)}) : Value(ObjectRef{std::move(name)});
}

bool isName(ReferenceKind kind, std::string_view text) {
    return !text.empty() && (kind != ReferenceKind::Object || (text != "$self" && text != "$other"));
}

ObjectId idAfter(const NewIds& newIds, std::string_view id) {
    for (const std::string_view part : {id, ownerOfId(id)}) {
        if (const auto found = newIds.find(ObjectId(part)); found != newIds.end()) {
            return found->second + ObjectId(id.substr(part.size()));
        }
    }
    return ObjectId(id);
}

} // namespace fw
