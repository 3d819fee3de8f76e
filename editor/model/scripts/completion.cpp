#include "editor/model/scripts/completion.h"

#include "core/script/module_files.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/lua_types.h"
#include "editor/model/scripts/script_library.h"

#include <framewalk/registry.h>

#include <QRegularExpression>
#include <QSet>

namespace fw {
namespace {

using ApiKind = LuaApi::Entry::Kind;

Completion completionOf(const LuaApi::Entry& entry) {
    if (entry.kind == ApiKind::Value) {
        return {entry.name, Completion::Kind::Field, entry.type.isEmpty() ? QString() : ": " + entry.type, entry.help};
    }
    const QString result = entry.type.isEmpty() ? QString() : QStringLiteral(u" → ") + entry.type;
    return {entry.name, Completion::Kind::Function, entry.parameterList() + result, entry.help};
}

/// Adds what the pattern's first group matches, but not the word that is being typed, which ends at `cursor`.
void addMatches(std::vector<Completion>& list, const QString& code, const QString& pattern, qsizetype cursor,
                Completion::Kind kind) {
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(code)) {
        if (match.capturedStart(1) > cursor || match.capturedEnd(1) < cursor) {
            list.push_back({match.captured(1), kind, match.captured(2).simplified()});
        }
    }
}

/// The keys of the table whose constructor opens at `brace`.
void addTableKeys(std::vector<Completion>& list, const QString& code, qsizetype brace, const QString& help) {
    static const QRegularExpression token(R"(([{(])|([})])|([A-Za-z_]\w*)\s*=(?!=))");
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(code, brace)) {
        depth += match.hasCaptured(1) ? 1 : (match.hasCaptured(2) ? -1 : 0);
        if (depth == 0) {
            break;
        }
        if (depth == 1 && match.hasCaptured(3)) {
            list.push_back({match.captured(3), Completion::Kind::Field, {}, help});
        }
    }
}

/// What the script itself puts into the table that it calls `owner`, or reads from it.
void addUsedMembers(std::vector<Completion>& list, const QString& code, const QString& owner, qsizetype cursor) {
    const QString name = R"((?<![\w.]))" + QRegularExpression::escape(owner);
    addMatches(list, code, R"(\bfunction\s+)" + name + R"([.:](\w+)\s*(\([^()]*\)))", cursor,
               Completion::Kind::Function);
    if (const auto table = QRegularExpression(name + R"(\s*=\s*(\{))").match(code); table.hasMatch()) {
        addTableKeys(list, code, table.capturedStart(1), {});
    }
    addMatches(list, code, name + R"(\.([A-Za-z_]\w*))", cursor, Completion::Kind::Field);
}

/// Those that begin as typed come first. Each text is kept once.
std::vector<Completion> matching(const std::vector<Completion>& all, const QString& typed, bool anywhere) {
    constexpr std::size_t mostProposed = 300;
    std::array<std::vector<Completion>, 3> ranks;
    QSet<QString> seen;
    for (const Completion& item : all) {
        const bool begins = item.text.startsWith(typed, Qt::CaseInsensitive);
        const bool holds =
            anywhere && (item.text.contains(typed, Qt::CaseInsensitive) ||
                         (item.kind == Completion::Kind::Name && item.detail.contains(typed, Qt::CaseInsensitive)));
        if ((begins || holds) && !seen.contains(item.text)) {
            seen.insert(item.text);
            ranks.at(item.text.startsWith(typed) ? 0 : (begins ? 1 : 2)).push_back(item);
        }
    }
    std::vector<Completion> found;
    for (const std::vector<Completion>& rank : ranks) {
        std::copy_n(rank.begin(), std::min(rank.size(), mostProposed - found.size()), std::back_inserter(found));
    }
    std::stable_partition(found.begin(), found.end(), [&](const Completion& item) { return item.text == typed; });
    return found;
}

} // namespace

Completions Completer::complete(const QString& text, qsizetype cursor) {
    const QString before = text.left(cursor);
    Completions result{.start = cursor};
    List all;
    qsizetype lettersNeeded = 0;
    const qsizetype literal = openLiteralStart(before);
    if (literal >= 0) {
        result.start = literal + 1;
        all = text[literal] == '"' || text[literal] == '\'' ? stringsAfter(text.left(literal)) : List();
    } else {
        while (result.start > 0 && isNameLetter(text[result.start - 1])) {
            --result.start;
        }
        const QStringView lead = QStringView(text).left(result.start);
        if (result.start < cursor && text[result.start].isDigit()) {
            return {};
        }
        const bool isMember =
            (lead.endsWith('.') || lead.endsWith(':')) && !lead.endsWith(u"..") && !lead.endsWith(u"::");
        lettersNeeded = isMember ? 0 : 2;
        all = isMember ? membersAt(text, result.start - 1, cursor) : globalsAt(text, result.start, cursor);
    }
    const QString typed = before.mid(result.start);
    result.items = matching(all, typed, lettersNeeded == 0 && typed.size() > 1);
    result.eager = !result.items.empty() && typed.size() >= lettersNeeded &&
                   (result.items.front().text != typed || !result.items.front().suffix.isEmpty()) &&
                   !(cursor < text.size() && isNameLetter(text[cursor]));
    return result;
}

