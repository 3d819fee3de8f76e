#pragma once

#include "core/check/check_scene.h"
#include "core/check/object_labels.h"
#include "core/check/scene_index.h"
#include "core/check/vocabulary.h"
#include "core/references/saved_references.h"
#include "core/scene/scene_folder.h"
#include "core/script/shared_scripts.h"

#include <map>

namespace fw {

/// One run of `checkScene`. Each kind of check has a file of its own.
class Checker {
public:
    Checker(const Scene& scene, const Registry& registry, CheckOptions options);

    [[nodiscard]] std::vector<SceneProblem> run();

private:
    /// What is being checked, within the current object.
    struct Location {
        int component = -1;
        int overrideIndex = -1;
        int rule = -1;
        std::string_view property{};

        [[nodiscard]] Location at(std::string_view name) const { return {component, overrideIndex, rule, name}; }
    };

    SceneProblem& report(Severity severity, std::string code, const Location& location, const std::string& message);
    void warn(std::string code, const Location& location, const std::string& message);

    // check_scene.cpp
    void checkSettings();
    void checkObject(const SceneObject& object);
    void checkTags(const std::vector<std::string>& tags, const Location& location);
    void checkComponent(const ComponentData& component, const Location& location);
    void checkProperty(const ComponentData& component, const Field& property, const Location& location);
    void checkUnknown(const Fields& unknown, NameList known, const Location& location);

    // check_transforms.cpp
    void checkWorldTransforms();

    // check_references.cpp
    void checkReferences();
    [[nodiscard]] bool mayBeInAnotherScene(const IndexedReference& reference, std::string_view name);
    void reportDangling(const SavedReference& saved);

    // check_instances.cpp
    void checkInstance();
    void checkOverride(const Override& change, const Location& location);

    // check_rules.cpp
    void checkRule(const Rule& rule, const Location& location);
    void checkOtherIsKnown(const Rule& rule, const ObjectId& id, const Location& location);
    void checkAction(const Action& action, const Location& location);
    void checkNamedComponent(const Action& action, const Location& location);

    // check_files.cpp
    void checkAsset(const ComponentData& component, const FilePath& file, const Location& location);

    // check_scripts.cpp
    void checkScript(const ComponentData& script, const Location& location);
    void reportInScript(Severity severity, std::string code, const Location& location, const std::string& file,
                        int line, const std::string& message);
    void checkLookups(const ComponentData& script, const Result<ScriptInfo>& info, const Location& location);
    void checkModule(const ScriptLiteral& literal, const std::string& file, const Result<ScriptInfo>& info,
                     const Location& location);
    [[nodiscard]] std::string whyNoScene(const std::string& path) const;
    [[nodiscard]] std::string whyNeverFound(const ScriptLiteral& literal);
    void checkScriptProperties(const ScriptInfo& info, const Fields& given, const Location& location);

    const Scene& scene_;
    const Registry& registry_;
    CheckOptions options_;
    SceneFolder folder_;
    SceneIndex index_;
    ReferenceIndex references_;
    ScriptIdResolver resolver_{scene_};
    SharedScripts sharedScripts_{scene_};
    std::vector<SceneProblem> problems_;

    std::string_view prefab_;
    const SceneObject* object_ = nullptr;
    const SceneObject* self_ = nullptr; ///< Whose component it is: for an override, the prefab's object.

    std::map<std::pair<std::string, int>, std::optional<SceneProblem>> assets_; ///< By path and part.
    std::set<std::tuple<std::string, int, std::string>> danglingInFiles_;       ///< Path, line and name.
    std::map<std::pair<bool, std::string>, Result<ScriptInfo>> scripts_;        ///< By path if true, else by source.
    std::set<std::string> checkedModules_;
    std::optional<ObjectLabels> labels_; ///< Of the scene. Made when first needed.
};

} // namespace fw
