#include "core/debug/history/record_text.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/format_writer.h"
#include "serialization/trace/value_json.h"

#include <unordered_map>

namespace fw {
namespace {

/// Chrome trace events: a track for the phases, and one for each object. Time counts records, so that the file is the
/// same on every run.
///
/// Three rules make it load in every viewer:
/// - Each slice is one complete event (`X`), written when it ends. DevTools draws no arrow to a `B` and `E` pair.
/// - No two slices of a track begin or end together, since viewers break such ties in different ways.
/// - All have one category. An arrow's two ends must have the same, and DevTools wants that of their slices.
class PerfettoWriter final : public FormatWriter {
public:
    explicit PerfettoWriter(std::ostream& out) : FormatWriter(out) {
        output().text() += "{\"traceEvents\":[\n"
                           R"({"ph":"M","pid":1,"tid":1,"ts":0,"cat":"__metadata","name":"process_name",)"
                           R"("args":{"name":"Framewalk"}})";
        nameTrack(phaseTrack, "Frames");
    }

private:
    /// What each record adds to the time. A frame or a phase adds one microsecond at each end.
    static constexpr std::int64_t tickMicroseconds = 10;
    static constexpr std::int64_t phaseTrack = 1;
    static constexpr std::string_view category = "framewalk";

    struct Place {
        std::int64_t time;
        std::int64_t track;
    };
    struct Slice {
        Place start;
        std::string name;
        std::string arguments; ///< The members of a JSON object.
        Seq seq = noSeq;
        Seq cause = noSeq;
    };

    static std::int64_t trackOf(Serial serial) { return phaseTrack + serial; }

    void write(const Introduction& introduction, const Stamp& stamp) override {
        nameTrack(trackOf(introduction.object), introduction.id);
        FormatWriter::write(introduction, stamp);
    }

    void write(const Record& record) override {
        enter(record.frame, record.phase);
        std::visit([&](const auto& what) { slice(what, record.seq); }, record.what);
    }

    void write(const ValuesRecord& record, const Stamp& stamp) override {
        enter(stamp.frame, stamp.phase);
        Slice slice = begin(trackOf(record.object), "values", "values", stamp.seq);
        argument(slice, "object", idOf(record.object));
        argument(slice, "type", record.type);
        Fields all = record.values;
        all.insert(all.end(), record.fields.begin(), record.fields.end());
        appendTraceFields(slice.arguments += R"(,"values":)", all);
        end(slice);
    }

    void writeScene(const Settings& /*settings*/, const SceneChange* change, const Stamp& stamp) override {
        if (change != nullptr) {
            enter(stamp.frame, stamp.phase);
            closeCallsInside(noSeq);
            end(begin(phaseTrack, "scene", "scene " + change->path, stamp.seq));
        }
    }

    void writePhase(Serial /*camera*/, const ValueList& /*idle*/, const Stamp& /*stamp*/) override { endPhase(); }

    void endPhase() {
        closeCallsInside(noSeq);
        close(phase_);
    }

    void writeFrameEnd(const FrameEnd& /*end*/, const ValueList& /*idle*/, const Stamp& /*stamp*/) override {
        endFrame();
    }

    void endFrame() {
        endPhase();
        close(frame_);
    }

    void writeEnd() override {
        endFrame();
        output().text() += "\n]}\n";
    }

    void enter(FrameNumber frame, PhaseId phase) {
        if (!frame_) {
            frame_ = begin(phaseTrack, "frame", "frame " + std::to_string(frame));
        }
        if (!phase_) {
            phase_ = begin(phaseTrack, "phase", profile().nameOf(phase));
        }
    }

    void slice(const CallRecord& call, Seq seq) {
        closeCallsInside(call.inside);
        Slice& slice =
            calls_.emplace_back(begin(trackOf(call.site.object), "call", profile().nameOf(call.callback), seq));
        slice.cause = call.cause;
        argument(slice, "object", idOf(call.site.object));
        argument(slice, "type", profile().components[call.site.type].name);
        argument(slice, "with", argumentText(call, names_, Digits::Exact));
    }

