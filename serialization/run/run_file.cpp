#include "serialization/run/run_file.h"

#include "core/base/encoding.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/debug/playback/run_digest.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_writer.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/base64.h"
#include "serialization/run/run_contents.h"
#include "serialization/run/upgrade_script.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>
#include <charconv>

namespace fw {
namespace {

constexpr int runVersion = 1;

bool isPlainText(std::string_view bytes) {
    return bytes.find('\0') == std::string_view::npos && findInvalidUtf8(bytes) == std::string_view::npos;
}

void upgradeScripts(RunSetup& setup, const Registry& registry) {
    for (const auto& [path, use] : fileUsesOf(setup.scene, registry)) {
        const auto file = setup.files.find(path);
        if (use == FileUse::Script && file != setup.files.end() && !decodeText(file->second, path)) {
            file->second = escapeLegacyBytes(file->second);
        }
    }
}

void writeRaceMode(JsonWriter& json, const RaceMode& mode) {
    json.key("random").string(mode.random == RaceMode::Random::PerObject ? "perObject" : "perFrame");
    if (mode.swapped) {
        json.key("swapped").beginObject();
        json.key("object").string(mode.swapped->object);
        json.key("first").integer(mode.swapped->first);
        json.key("second").integer(mode.swapped->second);
        json.end();
    }
    if (mode.early) {
        json.key("early").beginObject();
        json.key("spawn").string(mode.early->spawn);
        json.key("sibling").string(mode.early->sibling);
        json.end();
    }
    if (!mode.laterOrders.empty()) {
        json.key("orders").beginArray(JsonWriter::Layout::ItemPerLine);
        for (const SiblingOrder& order : mode.laterOrders) {
            json.beginObject();
            json.key("scene").string(order.scene);
            json.key("prefab").string(order.prefab);
            json.key("ids").beginArray();
            for (const ObjectId& id : order.ids) {
                json.string(id);
            }
            json.end();
            json.end();
        }
        json.end();
    }
}

class RunReader {
public:
    RunReader(const TextSource& source, const JsonNode& root) : source_(source), root_(root) {}

    Result<SavedRun> read(const Registry& registry, const std::filesystem::path& file) {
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
        run.setup.race = raceMode();
        run.setup.sealed = true;
        run.setup.readScene = readSceneFile;
        const std::string path = scenePath();
        readFiles(run.setup.files);
        readChecksums(run.setup.savedChecksums);
        for (const JsonNode& name : root_["leftOut"]) {
            run.setup.leftOut.emplace(name.stringOr({}));
        }
        // The file stands for the project's folder, so there is nothing on disk that the scene can reach.
        auto scene = parseSceneInSandbox(text(root_, "scene"), registry, source_.name() + " (its scene)", file, file);
        auto recording = parseRecording(text(root_, "recording"), source_.name() + " (its recording)");
        if (fault_) {
            return *fault_;
        }
        if (!scene || !recording) {
            return scene ? recording.error() : scene.error();
        }
        run.setup.scene = std::move(scene->scene);
        run.setup.scene.pathInProject = path;
        run.setup.scene.folder = (file / pathFromUtf8(path)).parent_path();
        run.setup.recording = std::move(recording->recording);
        if (!root_["checksums"]) { // Only 0.1.0 wrote runs without them.
            upgradeScripts(run.setup, registry);
        }
        return run;
    }

private:
    void expected(const JsonNode& object, std::string_view key, const std::string& what) {
        const JsonNode& found = object[key];
        if (!fault_) {
            fault_ = source_.at(found ? found.offset : object.offset, inQuotes(key) + " must be " + what);
        }
    }

    std::int64_t count(const JsonNode& object, std::string_view key) {
        const std::int64_t number = object[key].integer().value_or(-1);
        if (number < 0) {
            expected(object, key, "a whole number from 0");
        }
        return std::max<std::int64_t>(number, 0);
    }

    std::string text(const JsonNode& object, std::string_view key) {
        if (!object[key].isString()) {
            expected(object, key, "a text");
        }
        return std::string(object[key].stringOr({}));
    }

    ObjectId id(const JsonNode& object, std::string_view key) {
        if (object[key].stringOr({}).empty()) {
            expected(object, key, "an id");
        }
        return ObjectId(object[key].stringOr({}));
    }

    std::string scenePath() {
        constexpr std::string_view key = "pathInProject";
        std::string given = root_[key] ? text(root_, key) : "";
        const std::filesystem::path path = pathFromUtf8(given);
        if (path.has_root_path() || path != path.lexically_normal() || std::ranges::count(path, "..") > 0 ||
            given.find('\0') != std::string::npos) {
            expected(root_, key, "a path inside the project's folder");
        }
        return given;
    }

    std::uint16_t componentIndex(const JsonNode& object, std::string_view key) {
        const std::int64_t index = object[key].integer().value_or(-1);
        if (index < 0 || index >= std::numeric_limits<std::uint16_t>::max()) {
            expected(object, key, "a component's index, from 0 to 65,534");
        }
        return static_cast<std::uint16_t>(index);
    }

