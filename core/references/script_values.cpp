#include "core/references/script_values.h"

#include <framewalk/lifecycle.h>

#include <array>

namespace fw {
namespace {

bool isVariableToken(std::string_view token) {
    return lua::isNameToken(token) && !lua::isKeywordToken(token);
}

ExpressionKind kindOfMember(ExpressionKind table, std::string_view name) {
    struct Member {
        ExpressionKind table;
        std::string_view name;
        ExpressionKind kind;
    };
    static constexpr auto members = std::to_array<Member>({
        {ExpressionKind::Globals, "world", ExpressionKind::World},
        {ExpressionKind::Globals, "objectRef", ExpressionKind::ObjectRef},
        {ExpressionKind::Globals, "prefabRef", ExpressionKind::PrefabRef},
        {ExpressionKind::Globals, "require", ExpressionKind::Require},
        {ExpressionKind::Globals, "_G", ExpressionKind::Globals},
        {ExpressionKind::Globals, "_ENV", ExpressionKind::Globals},
        {ExpressionKind::World, "find", ExpressionKind::Find},
        {ExpressionKind::World, "spawn", ExpressionKind::Spawn},
        {ExpressionKind::World, "loadScene", ExpressionKind::LoadScene},
        {ExpressionKind::World, "findByName", ExpressionKind::FindByName},
        {ExpressionKind::World, "findTagged", ExpressionKind::FindTagged},
        {ExpressionKind::World, "camera", ExpressionKind::ObjectGetter},
        {ExpressionKind::World, "objects", ExpressionKind::ObjectsGetter},
        {ExpressionKind::World, "castRay", ExpressionKind::ObjectHolderGetter},
        {ExpressionKind::World, "currentComponent", ExpressionKind::ObjectHolderGetter},
        {ExpressionKind::Object, "id", ExpressionKind::Id},
        {ExpressionKind::Object, "parent", ExpressionKind::Object},
        {ExpressionKind::Object, "children", ExpressionKind::ObjectsGetter},
        {ExpressionKind::Object, "component", ExpressionKind::ObjectHolderGetter},
        {ExpressionKind::ObjectHolder, "object", ExpressionKind::Object},
        {ExpressionKind::Event, "sender", ExpressionKind::Object},
    });
    for (const Member& member : members) {
        if (member.table == table && member.name == name) {
            return member.kind;
        }
    }
    return name == "id" ? ExpressionKind::PossibleId : ExpressionKind::Other;
}

ExpressionKind kindOfResult(ExpressionKind function) {
    switch (function) {
    case ExpressionKind::Find:
    case ExpressionKind::Spawn:
    case ExpressionKind::FindByName:
    case ExpressionKind::ObjectGetter:
        return ExpressionKind::Object;
    case ExpressionKind::FindTagged:
    case ExpressionKind::ObjectsGetter:
        return ExpressionKind::Objects;
    case ExpressionKind::ObjectHolderGetter:
        return ExpressionKind::ObjectHolder;
    default:
        return ExpressionKind::Other;
    }
}

/// The kind of a value that may be replaced by another. An alias of an API function or table keeps its kind.
ExpressionKind uncertainKind(ExpressionKind kind) {
    if (kind == ExpressionKind::Id || kind == ExpressionKind::PossibleId) {
        return ExpressionKind::PossibleId;
    }
    return kind < ExpressionKind::Object ? kind : ExpressionKind::Other;
}

} // namespace

ScriptValues::ScriptValues(const lua::Tokens& tokens)
    : tokens_(tokens), matchingBrackets_(tokens.size(), tokens.size()) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (lua::isTokenAmong(text(at), {"(", "[", "{", "function", "do", "if", "repeat"})) {
            open.push_back(at);
        } else if (!open.empty() && lua::isTokenAmong(text(at), {")", "]", "}", "end", "until"})) {
            matchingBrackets_[at] = open.back();
            matchingBrackets_[open.back()] = at;
            open.pop_back();
        } else if (text(at) == "=" && (open.empty() || text(open.back()) != "{")) {
            noteAssignment(at);
        }
    }
}

