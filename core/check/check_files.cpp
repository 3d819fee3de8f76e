#include "core/assets/model.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/check/checker.h"

namespace fw {
namespace {

/// Why the file is of no use as a model or a texture. Empty if it is fine, or of another kind.
std::string decodingFault(const SceneFolder& folder, const FilePath& file, int part) {
    const FileReader read = [&](const FilePath& named) { return folder.read(named); };
    const std::string extension = lowerCaseExtension(pathFromUtf8(file.path));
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

} // namespace

void Checker::checkAsset(const ComponentData& component, const FilePath& file, const Location& location) {
    const Value* value = findField(component.properties, "part");
    const double* given = value != nullptr ? value->as<double>() : nullptr;
    const int part = given != nullptr && *given >= 0 && *given < 1e9 ? static_cast<int>(*given) : -1;
    auto [entry, isNew] = assets_.try_emplace({file.path, part});
    std::optional<SceneProblem>& problem = entry->second;
    if (isNew && !folder_.isRegularFile(file)) {
        problem = {Severity::Warning, "missing-file", "the file " + inQuotes(file.path) + " is missing", {}};
    } else if (isNew && options_.decodeAssets) {
        if (std::string fault = decodingFault(folder_, file, part); !fault.empty()) {
            problem = {Severity::Warning, "broken-file", std::move(fault), {}};
        }
    }
    if (problem) {
        warn(problem->code, location, problem->message);
    }
}

} // namespace fw