    /// Whether the run has that change of order, which only one side of a race may have.
    bool hasOrder(std::string_view key, bool isRace) {
        if (root_[key] && !root_[key].isObject()) {
            expected(root_, key, "an object");
        } else if (root_[key] && !isRace) {
            expected(root_, "random", R"("perObject" or "perFrame" in a run with )" + inQuotes(key));
        }
        return root_[key].isObject();
    }

    std::optional<RaceMode> raceMode() {
        const std::string_view random = root_["random"].stringOr({});
        const bool isRace = random == "perObject" || random == "perFrame";
        RaceMode mode{random == "perFrame" ? RaceMode::Random::PerFrame : RaceMode::Random::PerObject};
        if (hasOrder("swapped", isRace)) {
            const JsonNode& pair = root_["swapped"];
            mode.swapped = {id(pair, "object"), componentIndex(pair, "first"), componentIndex(pair, "second")};
        }
        if (hasOrder("early", isRace)) {
            mode.early = {id(root_["early"], "spawn"), id(root_["early"], "sibling")};
        }
        for (const JsonNode& listed : root_["orders"]) {
            SiblingOrder& order =
                mode.laterOrders.emplace_back(SiblingOrder{text(listed, "scene"), text(listed, "prefab"), {}});
            for (const JsonNode& sibling : listed["ids"]) {
                order.ids.emplace_back(sibling.stringOr({}));
            }
        }
        return isRace ? std::optional(std::move(mode)) : std::nullopt;
    }

    void readFiles(FileSnapshots& files) {
        for (const JsonNode& file : root_["files"]) {
            auto bytes = file["base64"] ? fromBase64(text(file, "base64")) : text(file, "text");
            if (bytes) {
                files.emplace(file.key, std::move(*bytes));
            } else {
                expected(file, "base64", "Base64");
            }
        }
    }

    void readChecksums(std::map<FrameNumber, std::uint64_t>& checksums) {
        for (const JsonNode& entry : root_["checksums"]) {
            const std::string digits = text(entry, "checksum");
            const char* end = digits.data() + digits.size();
            const auto read = std::from_chars(digits.data(), end, checksums[count(entry, "frame")], 16);
            if (read.ec != std::errc() || read.ptr != end) {
                expected(entry, "checksum", "up to 16 hexadecimal digits");
            }
        }
    }

    const TextSource& source_;
    const JsonNode& root_;
    std::optional<Diagnostic> fault_;
};

} // namespace

SavedRun runToSave(const Player& player) {
    SavedRun run{player.setup(), player.position()};
    for (const FrameNumber frame : {run.position.frame, player.history().lastFrame()}) {
        // Those of an opened run stay, so that saving it again does not hide a difference.
        run.setup.savedChecksums.try_emplace(frame, checksumOf(run.setup, player.history(), frame));
    }
    return run;
}

std::string replayWarning(const RunSetup& setup) {
    std::string text;
    if (const auto frame = setup.digest.differsByFrame) {
        text = "By the end of frame " + std::to_string(*frame) + " this replay differs from the run that was saved. ";
    }
    if (setup.leftOut.empty()) {
        return text.empty() ? text
                            : text + "It may lack a plugin or a file, or come from another version of Framewalk.";
    }
    text += "The run was saved without";
    for (const std::string& file : setup.leftOut) {
        text += ' ' + inQuotes(file) + ',';
    }
    text.back() = '.';
    return text;
}

Result<void> saveRun(SavedRun run, const std::filesystem::path& path, const Registry& registry,
                     const std::set<std::string>& approved) {
    packForSharing(run.setup, registry, approved);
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
    if (run.setup.race) {
        writeRaceMode(json, *run.setup.race);
    }
    json.key("checksums").beginArray();
    for (const auto& [frame, checksum] : run.setup.savedChecksums) {
        std::array<char, 16> digits{};
        json.beginObject();
        json.key("frame").integer(frame);
        json.key("checksum")
            .string(std::string(digits.data(),
                                std::to_chars(digits.data(), digits.data() + digits.size(), checksum, 16).ptr));
        json.end();
    }
    json.end();
    if (!run.setup.leftOut.empty()) {
        json.key("leftOut").beginArray();
        for (const std::string& file : run.setup.leftOut) {
            json.string(file);
        }
        json.end();
    }
    if (!run.setup.scene.pathInProject.empty()) {
        json.key("pathInProject").string(run.setup.scene.pathInProject);
    }
    json.key("scene").string(sceneText(run.setup.scene, registry));
    json.key("recording").string(recordingText(run.setup.recording));
    json.key("files").beginObject(JsonWriter::Layout::ItemPerLine);
    for (const auto& [name, bytes] : run.setup.files) {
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
    return RunReader(*source, document.root()).read(registry, realPath(path));
}

} // namespace fw
