#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/scene/script_data.h"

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
        entry =
            scripts_.emplace(key, text ? describeScript(*text, inFile ? file->path : "source") : text.error()).first;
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
        for (const Diagnostic& found : info ? info->warnings : std::vector{info.error()}) {
            const std::string line = inFile || found.line == 0 ? "" : "line " + std::to_string(found.line) + ": ";
            ScenePlace& place = report(info ? Severity::Warning : Severity::Error,
                                       info ? "script-warning" : "script-error", where, line + found.message)
                                    .place;
            place.scriptFile = inFile ? file->path : "";
            place.scriptLine = found.line;
        }
    }
    if (info && info->complete) {
        checkScriptProperties(*info, scriptFieldsOf(script, "properties"), location.at("properties"));
    }
}

void Checker::checkScriptProperties(const ScriptInfo& info, const Fields& given, const Location& location) {
    for (const Field& field : given) {
        const Value* declared = findField(info.properties, field.name);
        if (declared == nullptr) {
            warn("script-property", location,
                 "the script does not declare the property " + inQuotes(field.name) +
                     didYouMean(field.name, listNames(info.properties)));
        } else if (const auto value = asDeclared(*declared, field.value); !value) {
            warn("script-property", location, inQuotes(field.name) + ": " + value.error().message);
        }
    }
}

} // namespace fw
