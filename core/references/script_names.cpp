#include "core/references/script_names.h"

#include "core/references/script_values.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace fw {
namespace {

class NameScanner {
public:
    explicit NameScanner(std::string_view source) : tokens_(source) {}

    ScriptNames scan() {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (values_.track(at) || !values_.startsOperand(at)) {
                continue;
            }
            if (lua::isNameToken(text(at))) {
                readUse(at);
            }
            readComparison(at);
        }
        // A comparison is found before the calls in its first operand.
        std::ranges::sort(names_.literals, {}, &ScriptLiteral::offset);
        if (!names_.computed.empty()) {
            collectStrings();
        }
        names_.declaresReferences =
            std::ranges::any_of(std::array{"objectRef", "prefabRef", "list"},
                                [this](const char* name) { return !tokens_.usesOf(name).empty(); });
        return std::move(names_);
    }

private:
    [[nodiscard]] std::string_view text(std::size_t at) const { return tokens_.text(at); }

    void readUse(std::size_t at) {
        auto [holds, next] = values_.pathAt(at);
        if (holds > ExpressionKind::FindTagged) {
            return;
        }
        const auto call = static_cast<NamingCall>(holds);
        if (text(at - 1) == "(" && text(next) == ")" && !lua::isNameToken(text(at - 2))) {
            ++next;
        }
        if (lua::isStringToken(text(next))) {
            addLiteral(call, at, next);
        } else if (text(next) == "(" || (text(next) == "," && text(at - 1) == "(" && text(at - 2) == "pcall")) {
            readArgument(call, at, next + 1);
        }
    }

    void readArgument(NamingCall call, std::size_t callee, std::size_t first) {
        std::size_t string = first;
        while (text(string) == "(") {
            ++string;
        }
        std::size_t end = string + 1;
        while (end - string <= string - first && text(end) == ")") {
            ++end;
        }
        if (lua::isStringToken(text(string)) && end - string > string - first &&
            (text(end) == ")" || text(end) == ",")) {
            addLiteral(call, callee, string);
        } else if (call == NamingCall::Find || call == NamingCall::Spawn) {
            const auto prefix = text(end) == ".." ? lua::decodeString(text(string)) : std::nullopt;
            names_.computed.push_back({call, prefix.value_or(""), tokens_.line(callee)});
        }
    }

    void readComparison(std::size_t first) {
        const ScriptValues::Expression left = values_.operandAt(first);
        if (text(left.end) != "==" && text(left.end) != "~=") {
            return;
        }
        const ScriptValues::Expression right = values_.operandAt(left.end + 1);
        const std::string_view before = text(first - 1);
        if (!lua::isComparisonToken(before) && !lua::bindsTighterThanComparison(before) &&
            !lua::bindsTighterThanComparison(text(right.end))) {
            addComparison(left, left.end + 1, right.end);
            addComparison(right, first, left.end);
        }
    }

    /// If `subject` may be an id, and the tokens from `string` up to `end` are only a string.
    void addComparison(ScriptValues::Expression subject, std::size_t string, std::size_t end) {
        for (; text(string) == "(" && text(end - 1) == ")"; --end) {
            ++string;
        }
        auto name = end == string + 1 ? lua::decodeString(text(string)) : std::nullopt;
        if (!name) {
            return;
        }
        // Also `(other and other.id)`, and a parameter named `id`.
        const bool endsInId = text(subject.end - (text(subject.end - 1) == ")" ? 2 : 1)) == "id";
        if (subject.kind == ExpressionKind::Id) {
            arguments_.insert(string);
            names_.literals.push_back(literalAt(string, NamingCall::IdComparison, std::move(*name), {}));
        } else if (subject.kind == ExpressionKind::PossibleId || endsInId) {
            names_.possibleIds.push_back(literalAt(string, NamingCall::IdComparison, std::move(*name), {}));
        }
    }

    void collectStrings() {
        std::set<std::string> prefixes;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            auto string = arguments_.contains(at) ? std::nullopt : lua::decodeString(text(at));
            if (string && (text(at + 1) == ".." || string->find('%') != std::string::npos)) {
                prefixes.insert(string->substr(0, string->find('%')));
            } else if (string) {
                names_.strings.push_back(std::move(*string));
            }
        }
        prefixes.erase("");
        for (const NamingCall call : {NamingCall::Find, NamingCall::Spawn}) {
            const auto open = std::ranges::find_if(
                names_.computed, [call](const ComputedName& it) { return it.call == call && it.prefix.empty(); });
            if (open == names_.computed.end()) {
                continue;
            }
            const int line = open->line;
            for (const std::string& prefix : prefixes) {
                names_.computed.push_back({call, prefix, line});
            }
        }
    }

    void addLiteral(NamingCall call, std::size_t callee, std::size_t string) {
        if (auto name = lua::decodeString(text(string))) {
            arguments_.insert(string);
            std::vector<ScriptLiteral>& list = call < NamingCall::Require ? names_.literals : names_.lookups;
            list.push_back(literalAt(string, call, std::move(*name), text(callee - 1) == "=" ? text(callee - 2) : ""));
            list.back().isProtected = text(callee - 2) == "pcall";
        }
    }

    [[nodiscard]] ScriptLiteral literalAt(std::size_t string, NamingCall call, std::string name,
                                          std::string_view key) const {
        return {
            call, std::move(name), std::string(key), tokens_.line(string), tokens_.offset(string), text(string).size()};
    }

    lua::Tokens tokens_;
    ScriptValues values_{tokens_};
    std::set<std::size_t> arguments_; ///< The tokens of the literals.
    ScriptNames names_;
};

} // namespace

std::string_view spellingOf(NamingCall call) {
    constexpr std::array<std::string_view, 9> spellings{
        "world.find",       "world.spawn",      "objectRef",
        "prefabRef",        "require",          "world.loadScene",
        "world.findByName", "world.findTagged", "a comparison with an id"};
    return spellings.at(static_cast<std::size_t>(call));
}

ScriptNames findScriptNames(std::string_view source) {
    return NameScanner(source).scan();
}

std::string withLiteralsReplaced(std::string source, const std::vector<ScriptLiteral>& literals,
                                 const std::map<std::size_t, std::string>& newNames) {
    for (auto each = newNames.rbegin(); each != newNames.rend(); ++each) {
        const ScriptLiteral& literal = literals.at(each->first);
        const char quote = source[literal.offset] == '\'' ? '\'' : '"';
        source.replace(literal.offset, literal.length, lua::encodeString(each->second, quote));
    }
    return source;
}

} // namespace fw
