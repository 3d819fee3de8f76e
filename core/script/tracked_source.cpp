#include "core/script/tracked_source.h"

#include "core/script/assignments.h"
#include "core/script/source_edits.h"

#include <algorithm>

namespace fw::lua {
namespace {

class WriteTracker {
public:
    WriteTracker(std::string_view source, const std::string& function, bool globalsToo)
        : tokens_(source), edits_(source, tokens_), function_(function), globalsToo_(globalsToo) {}

    TrackedSource rewrite() {
        std::map<std::size_t, std::vector<Assignment>> statements; // By their `=`.
        for (Assignment& assignment : findAssignments(tokens_)) {
            if (assignment.equals == 0) {
                trackDefinition(assignment.target);
            } else {
                statements[assignment.equals].push_back(std::move(assignment));
            }
        }
        for (const auto& [equals, targets] : statements) {
            if (targets.size() == 1 && targets.front().valueCount == 1 && canBeNamedAgain(targets.front().target)) {
                wrapValue(targets.front());
            } else if (std::ranges::any_of(targets, [this](const Assignment& it) { return isTracked(it.target); })) {
                bindTargets(targets);
            }
        }
        return {edits_.apply(), std::move(locals_)};
    }

private:
    [[nodiscard]] std::string word(std::size_t token) const { return std::string(tokens_.text(token)); }
    std::string local(const char* stem, std::size_t index) {
        return *locals_.insert(tokens_.unusedName(stem + std::to_string(index) + '_')).first;
    }

    [[nodiscard]] bool isTracked(const Path& target) const {
        return !target.suffixes.empty() || (globalsToo_ && target.start == Path::Start::Global);
    }
    [[nodiscard]] bool isBracketed(const Suffix& suffix) const { return tokens_.text(suffix.token) == "["; }
    [[nodiscard]] std::string lineOf(const Path& target, std::size_t statementEnd = 0) const {
        const int line = tokens_.line(target.token);
        const bool spansLines = statementEnd > 0 && tokens_.line(statementEnd - 1) != line;
        return std::to_string(spansLines ? -line : line);
    }

    /// Whether its table and key can be written a second time, to the same effect and at no cost.
    [[nodiscard]] bool canBeNamedAgain(const Path& target) const {
        if (target.suffixes.empty()) {
            return isTracked(target);
        }
        const Suffix& suffix = target.suffixes.front();
        return isTableReadLast(target) && (!isBracketed(suffix) || suffix.hasPlainKey);
    }

    /// Lua reads such a table from its variable only after the values, whose calls may have changed that.
    [[nodiscard]] static bool isTableReadLast(const Path& target) {
        return target.suffixes.size() == 1 &&
               (target.start == Path::Start::Local ||
                (target.start == Path::Start::Upvalue && target.suffixes.front().kind == Suffix::Kind::Field));
    }

    /// `self.hp = _wrote((10), self, "hp", 7)`
    void wrapValue(const Assignment& statement) {
        const Path& target = statement.target;
        std::string place = "_ENV,\"" + word(target.token) + '"';
        if (!target.suffixes.empty()) {
            const std::string key = word(target.suffixes.front().token + 1);
            place = word(target.token) + ',' + (isBracketed(target.suffixes.front()) ? key : '"' + key + '"');
        }
        edits_.replace(statement.equals, "=" + function_ + "((");
        edits_.insertAfter(statement.end - 1, ")," + place + ',' + lineOf(target, statement.end) + "); ");
    }

    /// `do local _t1 = self.bag local _k1 = n + 1 local _v1 = item _t1[_k1] = _wrote(_v1, _t1, _k1, 7, "...") end`
    void bindTargets(const std::vector<Assignment>& targets) {
        std::string values;
        std::string stores;
        const bool setsVariable =
            std::ranges::any_of(targets, [](const Assignment& it) { return it.target.suffixes.empty(); });
        for (std::size_t index = 0; index < targets.size(); ++index) {
            const Path& target = targets[index].target;
            const std::string value = local("_v", index);
            values += (index == 0 ? "" : ",") + value;
            index == 0 ? edits_.insertBefore(target.token, " do ") : edits_.replace(target.token - 1, " ");
            const std::size_t end =
                index + 1 < targets.size() ? targets[index + 1].target.token - 1 : targets[index].equals;
            // Lua assigns from right to left.
            stores.insert(0, ' ' + bind(targets[index], end, index, value, setsVariable));
        }
        edits_.replace(targets.front().equals, " local " + values + "=");
        edits_.insertAfter(targets.front().end - 1, stores + " end ");
    }