    void slice(const RequestRecord& request, Seq seq) {
        closeCallsInside(request.by);
        Slice slice =
            begin(trackOf(request.caller), "request", requestText(profile(), request, names_, Digits::Exact), seq);
        argument(slice, "source", request.source.text());
        requests_.emplace(seq, slice.start);
        end(slice);
    }

    void slice(const TransitionRecord& transition, Seq seq) {
        Slice slice = begin(trackOf(transition.object), "transition", profile().nameOf(transition.transition), seq);
        slice.cause = transition.cause;
        argument(slice, "object", idOf(transition.object));
        end(slice);
    }

    void slice(const MessageRecord& message, Seq seq) {
        const std::string_view kind = kindName(message.severity);
        Slice slice = begin(trackOf(message.object), kind, message.text.empty() ? kind : message.text, seq);
        slice.cause = message.cause;
        argument(slice, "code", message.code);
        argument(slice, "source", message.source.text());
        end(slice, message.hazard);
    }

    Slice begin(std::int64_t track, std::string_view kind, std::string_view name, Seq seq = noSeq) {
        Slice slice{{now_, track}, std::string(name), R"("kind":")", seq};
        slice.arguments.append(kind).append(seq == noSeq ? "\"" : R"(","seq":)" + std::to_string(seq));
        now_ += seq == noSeq ? 1 : tickMicroseconds - 1;
        return slice;
    }

    static void argument(Slice& slice, std::string_view name, std::string_view value) {
        if (!value.empty()) {
            appendJsonString(slice.arguments.append(",\"").append(name).append("\":"), value);
        }
    }

    void end(const Slice& slice, bool withCount = false) {
        event("X", slice.start, category, slice.name) += ",\"dur\":";
        output().appendInteger(now_++ - slice.start.time);
        output().text().append(",\"args\":{").append(slice.arguments);
        if (withCount) {
            output().text() += ",\"count\":";
            output().appendCount(slice.seq);
        }
        output().text() += "}}";
        if (const auto request = requests_.find(slice.cause); request != requests_.end()) {
            const std::string id = ",\"id\":" + std::to_string(slice.seq);
            event("s", request->second, category, "cause") += id + "}";
            event("f", slice.start, category, "cause") += id + R"(,"bp":"e"})";
        }
    }

    void close(std::optional<Slice>& slice) {
        if (slice) {
            end(*slice);
            slice.reset();
        }
    }

    void closeCallsInside(Seq call) {
        for (; !calls_.empty() && calls_.back().seq != call; calls_.pop_back()) {
            end(calls_.back());
        }
    }

    void nameTrack(std::int64_t track, std::string_view name) {
        appendJsonString(event("M", {0, track}, "__metadata", "thread_name") += R"(,"args":{"name":)", name);
        output().text() += "}}";
    }

    /// Leaves the event open.
    std::string& event(std::string_view type, Place place, std::string_view cat, std::string_view name) {
        output().text().append(",\n{\"ph\":\"").append(type).append(R"(","pid":1,"tid":)");
        output().appendInteger(place.track);
        output().text() += ",\"ts\":";
        output().appendInteger(place.time);
        appendJsonString(output().text().append(R"(,"cat":")").append(cat).append(R"(","name":)"), name);
        return output().text();
    }

    std::int64_t now_ = 1; ///< DevTools takes a time of 0 for none.
    std::optional<Slice> frame_;
    std::optional<Slice> phase_;
    std::vector<Slice> calls_; ///< Those that are open, outermost first.
    std::unordered_map<Seq, Place> requests_;
    NameOf names_ = [this](Serial serial) { return idOf(serial); };
};

} // namespace

std::unique_ptr<TraceWriter> makePerfettoWriter(std::ostream& out) {
    return std::make_unique<PerfettoWriter>(out);
}

} // namespace fw
