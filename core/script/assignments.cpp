#include "core/script/assignments.h"

#include <algorithm>
#include <utility>

namespace fw::lua {
namespace {

bool isLogicalOperator(std::string_view word) {
    return word == "and" || word == "or";
}

bool isBinaryOperator(std::string_view word) {
    return isLogicalOperator(word) || isComparisonToken(word) ||
           (bindsTighterThanComparison(word) && word != "#" && word != "not");
}

bool isNumeral(std::string_view word) {
    return word.find_first_of("0123456789") == (word.starts_with('.') ? 1U : 0U);
}

/// Follows Lua's grammar, without its precedences. Lua has refused what nests too deeply for this recursion.
class AssignmentParser {
public:
    explicit AssignmentParser(const Tokens& tokens) : tokens_(tokens) {}

    Syntax parse() {
        statements();
        return {std::move(found_), std::move(paths_), std::move(functionHeadEnds_), std::move(localStatements_)};
    }

private:
    struct Local {
        std::string_view name;
        int functionDepth;
        bool isCounter; ///< Of a numeric `for`.
        bool hasStatement = false;
    };

    struct Expression {
        std::vector<Path> paths; ///< Those whose value it may have.
        bool mayBeText = false;
    };

    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const { return tokens_.text(at_ + ahead); }
    std::string_view take() { return tokens_.text(at_++); }
    bool accept(std::string_view word) {
        const bool found = peek() == word;
        at_ += found ? 1 : 0;
        return found;
    }

    Local* findLocal(std::string_view name) {
        const auto found = std::find_if(locals_.rbegin(), locals_.rend(), [name](auto& it) { return it.name == name; });
        return found == locals_.rend() ? nullptr : &*found;
    }

    void declare(const std::vector<std::string_view>& names, bool isCounter = false) {
        for (const std::string_view name : names) {
            locals_.push_back({name, functionDepth_, isCounter});
        }
    }

    std::vector<std::string_view> nameList() {
        std::vector<std::string_view> names;
        do {
            names.push_back(take());
            at_ += peek() == "<" ? 3 : 0; // <const>
        } while (accept(","));
        return names;
    }

    void statements() {
        while (!isTokenAmong(peek(), {"", "end", "else", "elseif", "until"})) {
            statement();
        }
    }

    /// Through the word that ends it, which it gives. `names` are its first locals.
    std::string_view block(const std::vector<std::string_view>& names = {}, bool isCounter = false) {
        const std::size_t outer = locals_.size();
        declare(names, isCounter);
        statements();
        const std::string_view last = take();
        if (last == "until") {
            expression();
        }
        locals_.resize(outer);
        return last;
    }

    void statement() {
        if (accept("if")) {
            ifStatement();
        } else if (accept("while")) {
            expression();
        } else if (accept("do") || accept("repeat")) {
            block();
        } else if (accept("for")) {
            forStatement();
        } else if (accept("function")) {
            functionStatement();
        } else if (accept("local")) {
            localStatement();
        } else if (accept("return")) {
            if (!isTokenAmong(peek(), {"", ";", "end", "else", "elseif", "until"})) {
                expressionList();
            }
        } else if (accept("goto")) {
            ++at_;
        } else if (accept("::")) {
            at_ += 2;
        } else if (!accept(";") && !accept("break")) {
            assignmentOrCall();
        }
    }

    void ifStatement() {
        std::string_view last;
        do {
            expression();
            accept("then");
            last = block();
        } while (last == "elseif");
        if (last == "else") {
            block();
        }
    }

    void forStatement() {
        const auto names = nameList();
        const bool isCounter = take() == "=";
        expressionList();
        accept("do");
        block(names, isCounter);
    }

    void functionStatement() {
        Path target = pathStart();
        bool isMethod = false;
        for (; peek() == "." || peek() == ":"; at_ += 2) {
            isMethod = peek() == ":";
            target.suffixes.push_back({Suffix::Kind::Field, at_, peek(1)});
        }
        found_.push_back({std::move(target), functionDepth_ > 0});
        functionBody(isMethod);
    }

    void functionBody(bool isMethod) {
        accept("(");
        auto names = peek() == ")" ? std::vector<std::string_view>() : nameList();
        functionHeadEnds_.push_back(at_);
        accept(")");
        if (isMethod) {
            names.emplace_back("self");
        }
        ++functionDepth_;
        block(names);
        --functionDepth_;
    }

    void localStatement() {
        if (accept("function")) {
            declare({take()});
            functionBody(false);
            return;
        }
        const auto names = nameList();
        if (accept("=")) {
            expressionList();
        }
        for (const std::string_view name : names) {
            locals_.push_back({name, functionDepth_, false, true});
        }
        localStatements_.push_back({names, functionDepth_, at_});
    }