/// Reads `a, b.c[1], d =` backwards.
void ScriptValues::noteAssignment(std::size_t equals) {
    std::vector<std::string_view> names;
    std::size_t at = equals;
    do {
        --at;
        if (isVariableToken(text(at)) && text(at - 1) != ".") {
            names.push_back(text(at));
        }
        while (text(at - 1) == "." || (lua::isTokenAmong(text(at), {"]", ")"}) && matchingBrackets_[at] < at)) {
            at = lua::isNameToken(text(at)) || matchingBrackets_[at] > at ? at - 2 : matchingBrackets_[at] - 1;
        }
        --at;
    } while (text(at) == ",");
    if (text(at) != "local" && text(at) != "for") {
        assigned_.insert(names.begin(), names.end());
    }
}

ExpressionKind ScriptValues::variableAt(std::size_t at) const {
    if (const auto declared = variables_.find(text(at)); declared != variables_.end()) {
        for (auto each = declared->second.rbegin(); each != declared->second.rend(); ++each) {
            if (each->from <= at) {
                return assigned_.contains(text(at)) ? uncertainKind(each->kind) : each->kind;
            }
        }
    }
    return kindOfMember(ExpressionKind::Globals, text(at));
}

bool ScriptValues::startsOperand(std::size_t at) const {
    const std::string_view before = text(at - 1);
    if (text(at) == "(" || lua::isStringToken(text(at))) {
        return !isVariableToken(before) && !lua::isStringToken(before) && !lua::isTokenAmong(before, {")", "]", "}"});
    }
    return isVariableToken(text(at)) && before != "." && before != ":";
}

ScriptValues::Expression ScriptValues::pathAt(std::size_t at) const {
    Expression path{variableAt(at), at + 1};
    while (path.kind != ExpressionKind::Other) {
        if (text(path.end) == ".") {
            path = {kindOfMember(path.kind, text(path.end + 1)), path.end + 2};
        } else if (text(path.end) == "[" && text(path.end + 2) == "]") {
            path = {kindOfMember(path.kind, lua::decodeString(text(path.end + 1)).value_or("")), path.end + 3};
        } else {
            break;
        }
    }
    return path;
}

ScriptValues::Expression ScriptValues::operandAt(std::size_t at, int depth) const {
    constexpr int mostBrackets = 8;
    Expression value{ExpressionKind::Other, at + 1};
    if (text(at) == "(") {
        const Expression inner = depth < mostBrackets ? operandAt(at + 1, depth + 1) : value;
        value = {inner.end == matchingBrackets_[at] ? inner.kind : ExpressionKind::Other, matchingBrackets_[at] + 1};
    } else if (isVariableToken(text(at))) {
        value.kind = variableAt(at);
    } else {
        return {ExpressionKind::Other, text(at) == "{" ? matchingBrackets_[at] + 1 : at + 1};
    }
    for (;;) {
        const std::size_t next = value.end;
        if (text(next) == "." || text(next) == ":") {
            value = {kindOfMember(value.kind, text(next + 1)), next + 2};
        } else if (text(next) == "[") {
            const auto name = matchingBrackets_[next] == next + 2 ? lua::decodeString(text(next + 1)) : std::nullopt;
            const ExpressionKind item =
                value.kind == ExpressionKind::Objects ? ExpressionKind::Object : ExpressionKind::Other;
            value = {name ? kindOfMember(value.kind, *name) : item, matchingBrackets_[next] + 1};
        } else if (text(next) == "(" || text(next) == "{") {
            value = {kindOfResult(value.kind), matchingBrackets_[next] + 1};
        } else if (lua::isStringToken(text(next))) {
            value = {kindOfResult(value.kind), next + 1};
        } else {
            return value;
        }
    }
}

/// What a variable gets from the expression that starts there.
ScriptValues::Expression ScriptValues::valueAt(std::size_t at) const {
    const Expression first = operandAt(at);
    const std::string_view next = text(first.end);
    const bool goesOn =
        next == "and" || next == "or" || lua::isComparisonToken(next) || lua::bindsTighterThanComparison(next);
    return {goesOn ? uncertainKind(first.kind) : first.kind, first.end};
}

