#include "core/script/metered_source.h"

#include "core/script/tokens.h"

#include <algorithm>

namespace fw::lua {
namespace {

/// A long body is mostly branches that are not taken, so its tokens cost less.
std::size_t stepsFor(std::size_t tokenCount) {
    return std::min<std::size_t>(1 + tokenCount / 4, 16) + tokenCount / 128;
}

/// A place between two statements at which the script counts its steps.
struct StepCheck {
    std::size_t offset;
    std::size_t token;
    bool startsVarargFunction = false;
};

/// True for a global function that the script names only once, such as a callback. Without `_ENV` the script cannot
/// call it, so it cannot recurse and needs no step check.
bool isOnlyDefined(const Tokens& tokens, std::size_t keyword) {
    return tokens.text(keyword + 2) == "(" && tokens.usesOf(tokens.text(keyword + 1)).size() == 1 &&
           tokens.usesOf("_ENV").empty();
}

std::vector<StepCheck> findStepChecks(const Tokens& tokens) {
    std::vector<StepCheck> checks;
    bool inFunctionHead = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view text = tokens.text(index);
        const std::size_t offset = tokens.offset(index);
        if (text == "function") {
            inFunctionHead = !isOnlyDefined(tokens, index);
        } else if (text == "goto") {
            checks.push_back({offset, index});
        } else if (text == "do" || text == "repeat" || (inFunctionHead && text == ")")) {
            checks.push_back({offset + text.size(), index, text == ")" && tokens.text(index - 1) == "..."});
            inFunctionHead = false;
        }
    }
    return checks;
}

/// Makes locals of the shared globals that the script uses and never assigns. Each use would otherwise miss in the
/// component's own globals first.
std::string libraryLocals(const Tokens& tokens, std::set<std::string>& added) {
    const auto onlyReads = [&tokens](std::size_t use) {
        return tokens.text(use + 1) == "." || (tokens.text(use + 1) == "(" && tokens.text(use - 1) != "function");
    };
    std::string locals;
    const bool namesGlobals = !tokens.usesOf("_ENV").empty() || !tokens.usesOf("_G").empty();
    for (const std::string name : {"world", "vec", "math", "string", "table", "pairs", "ipairs", "type"}) {
        const auto uses = tokens.usesOf(name);
        if (!uses.empty() && std::ranges::all_of(uses, onlyReads) && !namesGlobals) {
            locals += "local " + name + "=" + name + " ";
            added.insert(name);
        }
    }
    return locals;
}

} // namespace

MeteredSource meteredSource(std::string_view source, Counting counting) {
    const Tokens tokens(source);
    const std::vector<StepCheck> checks = findStepChecks(tokens);
    const std::string fuel = tokens.unusedName("_fuel");
    const std::string refuel = tokens.unusedName("_refuel");
    const bool inALocal = counting == Counting::InALocal;
    const std::string left = inALocal ? "_" : fuel;
    const std::string pay = (inALocal ? " do local " : " ") + left + "=" + fuel + "-";
    const std::string refuelStart = " if " + left + "<0 then " + left + "=" + refuel + "(" + left;
    const std::string refuelEnd = ") end " + (inALocal ? fuel + "=_ end " : "");

    std::set<std::string> locals{fuel, refuel};
    std::string metered = "local " + fuel + "," + refuel + "=0,... " + libraryLocals(tokens, locals) +
                          "return function(_ENV,...) do local _=" + fuel + " end return (function(...) ";
    std::size_t copied = 0;
    for (std::size_t index = 0; index < checks.size(); ++index) {
        const StepCheck& check = checks[index];
        const std::size_t length = (index + 1 < checks.size() ? checks[index + 1].token : tokens.size()) - check.token;
        metered.append(source.substr(copied, check.offset - copied));
        metered.append(pay).append(std::to_string(stepsFor(length))).append(refuelStart);
        metered.append(check.startsVarargFunction ? ",..." : "").append(refuelEnd);
        copied = check.offset;
    }
    metered.append(source.substr(copied)).append("\nend)(...) end");
    return {std::move(metered), !checks.empty(), std::move(locals)};
}

} // namespace fw::lua