Completer::List Completer::membersAt(const QString& text, qsizetype separator, qsizetype cursor) {
    const LuaTypes types(api(), text);
    const QString& code = types.code();
    const qsizetype start = types.chainStart(separator);
    if (start == separator || code[start].isDigit()) {
        return {};
    }
    const LuaType type = types.typeOfChain(start, separator);
    const bool isCall = text[separator] == ':';
    List list = type.name == "module" ? moduleMembers(type.argument) : List();
    if (const auto declared = QRegularExpression(R"(\bproperties\s*=\s*(\{))").match(code);
        type.name == "Self" && !isCall && declared.hasMatch()) {
        addTableKeys(list, code, declared.capturedStart(1), QObject::tr("A declared property."));
    }
    const ComponentType* component =
        type.name == "Component" && !isCall ? document_.registry().find(type.argument.toStdString()) : nullptr;
    for (const PropertyInfo& property :
         component != nullptr ? std::span(component->properties) : std::span<const PropertyInfo>()) {
        list.push_back({toQString(property.name), Completion::Kind::Field, {}, toQString(property.help)});
    }
    // Most things whose type the text does not tell are objects.
    const QStringList owners = !type.name.isEmpty() ? QStringList{type.name}
                               : isCall             ? QStringList{"Object", "Vector", "Component"}
                                                    : QStringList();
    for (const QString& owner : owners) {
        for (const LuaApi::Entry& entry : api().membersOf(owner)) {
            if ((entry.kind == ApiKind::Method) == isCall) {
                list.push_back(completionOf(entry));
            }
        }
    }
    if (type.name.isEmpty() || type.name == "Self" || type.name == "Component") {
        List used;
        addUsedMembers(used, code, code.sliced(start, separator - start), cursor);
        std::erase_if(used, [&](const Completion& item) { return isCall && item.kind != Completion::Kind::Function; });
        list.insert(type.name.isEmpty() ? list.begin() : list.end(), used.begin(), used.end());
    }
    return list;
}

Completer::List Completer::moduleMembers(const QString& name) {
    static const QRegularExpression returned(R"((?:^|\n)return\s*(?:(\{)|([A-Za-z_]\w*)))");
    const auto file = ModuleFiles{SceneFolder(document_.header())}.fileOf(name.toStdString());
    const QString code = bareCode(file ? scripts_.currentText(file->path).value_or(QString()) : QString());
    List list;
    if (const auto match = returned.match(code); match.hasCaptured(1)) {
        addTableKeys(list, code, match.capturedStart(1), {});
    } else if (match.hasMatch()) {
        addUsedMembers(list, code, match.captured(2), -1);
    }
    for (Completion& item : list) {
        item.help = QObject::tr("From the module %1.").arg(name);
    }
    return list;
}

Completer::List Completer::globalsAt(const QString& text, qsizetype start, qsizetype cursor) {
    static const QRegularExpression definesGlobal(R"((?:^|\n)[ \t]*function\s+\z)");
    static const QRegularExpression invents(
        R"((?:\b(?:local|for)\s+(?:\w+\s*,\s*)*|\blocal\s+function\s+|\bfunction\b[^()\n]*\([^()]*)\z)");
    const QString code = bareCode(text);
    const qsizetype lineStart = start == 0 ? 0 : code.lastIndexOf('\n', start - 1) + 1;
    const QString lead = code.sliced(lineStart, start - lineStart);
    if (invents.match(lead).hasMatch()) {
        return lead.trimmed() == "local" ? List{{"function", Completion::Kind::Keyword}} : List();
    }
    const bool defines = definesGlobal.match(lead).hasMatch();
    List list;
    for (const QString& keyword : defines ? QStringList() : QString(luaKeywords).split(' ')) {
        list.push_back({keyword, Completion::Kind::Keyword});
    }
    for (const LuaApi::Entry& entry : api().membersOf({})) {
        if ((entry.kind == ApiKind::Callback) == defines) {
            Completion& item = list.emplace_back(completionOf(entry));
            item.suffix = defines && !QStringView(code).mid(cursor).startsWith('(') ? entry.parameterList() : QString();
            item.help = defines && item.help.isEmpty() ? QObject::tr("A callback.") : item.help;
        }
    }
    if (!defines) {
        addMatches(list, code, R"(\bfunction\s+(\w+)\s*(\([^()]*\)))", cursor, Completion::Kind::Function);
        addMatches(list, code, R"((?<![\w:])(?<![^.]\.)([A-Za-z_]\w*))", cursor, Completion::Kind::Word);
    }
    return list;
}

} // namespace fw
