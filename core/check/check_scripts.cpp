#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"

namespace fw {
namespace {

Result<ScriptInfo> describeScriptFile(const Scene& scene, const FilePath& file) {
    const auto source = SceneFolder(scene).readScript(file, scriptFileBytes);
    return source ? describeScript(*source, file.path) : source.error();
}

} // namespace

void Checker::checkScript(const ComponentData& script, const Location& location) {
    const auto* file = propertyAs<FilePath>(script, "file");
    const auto* source = propertyAs<std::string>(script, "source");
    const bool inFile = file != nullptr && !file->path.empty();
    const Location where = location.at(inFile ? "file" : "source");
    const std::pair<bool, std::string> key(inFile, inFile ? file->path : source != nullptr ? *source : "");
    auto entry = scripts_.find(key);
    const bool isNew = entry == scripts_.end();
    if (isNew) {
        entry = scripts_.emplace(key, inFile ? describeScriptFile(scene_, *file) : describeScript(key.second, "source"))
                    .first;
    }
    // Objects with one source can differ: only those listed before the script that they depend on fail.
    const bool isObjectsOwn = !inFile && prefab_.empty() && location.overrideIndex < 0;
    const Result<ScriptInfo>* shared = sharedScripts_.find(script, isObjectsOwn ? object_->id : "");
    const Result<ScriptInfo>& info = shared != nullptr ? *shared : entry->second;
    if (inFile && !info && !SceneFolder(scene_).isRegularFile(*file)) {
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
    if (const auto* given = propertyAs<Fields>(script, "properties"); given != nullptr && info && info->complete) {
        checkScriptProperties(*info, *given, location.at("properties"));
    }
}

void Checker::checkScriptProperties(const ScriptInfo& info, const Fields& given, const Location& location) {
    std::vector<std::string_view> names;
    for (const Field& declared : info.properties) {
        names.emplace_back(declared.name);
    }
    for (const Field& field : given) {
        const Value* declared = findField(info.properties, field.name);
        if (declared == nullptr) {
            warn("script-property", location,
                 "the script does not declare the property " + inQuotes(field.name) + didYouMean(field.name, names));
        } else if (const auto value = asDeclared(*declared, field.value); !value) {
            warn("script-property", location, inQuotes(field.name) + ": " + value.error().message);
        }
    }
}

} // namespace fw
