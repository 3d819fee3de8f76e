#include "editor/model/scripts/lua_api.h"

#include "core/script/script_info.h"
#include "editor/model/base/qt_text.h"

#include <QFile>
#include <QRegularExpression>

namespace fw {
namespace {

/// `Vector` for `Vector|VectorLike`, and `Object` for `Object? nil at the top level`.
QString leadingType(const QString& text) {
    static const QRegularExpression type(R"(^\w+(\[\])?)");
    return type.match(text).captured();
}

} // namespace

QString LuaApi::Entry::parameterList() const {
    QStringList names;
    for (const Parameter& parameter : parameters) {
        names << parameter.name;
    }
    return '(' + names.join(", ") + ')';
}

LuaApi::LuaApi() {
    if (QFile file(":/lua/framewalk.lua"); file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        readDeclarations(QString::fromUtf8(file.readAll()));
    }
    readLibraries();
}

void LuaApi::readDeclarations(const QString& text) {
    static const QRegularExpression annotation(R"(^---@(\w+)\s*(.*))");
    static const QRegularExpression function(R"(^function (?:(\w+)([.:]))?(\w+)\((.*)\) end)");
    static const QRegularExpression global(R"(^(\w+) = )");
    QString owner;
    Entry next;
    for (const QString& line : text.split('\n')) {
        if (const auto match = annotation.match(line); match.hasMatch()) {
            readAnnotation(match.captured(1), match.captured(2), owner, next);
            continue;
        }
        if (line.startsWith("---")) {
            next.help = (next.help + ' ' + line.mid(3)).trimmed();
            continue;
        }
        Entry entry = std::exchange(next, {});
        if (const auto match = function.match(line); match.hasMatch()) {
            entry.name = match.captured(3);
            entry.kind = match.captured(2) == ":" ? Entry::Kind::Method : Entry::Kind::Function;
            if (entry.parameters.empty() && !match.captured(4).isEmpty()) {
                entry.parameters.push_back({match.captured(4)});
            }
            members_[match.captured(1)].push_back(std::move(entry));
        } else if (const auto name = global.match(line); name.hasMatch()) {
            entry.name = name.captured(1);
            members_[{}].push_back(std::move(entry));
        }
    }
}

void LuaApi::readAnnotation(const QString& tag, const QString& rest, QString& owner, Entry& next) {
    static const QRegularExpression typed(R"((\w+): (\w+))");
    static const QRegularExpression quoted(R"re("(\w+)")re");
    const QString first = rest.section(' ', 0, 0);
    const QString afterFirst = rest.section(' ', 1);
    if (tag == "class") {
        owner = leadingType(first);
    } else if (tag == "field" && !first.startsWith('[')) {
        members_[owner].push_back({.name = first, .type = leadingType(afterFirst), .help = rest.section(' ', 2)});
    } else if (tag == "param") {
        next.parameters.push_back({first, leadingType(afterFirst)});
    } else if (tag == "return" && next.type.isEmpty()) {
        next.type = leadingType(rest);
        next.help = next.help.isEmpty() ? rest.section(' ', 2) : next.help;
    } else if (tag == "type" && rest.startsWith("fun(")) {
        next.kind = Entry::Kind::Callback;
        for (const QRegularExpressionMatch& match : typed.globalMatch(rest)) {
            next.parameters.push_back({match.captured(1), match.captured(2)});
        }
    } else if (tag == "alias") {
        for (const QRegularExpressionMatch& match : quoted.globalMatch(afterFirst)) {
            choices_[first] << match.captured(1);
        }
    }
}

void LuaApi::readLibraries() {
    // A declared property is the one way in which a top level can tell us something.
    constexpr std::string_view lister = R"lua(
        local names = {}
        local function add(name, value) names[#names + 1] = name .. (type(value) == "function" and "()" or "") end
        for name, value in pairs(_G) do
          add("." .. name, value)
          if type(value) == "table" and name ~= "_G" then
            for key, member in pairs(value) do add(name .. "." .. key, member) end
          end
        end
        properties = {names = table.concat(names, " ")})lua";
    const auto info = describeScript(lister, "libraries");
    const auto* names = info && !info->properties.empty() ? info->properties.front().value.as<std::string>() : nullptr;
    for (const QString& path : names != nullptr ? toQString(*names).split(' ') : QStringList()) {
        const QString owner = path.section('.', 0, 0);
        const QString name = path.section('.', 1).remove("()");
        if (find(owner, name) == nullptr) {
            members_[owner].push_back({.name = name,
                                       .kind = path.endsWith("()") ? Entry::Kind::Function : Entry::Kind::Value,
                                       .help = QObject::tr("Part of Lua 5.4."),
                                       .parameters = {{QString(QChar(0x2026))}}});
        }
    }
}

const std::vector<LuaApi::Entry>& LuaApi::membersOf(const QString& owner) const {
    const auto found = members_.find(owner);
    return found != members_.end() ? found->second : none_;
}

const LuaApi::Entry* LuaApi::find(const QString& owner, const QString& name) const {
    const std::vector<Entry>& members = membersOf(owner);
    const auto found = std::ranges::find(members, name, &Entry::name);
    return found != members.end() ? &*found : nullptr;
}

QStringList LuaApi::choicesOf(const QString& type) const {
    const auto found = choices_.find(type);
    return found != choices_.end() ? found->second : QStringList();
}

} // namespace fw
