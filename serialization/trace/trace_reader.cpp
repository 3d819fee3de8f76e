#include "serialization/trace/trace_reader.h"

#include "core/debug/trace_replayer.h"
#include "core/scene/text.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/trace_lines.h"

#include <algorithm>
#include <charconv>
#include <fstream>

namespace fw {
namespace {

constexpr FrameNumber highestTraceFrame = FrameNumber{1} << 40U;
constexpr std::size_t mostTraceWarnings = 10;

/// Another engine may give an id or a name as a number.
std::string_view wordOf(const JsonNode& node) {
    return node.isString() || node.isNumber() ? node.text : std::string_view();
}

int smallNumber(const JsonNode& node, int fallback, int highest = std::numeric_limits<int>::max()) {
    return static_cast<int>(std::clamp<std::int64_t>(node.integer().value_or(fallback), -1, highest));
}

std::optional<bool> flagOf(const JsonNode& node) {
    return node.isBool() ? std::optional(node.boolOr(false)) : std::nullopt;
}

Source sourceOf(const JsonNode& node) {
    Source source{smallNumber(node, -1), std::string(node.stringOr({})), 0};
    if (const std::size_t colon = source.file.rfind(':'); colon != std::string::npos) {
        const char* end = source.file.data() + source.file.size();
        if (const auto read = std::from_chars(source.file.data() + colon + 1, end, source.line);
            read.ptr == end && read.ec == std::errc()) {
            source.file.erase(colon);
        } else {
            source.line = 0;
        }
    }
    return source;
}

/// Turns lines into records. It numbers them afresh, so that a trace's own `seq` may have gaps or be missing.
class RecordReader {
public:
    RecordReader(LoadedTrace& trace, TraceLines& lines) : trace_(trace), lines_(lines), replayer_(*trace.history) {}

    bool readAll() {
        for (auto found = lines_.next(); found != TraceLines::Found::End; found = lines_.next()) {
            if (found == TraceLines::Found::Record) {
                read(lines_.record());
            } else if (found == TraceLines::Found::CutOff) {
                trace_.warnings.push_back(
                    lines_.here("the trace is cut off in this line, and is shown up to there", Severity::Warning));
            } else {
                warn("skipped this line: " + lines_.fault().message);
            }
        }
        replayer_.finish();
        if (warnings_ > mostTraceWarnings) {
            trace_.warnings.push_back({Severity::Warning, trace_.warnings.front().file, 0, 0,
                                       countText(warnings_ - mostTraceWarnings) + " more lines have faults"});
        }
        return !links_.empty();
    }

private:
    enum class Kind : std::uint8_t { Call, Request, Other };
    struct Link {
        Serial object;
        Kind kind;
    };

    void warn(std::string message) {
        if (++warnings_ <= mostTraceWarnings) {
            trace_.warnings.push_back(lines_.here(std::move(message), Severity::Warning));
        }
    }

    void read(const JsonNode& line) {
        const FrameNumber frame = line["frame"].integer().value_or(place_.frame);
        if (frame < place_.frame || frame > highestTraceFrame) {
            warn("frame " + std::to_string(frame) + " cannot follow frame " + std::to_string(place_.frame) +
                 "; the record is shown there");
        } else {
            place_.frame = frame;
        }
        place_.phase = wordOf(line["phase"]).empty() ? "frame" : wordOf(line["phase"]);

        const Seq seq = replayer_.nextSeq();
        const std::string_view kind = line["kind"].text;
        links_.push_back(kind == "call"         ? readCall(line)
                         : kind == "request"    ? readRequest(line)
                         : kind == "transition" ? readTransition(line)
                                                : readMessage(line));
        if (const auto given = line["seq"].integer(); given == seq && unchangedBefore_ == seq) {
            ++unchangedBefore_;
        } else if (given) {
            renumbered_[*given] = seq;
        }
    }

    Link readCall(const JsonNode& line) {
        const std::string_view name = wordOf(line["call"]);
        const auto callback = fromName<Callback>(name);
        const std::string_view id = wordOf(line["object"]);
        CallRecord call;
        call.callback = callback.value_or(Callback::Update);
        call.site = {replayer_.serialOf(id.empty() ? "(no object)" : id),
                     static_cast<std::uint16_t>(std::max(0, smallNumber(line["component"], 0, 0xFFFE))),
                     replayer_.recorder().typeIndex(wordOf(line["type"]))};
        call.enabled = line["enabled"].boolOr(true);
        call.inside = linkTo(line["inside"], Kind::Call);
        call.cause = linkTo(line["cause"], Kind::Request);
        call.event = wordOf(line["event"]);
        call.value = line["value"] ? freeValueFrom(line["value"]) : Value();
        call.sender = objectAt(line["sender"]);
        call.slot = smallNumber(line["slot"], -1);
        call.key = wordOf(line["key"]);
        if (const auto button = fromName<MouseButton>(wordOf(line["button"]))) {
            call.mouse = {*button,
                          line["down"].boolOr(true),
                          {line["at"].element(0).numberOr(0), line["at"].element(1).numberOr(0)}};
        }
        call.other = objectAt(line["other"]);
        call.camera = objectAt(line["camera"]);
        const Link link{call.site.object, Kind::Call};
        const Seq seq = replayer_.nextSeq();
        replayer_.add(place_, std::move(call));
        if (!callback) {
            replayer_.recorder().nameForeignCall(seq, name.empty() ? "call" : std::string(name));
        }
        return link;
    }

