#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/check/project_names.h"
#include "core/scene/project.h"
#include "core/scene/script_data.h"
#include "core/script/tokens.h"

namespace fw {

void Checker::checkScript(const ComponentData& script, const Location& location) {
    const FilePath* file = scriptFileOf(script);
    const std::string* source = inlineSourceOf(script);
    const bool inFile = file != nullptr;
    const Location where = location.at(inFile ? "file" : "source");
    const std::pair<bool, std::string> key(inFile, inFile ? file->path : source != nullptr ? *source : "");
    auto entry = scripts_.find(key);
    const bool isNew = entry == scripts_.end();
    if (isNew) {
        const Result<std::string> text = inFile ? folder_.readScript(*file, scriptFileBytes) : key.second;
        entry = scripts_
                    .emplace(key, text ? describeScript(*text, inFile ? file->path : "source", ModuleFiles{folder_})
                                       : text.error())
                    .first;
    }
    // Objects with one source can differ: only those listed before the script that they depend on fail.
    const bool isObjectsOwn = !inFile && prefab_.empty() && location.overrideIndex < 0;
    const Result<ScriptInfo>* shared = sharedScripts_.find(script, isObjectsOwn ? object_->id : "");
    const Result<ScriptInfo>& info = shared != nullptr ? *shared : entry->second;
    if (inFile && !info && !folder_.isRegularFile(*file)) {
        report(Severity::Error, "missing-file", where, "the script " + inQuotes(file->path) + " is missing");
        return;
    }
    // A file's problem is reported once, however many objects use it.
    if (isNew || !inFile) {
        checkLookups(script, info, where);
        for (const Diagnostic& found : info ? info->warnings : std::vector{info.error()}) {
            const bool inModule = !info && found.file.ends_with(".lua");
            reportInScript(info ? Severity::Warning : Severity::Error, info ? "script-warning" : "script-error", where,
                           inModule ? found.file
                           : inFile ? file->path
                                    : "",
                           found.line, found.message);
        }
    }
    if (info && info->complete) {
        checkScriptProperties(*info, scriptFieldsOf(script, "properties"), location.at("properties"));
    }
}

/// `file` is empty for a script in the scene. What has been said of a line is not said again, under any code.
void Checker::reportInScript(Severity severity, std::string code, const Location& location, const std::string& file,
                             int line, const std::string& message) {
    const std::string text = (!file.empty() || line == 0 ? "" : "line " + std::to_string(line) + ": ") + message;
    const std::string script = !file.empty() ? file
                                             : std::string(prefab_) + '\n' + object_->id + '\n' +
                                                   std::to_string(location.component) + '\n' +
                                                   std::to_string(location.overrideIndex);
    if (danglingInFiles_.emplace(script, line, message).second) {
        ScenePlace& place = report(severity, std::move(code), location, text).place;
        place.scriptFile = file;
        place.scriptLine = line;
    }
}

void Checker::checkLookups(const ComponentData& script, const Result<ScriptInfo>& info, const Location& location) {
    const ReferenceIndex::Script* indexed = references_.scriptOf(script);
    if (indexed == nullptr) {
        return;
    }
    const FilePath* own = scriptFileOf(script);
    for (const ScriptLiteral& literal : indexed->names.lookups) {
        const std::string& file = own != nullptr && literal.module.path.empty() ? own->path : literal.module.path;
        if (literal.call == NamingCall::Require) {
            checkModule(literal, file, info, location);
        } else if (literal.call == NamingCall::LoadScene) {
            if (const std::string reason = whyNoScene(literal.name); !reason.empty()) {
                reportInScript(Severity::Error, "missing-file", location, file, literal.line, reason);
            }
        } else if (const std::string reason = whyNeverFound(literal); !reason.empty()) {
            reportInScript(Severity::Warning, "dangling-reference", location, file, literal.line, reason);
        }
    }
}

/// `file` holds the call, and `info` is of the script that leads to it.
void Checker::checkModule(const ScriptLiteral& literal, const std::string& file, const Result<ScriptInfo>& info,
                          const Location& location) {
    const ModuleFiles modules{folder_};
    const auto module = modules.fileOf(literal.name);
    if (module && checkedModules_.contains(module->path)) {
        return;
    }
    const auto text = module ? modules.textOf(literal.name, *module) : module.error();
    if (!text) {
        if (!literal.isProtected) {
            reportInScript(Severity::Error, "missing-file", location, file, literal.line, text.error().message);
        }
        return;
    }
    checkedModules_.insert(module->path);
    if (const auto compiled = checkScriptSyntax(*text, module->path); !compiled) {
        reportInScript(Severity::Error, "script-error", location, module->path, compiled.error().line,
                       compiled.error().message);
    } else if (info && std::ranges::count(info->modules, *module) == 0) {
        // Only a function requires it. By then another may have stored what it needs, so its failure is not certain.
        const auto alone = describeScript("require " + lua::encodeString(literal.name, '"'), {}, modules);
        if (!alone && !alone.error().file.empty()) {
            reportInScript(Severity::Warning, "script-warning", location, alone.error().file, alone.error().line,
                           alone.error().message);
        }
    }
}

std::string Checker::whyNoScene(const std::string& path) const {
    const auto file = folder_.fromProject(path);
    if (!file) {
        return "world.loadScene: " + file.error().message;
    }
    return folder_.isRegularFile(*file) ? ""
                                        : "world.loadScene names the missing scene " + inQuotes(path) +
                                              "; its path starts in the project's folder";
}

/// Empty unless that `findByName` or `findTagged` surely finds nothing, in any scene that its script can come to.
std::string Checker::whyNeverFound(const ScriptLiteral& literal) {
    if (!labels_) {
        labels_.emplace(options_.project != nullptr ? options_.project->labels() : ObjectLabels()).add(scene_);
    }
    const bool byName = literal.call == NamingCall::FindByName;
    const auto& known = byName ? labels_->names : labels_->tags;
    // An object without a name goes by its whole id, such as `Coin#3`.
    if (known.contains(literal.name) || (byName && literal.name.find_first_of("#/") != std::string::npos)) {
        return {};
    }
    if (options_.project == nullptr && (options_.prefabsAlone || findProjectFolder(scene_.folder) ||
                                        std::ranges::any_of(scene_.objects, &SceneObject::persistent))) {
        return {};
    }
    return std::string(spellingOf(literal.call)) + " can find nothing: no object has the " +
           (byName ? "name " : "tag ") + inQuotes(literal.name) +
           didYouMean(literal.name, std::vector<std::string_view>(known.begin(), known.end()));
}

void Checker::checkScriptProperties(const ScriptInfo& info, const Fields& given, const Location& location) {
    for (const Field& field : given) {
        if (const auto value = info.convert(field.name, field.value); !value) {
            warn("script-property", location, value.error().message);
        }
    }
}

} // namespace fw
