#pragma once

#include "core/script/tokens.h"

#include <cstdint>
#include <set>
#include <unordered_map>

namespace fw {

/// What a variable or an expression holds. The first eight are those of `NamingCall`.
enum class ExpressionKind : std::uint8_t {
    Find,
    Spawn,
    ObjectRef,
    PrefabRef,
    Require,
    LoadScene,
    FindByName,
    FindTagged,
    World,
    Globals,
    ObjectGetter, ///< A function that gives an `Object`. The next two give `Objects` and an `ObjectHolder`.
    ObjectsGetter,
    ObjectHolderGetter,
    Object,
    Objects,      ///< A list of them.
    ObjectHolder, ///< Has an `object`: `self`, a component, or what a ray hit.
    Event,
    Id,
    PossibleId, ///< The `id` of what may be an object, or a table of the script's own.
    Other,
};

/// Tells what a script's expressions hold, as far as its text shows. Give `track` each token in order, and ask only
/// about the statement that it has reached.
class ScriptValues {
public:
    struct Expression {
        ExpressionKind kind;
        std::size_t end; ///< The token after it.
    };

    explicit ScriptValues(const lua::Tokens& tokens); ///< They must outlive it.

    /// True if the token opens or closes a block, or declares variables.
    bool track(std::size_t at);

    /// Whether a variable, a string or a bracket there begins an operand, and does not continue one.
    [[nodiscard]] bool startsOperand(std::size_t at) const;
    /// A variable and its fields, up to a call: `world.find` or `world["find"]`.
    [[nodiscard]] Expression pathAt(std::size_t at) const;
    /// With all its fields and calls, up to an operator: `world.find("a").parent.id`.
    [[nodiscard]] Expression operandAt(std::size_t at, int depth = 0) const;

private:
    struct Variable {
        ExpressionKind kind;
        std::size_t from; ///< The token at which it comes into scope.
    };

    [[nodiscard]] std::string_view text(std::size_t at) const { return tokens_.text(at); }

    void noteAssignment(std::size_t equals);
    [[nodiscard]] ExpressionKind variableAt(std::size_t at) const;
    [[nodiscard]] Expression valueAt(std::size_t at) const;
    [[nodiscard]] std::vector<ExpressionKind> parametersOf(std::size_t function) const;
    [[nodiscard]] std::vector<ExpressionKind> loopValuesAt(std::size_t in) const;
    std::vector<std::string_view> readNameList(std::size_t& at) const;
    void declare(std::string_view name, Variable variable);
    void declareLocals(std::size_t at);
    void closeBlock();

    const lua::Tokens& tokens_;
    std::vector<std::size_t> matchingBrackets_; ///< By token: the other bracket of its pair, or else `size()`.
    std::set<std::string_view> assigned_;       ///< The names that get a value anywhere but in a declaration.
    std::unordered_map<std::string_view, std::vector<Variable>> variables_; ///< The innermost of each name is last.
    std::vector<std::vector<std::string_view>> blocks_ = std::vector<std::vector<std::string_view>>(1);
    std::vector<std::string_view> pendingNames_; ///< Parameters or loop variables, for the next block.
    std::vector<ExpressionKind> pendingKinds_;   ///< The known kinds of the first `pendingNames_`.
};

} // namespace fw
