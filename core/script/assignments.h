#pragma once

#include "core/script/tokens.h"

namespace fw::lua {

/// A step after the start of a path: `.name`, `[key]`, `:name(...)` or `(...)`.
struct Suffix {
    enum class Kind : std::uint8_t { Field, TextKey, OtherKey, Method, Call };

    Kind kind = Kind::Field;  ///< `["name"]` is a `Field`. A `TextKey` may be a string, and an `OtherKey` cannot.
    std::size_t token = 0;    ///< Its first.
    std::string_view name{};  ///< Of a field or a method.
    bool hasPlainKey = false; ///< In its brackets stands one number, one short string or a local of its own function.

    [[nodiscard]] bool isCall() const { return kind == Kind::Method || kind == Kind::Call; }
};

/// What Lua's grammar calls a prefix expression, such as `self.object:component("Mesh").size`.
struct Path {
    enum class Start : std::uint8_t { Global, Local, Upvalue, Parentheses };

    Start start = Start::Global;
    std::size_t token = 0; ///< Its first.
    std::vector<Suffix> suffixes{};
    std::vector<Path> inner{}; ///< The paths whose value the parentheses may have: two in `(a.x or b.x)`.
    std::size_t end = 0;       ///< The token after its last. 0 for the name in a `function` statement.
    int localDepth = -1;       ///< If it starts with a name from a `LocalStatement`, the `functionDepth` of that.
};

/// The left side of an assignment, or the name in a `function` statement.
struct Assignment {
    Path target;
    bool inFunction = false;
    // Of the statement, which several may share. All are 0 for a `function`.
    std::size_t equals = 0; ///< The token `=`.
    std::size_t end = 0;    ///< The token after its last.
    std::size_t valueCount = 0;
};

/// `local a, b = 1, 2`, but not `local function`.
struct LocalStatement {
    std::vector<std::string_view> names;
    int functionDepth = 0; ///< How many functions are round it.
    std::size_t end = 0;   ///< The token after its last.
};

struct Syntax {
    std::vector<Assignment> assignments; ///< But for the first values of locals.
    /// Without their `inner`, each after those that it holds. The targets of `=` are among them.
    std::vector<Path> paths;
    std::vector<std::size_t> functionHeadEnds; ///< The `)` after the parameters of each function.
    std::vector<LocalStatement> locals;
};

/// Of valid Lua.
[[nodiscard]] Syntax parseSyntax(const Tokens& tokens);
[[nodiscard]] inline std::vector<Assignment> findAssignments(const Tokens& tokens) {
    return parseSyntax(tokens).assignments;
}

} // namespace fw::lua
