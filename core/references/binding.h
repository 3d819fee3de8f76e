#pragma once

#include "core/references/script_id_resolver.h"

namespace fw {

/// A reference in an expanded object, with the target that it resolves to.
struct Binding {
    /// Stays the same when the reference takes another form, as when a script's default is replaced by a value.
    struct Key {
        int component = -1;
        std::string property;
        int rule = -1;
        std::string field;
        int occurrence = 0;

        auto operator<=>(const Key&) const = default;
    };

    Key key;
    ReferenceKind kind = ReferenceKind::Object;
    std::string target;
    /// The script may put together the name in `key.field`, which only an alias can redirect.
    bool computed = false;
    int line = 0;
    ReferenceForm form = ReferenceForm::Value; ///< When it was read. A comparison keeps its form.
    std::string compared{};                    ///< The string of a comparison, when it was read.
    FilePath module{};                         ///< Set if its `line` is in a module.
};

/// Reads or redirects the references of one expanded object.
class BoundObject {
public:
    /// `object` is `listed`, or what that instance expands to, or one of its members.
    BoundObject(ReferenceIndex& index, ScriptIdResolver& resolver, const SceneObject& listed, const SceneObject& object)
        : index_(index), resolver_(resolver), listed_(listed), object_(object) {}

    /// What its references reach now.
    [[nodiscard]] std::vector<Binding> bindings() const;
    /// What `name` would reach in the `world.find` or `world.spawn` of one of its scripts.
    [[nodiscard]] Binding bindingOfName(int component, ReferenceKind kind, const std::string& name) const;
    /// Those of `wanted` whose reference now resolves to another target.
    [[nodiscard]] std::vector<Binding> broken(const std::vector<Binding>& wanted) const;

    /// A copy in which as many of `wanted` as possible resolve. Rewrites the text of a script in the scene if
    /// `ownsText` says that no other object has it. Any other script gets values for its properties, and aliases.
    [[nodiscard]] SceneObject redirected(const std::vector<Binding>& wanted,
                                         const std::function<bool(std::size_t component)>& ownsText) const;

private:
    using Keyed = std::map<Binding::Key, IndexedReference>;

    [[nodiscard]] Keyed keyedReferences() const;
    void rewriteTexts(const std::vector<Binding>& wanted, const std::function<bool(std::size_t)>& ownsText,
                      SceneObject& copy) const;
    [[nodiscard]] ValueList pickedItems(const Keyed& references, const IndexedReference& item) const;
    void setValues(const std::vector<Binding>& wanted, SceneObject& copy) const;

    ReferenceIndex& index_;
    ScriptIdResolver& resolver_;
    const SceneObject& listed_;
    const SceneObject& object_;
};

} // namespace fw
