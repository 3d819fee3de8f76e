#include "core/script/metered_source.h"

#include "core/script/tokens.h"

#include <algorithm>

namespace fw::lua {
namespace {

constexpr std::size_t tokensPerStep = 4;
constexpr std::size_t mostStepsAtOnce = 16; // A long body is mostly branches that are not taken.

/// A place between two statements at which the script pays.
struct Toll {
    std::size_t offset;
    std::size_t token;
};

/// Without `_ENV` a script can get at a global only by its name. One that it names just once, such as a callback, it
/// can never call, and so that function cannot be part of a recursion.
bool isOnlyDefined(const Tokens& tokens, std::size_t keyword) {
    return tokens.text(keyword + 2) == "(" && tokens.usesOf(tokens.text(keyword + 1)).size() == 1 &&
           tokens.usesOf("_ENV").empty();
}

std::vector<Toll> findTolls(std::string_view source, const Tokens& tokens) {
    std::vector<Toll> tolls;
    bool inFunctionHead = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view text = tokens.text(index);
        const auto offset = static_cast<std::size_t>(text.data() - source.data());
        if (text == "function") {
            inFunctionHead = !isOnlyDefined(tokens, index);
        } else if (text == "goto") {
            tolls.push_back({offset, index});
        } else if (text == "do" || text == "repeat" || (inFunctionHead && text == ")")) {
            tolls.push_back({offset + text.size(), index});
            inFunctionHead = false;
        }
    }
    return tolls;
}

/// A script can reach a local only by naming it.
std::string unusedName(const std::string& stem, const Tokens& tokens) {
    std::string name = stem;
    for (int number = 0; !tokens.usesOf(name).empty(); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

/// Makes locals of the shared globals that the script uses and never assigns. Each use would otherwise miss in the
/// component's own globals first.
std::string libraryLocals(const Tokens& tokens) {
    const auto onlyReads = [&tokens](std::size_t use) {
        return tokens.text(use + 1) == "." || (tokens.text(use + 1) == "(" && tokens.text(use - 1) != "function");
    };
    std::string locals;
    for (const std::string name : {"world", "vec", "math", "string", "table", "pairs", "ipairs", "type"}) {
        const auto uses = tokens.usesOf(name);
        if (!uses.empty() && std::ranges::all_of(uses, onlyReads) && tokens.usesOf("_ENV").empty()) {
            locals += "local " + name + "=" + name + " ";
        }
    }
    return locals;
}

} // namespace

std::string meteredSource(std::string_view source) {
    const Tokens tokens(source);
    const std::vector<Toll> tolls = findTolls(source, tokens);
    const std::string fuel = unusedName("_fuel", tokens);
    const std::string refuel = unusedName("_refuel", tokens);
    const std::string pay = " do local _=" + fuel + "-";
    const std::string check = " if _<0 then _=" + refuel + "() end " + fuel + "=_ end ";

    std::string metered =
        "local " + fuel + "," + refuel + "=0,... " + libraryLocals(tokens) + "return function(_ENV,...) ";
    std::size_t copied = 0;
    for (std::size_t index = 0; index < tolls.size(); ++index) {
        const Toll& toll = tolls[index];
        const std::size_t length = (index + 1 < tolls.size() ? tolls[index + 1].token : tokens.size()) - toll.token;
        metered.append(source.substr(copied, toll.offset - copied));
        metered.append(pay).append(std::to_string(std::min(1 + length / tokensPerStep, mostStepsAtOnce))).append(check);
        copied = toll.offset;
    }
    return metered.append(source.substr(copied)).append("\nend");
}

} // namespace fw::lua
