#pragma once

#include <QStringList>
#include <map>
#include <vector>

namespace fw {

/// What a script can use: Framewalk's part as `resources/lua/framewalk.lua` declares it, and Lua's as the sandbox has
/// it.
class LuaApi {
public:
    struct Parameter {
        QString name;
        QString type{};
    };

    struct Entry {
        enum class Kind : std::uint8_t { Value, Function, Method, Callback };

        QString name;
        Kind kind = Kind::Value;
        QString type{}; ///< Of a value, or of a function's first result: `Object`, or `Object[]` for a list.
        QString help{};
        std::vector<Parameter> parameters{};

        [[nodiscard]] QString parameterList() const; ///< `(self, dt)`
    };

    LuaApi();

    /// Of a class such as `Object`, or of a global table such as `world`. The empty name gives the globals.
    [[nodiscard]] const std::vector<Entry>& membersOf(const QString& owner) const;
    [[nodiscard]] const Entry* find(const QString& owner, const QString& name) const; ///< Null if there is none.
    [[nodiscard]] QStringList choicesOf(const QString& type) const; ///< The strings that an alias allows.

private:
    void readDeclarations(const QString& text);
    void readAnnotation(const QString& tag, const QString& rest, QString& owner, Entry& next);
    void readLibraries();

    std::map<QString, std::vector<Entry>> members_;
    std::map<QString, QStringList> choices_;
    std::vector<Entry> none_;
};

} // namespace fw
