#include "serialization/import/pyrite64_project.h"

#include "core/base/text.h"
#include "serialization/import/importers.h"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>

namespace fw {

namespace {

constexpr double defaultBaseScale = 16;

/// Links to folders are not followed: they may lead in a circle.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder) {
    using Walk = std::filesystem::recursive_directory_iterator;
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (Walk at(folder, std::filesystem::directory_options::skip_permission_denied, error), end; !error && at != end;
         at.increment(error)) {
        files.push_back(at->path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

/// A scene stands in `data/scenes/N`, but one that was copied out may be nearer.
std::optional<std::filesystem::path> projectFolderOf(const std::filesystem::path& scene) {
    std::filesystem::path folder = sourceFolderOf(scene);
    for (int level = 0; level < 4; ++level, folder = folder.parent_path()) {
        if (std::error_code error; std::filesystem::is_directory(folder / "assets", error) ||
                                   std::filesystem::is_directory(folder / "data" / "scenes", error)) {
            return folder;
        }
    }
    return std::nullopt;
}

/// Whether C++ source has `void name(`, however it is spaced.
bool definesFunction(std::string source, std::string_view name) {
    std::erase_if(source, [](char letter) { return letter >= '\0' && letter <= ' '; });
    return source.find("void" + std::string(name) + "(") != std::string::npos;
}

} // namespace

Uuid uuidIn(std::string_view text) {
    Uuid uuid = 0;
    std::from_chars(text.data(), text.data() + text.size(), uuid);
    return uuid;
}

Pyrite64Project::Pyrite64Project(Draft& draft) : sceneName_(pathToUtf8(draft.sourcePath)), draft_(draft) {
    if (const auto folder = projectFolderOf(draft.sourcePath)) {
        for (const auto& file : filesBelow(*folder / "assets")) {
            readAsset(file);
        }
        for (const auto& file : filesBelow(*folder / "src" / "user")) {
            readScript(file);
        }
    }
}

void Pyrite64Project::readAsset(const std::filesystem::path& file) {
    const std::string name = lowerCased(pathToUtf8(file.filename()));
    const bool isModel = name.ends_with(".glb.conf") || name.ends_with(".gltf.conf");
    if (!isModel && !name.ends_with(".prefab")) {
        return;
    }
    auto source = SourceFile::read(file);
    if (!source) {
        draft_.warn(source.error());
        return;
    }
    const JsonNode& root = (*source)->root();
    if (isModel) {
        const double baseScale = root["baseScale"].numberOr(defaultBaseScale);
        models_.try_emplace(uuidIn(root["uuid"].text), Pyrite64Model{file.parent_path() / file.stem(), baseScale});
    } else if (root["obj"].isObject()) {
        prefabs_.try_emplace(uuidIn(root["uuid"].text), Pyrite64Prefab{pathToUtf8(file.stem()), std::move(*source)});
    } else {
        draft_.warn((*source)->expected("a prefab's \"obj\"", root["obj"], root));
    }
}

// A script's uuid is the name of its namespace, in hexadecimal.
void Pyrite64Project::readScript(const std::filesystem::path& file) {
    constexpr std::string_view marker = "::Script::";
    const auto source = file.extension() == ".cpp" ? readSourceBytes(file) : std::string();
    const std::size_t at = source ? source->find(marker) : std::string::npos;
    if (at == std::string::npos) {
        return;
    }
    Uuid uuid = 0;
    std::from_chars(source->data() + at + marker.size(), source->data() + source->size(), uuid, 16);
    using enum Callback;
    const bool combined = definesFunction(*source, "initDelete"); // Early versions had one function for both.
    CallbackSet& calls = scripts_[uuid] = combined ? CallbackSet{Init, Destroy} : CallbackSet();
    for (const Callback callback : {Init, OnEvent, FixedUpdate, OnCollision, Update, Draw, Destroy}) {
        if (definesFunction(*source, nameOf(callback))) {
            calls.add(callback);
        }
    }
}

Pyrite64Model* Pyrite64Project::model(Uuid uuid) {
    const auto found = models_.find(uuid);
    if (found == models_.end()) {
        draft_.warn(failure("no model under assets/ has the uuid " + std::to_string(uuid), sceneName_));
        return nullptr;
    }
    Pyrite64Model& model = found->second;
    if (model.path.path.empty()) {
        model.path = draft_.pathTo(model.file);
        if (model.baseScale <= 0 || model.baseScale > NumberReader::largest) {
            draft_.count("Models whose baseScale is out of range, given the default one");
            model.baseScale = defaultBaseScale;
        }
        const auto read = [](const FilePath& path) { return readSourceBytes(pathFromUtf8(path.path)); };
        if (auto opened = ModelFile::open({pathToUtf8(model.file)}, read)) {
            for (const Diagnostic& warning : opened->warnings()) {
                draft_.warn(warning);
            }
            model.opened = std::move(*opened);
        } else {
            draft_.warn(opened.error());
        }
    }
    return &model;
}

const Pyrite64Prefab* Pyrite64Project::prefab(Uuid uuid) {
    const auto found = prefabs_.find(uuid);
    if (found == prefabs_.end()) {
        draft_.warn(failure("no prefab under assets/ has the uuid " + std::to_string(uuid), sceneName_));
        return nullptr;
    }
    return &found->second;
}

const std::vector<int>& Pyrite64Project::partsOf(Pyrite64Model& model, const std::string& filter, bool drawn) {
    constexpr std::size_t longest = 1000;
    const auto [known, isNew] = model.filtered.try_emplace({filter, drawn}, 1, -1);
    if (isNew && model.opened && !filter.empty()) {
        draft_.count("Mesh filters cut off at " + countText(longest) + " characters", filter.size() > longest);
        RE2::Options options(RE2::Latin1); // Matches bytes, so that any name will do.
        options.set_log_errors(false);
        const RE2 pattern(filter.substr(0, longest), options);
        if (!pattern.ok()) {
            draft_.warn(failure("the mesh filter " + inQuotes(filter) + " is ignored: " + pattern.error(), sceneName_));
            return known->second;
        }
        known->second = model.opened->partsWhere([&](std::string_view node, std::string_view material) {
            const std::string name(node.substr(0, longest));
            return RE2::PartialMatch(drawn ? name + "@" + std::string(material.substr(0, longest)) : name, pattern);
        });
    }
    return known->second;
}

std::optional<CallbackSet> Pyrite64Project::callbacksOfScript(Uuid uuid) const {
    const auto found = scripts_.find(uuid);
    return found != scripts_.end() ? std::optional(found->second) : std::nullopt;
}

Result<std::vector<ProjectScene>> listPyrite64Scenes(const std::filesystem::path& project) {
    auto folders = listFolder(sourceFolderOf(project) / "data" / "scenes");
    // They are numbered, so a shorter name comes first.
    std::sort(folders.begin(), folders.end(), [](const auto& first, const auto& second) {
        return std::pair(first.native().size(), first) < std::pair(second.native().size(), second);
    });
    std::vector<ProjectScene> scenes;
    for (const auto& folder : folders) {
        if (std::error_code error; std::filesystem::is_regular_file(folder / "scene.json", error)) {
            const auto source = SourceFile::read(folder / "scene.json");
            const std::string name(source ? (*source)->root()["conf"]["name"].stringOr("") : "");
            scenes.push_back({name.empty() ? pathToUtf8(folder.filename()) : name, folder / "scene.json"});
        }
    }
    return scenes;
}

} // namespace fw