    /// Turns a target that ends before that token into locals, and gives the statement that assigns to it. What
    /// Lua reads last stays a name, unless the statement itself sets a variable.
    std::string bind(const Assignment& assignment, std::size_t end, std::size_t index, const std::string& value,
                     bool setsVariable) {
        const Path& target = assignment.target;
        const auto tracked = [&](const std::string& place, const std::string& more = {}) {
            return function_ + '(' + value + ',' + place + ',' + lineOf(target, assignment.end) + more + ')';
        };
        if (target.suffixes.empty()) {
            edits_.replace(target.token, "");
            const std::string name = word(target.token);
            return name + '=' + (isTracked(target) ? tracked("_ENV,\"" + name + '"') : value);
        }
        const Suffix& last = target.suffixes.back();
        const bool bindsTable = setsVariable || !isTableReadLast(target);
        const bool bindsKey = isBracketed(last) && (setsVariable || !last.hasPlainKey);
        const std::string table = bindsTable ? local("_t", index) : word(target.token);
        const std::string key = bindsKey            ? local("_k", index)
                                : isBracketed(last) ? word(last.token + 1)
                                                    : '"' + word(last.token + 1) + '"';
        bindsTable ? edits_.insertBefore(target.token, " local " + table + "=") : edits_.replace(target.token, "");
        edits_.replace(last.token, bindsKey ? " local " + key + "=" : "");
        for (std::size_t token = bindsKey ? end - 1 : last.token + 1; token < end; ++token) {
            edits_.replace(token, "");
        }
        return table + '[' + key + "]=" + tracked(table + ',' + key, ',' + encodeString(describeTable(target), '"'));
    }

    /// What comes before its last suffix, as Lua's messages name it.
    [[nodiscard]] std::string describeTable(const Path& target) const {
        const std::size_t count = target.suffixes.size() - 1;
        if (count == 0) {
            const Path* start = &target;
            while (start->start == Path::Start::Parentheses && start->inner.size() == 1 &&
                   start->inner[0].suffixes.empty()) {
                start = &start->inner.front();
            }
            constexpr std::array<const char*, 3> kinds{" (global '", " (local '", " (upvalue '"};
            if (const auto text = decodeString(tokens_.text(start->token + 1));
                text && tokens_.text(start->token + 2) == ")") {
                return " (constant '" + *text + "')";
            }
            return start->start == Path::Start::Parentheses
                       ? ""
                       : kinds[static_cast<std::size_t>(start->start)] + word(start->token) + "')";
        }
        const Suffix& suffix = target.suffixes[count - 1];
        const std::string key = word(suffix.token + 1);
        const bool isSmallInteger = suffix.hasPlainKey && key.size() <= 3 &&
                                    key.find_first_not_of("0123456789") == std::string::npos && std::stoi(key) <= 255;
        return suffix.isCall()                      ? ""
               : suffix.kind == Suffix::Kind::Field ? " (field '" + std::string(suffix.name) + "')"
               : isSmallInteger                     ? " (field 'integer index')"
                                                    : " (field '?')";
    }

    /// A `function` statement has no place for a call. One before it passes another function as the value.
    void trackDefinition(const Path& target) {
        if (!isTracked(target)) {
            return;
        }
        std::string table = target.suffixes.empty() ? "_ENV" : word(target.token);
        for (std::size_t index = 0; index + 1 < target.suffixes.size(); ++index) {
            table += '.' + std::string(target.suffixes[index].name);
        }
        const std::string key = target.suffixes.empty() ? word(target.token) : std::string(target.suffixes.back().name);
        edits_.insertBefore(target.token - 1, ' ' + function_ + '(' + function_ + ',' + table + ",\"" + key + "\"," +
                                                  lineOf(target) + ") ");
    }

    Tokens tokens_;
    SourceEdits edits_;
    const std::string& function_;
    bool globalsToo_;
    std::set<std::string> locals_;
};

} // namespace

std::string withLocalsMirrored(std::string_view source, const std::string& table) {
    constexpr int fileDepth = 2; // `meteredSource` puts two functions round the text.
    const Tokens tokens(source);
    const Syntax syntax = parseSyntax(tokens);
    SourceEdits edits(source, tokens);
    const auto mirror = [&](std::string_view name, std::size_t end) {
        if (name != "_" && name != "_ENV") {
            edits.insertAfter(end - 1, ' ' + table + '.' + std::string(name) + '=' + std::string(name) + "; ");
        }
    };
    for (const LocalStatement& statement : syntax.locals) {
        for (const std::string_view name : statement.names) {
            if (statement.functionDepth == fileDepth) {
                mirror(name, statement.end);
            }
        }
    }
    for (const Assignment& assignment : syntax.assignments) {
        const Path& target = assignment.target;
        if (assignment.equals != 0 && target.suffixes.empty() && target.localDepth == fileDepth) {
            mirror(tokens.text(target.token), assignment.end);
        }
    }
    return edits.apply();
}

TrackedSource withWritesTracked(std::string_view source, const std::string& function, bool globalsToo) {
    return WriteTracker(source, function, globalsToo).rewrite();
}

} // namespace fw::lua
