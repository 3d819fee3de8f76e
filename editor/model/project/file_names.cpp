#include "editor/model/project/file_names.h"

#include "core/references/script_paths.h"
#include "core/scene/references.h"
#include "core/scene/script_data.h"
#include "core/script/tokens.h"

#include <map>

namespace fw {
namespace {

/// Tells of what may name a file in a script, but cannot be rewritten.
void visitUnsureNames(const std::string& source, const std::vector<ScriptPath>& sure, const NameRewrite& visit) {
    const lua::Tokens tokens(source);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool isMember = tokens.text(at - 1) == "." || tokens.text(at - 1) == ":";
        std::string text(tokens.text(at));
        if (text == (isMember ? "loadScene" : "require")) {
            const bool isLiteral = lua::isStringToken(tokens.text(at + 1)) ||
                                   (lua::isStringToken(tokens.text(at + 2)) && tokens.text(at + 3) == ")");
            // A property's value is a string of its own, in the scene or in this script.
            const bool isProperty = isMember && tokens.text(at + 2) == "self" && tokens.text(at + 5) == ")";
            if (!isLiteral && !isProperty) {
                visit(NameKind::Computed, text);
            }
        } else if (auto string = lua::decodeString(text);
                   string && !std::ranges::binary_search(sure, tokens.offset(at), {},
                                                         [](const ScriptPath& use) { return use.literal.offset; })) {
            visit(NameKind::Mention, *string);
        }
    }
}

void rewriteTexts(Fields& fields, const NameRewrite& rewrite);

void rewriteTexts(Value& value, const NameRewrite& rewrite) {
    if (auto* text = value.as<std::string>()) {
        rewrite(NameKind::Text, *text);
    } else if (auto* fields = value.as<Fields>()) {
        rewriteTexts(*fields, rewrite);
    } else if (auto* list = value.as<ValueList>()) {
        for (Value& item : *list) {
            rewriteTexts(item, rewrite);
        }
    }
}

void rewriteTexts(Fields& fields, const NameRewrite& rewrite) {
    for (auto& field : fields) {
        rewriteTexts(field.value, rewrite);
    }
}

void rewriteNamesInProperty(std::string_view name, Value& value, bool mayBeScript, const NameRewrite& rewrite) {
    if (auto* rules = value.as<RuleList>()) {
        for (Rule& rule : *rules) {
            if (!rule.action.scene.empty()) {
                rewrite(NameKind::ProjectPath, rule.action.scene);
            }
            rewriteTexts(rule.action.value, rewrite);
            rewriteTexts(rule.action.properties, rewrite);
        }
    } else if (auto* source = value.as<std::string>(); source != nullptr && mayBeScript && name == "source") {
        rewriteNamesInScript(*source, rewrite);
    } else if (mayBeScript && name == "properties") {
        rewriteTexts(value, rewrite);
    }
}

void rewriteNamesInProperties(SceneObject& object, const NameRewrite& rewrite) {
    for (ComponentData& component : object.components) {
        for (auto& property : component.properties) {
            rewriteNamesInProperty(property.name, property.value, component.type == scriptType, rewrite);
        }
    }
    for (Override& change : object.overrides) {
        rewriteNamesInProperty(change.property, change.value, true, rewrite);
    }
}

} // namespace

void rewriteNamesInScript(std::string& source, const NameRewrite& rewrite) {
    const std::vector<ScriptPath> uses = findScriptPaths(source);
    visitUnsureNames(source, uses, rewrite);
    std::map<std::string, std::string> changed;
    for (const ScriptPath& use : uses) {
        const bool isModule = use.literal.call == NamingCall::Require;
        std::string path = use.path;
        if (!path.empty()) {
            rewrite(isModule ? NameKind::Module : use.isArgument ? NameKind::ProjectPath : NameKind::Text, path);
        }
        if (path != use.path) {
            changed[use.path] = path;
        }
    }
    if (!changed.empty()) {
        const auto after = [&](const std::string& path) { return changed.contains(path) ? changed[path] : path; };
        source = withPathsMoved(source, after).source;
    }
}

void rewriteNames(SceneObject& object, const NameRewrite& rewrite) {
    rewriteFilePaths(object, [&](std::string& path) { rewrite(NameKind::Path, path); });
    rewriteNamesInProperties(object, rewrite);
}

void rewriteNames(Prefab& prefab, const NameRewrite& rewrite) {
    rewriteFilePaths(prefab, [&](std::string& path) { rewrite(NameKind::Path, path); });
    for (SceneObject& object : prefab.objects) {
        rewriteNamesInProperties(object, rewrite);
    }
}

} // namespace fw