    void assignmentOrCall() {
        Path first = path();
        if (peek() != "=" && peek() != ",") {
            return;
        }
        std::vector<std::size_t> targets{addTarget(std::move(first))};
        while (accept(",")) {
            targets.push_back(addTarget(path()));
        }
        const std::size_t equals = at_++;
        const std::size_t valueCount = expressionList();
        for (const std::size_t target : targets) {
            found_[target].equals = equals;
            found_[target].end = at_;
            found_[target].valueCount = valueCount;
        }
    }

    /// Gives its index in `found_`.
    std::size_t addTarget(Path target) {
        if (Local* local = target.suffixes.empty() ? findLocal(tokens_.text(target.token)) : nullptr) {
            local->isCounter = false;
        }
        found_.push_back({std::move(target), functionDepth_ > 0});
        return found_.size() - 1;
    }

    /// Gives their number.
    std::size_t expressionList() {
        std::size_t count = 0;
        do {
            expression();
            ++count;
        } while (accept(","));
        return count;
    }

    Expression expression() {
        Expression whole;
        for (std::string_view before = "or"; !before.empty();) {
            while (isTokenAmong(peek(), {"not", "-", "#", "~"})) {
                before = take();
            }
            Expression part = operand();
            const std::string_view after = isBinaryOperator(peek()) ? take() : "";
            if (isLogicalOperator(before) && (after.empty() || isLogicalOperator(after))) {
                std::ranges::move(part.paths, std::back_inserter(whole.paths));
                whole.mayBeText = whole.mayBeText || part.mayBeText;
            }
            whole.mayBeText = whole.mayBeText || after == "..";
            before = after;
        }
        return whole;
    }

    Expression operand() {
        const std::string_view word = peek();
        if (accept("function")) {
            functionBody(false);
            return {};
        }
        if (word == "{") {
            tableConstructor();
            return {};
        }
        const bool mayBeText = isStringToken(word) || word == "...";
        if (mayBeText || isNumeral(word) || isTokenAmong(word, {"nil", "true", "false"})) {
            ++at_;
            return {{}, mayBeText};
        }
        Expression result;
        const Local* local = result.paths.emplace_back(path()).suffixes.empty() ? findLocal(word) : nullptr;
        result.mayBeText = local == nullptr || !local->isCounter;
        return result;
    }

    void tableConstructor() {
        for (++at_; !peek().empty() && !accept("}"); at_ += isTokenAmong(peek(), {",", ";"}) ? 1 : 0) {
            if (accept("[")) {
                expression();
                at_ += 2;
            } else if (peek(1) == "=") {
                at_ += 2;
            }
            expression();
        }
    }

    Path pathStart() {
        Path started{.token = at_};
        if (accept("(")) {
            started.start = Path::Start::Parentheses;
            started.inner = expression().paths;
            accept(")");
        } else if (const Local* local = findLocal(take())) {
            started.start = local->functionDepth == functionDepth_ ? Path::Start::Local : Path::Start::Upvalue;
            started.localDepth = local->hasStatement ? local->functionDepth : -1;
        }
        return started;
    }

    Path path() {
        Path result = pathStart();
        for (std::size_t first = at_;; first = at_) {
            if (accept(".")) {
                result.suffixes.push_back({Suffix::Kind::Field, first, take()});
            } else if (accept("[")) {
                result.suffixes.push_back(key(first));
            } else if (accept(":")) {
                result.suffixes.push_back({Suffix::Kind::Method, first, take()});
                arguments();
            } else if (arguments()) {
                result.suffixes.push_back({Suffix::Kind::Call, first});
            } else {
                result.end = at_;
                paths_.push_back({result.start, result.token, result.suffixes, {}, at_});
                return result;
            }
        }
    }

    Suffix key(std::size_t bracket) {
        const std::string_view word = peek();
        if (isStringToken(word) && peek(1) == "]" && word.find_first_of("[\\") == std::string_view::npos) {
            at_ += 2;
            return {Suffix::Kind::Field, bracket, word.substr(1, word.size() - 2), true};
        }
        const Local* local = findLocal(word);
        const bool plain =
            peek(1) == "]" && (isNumeral(word) || (local != nullptr && local->functionDepth == functionDepth_));
        const bool mayBeText = expression().mayBeText;
        accept("]");
        return {mayBeText ? Suffix::Kind::TextKey : Suffix::Kind::OtherKey, bracket, {}, plain};
    }

    /// False if none come next.
    bool arguments() {
        if (peek() == "{") {
            tableConstructor();
        } else if (isStringToken(peek())) {
            ++at_;
        } else if (!accept("(")) {
            return false;
        } else if (!accept(")")) {
            expressionList();
            accept(")");
        }
        return true;
    }

    const Tokens& tokens_;
    std::size_t at_ = 0;
    int functionDepth_ = 0;
    std::vector<Local> locals_;
    std::vector<Assignment> found_;
    std::vector<Path> paths_;
    std::vector<std::size_t> functionHeadEnds_;
    std::vector<LocalStatement> localStatements_;
};

} // namespace

Syntax parseSyntax(const Tokens& tokens) {
    return AssignmentParser(tokens).parse();
}

} // namespace fw::lua
