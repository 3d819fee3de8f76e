#include "editor/model/scripts/running_script.h"

#include "core/base/encoding.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/script_source.h"

namespace fw {
namespace {

/// What the script's object is made from in the run. Null if that is not known.
const SceneObject* runningOwnerOf(const Player& player, const InlineScript& script) {
    const History& history = player.history();
    const std::string& path = script.scene.empty() ? player.setup().scene.pathInProject : script.scene;
    if (script.prefab.empty()) {
        Serial object = history.find(script.object);
        while (object != noObject && history.info(object).scenePath() != path) {
            object = history.info(object).predecessor;
        }
        return object != noObject ? history.info(object).origin.get() : nullptr;
    }
    const Prefab* prefab = script.scene.empty() ? player.setup().scene.findPrefab(script.prefab) : nullptr;
    for (const EnteredScene& entered : history.scenes()) {
        if (prefab == nullptr && entered.scene->pathInProject == path) {
            prefab = entered.scene->findPrefab(script.prefab);
        }
    }
    if (prefab == nullptr) {
        return nullptr;
    }
    const auto member = script.object.empty() ? prefab->objects.begin()
                                              : std::ranges::find(prefab->objects, script.object, &SceneObject::id);
    return member != prefab->objects.end() && member->prefab.empty() ? &*member : nullptr;
}

} // namespace

const Scene* laterSceneOf(const PlaySession& session) {
    const Scene* scene = session.canAct() ? session.moment()->scene() : nullptr;
    return scene != nullptr && scene->pathInProject != session.player()->setup().scene.pathInProject ? scene : nullptr;
}

Source shownSource(const PlaySession& session) {
    if (const StackFrame* frame = session.stackFrame()) {
        return frame->source;
    }
    const Player* player = session.player();
    if (player == nullptr) {
        return {};
    }
    const std::optional<MessageRecord>& error = player->errorHit();
    return error ? error->source : Source();
}

QString runningOwnerName(const PlaySession& session, const InlineScript& script) {
    const SceneObject* owner = session.canAct() ? runningOwnerOf(*session.player(), script) : nullptr;
    return QString::fromStdString(owner != nullptr ? owner->displayName()
                                                   : (script.object.empty() ? script.prefab : script.object));
}

std::optional<QString> runningTextOf(const PlaySession& session, const SceneDocument& document,
                                     const std::string& name) {
    if (!session.canAct()) {
        return std::nullopt;
    }
    if (const auto script = InlineScript::fromName(name)) {
        const SceneObject* owner = runningOwnerOf(*session.player(), *script);
        const std::string* source = owner != nullptr && script->component < std::ssize(owner->components)
                                        ? inlineSourceOf(owner->components[static_cast<std::size_t>(script->component)])
                                        : nullptr;
        return source != nullptr ? std::optional(withPlainBreaks(*source)) : std::nullopt;
    }
    const FileSnapshots& files = session.player()->setup().files;
    for (const std::string& path : files.contains(name) ? std::set{name} : runningNamesOf(document, name)) {
        if (const auto file = files.find(path); file != files.end()) {
            const auto text = decodeText(file->second, path);
            return text ? std::optional(withPlainBreaks(*text)) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace fw