/// Known only for a callback: `function onEvent(` or `onEvent = function(`.
std::vector<ExpressionKind> ScriptValues::parametersOf(std::size_t function) const {
    const bool isAssigned = text(function + 1) == "(" && text(function - 1) == "=" &&
                            assigned_.contains(text(function - 2)) && text(function - 3) != ".";
    const std::string_view name = isAssigned ? text(function - 2) : text(function + 2) == "(" ? text(function + 1) : "";
    const auto local = variables_.find(name);
    const auto callback = local == variables_.end() || local->second.empty() ? fromName<Callback>(name) : std::nullopt;
    if (!callback) {
        return {};
    }
    return {ExpressionKind::ObjectHolder, callback == Callback::OnCollision ? ExpressionKind::Object
                                          : callback == Callback::OnEvent   ? ExpressionKind::Event
                                                                            : ExpressionKind::Other};
}

/// Known only for `in ipairs(objects)` and `in pairs(objects)`.
std::vector<ExpressionKind> ScriptValues::loopValuesAt(std::size_t in) const {
    if (text(in) != "in" || !lua::isTokenAmong(text(in + 1), {"ipairs", "pairs"}) || text(in + 2) != "(") {
        return {};
    }
    return {ExpressionKind::Other,
            valueAt(in + 3).kind == ExpressionKind::Objects ? ExpressionKind::Object : ExpressionKind::Other};
}

void ScriptValues::declare(std::string_view name, Variable variable) {
    variables_[name].push_back(variable);
    blocks_.back().push_back(name);
}

/// Reads `a, b <const>, c` and moves past it.
std::vector<std::string_view> ScriptValues::readNameList(std::size_t& at) const {
    std::vector<std::string_view> names;
    for (bool more = true; more && lua::isNameToken(text(at)); at += more ? 1 : 0) {
        names.push_back(text(at));
        at += text(at + 1) == "<" ? 4 : 1;
        more = text(at) == ",";
    }
    return names;
}

void ScriptValues::declareLocals(std::size_t at) {
    if (text(at) == "function") {
        declare(text(at + 1), {ExpressionKind::Other, at});
        return;
    }
    const std::vector<std::string_view> names = readNameList(at);
    std::vector<ExpressionKind> values;
    for (std::string_view before = "="; values.size() < names.size() && text(at) == before; before = ",") {
        const Expression value = valueAt(at + 1);
        values.push_back(value.kind);
        at = value.end;
    }
    values.resize(names.size(), ExpressionKind::Other);
    for (std::size_t index = 0; index < names.size(); ++index) {
        declare(names[index], {values[index], at});
    }
}

void ScriptValues::closeBlock() {
    if (blocks_.size() > 1) {
        for (const std::string_view name : blocks_.back()) {
            variables_[name].pop_back();
        }
        blocks_.pop_back();
    }
}

bool ScriptValues::track(std::size_t at) {
    const std::string_view word = text(at);
    const bool closes = word == "end" || word == "until" || word == "else" || word == "elseif";
    const bool opens = word == "function" || word == "do" || word == "then" || word == "else" || word == "repeat";
    if (closes) {
        closeBlock();
    }
    std::size_t next = at + 1;
    if (word == "function") {
        while (text(next) == "." || text(next) == ":" || (lua::isNameToken(text(next)) && text(next) != word)) {
            ++next;
        }
        pendingNames_ = readNameList(++next);
        pendingKinds_ = parametersOf(at);
    } else if (word == "for") {
        pendingNames_ = readNameList(next);
        pendingKinds_ = loopValuesAt(next);
    } else if (word == "local") {
        declareLocals(next);
    } else if (text(next) == "=" && lua::isNameToken(word) &&
               !lua::isTokenAmong(text(at - 1), {"local", ",", "{", ".", ":"})) {
        if (const Expression value = valueAt(at + 2); uncertainKind(value.kind) != ExpressionKind::Other) {
            declare(word, {uncertainKind(value.kind), value.end});
        }
    }
    if (opens) {
        blocks_.emplace_back();
        pendingKinds_.resize(pendingNames_.size(), ExpressionKind::Other);
        for (std::size_t index = 0; index < pendingNames_.size(); ++index) {
            declare(pendingNames_[index], {pendingKinds_[index], at});
        }
        pendingNames_.clear();
    }
    return opens || closes || word == "for" || word == "local";
}

} // namespace fw
