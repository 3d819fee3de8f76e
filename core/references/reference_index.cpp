#include "core/references/reference_index.h"

#include "core/scene/script_data.h"
#include "core/script/script_info.h"
#include "core/script/tokens.h"

#include <algorithm>

namespace fw {
namespace {

bool isDeclaration(NamingCall call) {
    return call == NamingCall::ObjectRef || call == NamingCall::PrefabRef;
}

bool isDefaultOf(const Field& property, const ScriptLiteral& literal) {
    const std::string* name = nameIn(property.value, kindOf(literal.call));
    return isDeclaration(literal.call) && name != nullptr && *name == literal.name;
}

Fields declarationsOf(const std::string& source, const ScriptNames& names) {
    if (auto info = describeScript(source, {}); info && info->complete) {
        return std::move(info->properties);
    }
    // Its top level fails without other scripts, so the defaults are read from the text.
    Fields declared;
    for (const ScriptLiteral& literal : names.literals) {
        if (isDeclaration(literal.call) && !literal.key.empty()) {
            setField(declared, literal.key, referenceTo(kindOf(literal.call), literal.name));
        }
    }
    return declared;
}

/// The line of each property's default: that of its literal, or else of its name.
std::map<std::string, int> linesOfDefaults(const std::string& source, const ReferenceIndex::Script& script) {
    const lua::Tokens tokens(source);
    std::map<std::string, int> lines;
    for (const Field& property : script.declared) {
        int line = 0;
        for (const ScriptLiteral& literal : script.names.literals) {
            if (isDefaultOf(property, literal) && (line == 0 || literal.key == property.name)) {
                line = literal.line;
            }
        }
        lines[property.name] =
            line > 0 ? line : tokens.line(tokens.firstUse(property.name, tokens.firstUse("properties")));
    }
    return lines;
}

void addDeclared(const ReferenceIndex::Script& script, const ComponentData& component, int index,
                 std::vector<IndexedReference>& found) {
    for (const Field& property : script.declared) {
        const NamingCall call = property.value.as<PrefabRef>() ? NamingCall::PrefabRef : NamingCall::ObjectRef;
        const std::string* usual = nameIn(property.value, kindOf(call));
        if (usual == nullptr) {
            continue;
        }
        const Value* given = findField(scriptFieldsOf(component, "properties"), property.name);
        const std::string* text = given != nullptr ? given->as<std::string>() : nullptr;
        // A run keeps the default in place of a value of the wrong kind.
        const bool isDefault = given == nullptr || !asDeclared(property.value, *given);
        const std::string* target = isDefault ? usual : text;
        if (target != nullptr && isName(kindOf(call), *target)) {
            found.push_back(
                {{.kind = kindOf(call), .component = index, .property = "properties", .field = property.name},
                 isDefault ? ReferenceForm::Default : ReferenceForm::Text,
                 *target,
                 true,
                 call,
                 isDefault ? script.lines.at(property.name) : 0});
        }
    }
}

void addLiterals(const ReferenceIndex::Script& script, const ComponentData& component, int index,
                 std::vector<IndexedReference>& found) {
    for (int number = -1; const ScriptLiteral& literal : script.names.literals) {
        ++number;
        const ReferenceKind kind = kindOf(literal.call);
        if (!isName(kind, literal.name)) {
            continue;
        }
        const bool isCompared = literal.call == NamingCall::IdComparison;
        const ReferenceForm form = isCompared ? ReferenceForm::Compared : ReferenceForm::Literal;
        const std::string* alias =
            isDeclaration(literal.call) || isCompared ? nullptr : aliasOf(component, kind, literal.name);
        const bool isDefault =
            std::ranges::any_of(script.declared, [&](const Field& it) { return isDefaultOf(it, literal); });
        found.push_back({{.kind = kind, .component = index, .property = "source", .field = {}},
                         alias != nullptr ? ReferenceForm::Aliased : form,
                         alias != nullptr ? *alias : literal.name,
                         alias == nullptr && !isDefault,
                         literal.call,
                         literal.line,
                         number});
    }
    for (const ScriptLiteral& literal : script.names.possibleIds) {
        if (isName(ReferenceKind::Object, literal.name)) {
            found.push_back({{.kind = ReferenceKind::Object, .component = index, .property = "source", .field = {}},
                             ReferenceForm::PossiblyCompared,
                             literal.name,
                             true,
                             literal.call,
                             literal.line});
        }
    }
}

} // namespace

const std::string* aliasOf(const ComponentData& script, ReferenceKind kind, std::string_view name) {
    const Value* alias = findField(scriptFieldsOf(script, "aliases"), name);
    return alias != nullptr ? nameIn(*alias, kind) : nullptr;
}

std::vector<IndexedReference> ReferenceIndex::referencesOf(const SceneObject& object) {
    std::vector<IndexedReference> found;
    forEachReference(object, [&](const Reference& place, const std::string& target) {
        if (place.kind != ReferenceKind::File) {
            found.push_back({place, ReferenceForm::Value, target});
        }
    });
    for (int index = 0; const ComponentData& component : object.components) {
        if (const Script* script = scriptOf(component)) {
            addDeclared(*script, component, index, found);
            addLiterals(*script, component, index, found);
        }
        ++index;
    }
    return found;
}

const ReferenceIndex::Script* ReferenceIndex::scriptOf(const ComponentData& component) {
    if (const FilePath* file = scriptFileOf(component)) {
        const auto [known, isNew] = byPath_.try_emplace(file->path, nullptr);
        if (isNew) {
            const auto text = read_(*file);
            known->second = text ? &scriptWithText(*text) : nullptr;
        }
        return known->second;
    }
    const std::string* source = inlineSourceOf(component);
    return source != nullptr ? &scriptWithText(*source) : nullptr;
}

const ReferenceIndex::Script& ReferenceIndex::scriptWithText(const std::string& source) {
    const auto [known, isNew] = byText_.try_emplace(source);
    Script& script = known->second;
    if (isNew) {
        bytes_ += source.size();
        script.names = findScriptNames(source);
        if (script.names.declaresReferences || !script.names.computed.empty()) {
            script.declared = declarationsOf(source, script.names);
            script.lines = linesOfDefaults(source, script);
        }
    }
    return script;
}

void ReferenceIndex::forgetFiles() {
    // Each edit of a script leaves its old text behind.
    constexpr std::size_t maxBytes = std::size_t{32} << 20U;
    byPath_.clear();
    if (bytes_ > maxBytes) {
        byText_.clear();
        bytes_ = 0;
    }
}

} // namespace fw
