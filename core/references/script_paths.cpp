#include "core/references/script_paths.h"

#include "core/base/text.h"
#include "core/script/module_files.h"
#include "core/script/tokens.h"

#include <algorithm>
#include <set>

namespace fw {
namespace {

std::string plainScenePath(const std::string& written) {
    return pathToUtf8(pathFromUtf8(written).lexically_normal());
}

} // namespace

std::vector<ScriptPath> findScriptPaths(std::string_view source) {
    std::vector<ScriptPath> found;
    std::set<std::size_t> offsets;
    for (const ScriptLiteral& literal : findScriptNames(source).lookups) {
        offsets.insert(literal.offset);
        if (literal.call == NamingCall::LoadScene) {
            found.push_back({literal, plainScenePath(literal.name)});
        } else if (const auto path = modulePathOf(literal.name); path && literal.call == NamingCall::Require) {
            found.push_back({literal, *path});
        }
    }
    const lua::Tokens tokens(source);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto text = lua::decodeString(tokens.text(at));
        if (text && text->ends_with(".json") && tokens.text(at - 1) != ".." && !offsets.contains(tokens.offset(at))) {
            found.push_back(
                {{NamingCall::LoadScene, *text, {}, tokens.line(at), tokens.offset(at), tokens.text(at).size()},
                 plainScenePath(*text),
                 false});
        }
    }
    std::ranges::sort(found, {}, [](const ScriptPath& it) { return it.literal.offset; });
    return found;
}

MovedScriptPaths withPathsMoved(std::string source, const std::function<std::string(const std::string&)>& pathAfter) {
    MovedScriptPaths moved;
    std::vector<ScriptLiteral> literals;
    std::map<std::size_t, std::string> newNames;
    for (const ScriptPath& use : findScriptPaths(source)) {
        const std::string path = pathAfter(use.path);
        if (path == use.path) {
            continue;
        }
        if (const auto name = use.literal.call == NamingCall::Require ? moduleNameOf(path) : path) {
            newNames.emplace(literals.size(), *name);
            literals.push_back(use.literal);
        } else {
            moved.stuck.push_back(use);
        }
    }
    moved.source = withLiteralsReplaced(std::move(source), literals, newNames);
    return moved;
}

} // namespace fw
