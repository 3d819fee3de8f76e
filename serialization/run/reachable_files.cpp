#include "serialization/run/reachable_files.h"

#include "core/base/encoding.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/references/script_paths.h"
#include "core/scene/script_data.h"
#include "core/world/later_scene.h"
#include "serialization/scene/scene_reader.h"

#include <deque>

namespace fw {
namespace {

/// A script can make a run read any file of the project as a scene. One that is broken is still needed for the replay.
bool claimsToBeSceneOrPrefab(const std::string& bytes) {
    const Result<std::string> text = decodeText(bytes, {});
    return text && (text->find(inQuotes(sceneFormat)) != std::string::npos ||
                    text->find(inQuotes(prefabFormat)) != std::string::npos);
}

class ReachableFileSearch {
public:
    ReachableFileSearch(const RunSetup& setup, const Registry& registry, const FileReader& read)
        : setup_(setup), registry_(registry), read_(read), folder_(setup.scene) {}

    ReachableFiles run() {
        visitScene(setup_.scene);
        for (const RecordedInput& entry : setup_.recording) {
            if (const auto* action = std::get_if<Action>(&entry.input)) {
                visitAction(*action);
            }
        }
        for (const auto& [path, bytes] : setup_.files) {
            if (lowerCaseExtension(pathFromUtf8(path)) == ".lua") {
                add({path}, Kind::Script);
            } else if (!hasAssetExtension(pathFromUtf8(path))) {
                add({path}, Kind::Scene);
            }
        }
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const auto& [path, kind] = waiting_.front();
            kind == Kind::Scene ? readSceneAt({path}) : readScriptAt({path});
        }
        return std::move(found_);
    }

private:
    enum class Kind : std::uint8_t { Scene, Script };

    void add(const FilePath& file, Kind kind) {
        if (seen_.emplace(file.path, kind).second) {
            waiting_.emplace_back(file.path, kind);
        }
    }

    void addFromProject(const std::string& path, Kind kind) {
        // The run has its first scene already.
        if (const auto file = folder_.fromProject(path);
            file && folder_.inProject(*file) != setup_.scene.pathInProject) {
            add(*file, kind);
        }
    }

    void readSceneAt(const FilePath& file) {
        const FileReader keep = [this](const FilePath& part) {
            Result<std::string> bytes = read_(part);
            if (bytes && claimsToBeSceneOrPrefab(*bytes)) {
                found_.scenes.try_emplace(part.path, UsableFile{*bytes});
            }
            return bytes;
        };
        if (const Result<Scene> scene = readLaterScene(readSceneFile, file, folder_, keep, registry_)) {
            visitScene(*scene);
        }
    }

    void readScriptAt(const FilePath& file) {
        found_.uses.emplace(file.path, FileUse::Script);
        auto bytes = folder_.checkScriptName(file) ? read_(file) : failure({});
        if (const auto text = bytes ? decodeText(std::move(*bytes), file.path) : bytes) {
            visitScript(*text);
        }
    }

    void visitScene(const Scene& scene) {
        for (const auto& [path, use] : fileUsesOf(scene, registry_)) {
            found_.uses.emplace(path, use);
            if (use == FileUse::Script) {
                add({path}, Kind::Script);
            }
        }
        visitObjects(scene.objects);
        for (const Prefab& prefab : scene.prefabs) {
            visitObjects(prefab.objects);
        }
    }

    void visitObjects(const ObjectList& objects) {
        for (const SceneObject& object : objects) {
            for (const ComponentData& component : object.components) {
                visitFields(component.properties);
                if (const std::string* source = inlineSourceOf(component)) {
                    visitScript(*source);
                }
            }
            for (const Override& change : object.overrides) {
                visitValue(change.value);
                if (const auto* source = change.value.as<std::string>();
                    source != nullptr && change.property == "source") {
                    visitScript(*source);
                }
            }
        }
    }

    void visitScript(const std::string& source) {
        for (const ScriptPath& named :
             scripts_.insert(source).second ? findScriptPaths(source) : std::vector<ScriptPath>()) {
            addFromProject(named.path, named.path.ends_with(".lua") ? Kind::Script : Kind::Scene);
        }
    }

    void visitAction(const Action& action) {
        if (action.kind == ActionKind::LoadScene) {
            addFromProject(action.scene, Kind::Scene);
        }
        visitValue(action.value);
        visitFields(action.properties);
    }

    void visitFields(const Fields& fields) {
        for (const Field& field : fields) {
            visitValue(field.value);
        }
    }

    void visitValue(const Value& value) {
        if (const auto* text = value.as<std::string>(); text != nullptr && text->ends_with(".json")) {
            addFromProject(*text, Kind::Scene);
        } else if (const auto* fields = value.as<Fields>()) {
            visitFields(*fields);
        } else if (const auto* list = value.as<ValueList>()) {
            for (const Value& item : *list) {
                visitValue(item);
            }
        } else if (const auto* rules = value.as<RuleList>()) {
            for (const Rule& rule : *rules) {
                visitAction(rule.action);
            }
        }
    }

    const RunSetup& setup_;
    const Registry& registry_;
    const FileReader& read_;
    SceneFolder folder_;

    ReachableFiles found_;
    std::set<std::pair<std::string, Kind>> seen_;
    std::deque<std::pair<std::string, Kind>> waiting_;
    std::set<std::string> scripts_; ///< The texts that have been searched.
};

} // namespace

ReachableFiles findReachableFiles(const RunSetup& setup, const Registry& registry, const FileReader& read) {
    return ReachableFileSearch(setup, registry, read).run();
}

} // namespace fw