    Link readRequest(const JsonNode& line) {
        const auto kind = fromName<ActionKind>(wordOf(line["request"]));
        if (!kind || wordOf(line["object"]).empty()) {
            return readMessage(line);
        }
        RequestRecord request;
        request.request = *kind;
        request.object = replayer_.serialOf(wordOf(line["object"]), *kind == ActionKind::Spawn);
        request.by = linkTo(line["by"], Kind::Call);
        request.caller = request.by == noSeq ? noObject : links_[static_cast<std::size_t>(request.by)].object;
        request.source = sourceOf(line["source"]);
        request.enabled = flagOf(line["enabled"]);
        request.prefab = wordOf(line["prefab"]);
        request.parent = objectAt(line["parent"]);
        if (const JsonNode& at = line["position"]; at.isArray()) {
            request.position = DVec3(at.element(0).numberOr(0), at.element(1).numberOr(0), at.element(2).numberOr(0));
        }
        request.keepChildren = line["keepChildren"].boolOr(false);
        request.component = smallNumber(line["component"], -1, 0xFFFE);
        request.event = wordOf(line["event"]);
        request.value = line["value"] ? freeValueFrom(line["value"]) : Value();
        request.slot = smallNumber(line["slot"], -1);
        request.frames = smallNumber(line["frames"], 0);
        replayer_.add(place_, std::move(request));
        return {noObject, Kind::Request};
    }

    Link readTransition(const JsonNode& line) {
        const auto kind = fromName<Transition>(wordOf(line["transition"]));
        if (!kind || wordOf(line["object"]).empty()) {
            return readMessage(line);
        }
        const Serial object = replayer_.serialOf(wordOf(line["object"]), *kind == Transition::Created);
        if (const std::string name(wordOf(line["name"])); !name.empty()) {
            ObjectInfo& info = replayer_.recorder().info(object);
            const std::size_t hash = info.id.find('/') == std::string::npos ? info.id.find('#') : std::string::npos;
            info.name = name + (hash == std::string::npos ? "" : info.id.substr(hash));
        }
        replayer_.add(place_,
                      TransitionRecord{*kind, object, linkTo(line["cause"], Kind::Request), objectAt(line["parent"])},
                      flagOf(line["selfEnabled"]));
        return {noObject, Kind::Other};
    }

    /// A record that has no counterpart here is kept too, as a log of its own text.
    Link readMessage(const JsonNode& line) {
        const std::string_view kind = line["kind"].text;
        MessageRecord message;
        message.severity = kind == "error" ? Severity::Error : kind == "warning" ? Severity::Warning : Severity::Log;
        message.code = wordOf(line["code"]);
        message.text = line["message"].stringOr(lines_.text());
        message.object = objectAt(line["object"]);
        message.subject = line["subject"] ? objectAt(line["subject"]) : message.object;
        message.by = linkTo(line["by"], Kind::Call);
        message.cause = linkTo(line["cause"], Kind::Request);
        message.source = sourceOf(line["source"]);
        message.hazard = line["count"].isNumber();
        const Seq seq = replayer_.nextSeq();
        replayer_.add(place_, std::move(message));
        replayer_.recorder().countRepeats(
            seq, static_cast<std::uint64_t>(std::max<std::int64_t>(line["count"].integer().value_or(1), 1) - 1));
        return {noObject, Kind::Other};
    }

    Serial objectAt(const JsonNode& node) { return replayer_.serialOf(wordOf(node)); }

    [[nodiscard]] Seq linkTo(const JsonNode& node, Kind kind) const {
        const auto given = node.integer();
        const auto known = given ? renumbered_.find(*given) : renumbered_.end();
        const Seq seq = known != renumbered_.end()           ? known->second
                        : given && *given < unchangedBefore_ ? *given
                                                             : noSeq;
        return seq >= 0 && links_[static_cast<std::size_t>(seq)].kind == kind ? seq : noSeq;
    }

    LoadedTrace& trace_;
    TraceLines& lines_;
    TraceReplayer replayer_;
    TraceReplayer::Place place_;
    std::vector<Link> links_; ///< By our `seq`.
    Seq unchangedBefore_ = 0; ///< Up to here the trace's numbers are ours.
    std::unordered_map<std::int64_t, Seq> renumbered_;
    std::size_t warnings_ = 0;
};

} // namespace

bool isTraceFile(const std::filesystem::path& path) {
    if (path.extension() == ".jsonl") {
        return true;
    }
    std::string line(1024, ' ');
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) { // A look would use up a pipe.
        std::ifstream(path, std::ios::binary).getline(line.data(), std::ssize(line));
    }
    const auto has = [&](std::string_view key) { return line.find(inQuotes(key)) != std::string::npos; };
    return has("frame") && has("kind") && !has("format") && !has("objects") && !has("components");
}

Result<LoadedTrace> readTrace(std::istream& in, const std::string& fileName) {
    LoadedTrace trace{std::make_unique<History>(), {}};
    TraceLines lines(in, fileName);
    if (!RecordReader(trace, lines).readAll()) {
        return failure(R"(not a trace: no line is a JSON object with a "kind")", fileName);
    }
    return trace;
}

Result<LoadedTrace> loadTrace(const std::filesystem::path& path) {
    const auto file = openTraceFile(path);
    return file ? readTrace(**file, pathToUtf8(path)) : file.error();
}

} // namespace fw
