#include "core/references/script_values.h"

#include "core/references/token_text.h"

#include <framewalk/lifecycle.h>

#include <algorithm>
#include <array>
#include <utility>

namespace fw {
namespace {

bool isTokenAmong(std::string_view token, std::initializer_list<std::string_view> tokens) {
    return std::ranges::find(tokens, token) != tokens.end();
}

bool isVariableToken(std::string_view token) {
    return isNameToken(token) && !isKeywordToken(token);
}

Holds heldByMember(Holds table, std::string_view name) {
    struct Member {
        Holds table;
        std::string_view name;
        Holds holds;
    };
    static constexpr auto members = std::to_array<Member>({
        {Holds::Globals, "world", Holds::World},
        {Holds::Globals, "objectRef", Holds::ObjectRef},
        {Holds::Globals, "prefabRef", Holds::PrefabRef},
        {Holds::Globals, "_G", Holds::Globals},
        {Holds::Globals, "_ENV", Holds::Globals},
        {Holds::World, "find", Holds::Find},
        {Holds::World, "spawn", Holds::Spawn},
        {Holds::World, "camera", Holds::ObjectGetter},
        {Holds::World, "objects", Holds::ObjectsGetter},
        {Holds::World, "castRay", Holds::ObjectHolderGetter},
        {Holds::World, "currentComponent", Holds::ObjectHolderGetter},
        {Holds::Object, "id", Holds::Id},
        {Holds::Object, "parent", Holds::Object},
        {Holds::Object, "children", Holds::ObjectsGetter},
        {Holds::Object, "component", Holds::ObjectHolderGetter},
        {Holds::ObjectHolder, "object", Holds::Object},
        {Holds::Event, "sender", Holds::Object},
    });
    for (const Member& member : members) {
        if (member.table == table && member.name == name) {
            return member.holds;
        }
    }
    return name == "id" ? Holds::PossibleId : Holds::Other;
}

Holds heldByResult(Holds function) {
    switch (function) {
    case Holds::Find:
    case Holds::Spawn:
    case Holds::ObjectGetter:
        return Holds::Object;
    case Holds::ObjectsGetter:
        return Holds::Objects;
    case Holds::ObjectHolderGetter:
        return Holds::ObjectHolder;
    default:
        return Holds::Other;
    }
}

/// For a value that something else may take the place of. A name for a part of the API is still believed.
Holds heldInDoubt(Holds holds) {
    if (holds == Holds::Id || holds == Holds::PossibleId) {
        return Holds::PossibleId;
    }
    return holds < Holds::Object ? holds : Holds::Other;
}

} // namespace

bool bindsTighterThanComparison(std::string_view token) {
    return isTokenAmong(token, {"..", "+", "-", "*", "/", "//", "%", "^", "#", "~", "&", "|", "<<", ">>", "not"});
}

bool isComparisonToken(std::string_view token) {
    return isTokenAmong(token, {"==", "~=", "<", ">", "<=", ">="});
}

ScriptValues::ScriptValues(const lua::Tokens& tokens) : tokens_(tokens), partners_(tokens.size(), tokens.size()) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (isTokenAmong(text(at), {"(", "[", "{", "function", "do", "if", "repeat"})) {
            open.push_back(at);
        } else if (!open.empty() && isTokenAmong(text(at), {")", "]", "}", "end", "until"})) {
            partners_[at] = open.back();
            partners_[open.back()] = at;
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
        while (text(at - 1) == "." || (isTokenAmong(text(at), {"]", ")"}) && partners_[at] < at)) {
            at = isNameToken(text(at)) || partners_[at] > at ? at - 2 : partners_[at] - 1;
        }
        --at;
    } while (text(at) == ",");
    if (text(at) != "local" && text(at) != "for") {
        assigned_.insert(names.begin(), names.end());
    }
}

Holds ScriptValues::variableAt(std::size_t at) const {
    if (const auto declared = variables_.find(text(at)); declared != variables_.end()) {
        for (auto each = declared->second.rbegin(); each != declared->second.rend(); ++each) {
            if (each->from <= at) {
                return assigned_.contains(text(at)) ? heldInDoubt(each->holds) : each->holds;
            }
        }
    }
    return heldByMember(Holds::Globals, text(at));
}

bool ScriptValues::startsOperand(std::size_t at) const {
    const std::string_view before = text(at - 1);
    if (text(at) == "(" || isStringToken(text(at))) {
        return !isVariableToken(before) && !isStringToken(before) && !isTokenAmong(before, {")", "]", "}"});
    }
    return isVariableToken(text(at)) && before != "." && before != ":";
}

ScriptValues::Expression ScriptValues::pathAt(std::size_t at) const {
    Expression path{variableAt(at), at + 1};
    while (path.holds != Holds::Other) {
        if (text(path.end) == ".") {
            path = {heldByMember(path.holds, text(path.end + 1)), path.end + 2};
        } else if (text(path.end) == "[" && text(path.end + 2) == "]") {
            path = {heldByMember(path.holds, decodeString(text(path.end + 1)).value_or("")), path.end + 3};
        } else {
            break;
        }
    }
    return path;
}

