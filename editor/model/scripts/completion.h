#pragma once

#include "editor/model/scripts/lua_api.h"

#include <optional>

namespace fw {

class OpenProject;
class SceneDocument;
class ScriptLibrary;

struct Completion {
    enum class Kind : std::uint8_t { Function, Field, Keyword, Word, Name };

    QString text;
    Kind kind = Kind::Word;
    QString detail{}; ///< Shown after it: its parameters, its type, or the name of the object with that id.
    QString help{};
    QString suffix{}; ///< Inserted after it: a callback's parameters.
};

struct Completions {
    qsizetype start = 0; ///< A choice replaces the text from here to the cursor.
    std::vector<Completion> items{};
    /// Worth showing unasked: enough has been typed, and it is not yet a whole word that fits.
    bool eager = false;
};

/// Proposes what may follow at a place in a script.
class Completer {
public:
    Completer(const SceneDocument& document, const OpenProject& project, ScriptLibrary& scripts)
        : document_(document), project_(project), scripts_(scripts) {}

    [[nodiscard]] Completions complete(const QString& text, qsizetype cursor);

private:
    using List = std::vector<Completion>;

    [[nodiscard]] List membersAt(const QString& text, qsizetype separator, qsizetype cursor);
    [[nodiscard]] List moduleMembers(const QString& name);
    [[nodiscard]] List globalsAt(const QString& text, qsizetype start, qsizetype cursor);
    [[nodiscard]] List stringsAfter(const QString& before); ///< In completion_strings.cpp.
    [[nodiscard]] const LuaApi& api() { return api_ ? *api_ : api_.emplace(); }

    const SceneDocument& document_;
    const OpenProject& project_;
    ScriptLibrary& scripts_;
    std::optional<LuaApi> api_;
};

} // namespace fw
