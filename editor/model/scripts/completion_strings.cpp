// The part of Completer that proposes names inside a string.

#include "core/scene/keys.h"
#include "core/script/module_files.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/completion.h"

#include <framewalk/registry.h>

#include <QRegularExpression>

namespace fw {
namespace {

/// Each name, with a few words to show beside it.
using ProposedNames = std::map<std::string, std::string>;

template <class Add>
void forEachObjectOfAnyScope(const SceneDocument& document, Add add) {
    forEachBelow(document.sceneRoot(), [&](const ObjectNode& node, std::size_t /*depth*/) { add(node.object); });
    for (const Prefab& prefab : document.prefabs()) {
        std::ranges::for_each(prefab.objects, add);
    }
}

ProposedNames namesInScene(const SceneDocument& document, const QString& function) {
    ProposedNames names;
    if (function == "find" || function == "objectRef") {
        for (const ObjectNode* root : std::set{&document.sceneRoot(), &document.root()}) {
            forEachBelow(*root, [&](const ObjectNode& node, std::size_t /*depth*/) {
                names[node.object.id] = node.object.name;
            });
        }
    } else if (function == "findByName") {
        forEachObjectOfAnyScope(document, [&](const SceneObject& object) { names[object.displayName()]; });
    } else if (function == "findTagged" || function == "hasTag") {
        forEachObjectOfAnyScope(document, [&](const SceneObject& object) {
            for (const std::string& tag : object.tags) {
                names[tag];
            }
        });
    } else if (function == "spawn" || function == "prefabRef") {
        for (const Prefab& prefab : document.prefabs()) {
            names[prefab.name];
        }
    } else if (function == "component") {
        for (const ComponentType& type : document.registry().types()) {
            names[type.name];
        }
    }
    return names;
}

ProposedNames namesInProject(const OpenProject& project, bool modules) {
    ProposedNames names;
    for (const std::string& path : project.pathsOf(modules ? ProjectFileKind::Script : ProjectFileKind::Scene)) {
        if (const auto name = modules ? moduleNameOf(path) : path) {
            names[*name];
        }
    }
    return names;
}

} // namespace

Completer::List Completer::stringsAfter(const QString& before) {
    // The first argument of a call, or what a name or a call's result is compared with.
    static const QRegularExpression use(R"((\w+)(?:\s*\(?|(?:\(\))?\s*([=~]=))\s*\z)");
    const auto match = use.match(before.right(200));
    const QString name = match.captured(1);
    const bool compares = match.hasCaptured(2);

    ProposedNames names;
    if (compares ? name == "key" : name == "isKeyHeld") {
        for (const Key& key : keyboardKeys()) {
            if (!isDebuggerKey(key.name)) {
                names[std::string(key.name)];
            }
        }
    } else if (!compares) {
        const bool modules = name == "require";
        names = modules || name == "loadScene" ? namesInProject(project_, modules) : namesInScene(document_, name);
    }
    List list;
    for (const auto& [text, note] : names) {
        list.push_back({toQString(text), Completion::Kind::Name, note.empty() ? QString() : "  " + toQString(note)});
    }
    for (const char* owner : {"world", "Mouse"}) {
        if (const LuaApi::Entry* entry = api().find(owner, name); entry && (compares || !entry->parameters.empty())) {
            for (const QString& choice : api().choicesOf(compares ? entry->type : entry->parameters.front().type)) {
                list.push_back({choice, Completion::Kind::Name});
            }
        }
    }
    return list;
}

} // namespace fw
