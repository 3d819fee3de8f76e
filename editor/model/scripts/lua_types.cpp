#include "editor/model/scripts/lua_types.h"

#include "editor/model/scripts/lua_text.h"

#include <QRegularExpression>

namespace fw {
namespace {

constexpr int mostAssignmentsFollowed = 6;

/// The index of the bracket that belongs to the one at `at`, searching in `direction`. -1 if there is none.
qsizetype partnerBracket(const QString& code, qsizetype at, int direction) {
    for (int depth = 0; at >= 0 && at < code.size(); at += direction) {
        depth += code[at] == '(' || code[at] == '[' ? 1 : (code[at] == ')' || code[at] == ']' ? -1 : 0);
        if (depth == 0) {
            return at;
        }
    }
    return -1;
}

QString luaNameAt(const QString& code, qsizetype at) {
    return code.sliced(at, std::find_if_not(code.begin() + at, code.end(), isNameLetter) - code.begin() - at);
}

LuaType itemTypeOf(const LuaType& list) {
    return list.name.endsWith("[]") ? LuaType{list.name.chopped(2)} : LuaType();
}

} // namespace

LuaTypes::LuaTypes(const LuaApi& api, const QString& text) : api_(api), text_(text), code_(bareCode(text)) {}

qsizetype LuaTypes::chainStart(qsizetype end) const {
    qsizetype at = end;
    while (at > 0) {
        const QChar last = code_[at - 1];
        const bool joins = (last == '.' || last == ':') && at > 1 && code_[at - 2] != last && code_[at] != last;
        if (last == ')' || last == ']') {
            at = partnerBracket(code_, at - 1, -1);
            if (at < 0) {
                return end;
            }
        } else if (isNameLetter(last) || joins) {
            --at;
        } else {
            break;
        }
    }
    return at;
}

LuaType LuaTypes::typeOfChain(qsizetype start, qsizetype end, int depth) const {
    if (depth > mostAssignmentsFollowed || start >= end) {
        return {};
    }
    QString name = luaNameAt(code_, start);
    // Of `(a - b)`, the first operand tells.
    LuaType type = code_[start] == '(' ? typeOfChain(start + 1, end, depth + 1) : typeOfName(name, start, depth);
    for (qsizetype at = start + name.size(); at < end;) {
        if (code_[at] == '(' || code_[at] == '[') {
            type = code_[at] == '[' ? itemTypeOf(type) : type;
            const qsizetype closer = partnerBracket(code_, at, 1);
            at = closer < 0 ? end : closer + 1;
            continue;
        }
        name = code_[at] == '.' || code_[at] == ':' ? luaNameAt(code_, at + 1) : QString();
        if (name.isEmpty()) {
            break;
        }
        at += 1 + name.size();
        const LuaApi::Entry* member = type.name.isEmpty() ? nullptr : api_.find(type.name, name);
        member = member != nullptr ? member : api_.find("Object", type.name.isEmpty() ? name : QString());
        type = member != nullptr ? resultOf(*member, at) : typeOfField(name, depth);
    }
    return type;
}

LuaType LuaTypes::resultOf(const LuaApi::Entry& entry, qsizetype afterName) const {
    static const QRegularExpression literal(R"re(\G\s*\(?\s*["']([^"'\n]*))re");
    return {entry.name == "require" ? "module" : entry.type, literal.match(text_, afterName).captured(1)};
}

LuaType LuaTypes::typeOfName(const QString& name, qsizetype at, int depth) const {
    if (name.isEmpty() || name == "self") {
        return {name.isEmpty() ? QString() : "Self"};
    }
    // Not a field of a table's constructor, which follows a brace or a comma.
    const QRegularExpression source(
        QString(R"((?:^|[\n;]|\b(?:local|then|do|else)\s)[ \t]*%1\s*=(?!=)\s*|,\s*%1\s+(in)\s+i?pairs\(\s*)")
            .arg(name));
    QRegularExpressionMatch last;
    for (const QRegularExpressionMatch& match : source.globalMatch(code_)) {
        // Not the assignment that it stands in itself, as in `a = a.parent`.
        last = match.capturedEnd() < at ? match : last;
    }
    if (last.hasMatch()) {
        const LuaType type = typeOfChain(last.capturedEnd(), code_.size(), depth + 1);
        return last.hasCaptured(1) ? itemTypeOf(type) : type;
    }
    if (!api_.membersOf(name).empty() && api_.find({}, name) != nullptr) {
        return {name};
    }
    if (const LuaApi::Entry* global = api_.find({}, name)) {
        return resultOf(*global, at + name.size());
    }
    // The parameter of a callback has its type by its place, whatever it is called.
    const QRegularExpression parameter(QString(R"(\bfunction\s+(\w+)\s*\(\s*(\w+\s*,\s*)?%1\s*[,)])").arg(name));
    LuaType type;
    for (const QRegularExpressionMatch& match : parameter.globalMatch(code_)) {
        const LuaApi::Entry* callback = api_.find({}, match.captured(1));
        const std::size_t index = match.hasCaptured(2) ? 1 : 0;
        if (match.capturedStart() < at && callback != nullptr && index < callback->parameters.size()) {
            type = {callback->parameters[index].type};
        }
    }
    return type;
}

/// By the first thing of a known type that anything gives a field of that name: `properties`, or `self.name = ...`.
LuaType LuaTypes::typeOfField(const QString& name, int depth) const {
    constexpr int mostTried = 3;
    int tried = 0;
    const QRegularExpression assignment(QString(R"((?:\.|[{,]\s*)%1\s*=(?!=)\s*)").arg(name));
    for (const QRegularExpressionMatch& match : assignment.globalMatch(code_)) {
        LuaType type = typeOfChain(match.capturedEnd(), code_.size(), depth + 2);
        if (!type.name.isEmpty() || ++tried == mostTried) {
            return type;
        }
    }
    return {};
}

} // namespace fw
