#pragma once

#include "core/scene/references.h"
#include "serialization/merge/file_grammar.h"

namespace fw {

/// A string that names an object or a prefab.
struct Mention {
    enum class Kind : std::uint8_t {
        Id, ///< An object's own.
        Parent,
        Object,
        PossibleObject, ///< In a script's text or properties, where only the script tells what it means.
        Prefab,
    };

    Kind kind;
    std::string name;
    std::string_view literal; ///< The JSON string that holds it.
};

/// In the order of the text.
[[nodiscard]] std::vector<Mention> mentionsIn(std::string_view value, const ValueRole& role,
                                              const FileGrammar& grammar);

/// The value with those ids changed, wherever it surely means an object.
[[nodiscard]] std::string withNewIds(std::string_view value, const ValueRole& role, const FileGrammar& grammar,
                                     const NewIds& newIds);

} // namespace fw
