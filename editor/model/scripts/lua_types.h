#pragma once

#include "editor/model/scripts/lua_api.h"

namespace fw {

/// What an expression probably is. Empty if the text does not tell.
struct LuaType {
    QString name{};     ///< An owner in the `LuaApi`, a list of one such as `Object[]`, or `module`.
    QString argument{}; ///< The module's name, or a `Component`'s type.
};

/// Guesses types from the API's declarations and the script's assignments. The script need not compile.
class LuaTypes {
public:
    LuaTypes(const LuaApi& api, const QString& text); ///< Both must outlive it.

    [[nodiscard]] const QString& code() const { return code_; } ///< As `bareCode` gives it.
    /// Where the names, calls and indexes begin that end at `end`: `world` in `x = world.find(id).parent`.
    /// `end` itself if there are none.
    [[nodiscard]] qsizetype chainStart(qsizetype end) const;
    [[nodiscard]] LuaType typeOfChain(qsizetype start, qsizetype end, int depth = 0) const;

private:
    [[nodiscard]] LuaType typeOfName(const QString& name, qsizetype at, int depth) const;
    [[nodiscard]] LuaType typeOfField(const QString& name, int depth) const;
    [[nodiscard]] LuaType resultOf(const LuaApi::Entry& entry, qsizetype afterName) const;

    const LuaApi& api_;
    const QString& text_;
    QString code_;
};

[[nodiscard]] inline bool isNameLetter(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_';
}

} // namespace fw