ScriptValues::Expression ScriptValues::operandAt(std::size_t at, int depth) const {
    constexpr int mostBrackets = 8;
    Expression value{Holds::Other, at + 1};
    if (text(at) == "(") {
        const Expression inner = depth < mostBrackets ? operandAt(at + 1, depth + 1) : value;
        value = {inner.end == partners_[at] ? inner.holds : Holds::Other, partners_[at] + 1};
    } else if (isVariableToken(text(at))) {
        value.holds = variableAt(at);
    } else {
        return {Holds::Other, text(at) == "{" ? partners_[at] + 1 : at + 1};
    }
    for (;;) {
        const std::size_t next = value.end;
        if (text(next) == "." || text(next) == ":") {
            value = {heldByMember(value.holds, text(next + 1)), next + 2};
        } else if (text(next) == "[") {
            const auto name = partners_[next] == next + 2 ? decodeString(text(next + 1)) : std::nullopt;
            const Holds item = value.holds == Holds::Objects ? Holds::Object : Holds::Other;
            value = {name ? heldByMember(value.holds, *name) : item, partners_[next] + 1};
        } else if (text(next) == "(" || text(next) == "{") {
            value = {heldByResult(value.holds), partners_[next] + 1};
        } else if (isStringToken(text(next))) {
            value = {heldByResult(value.holds), next + 1};
        } else {
            return value;
        }
    }
}

/// What a variable gets from the expression that starts there.
ScriptValues::Expression ScriptValues::valueAt(std::size_t at) const {
    const Expression first = operandAt(at);
    const std::string_view next = text(first.end);
    const bool goesOn = next == "and" || next == "or" || isComparisonToken(next) || bindsTighterThanComparison(next);
    return {goesOn ? heldInDoubt(first.holds) : first.holds, first.end};
}

/// Known only for a callback: `function onEvent(` or `onEvent = function(`.
std::vector<Holds> ScriptValues::parametersOf(std::size_t function) const {
    const bool isAssigned = text(function + 1) == "(" && text(function - 1) == "=" &&
                            assigned_.contains(text(function - 2)) && text(function - 3) != ".";
    const std::string_view name = isAssigned ? text(function - 2) : text(function + 2) == "(" ? text(function + 1) : "";
    const auto local = variables_.find(name);
    const auto callback = local == variables_.end() || local->second.empty() ? fromName<Callback>(name) : std::nullopt;
    if (!callback) {
        return {};
    }
    return {Holds::ObjectHolder, callback == Callback::OnCollision ? Holds::Object
                                 : callback == Callback::OnEvent   ? Holds::Event
                                                                   : Holds::Other};
}

/// Known only for `in ipairs(objects)` and `in pairs(objects)`.
std::vector<Holds> ScriptValues::loopValuesAt(std::size_t in) const {
    if (text(in) != "in" || !isTokenAmong(text(in + 1), {"ipairs", "pairs"}) || text(in + 2) != "(") {
        return {};
    }
    return {Holds::Other, valueAt(in + 3).holds == Holds::Objects ? Holds::Object : Holds::Other};
}

void ScriptValues::declare(std::string_view name, Variable variable) {
    variables_[name].push_back(variable);
    blocks_.back().push_back(name);
}

/// Reads `a, b <const>, c` and moves past it.
std::vector<std::string_view> ScriptValues::readNameList(std::size_t& at) const {
    std::vector<std::string_view> names;
    for (bool more = true; more && isNameToken(text(at)); at += more ? 1 : 0) {
        names.push_back(text(at));
        at += text(at + 1) == "<" ? 4 : 1;
        more = text(at) == ",";
    }
    return names;
}

void ScriptValues::declareLocals(std::size_t at) {
    if (text(at) == "function") {
        declare(text(at + 1), {Holds::Other, at});
        return;
    }
    const std::vector<std::string_view> names = readNameList(at);
    std::vector<Holds> values;
    for (std::string_view before = "="; values.size() < names.size() && text(at) == before; before = ",") {
        const Expression value = valueAt(at + 1);
        values.push_back(value.holds);
        at = value.end;
    }
    values.resize(names.size(), Holds::Other);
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
        while (text(next) == "." || text(next) == ":" || (isNameToken(text(next)) && text(next) != word)) {
            ++next;
        }
        waiting_ = readNameList(++next);
        waitingValues_ = parametersOf(at);
    } else if (word == "for") {
        waiting_ = readNameList(next);
        waitingValues_ = loopValuesAt(next);
    } else if (word == "local") {
        declareLocals(next);
    } else if (text(next) == "=" && isNameToken(word) && !isTokenAmong(text(at - 1), {"local", ",", "{", ".", ":"})) {
        if (const Expression value = valueAt(at + 2); heldInDoubt(value.holds) != Holds::Other) {
            declare(word, {heldInDoubt(value.holds), value.end});
        }
    }
    if (opens) {
        blocks_.emplace_back();
        waitingValues_.resize(waiting_.size(), Holds::Other);
        for (std::size_t index = 0; index < waiting_.size(); ++index) {
            declare(waiting_[index], {waitingValues_[index], at});
        }
        waiting_.clear();
    }
    return opens || closes || word == "for" || word == "local";
}

} // namespace fw
