#include "serialization/merge/mentions.h"

#include <re2/re2.h>

namespace fw {
namespace {

class MentionFinder {
public:
    explicit MentionFinder(const FileGrammar& grammar) : grammar_(grammar) {}

    /// `isFree` below a key whose value only a script interprets.
    void visit(std::string_view value, const ValueRole& role, bool isFree) {
        const JsonItems container = splitItems(value);
        for (const JsonItem& item : container.items) {
            const ValueRole inner = container.isObject || role.isList() ? FileGrammar::roleOf(role, item) : ValueRole();
            const bool holdsFree =
                isFree || (inner.kind == ValueRole::Kind::Other && (item.key == "properties" || item.key == "value"));
            if (role.kind == ValueRole::Kind::Acceptance && item.key == "objects") {
                for (const JsonItem& id : splitItems(item.value).items) {
                    add(Mention::Kind::Object, id.value);
                }
            } else if (!item.value.starts_with('"')) {
                visit(item.value, inner, holdsFree);
            } else if (inner.kind == ValueRole::Kind::Code) {
                visitCode(item.value);
            } else if (const auto kind = kindOf(role, item, container.items.size() == 1); kind || holdsFree) {
                add(kind.value_or(Mention::Kind::PossibleObject), item.value);
            }
        }
    }

    std::vector<Mention> mentions;

private:
    [[nodiscard]] std::optional<Mention::Kind> kindOf(const ValueRole& role, const JsonItem& item, bool isAlone) const {
        if (role.kind == ValueRole::Kind::Object && (item.key == "id" || item.key == "parent")) {
            return item.key == "id" ? Mention::Kind::Id : Mention::Kind::Parent;
        }
        if (item.key == "prefab") {
            return Mention::Kind::Prefab;
        }
        const bool isId = (isAlone && item.key == "object") || grammar_.holdsId(role, item.key);
        return isId ? std::optional(Mention::Kind::Object) : std::nullopt;
    }

    void add(Mention::Kind kind, std::string_view literal) {
        mentions.push_back({kind, stringContent(literal), literal});
    }

    void visitCode(std::string_view literal) {
        static const RE2 call(R"re(\b(find|objectRef|spawn|prefabRef)\s*\(?\s*["']([^"'\n]+)["'])re");
        const std::string code = stringContent(literal);
        re2::StringPiece rest(code);
        for (std::string function, name; RE2::FindAndConsume(&rest, call, &function, &name);) {
            const bool isPrefab = function == "spawn" || function == "prefabRef";
            mentions.push_back({isPrefab ? Mention::Kind::Prefab : Mention::Kind::PossibleObject, name, literal});
        }
    }

    const FileGrammar& grammar_;
};

} // namespace

std::vector<Mention> mentionsIn(std::string_view value, const ValueRole& role, const FileGrammar& grammar) {
    MentionFinder finder(grammar);
    finder.visit(value, role, false);
    return std::move(finder.mentions);
}

std::string withNewIds(std::string_view value, const ValueRole& role, const FileGrammar& grammar,
                       const NewIds& newIds) {
    std::string text;
    const char* copied = value.data();
    for (const Mention& mention : mentionsIn(value, role, grammar)) {
        const bool isSure = mention.kind != Mention::Kind::PossibleObject && mention.kind != Mention::Kind::Prefab;
        if (const ObjectId id = idAfter(newIds, mention.name); isSure && id != mention.name) {
            text.append(copied, mention.literal.data()).append(stringLiteral(id));
            copied = mention.literal.data() + mention.literal.size();
        }
    }
    return text.append(copied, value.data() + value.size());
}

} // namespace fw
