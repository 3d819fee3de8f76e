#include "serialization/recording/recording_file.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/keys.h"
#include "serialization/json/json_document.h"
#include "serialization/json/property_reader.h"
#include "serialization/json/value_writer.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

constexpr double nanosecondsPerSecond = 1e9;
/// Up to here, a double holds every whole number of nanoseconds.
constexpr double longestFrameSeconds = 1e6;

void warnOfOtherFields(const ValueReader& in, const JsonNode& line, std::vector<std::string_view> known) {
    known.emplace_back("frame");
    for (const JsonNode& member : line) {
        if (!isListed(known, member.key)) {
            in.warnOfUnknownField(member, known);
        }
    }
}

Input readRecordedAction(const ValueReader& in, const JsonNode& line) {
    const auto read = readAction(in, line);
    if (!read) {
        return {};
    }
    const Action& action = *read;
    const NameList arguments = argumentsOf(action.kind);
    if (isListed(arguments, "target") && in.require(line, "target") && action.target.empty()) {
        in.expected(line["target"], "an object's id");
    }
    std::vector<std::string_view> known(arguments.begin(), arguments.end());
    known.emplace_back("do");
    warnOfOtherFields(in, line, std::move(known));
    return action;
}

Input readRecordedKey(const ValueReader& in, const JsonNode& line) {
    KeyInput key;
    if (in.read(line["key"], key.key) && key.key.empty()) {
        in.expected(line["key"], R"(a key's name, such as "A" or "Space")");
    } else if (!key.key.empty() && key.key.front() >= 'a' && key.key.front() <= 'z') {
        // Any other name may be one that the scene waits for, whether or not a keyboard has it.
        in.warn(line["key"].offset, whyNoSuchKey(key.key));
    }
    in.read(in.require(line, "down"), key.down);
    warnOfOtherFields(in, line, {"key", "down"});
    return key;
}

Input readRecordedMouse(const ValueReader& in, const JsonNode& line) {
    MouseInput mouse;
    in.readName(line["mouse"], mouse.button);
    in.read(in.require(line, "down"), mouse.down);
    if (const JsonNode& at = line["at"]) {
        in.read(at, mouse.at);
    }
    warnOfOtherFields(in, line, {"mouse", "down", "at"});
    return mouse;
}

Input readRecordedLength(const ValueReader& in, const JsonNode& line) {
    double seconds = line["dt"].numberOr(-1);
    if (seconds < 0 || seconds > longestFrameSeconds) {
        in.expected(line["dt"], "a number of seconds from 0 to " + numberText(longestFrameSeconds));
        seconds = 0;
    }
    warnOfOtherFields(in, line, {"dt"});
    return std::chrono::nanoseconds(std::llround(seconds * nanosecondsPerSecond));
}

RecordedInput readRecordedLine(const ValueReader& in, const JsonNode& line) {
    RecordedInput entry;
    if (!in.expectObject(line, R"(one object a line, such as {"frame": 1, "key": "A", "down": true})")) {
        return entry;
    }
    in.read(in.require(line, "frame"), entry.frame, 1);
    constexpr std::array<std::string_view, 4> kinds{"do", "key", "mouse", "dt"};
    if (std::count_if(kinds.begin(), kinds.end(), [&](auto kind) { return static_cast<bool>(line[kind]); }) != 1) {
        std::string hint;
        for (const JsonNode& member : line) {
            hint = hint.empty() && !isListed(kinds, member.key) ? didYouMean(member.key, kinds) : hint;
        }
        in.fail(line.offset, "a line needs exactly one of the fields " + alternativesText(kinds) + hint);
        return entry;
    }
    entry.input = line["do"]      ? readRecordedAction(in, line)
                  : line["key"]   ? readRecordedKey(in, line)
                  : line["mouse"] ? readRecordedMouse(in, line)
                                  : readRecordedLength(in, line);
    return entry;
}

Result<LoadedRecording> readRecording(Result<TextSource> source) {
    if (!source) {
        return source.error();
    }
    Recording recording;
    DiagnosticList diagnostics;
    const ValueReader in(*source, diagnostics);
    const auto fault = readJsonLines(*source, [&](const JsonNode& line) {
        recording.push_back(readRecordedLine(in, line));
        return diagnostics.hasErrors() ? diagnostics.firstError() : Result<void>();
    });
    if (fault) {
        return fault->error;
    }
    std::stable_sort(recording.begin(), recording.end(), [](auto& a, auto& b) { return a.frame < b.frame; });
    return LoadedRecording{std::move(recording), diagnostics.take()};
}

struct InputWriter {
    JsonWriter& json;

    void operator()(const Action& action) const { writeAction(json, action); }

    void operator()(const KeyInput& key) const {
        json.key("key").string(key.key);
        json.key("down").boolean(key.down);
    }

    void operator()(const MouseInput& mouse) const {
        json.key("mouse").string(nameOf(mouse.button));
        json.key("down").boolean(mouse.down);
        json.key("at").vector(mouse.at);
    }

    void operator()(std::chrono::nanoseconds length) const {
        json.key("dt").number(static_cast<double>(length.count()) / nanosecondsPerSecond);
    }
};

} // namespace

bool isRecordingFile(const std::filesystem::path& path) {
    TextSource head(peekText(path, std::size_t{1} << 16U), {});
    const std::string text(head.text());
    std::optional<bool> isRecording;
    const auto fault = readJsonLines(head, [&](const JsonNode& line) {
        isRecording = !line["kind"] && (line["do"] || line["key"] || line["mouse"] || line["dt"]);
        return Result<void>(failure({})); // Stops after the first line.
    });
    std::error_code ignored;
    if (isRecording || path.extension() != ".jsonl" || !std::filesystem::is_regular_file(path, ignored)) {
        return isRecording.value_or(false);
    }
    const auto has = [&](std::string_view key) { return text.find(inQuotes(key)) != std::string::npos; };
    return !fault || (has("frame") && !has("kind"));
}

Result<LoadedRecording> loadRecording(const std::filesystem::path& path) {
    return readRecording(TextSource::read(path, limits::sceneFileBytes));
}

Result<LoadedRecording> parseRecording(std::string bytes, std::string name) {
    return readRecording(TextSource::decode(std::move(bytes), std::move(name)));
}

std::string recordingText(const Recording& recording) {
    std::string text;
    JsonWriter json(text);
    for (const RecordedInput& entry : recording) {
        json.beginObject();
        json.key("frame").integer(entry.frame);
        std::visit(InputWriter{json}, entry.input);
        json.end();
        text += '\n';
    }
    return text;
}

} // namespace fw
