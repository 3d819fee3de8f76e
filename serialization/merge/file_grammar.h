#pragma once

#include "serialization/merge/json_items.h"

#include <framewalk/registry.h>

#include <map>

namespace fw {

/// What a JSON value is in a scene or a prefab file.
struct ValueRole {
    enum class Kind : std::uint8_t {
        Other, ///< An object is merged by its keys. Anything else, such as a vector, is one value.
        Code,
        File,
        Settings,
        Prefabs,
        Object,
        Component,
        Override,
        Rule,
        Acceptance,
        // Lists:
        Objects,
        Components,
        Overrides,
        Rules,
        Acceptances,
        Tags,
    };

    Kind kind = Kind::Other;
    std::string detail{}; ///< A component's type, an override's property or a rule's action.

    [[nodiscard]] bool isList() const { return kind >= Kind::Objects; }
    bool operator==(const ValueRole&) const = default;
};

/// All that a merge knows of the format. It works on text, so that what this build does not know is merged too.
class FileGrammar {
public:
    explicit FileGrammar(const Registry& registry);

    [[nodiscard]] static ValueRole roleOf(const ValueRole& container, const JsonItem& item);
    /// What a member that is left out stands for. Empty if that is not known.
    [[nodiscard]] std::string_view defaultOf(const ValueRole& container, const std::string& key) const;
    /// Where a save puts that key among the others.
    [[nodiscard]] std::ptrdiff_t rankOf(const ValueRole& container, std::string_view key) const;
    /// What tells the item from its neighbours in every version. Empty if only its content does.
    [[nodiscard]] std::string identityOf(const ValueRole& container, const JsonItem& item) const;
    /// Whether a string under that key is an object's id.
    [[nodiscard]] bool holdsId(const ValueRole& container, const std::string& key) const;

    /// On one line, without comments, defaults, spellings or the order of keys.
    [[nodiscard]] std::string canonical(std::string_view value, const ValueRole& role) const;
    /// The same for each member of an object.
    [[nodiscard]] std::map<std::string, std::string> canonicalMembers(std::string_view object,
                                                                      const ValueRole& role) const;
    [[nodiscard]] bool meanTheSame(std::string_view one, std::string_view other, const ValueRole& role) const {
        return one == other || canonical(one, role) == canonical(other, role);
    }

private:
    using Defaults = std::map<std::string, std::string>;

    const Registry& registry_;
    std::map<ValueRole::Kind, Defaults> defaults_;
    std::map<std::string, Defaults> componentDefaults_;
};

} // namespace fw
