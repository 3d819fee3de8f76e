#include "serialization/trace/trace_reader.h"

#include "core/base/text.h"
#include "core/debug/history/trace_replayer.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/seq_map.h"
#include "serialization/trace/trace_fields.h"
#include "serialization/trace/trace_lines.h"

#include <algorithm>
#include <charconv>
#include <fstream>

namespace fw {
namespace {

constexpr FrameNumber highestTraceFrame = FrameNumber{1} << 40U;
constexpr std::size_t mostTraceWarnings = 10;

/// Whether a record has all that a Framewalk world writes with it, under Framewalk's names.
bool isAsFramewalkWrites(const JsonNode& line) {
    const std::string_view kind = line["kind"].text;
    const auto phase = fromName<Phase>(line["phase"].text);
    if (!phase || (phase == Phase::Load) != (line["frame"].text == "0") || !line["frame"].isNumber()) {
        return false;
    }
    if (kind == "call") {
        return fromName<Callback>(line["call"].text) && line["component"] && line["type"] && line["enabled"];
    }
    if (kind == "request") {
        return fromName<ActionKind>(line["request"].text) && (line["by"] || phase <= Phase::Spawn);
    }
    if (kind == "transition") {
        const auto transition = fromName<Transition>(line["transition"].text);
        if (transition == Transition::Created) {
            return phase == Phase::Load || (phase == Phase::Spawn && line["cause"]);
        }
        if (transition == Transition::Enabled || transition == Transition::Disabled) {
            return phase == Phase::State;
        }
        return transition && (transition != Transition::Destroyed || phase == Phase::Delete || phase <= Phase::Between);
    }
    return kind == "log" || kind == "warning" || kind == "error" || isValuesRecord(line);
}

Source sourceOf(const JsonNode& node) {
    if (const auto rule = traceInteger(node); rule && *rule >= 0 && *rule <= std::numeric_limits<int>::max()) {
        return {static_cast<int>(*rule), {}, 0};
    }
    Source source{-1, traceWord(node), 0};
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
        if (lastValuesFrame_ > lastRecordFrame_) { // The run went on, though only values changed.
            replayer_.reach({lastValuesFrame_, lastValuesPhase_});
        }
        replayer_.finish();
        replayer_.recorder().setForeign(foreign_);
        if (warnings_ > mostTraceWarnings) {
            trace_.warnings.push_back({Severity::Warning, trace_.warnings.front().file, 0, 0,
                                       countText(warnings_ - mostTraceWarnings) + " more lines have faults"});
        }
        return recordsRead_ > 0;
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

    /// Warns unless the field is missing or null.
    void warnOfField(const JsonNode& field, const std::string& expected) {
        if (field && !field.isNull()) {
            warn(inQuotes(field.key) + " is left out: expected " + expected + ", found " + field.description());
        }
    }

    /// Programs write -1 for none.
    std::optional<std::int64_t> integerAt(const JsonNode& field,
                                          std::int64_t highest = std::numeric_limits<std::int64_t>::max()) {
        const auto number = traceInteger(field);
        if (number && *number <= highest) {
            return *number >= 0 ? number : std::nullopt;
        }
        warnOfField(field, number ? "at most " + std::to_string(highest) : "a whole number");
        return std::nullopt;
    }

    int smallNumber(const JsonNode& field, int fallback, int highest = std::numeric_limits<int>::max()) {
        return static_cast<int>(integerAt(field, highest).value_or(fallback));
    }

    std::optional<bool> flagOf(const JsonNode& field) {
        const auto flag = traceFlag(field);
        if (!flag) {
            warnOfField(field, "true or false");
        }
        return flag;
    }

    /// Two numbers do too.
    std::optional<DVec3> pointOf(const JsonNode& field) {
        const auto x = traceNumber(field.element(0));
        const auto y = traceNumber(field.element(1));
        const auto z = field.size == 2 ? 0.0 : traceNumber(field.element(2));
        if (x && y && z && field.size <= 3) {
            return DVec3(*x, *y, *z);
        }
        warnOfField(field, "an array of two or three numbers");
        return std::nullopt;
    }

    /// False if the line cannot be placed.
    bool readFrame(const JsonNode& field) {
        const auto frame = traceInteger(field);
        if (!field || field.isNull()) {
            warn("the record has no \"frame\", and is shown in frame " + std::to_string(place_.frame));
        } else if (!frame) {
            warn("skipped this line: expected a whole number for \"frame\", found " + field.description());
            return false;
        } else if (*frame < place_.frame || *frame > highestTraceFrame) {
            warn("frame " + std::to_string(*frame) + " cannot follow frame " + std::to_string(place_.frame) +
                 "; the record is shown there");
        } else {
            place_.frame = *frame;
        }
        return true;
    }

    void read(const JsonNode& line) {
        if (!readFrame(line["frame"])) {
            return;
        }
        const auto given = integerAt(line["seq"]);
        foreign_ = foreign_ || given != recordsRead_ || !isAsFramewalkWrites(line);
        ++recordsRead_;
        phase_ = traceWord(line["phase"]);
        place_.phase = phase_.empty() ? std::string_view("frame") : phase_;
        if (isValuesRecord(line)) {
            lastValuesFrame_ = place_.frame;
            lastValuesPhase_ = place_.phase;
            return;
        }
        lastRecordFrame_ = place_.frame;

        const Seq seq = replayer_.nextSeq();
        const std::string_view kind = line["kind"].text;
        links_.push_back(kind == "call"         ? readCall(line)
                         : kind == "request"    ? readRequest(line)
                         : kind == "transition" ? readTransition(line)
                                                : readMessage(line));
        if (given) {
            numbers_.add(*given, seq);
        }
    }

    Link readCall(const JsonNode& line) {
        const std::string name = traceWord(line["call"]);
        const auto callback = fromName<Callback>(name);
        const std::string id = traceWord(line["object"]);
        CallRecord call;
        call.callback = callback.value_or(Callback::Update);
        call.site = {replayer_.serialOf(id.empty() ? "(no object)" : id),
                     static_cast<std::uint16_t>(smallNumber(line["component"], 0, 0xFFFE)),
                     replayer_.recorder().typeIndex(traceWord(line["type"]))};
        call.enabled = flagOf(line["enabled"]).value_or(true);
        call.inside = linkTo(line["inside"], Kind::Call);
        call.cause = linkTo(line["cause"], Kind::Request);
        call.event = traceWord(line["event"]);
        call.value = line["value"] ? freeValueFrom(line["value"]) : Value();
        call.sender = objectAt(line["sender"]);
        call.slot = smallNumber(line["slot"], -1);
        call.key = traceWord(line["key"]);
        if (const auto button = fromName<MouseButton>(traceWord(line["button"]))) {
            call.mouse = {*button, flagOf(line["down"]).value_or(true), DVec2(pointOf(line["at"]).value_or(DVec3(0)))};
        }
        call.other = objectAt(line["other"]);
        call.camera = objectAt(line["camera"]);
        const Link link{call.site.object, Kind::Call};
        const Seq seq = replayer_.nextSeq();
        replayer_.add(place_, std::move(call));
        if (!callback) {
            replayer_.recorder().nameForeignCall(seq, name.empty() ? "call" : name);
        }
        return link;
    }

    Link readRequest(const JsonNode& line) {
        const auto kind = fromName<ActionKind>(traceWord(line["request"]));
        if (!kind || traceWord(line["object"]).empty()) {
            return readMessage(line);
        }
        RequestRecord request;
        request.request = *kind;
        request.object = replayer_.serialOf(traceWord(line["object"]), *kind == ActionKind::Spawn);
        request.by = linkTo(line["by"], Kind::Call);
        request.caller = request.by == noSeq ? noObject : links_[static_cast<std::size_t>(request.by)].object;
        request.source = sourceOf(line["source"]);
        request.enabled = flagOf(line["enabled"]);
        request.prefab = traceWord(line["prefab"]);
        request.parent = objectAt(line["parent"]);
        request.position = pointOf(line["position"]);
        request.keepChildren = flagOf(line["keepChildren"]).value_or(false);
        request.component = smallNumber(line["component"], -1, 0xFFFE);
        request.event = traceWord(line["event"]);
        request.value = line["value"] ? freeValueFrom(line["value"]) : Value();
        request.slot = smallNumber(line["slot"], -1);
        request.frames = smallNumber(line["frames"], 0);
        replayer_.add(place_, std::move(request));
        return {noObject, Kind::Request};
    }

    Link readTransition(const JsonNode& line) {
        const auto kind = fromName<Transition>(traceWord(line["transition"]));
        if (!kind || traceWord(line["object"]).empty()) {
            return readMessage(line);
        }
        const Serial object = replayer_.serialOf(traceWord(line["object"]), *kind == Transition::Created);
        if (const std::string name = traceWord(line["name"]); !name.empty()) {
            ObjectInfo& info = replayer_.recorder().info(object);
            const std::size_t hash = info.id.find('/') == std::string::npos ? info.id.find('#') : std::string::npos;
            const std::string number = hash == std::string::npos ? "" : info.id.substr(hash);
            info.name = name.ends_with(number) ? name : name + number;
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
        message.code = traceWord(line["code"]);
        message.text = line["message"].stringOr(lines_.text());
        message.object = objectAt(line["object"]);
        message.subject = line["subject"] ? objectAt(line["subject"]) : message.object;
        message.by = linkTo(line["by"], Kind::Call);
        message.cause = linkTo(line["cause"], Kind::Request);
        message.source = sourceOf(line["source"]);
        const auto count = integerAt(line["count"]);
        message.hazard = count.has_value();
        const Seq seq = replayer_.nextSeq();
        replayer_.add(place_, std::move(message));
        replayer_.recorder().countRepeats(seq,
                                          static_cast<std::uint64_t>(std::max<std::int64_t>(count.value_or(1), 1) - 1));
        return {noObject, Kind::Other};
    }

    Serial objectAt(const JsonNode& node) { return replayer_.serialOf(traceWord(node)); }

    Seq linkTo(const JsonNode& field, Kind kind) {
        const Seq seq = numbers_.find(integerAt(field).value_or(noSeq));
        return seq >= 0 && links_[static_cast<std::size_t>(seq)].kind == kind ? seq : noSeq;
    }

    LoadedTrace& trace_;
    TraceLines& lines_;
    TraceReplayer replayer_;
    TraceReplayer::Place place_;
    std::vector<Link> links_; ///< By our `seq`.
    SeqMap numbers_;          ///< From the trace's `seq` to ours.
    std::string phase_;
    std::int64_t recordsRead_ = 0;
    FrameNumber lastRecordFrame_ = -1;
    FrameNumber lastValuesFrame_ = -1;
    std::string lastValuesPhase_;
    bool foreign_ = false;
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
        return failure(R"(not a trace: no line is a JSON object with a "kind" and a whole number for "frame")",
                       fileName);
    }
    return trace;
}

Result<LoadedTrace> loadTrace(const std::filesystem::path& path) {
    const auto file = openTraceFile(path);
    return file ? readTrace(**file, pathToUtf8(path)) : file.error();
}

} // namespace fw
