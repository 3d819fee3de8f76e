#include "core/references/reference_index.h"

#include "core/scene/script_data.h"
#include "core/script/script_info.h"
#include "core/script/tokens.h"

#include <algorithm>
#include <set>

namespace fw {
namespace {

bool isDeclaration(NamingCall call) {
    return call == NamingCall::ObjectRef || call == NamingCall::PrefabRef;
}

bool isDefaultOf(const Field& property, const ScriptLiteral& literal) {
    const auto isNamed = [&literal](const Value& value) {
        const std::string* name = nameIn(value, kindOf(literal.call));
        return name != nullptr && *name == literal.name;
    };
    const auto* list = property.value.as<ValueList>();
    return isDeclaration(literal.call) &&
           (list != nullptr ? std::ranges::any_of(*list, isNamed) : isNamed(property.value));
}

void readDeclarations(const std::string& source, const std::optional<ModuleFiles>& modules,
                      ReferenceIndex::Script& script) {
    if (auto info = describeScript(source, {}, modules); info && info->complete) {
        script.declared = std::move(info->properties);
        script.listItems = std::move(info->listItems);
        return;
    }
    // Its top level fails without other scripts, so the defaults are read from the text.
    for (const ScriptLiteral& literal : script.names.literals) {
        if (isDeclaration(literal.call) && !literal.key.empty()) {
            setField(script.declared, literal.key, referenceTo(kindOf(literal.call), literal.name));
        }
    }
}

/// What a module names counts for each script that requires it, since the aliases of the running component apply there.
void addNamesOf(const FilePath& file, const ScriptNames& module, ScriptNames& names) {
    const auto append = [&file](const std::vector<ScriptLiteral>& from, std::vector<ScriptLiteral>& to) {
        for (const ScriptLiteral& literal : from) {
            to.emplace_back(literal).module = file;
        }
    };
    append(module.literals, names.literals);
    append(module.lookups, names.lookups);
    append(module.possibleIds, names.possibleIds);
    for (const ComputedName& computed : module.computed) {
        names.computed.push_back({computed.call, computed.prefix, 0});
    }
    names.strings.insert(names.strings.end(), module.strings.begin(), module.strings.end());
    names.declaresReferences = names.declaresReferences || module.declaresReferences;
}

const FilePath* moduleOf(const ScriptLiteral& literal) {
    return literal.module.path.empty() ? nullptr : &literal.module;
}

/// The line of each property's default: that of its literal, or else of its name.
std::map<std::string, int> linesOfDefaults(const std::string& source, const ReferenceIndex::Script& script) {
    const lua::Tokens tokens(source);
    std::map<std::string, int> lines;
    for (const Field& property : script.declared) {
        int line = 0;
        for (const ScriptLiteral& literal : script.names.literals) {
            if (isDefaultOf(property, literal) && moduleOf(literal) == nullptr &&
                (line == 0 || literal.key == property.name)) {
                line = literal.line;
            }
        }
        lines[property.name] =
            line > 0 ? line : tokens.line(tokens.firstUse(property.name, tokens.firstUse("properties")));
    }
    return lines;
}

/// A list of references alone is left to `forEachReference`. Any other is listed here whole, in the order of its items.
void addDeclaredList(const ReferenceIndex::Script& script, const Field& property, const Value& item, const Value* given,
                     int index, std::vector<IndexedReference>& found) {
    const NamingCall call = item.as<PrefabRef>() ? NamingCall::PrefabRef : NamingCall::ObjectRef;
    const ReferenceKind kind = kindOf(call);
    const auto converted = given != nullptr ? asDeclared(property.value, *given, item) : failure({});
    if (nameIn(item, kind) == nullptr || (converted && *converted == *given)) {
        return;
    }
    std::erase_if(found, [&](const IndexedReference& it) {
        return it.component == index && it.property == "properties" && it.field == property.name;
    });
    for (int number = -1; const Value& each : *(converted ? *given : property.value).as<ValueList>()) {
        ++number;
        const auto* text = each.as<std::string>();
        const std::string* target = text != nullptr ? text : nameIn(each, kind);
        if (target != nullptr && isName(kind, *target)) {
            found.push_back({{.kind = kind, .component = index, .property = "properties", .field = property.name},
                             !converted        ? ReferenceForm::Default
                             : text != nullptr ? ReferenceForm::Text
                                               : ReferenceForm::Value,
                             *target,
                             true,
                             call,
                             converted ? 0 : script.lines.at(property.name),
                             -1,
                             number});
        }
    }
}

void addDeclared(const ReferenceIndex::Script& script, const ComponentData& component, int index,
                 std::vector<IndexedReference>& found) {
    for (const Field& property : script.declared) {
        const Value* given = findField(scriptFieldsOf(component, "properties"), property.name);
        if (const Value* item = findField(script.listItems, property.name)) {
            addDeclaredList(script, property, *item, given, index, found);
        }
        const NamingCall call = property.value.as<PrefabRef>() ? NamingCall::PrefabRef : NamingCall::ObjectRef;
        const std::string* usual = nameIn(property.value, kindOf(call));
        if (usual == nullptr) {
            continue;
        }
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
                         number,
                         -1,
                         moduleOf(literal)});
    }
    for (const ScriptLiteral& literal : script.names.possibleIds) {
        if (isName(ReferenceKind::Object, literal.name)) {
            found.push_back({{.kind = ReferenceKind::Object, .component = index, .property = "source", .field = {}},
                             ReferenceForm::PossiblyCompared,
                             literal.name,
                             true,
                             literal.call,
                             literal.line,
                             -1,
                             -1,
                             moduleOf(literal)});
        }
    }
}

} // namespace

const std::string* aliasOf(const ComponentData& script, ReferenceKind kind, std::string_view name) {
    const Value* alias = findField(scriptFieldsOf(script, "aliases"), name);
    return alias != nullptr ? nameIn(*alias, kind) : nullptr;
}

ReferenceIndex::ReferenceIndex(const SceneFolder& folder)
    : read_([folder](const FilePath& file) { return folder.readScript(file, scriptFileBytes); }),
      modules_(ModuleFiles{folder}) {}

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
        addModules(script);
        if (script.names.declaresReferences || !script.names.computed.empty()) {
            readDeclarations(source, modules_, script);
            script.lines = linesOfDefaults(source, script);
        }
    }
    return script;
}

void ReferenceIndex::addModules(Script& script) {
    std::set<std::string> added;
    for (std::size_t next = 0; modules_ && next < script.names.lookups.size(); ++next) { // It grows.
        if (script.names.lookups[next].call != NamingCall::Require) {
            continue;
        }
        script.usesModules = true;
        const auto file = modules_->fileOf(script.names.lookups[next].name);
        if (!file || !added.insert(file->path).second) {
            continue;
        }
        const auto [known, isNew] = byModule_.try_emplace(file->path);
        if (const auto text = isNew ? read_(*file) : failure({})) {
            known->second = findScriptNames(*text);
        }
        addNamesOf(*file, known->second, script.names);
    }
}

void ReferenceIndex::forgetFiles() {
    // Each edit of a script leaves its old text behind.
    constexpr std::size_t maxBytes = std::size_t{32} << 20U;
    byPath_.clear();
    byModule_.clear();
    std::erase_if(byText_, [](const auto& entry) { return entry.second.usesModules; });
    if (bytes_ > maxBytes) {
        byText_.clear();
        bytes_ = 0;
    }
}

} // namespace fw
