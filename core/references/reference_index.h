#pragma once

#include "core/references/script_names.h"
#include "core/scene/references.h"
#include "core/script/module_files.h"

namespace fw {

enum class ReferenceForm : std::uint8_t {
    Value,            ///< Held as a reference by a rule, a property, an alias, an override or an instance's link.
    Text,             ///< A script's property that is given as text, and declared as a reference.
    Default,          ///< A script's property that is not given, and has a reference as its default.
    Literal,          ///< A string in a script's call.
    Aliased,          ///< Such a string, for which the component has an alias. The alias is listed too, as a `Value`.
    Compared,         ///< A string that a script compares with an object's `id`.
    PossiblyCompared, ///< The same, but the `id` may be a field of the script's own table. It need not name anything.
};

/// An object's `id` is the whole id that it has in the scene, wherever the script is, and no alias applies to it.
[[nodiscard]] constexpr bool isComparison(ReferenceForm form) {
    return form == ReferenceForm::Compared || form == ReferenceForm::PossiblyCompared;
}

/// A place that names an object or a prefab. Its views last until the object or the index changes.
struct IndexedReference : Reference {
    ReferenceForm form = ReferenceForm::Value;
    std::string_view target;
    /// False for a literal that another entry accounts for: a property's default, or one that has an alias.
    bool counts = true;
    NamingCall call = NamingCall::Find; ///< Of any form but `Value` and `Text`, as is `line`.
    int line = 0;
    int literal = -1;                 ///< Index in the script's literals.
    int item = -1;                    ///< Index in a script's list property, unless all its items are `Value`s.
    const FilePath* module = nullptr; ///< Set if its `line` is in a module that the script requires.

    /// Whether a run looks the id up in the script's own prefab instance first. See `ScriptIdResolver`.
    [[nodiscard]] bool isRelative() const {
        return kind == ReferenceKind::Object && form != ReferenceForm::Value && form != ReferenceForm::Aliased &&
               !isComparison(form);
    }
    /// The prefab that it names, also through an id such as `Coin#2`. Empty if none.
    [[nodiscard]] std::string_view prefab() const {
        return kind == ReferenceKind::Prefab ? target : prefabOfSpawnedId(target);
    }
};

[[nodiscard]] constexpr ReferenceKind kindOf(NamingCall call) {
    return call == NamingCall::Spawn || call == NamingCall::PrefabRef ? ReferenceKind::Prefab : ReferenceKind::Object;
}

/// What `name` stands for in that script's `world.find` or `world.spawn`. Null if it has no such alias.
[[nodiscard]] const std::string* aliasOf(const ComponentData& script, ReferenceKind kind, std::string_view name);

/// Lists everything in an object that names an object or a prefab, its scripts' text included. The edits, the checks
/// and the inspector all ask here, so that they agree. It reads each script once.
class ReferenceIndex {
public:
    using Reader = std::function<Result<std::string>(const FilePath&)>;

    struct Script {
        ScriptNames names; ///< Its own, then those of all the modules that it names, also through others.
        Fields declared;   ///< Its properties with their defaults. Left out where none can hold a name.
        std::map<std::string, int> lines; ///< Of their defaults.
        Fields listItems;                 ///< As in `ScriptInfo`.
        bool usesModules = false;
    };

    explicit ReferenceIndex(const SceneFolder& folder);
    explicit ReferenceIndex(Reader read) : read_(std::move(read)) {} ///< It does not follow `require`.

    /// Takes an object as saved, or with its instance expanded. Only the expanded one has its prefab's scripts, which
    /// are needed to find the references in overrides of their text and properties.
    [[nodiscard]] std::vector<IndexedReference> referencesOf(const SceneObject& object);

    /// Null for another type of component, and for a file that cannot be read.
    [[nodiscard]] const Script* scriptOf(const ComponentData& component);
    [[nodiscard]] const Script& scriptWithText(const std::string& source);

    void forgetFiles(); ///< They are read again when next needed.

private:
    void addModules(Script& script);

    Reader read_;
    std::optional<ModuleFiles> modules_;
    std::unordered_map<std::string, ScriptNames> byModule_; ///< By path.
    std::unordered_map<std::string, Script> byText_;
    std::unordered_map<std::string, const Script*> byPath_;
    std::size_t bytes_ = 0; ///< Of the keys of `byText_`.
};

} // namespace fw
