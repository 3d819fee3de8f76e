#include "core/assets/model.h"
#include "core/check/checker.h"
#include "core/scene/read_file.h"
#include "core/scene/text.h"
#include "core/world/limits.h"

namespace fw {
namespace {

template <class T>
const T* propertyAs(const ComponentData& component, std::string_view name) {
    const Value* value = findField(component.properties, name);
    return value != nullptr ? value->as<T>() : nullptr;
}

/// Why the file is of no use as a model or a texture. Empty if it is fine, or of another kind.
std::string decodingFault(const std::filesystem::path& folder, const FilePath& file, int part) {
    const FileReader read = [&](const FilePath& named) {
        return readRegularFile(folder / pathFromUtf8(named.path), named.path, limits::sceneFileBytes);
    };
    const std::filesystem::path extension = pathFromUtf8(file.path).extension();
    if (extension == ".gltf" || extension == ".glb") {
        const auto model = loadModel(file, part, read);
        return !model ? model.error().text() : model->warnings.empty() ? "" : model->warnings.front().text();
    }
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        const auto bytes = read(file);
        const auto image = bytes ? decodeImage(*bytes) : Result<Image>(bytes.error());
        return image ? "" : file.path + ": " + image.error().message;
    }
    return {};
}

bool isRegularFile(const std::filesystem::path& folder, const FilePath& file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / pathFromUtf8(file.path), ignored);
}

Result<ScriptInfo> describeScriptFile(const std::filesystem::path& folder, const FilePath& file) {
    const auto source = readRegularFile(folder / pathFromUtf8(file.path), file.path, scriptFileBytes);
    return source ? describeScript(*source, file.path) : source.error();
}

} // namespace

void Checker::checkAsset(const ComponentData& component, const FilePath& file, const Spot& spot) {
    const double* given = propertyAs<double>(component, "part");
    const int part = given != nullptr && *given >= 0 && *given < 1e9 ? static_cast<int>(*given) : -1;
    auto [entry, isNew] = assets_.try_emplace({file.path, part});
    std::optional<SceneProblem>& verdict = entry->second;
    if (isNew && !isRegularFile(scene_.folder, file)) {
        verdict = {Severity::Warning, "missing-file", "the file " + inQuotes(file.path) + " is missing", {}};
    } else if (isNew && options_.decodeAssets) {
        if (std::string fault = decodingFault(scene_.folder, file, part); !fault.empty()) {
            verdict = {Severity::Warning, "broken-file", std::move(fault), {}};
        }
    }
    if (verdict) {
        warn(verdict->code, spot, verdict->message);
    }
}

void Checker::checkScript(const ComponentData& script, const Spot& spot) {
    const auto* file = propertyAs<FilePath>(script, "file");
    const auto* source = propertyAs<std::string>(script, "source");
    const bool inFile = file != nullptr && !file->path.empty();
    const Spot where = spot.at(inFile ? "file" : "source");
    const std::pair<bool, std::string> key(inFile, inFile ? file->path : source != nullptr ? *source : "");
    auto entry = scripts_.find(key);
    const bool isNew = entry == scripts_.end();
    if (isNew) {
        entry =
            scripts_
                .emplace(key, inFile ? describeScriptFile(scene_.folder, *file) : describeScript(key.second, "source"))
                .first;
    }
    const Result<ScriptInfo>& info = entry->second;
    if (inFile && !info && !isRegularFile(scene_.folder, *file)) {
        report(Severity::Error, "missing-file", where, "the script " + inQuotes(file->path) + " is missing");
        return;
    }
    // A file is mended in one place, however many objects use it.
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
    if (const auto* given = propertyAs<Fields>(script, "properties"); given != nullptr && info) {
        checkScriptProperties(*info, *given, spot.at("properties"));
    }
}

void Checker::checkScriptProperties(const ScriptInfo& info, const Fields& given, const Spot& spot) {
    std::vector<std::string_view> names;
    for (const Field& declared : info.properties) {
        names.emplace_back(declared.name);
    }
    for (const Field& field : given) {
        const Value* declared = findField(info.properties, field.name);
        if (declared == nullptr) {
            warn("script-property", spot,
                 "the script does not declare the property " + inQuotes(field.name) + didYouMean(field.name, names));
        } else if (const auto value = asDeclared(*declared, field.value); !value) {
            warn("script-property", spot, inQuotes(field.name) + ": " + value.error().message);
        } else if (field.value.as<std::string>() != nullptr) {
            checkValue(*value, spot); // Only the declaration tells that this text is a reference.
        }
    }
}

} // namespace fw
