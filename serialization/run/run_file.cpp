#include "serialization/run/run_file.h"

#include "core/assets/model.h"
#include "core/scene/text.h"
#include "core/world/limits.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_writer.h"
#include "serialization/json/replace_file.h"
#include "serialization/json/utf8.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/base64.h"

#include <framewalk/scene_file.h>

#include <set>

namespace fw {
namespace {

constexpr std::string_view runFormat = "framewalk-run";
constexpr int runVersion = 1;
constexpr std::size_t runFileBytes = 4 * limits::sceneFileBytes - 1;

void addNamedFiles(const ObjectList& objects, std::set<std::string>& paths) {
    const auto add = [&](const Value& value) {
        if (const auto* file = value.as<FilePath>(); file != nullptr && !file->path.empty()) {
            paths.insert(file->path);
        }
    };
    for (const SceneObject& object : objects) {
        for (const ComponentData& component : object.components) {
            for (const Field& property : component.properties) {
                add(property.value);
            }
        }
        for (const Override& changed : object.overrides) {
            add(changed.value);
        }
    }
}

/// Also those that the world has not needed yet, or never does, such as a Mesh's model. A missing one stays missing.
FileSnapshots allFilesOf(const RunSetup& setup) {
    std::set<std::string> paths;
    addNamedFiles(setup.scene.objects, paths);
    for (const Prefab& prefab : setup.scene.prefabs) {
        addNamedFiles(prefab.objects, paths);
    }
    RunSetup reader{.scene = {}, .files = setup.files, .sealed = setup.sealed};
    reader.scene.folder = setup.scene.folder;
    const FileReader read = optionsFor(reader).readFile;
    for (const std::string& path : paths) {
        // Opening a model reads its buffers and images.
        if (read({path}) && !path.ends_with(".lua")) {
            std::ignore = ModelFile::open({path}, read);
        }
    }
    return std::move(reader.files);
}

bool isPlainText(std::string_view bytes) {
    while (!bytes.empty() && bytes.front() != '\0' && utf8Length(bytes) > 0) {
        bytes.remove_prefix(utf8Length(bytes));
    }
    return bytes.empty();
}

class RunReader {
public:
    RunReader(const TextSource& source, const JsonNode& root) : source_(source), root_(root) {}

    Result<SavedRun> read(const Registry& registry, const std::filesystem::path& folder) {
        if (root_["format"].stringOr({}) != runFormat) {
            return source_.at(root_.offset, R"(not a saved run: "format" must be )" + inQuotes(runFormat));
        }
        if (const auto version = count(root_, "version"); version > runVersion) {
            return source_.at(root_["version"].offset,
                              "this run has version " + std::to_string(version) + ", and needs a newer Framewalk");
        }
        SavedRun run;
        constexpr std::int64_t mostCalls = std::numeric_limits<std::uint32_t>::max();
        const JsonNode& moment = root_["moment"];
        run.position = {count(moment, "frame"), static_cast<std::uint32_t>(std::min(count(moment, "span"), mostCalls)),
                        static_cast<std::uint32_t>(std::min(count(moment, "call"), mostCalls))};
        run.setup.lastFrame = count(root_, "lastFrame");
        const auto random = root_["random"].stringOr("");
        run.setup.random = random == "perObject"  ? RandomSource::PerObject
                           : random == "perFrame" ? RandomSource::PerFrame
                                                  : RandomSource::Shared;
        run.setup.sealed = true;
        readFiles(run.setup.files);
        auto scene = parseScene(text(root_, "scene"), registry, source_.name() + " (its scene)", folder);
        auto recording = parseRecording(text(root_, "recording"), source_.name() + " (its recording)");
        if (fault_) {
            return *fault_;
        }
        if (!scene || !recording) {
            return scene ? recording.error() : scene.error();
        }
        run.setup.scene = std::move(scene->scene);
        run.setup.recording = std::move(recording->recording);
        return run;
    }

private:
    void complain(const JsonNode& object, std::string_view key, const std::string& expected) {
        const JsonNode& found = object[key];
        if (!fault_) {
            fault_ = source_.at(found ? found.offset : object.offset, inQuotes(key) + " must be " + expected);
        }
    }

    std::int64_t count(const JsonNode& object, std::string_view key) {
        const std::int64_t number = object[key].integer().value_or(-1);
        if (number < 0) {
            complain(object, key, "a whole number from 0");
        }
        return std::max<std::int64_t>(number, 0);
    }

    std::string text(const JsonNode& object, std::string_view key) {
        if (!object[key].isString()) {
            complain(object, key, "a text");
        }
        return std::string(object[key].stringOr({}));
    }

    void readFiles(FileSnapshots& files) {
        for (const JsonNode& file : root_["files"]) {
            auto bytes = file["base64"] ? fromBase64(text(file, "base64")) : text(file, "text");
            if (bytes) {
                files.emplace(file.key, std::move(*bytes));
            } else {
                complain(file, "base64", "Base64");
            }
        }
    }

    const TextSource& source_;
    const JsonNode& root_;
    std::optional<Diagnostic> fault_;
};

} // namespace

Result<void> saveRun(const SavedRun& run, const std::filesystem::path& path, const Registry& registry) {
    std::string text;
    JsonWriter json(text);
    json.beginObject(JsonWriter::Layout::ItemPerLine);
    json.key("format").string(runFormat);
    json.key("version").integer(runVersion);
    json.key("moment").beginObject();
    json.key("frame").integer(run.position.frame);
    json.key("span").integer(run.position.span);
    json.key("call").integer(run.position.call);
    json.end();
    json.key("lastFrame").integer(std::max(run.setup.lastFrame, run.position.frame));
    if (run.setup.isOfRaceSearch()) {
        json.key("random").string(run.setup.random == RandomSource::PerObject ? "perObject" : "perFrame");
    }
    json.key("scene").string(sceneText(run.setup.scene, registry));
    json.key("recording").string(recordingText(run.setup.recording));
    json.key("files").beginObject(JsonWriter::Layout::ItemPerLine);
    for (const auto& [name, bytes] : allFilesOf(run.setup)) {
        const bool plain = isPlainText(bytes);
        json.key(name).beginObject();
        json.key(plain ? "text" : "base64").string(plain ? bytes : toBase64(bytes));
        json.end();
    }
    json.end();
    json.end();
    if (text.size() >= runFileBytes) {
        return failure("cannot save the run: it would pass the limit of 2 GiB", pathToUtf8(path));
    }
    return replaceAtomically(path, text + '\n');
}

Result<SavedRun> loadRun(const std::filesystem::path& path, const Registry& registry) {
    auto source = TextSource::read(path, runFileBytes);
    if (!source) {
        return source.error();
    }
    JsonDocument document;
    if (auto parsed = document.parse(*source); !parsed) {
        return parsed.error();
    }
    return RunReader(*source, document.root()).read(registry, path.parent_path());
}

} // namespace fw
