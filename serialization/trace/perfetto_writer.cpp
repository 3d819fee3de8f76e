#include "core/debug/record_text.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/format_writer.h"

#include <unordered_map>

namespace fw {
namespace {

/// Chrome trace events: a track for the phases, and one for each object. Time counts records, so that the file is the
/// same on every run.
class PerfettoWriter final : public FormatWriter {
public:
    explicit PerfettoWriter(std::ostream& out) : FormatWriter(out) {
        output().text() += "{\"traceEvents\":[\n"
                           R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"Framewalk"}})";
        nameTrack(phaseTrack, "Frames");
    }

    void introduce(const Introduction& introduction) override {
        FormatWriter::introduce(introduction);
        nameTrack(trackOf(introduction.object), introduction.id);
    }

    void phaseBegan(const PhaseStart& /*start*/) override { closePhase(); }
    void frameEnded(const FrameEnd& /*end*/) override { closeFrame(); }

private:
    static constexpr std::int64_t tickMicroseconds = 10;
    static constexpr std::int64_t phaseTrack = 1;

    struct Place {
        std::int64_t time;
        std::int64_t track;
    };
    struct OpenCall {
        Seq seq;
        std::int64_t track;
    };

    static std::int64_t trackOf(Serial serial) { return phaseTrack + serial; }

    void write(const Record& record) override {
        if (!std::exchange(frameOpen_, true)) {
            begin("B", phaseTrack, "frame", "frame " + std::to_string(record.frame)) += "}";
        }
        if (!std::exchange(phaseOpen_, true)) {
            begin("B", phaseTrack, "phase", nameOf(record.phase)) += "}";
        }
        std::visit([&](const auto& what) { slice(what, record.seq); }, record.what);
        now_ += tickMicroseconds;
    }

    void writeEnd() override {
        closeFrame();
        output().text() += "\n]}\n";
    }

    void slice(const CallRecord& call, Seq seq) {
        closeCallsInside(call.inside);
        const std::int64_t track = trackOf(call.site.object);
        begin("B", track, "call", nameOf(call.callback));
        beginArguments(seq);
        argument("object", idOf(call.site.object));
        argument("type", typeName(call.site.type));
        argument("with", argumentText(call, names_));
        output().text() += "}}";
        openCalls_.push_back({seq, track});
        flow(call.cause, seq, track);
    }

    void slice(const RequestRecord& request, Seq seq) {
        closeCallsInside(request.by);
        const std::int64_t track = trackOf(request.caller);
        brief(track, "request", requestText(request, names_), seq);
        argument("source", request.source.text());
        output().text() += "}}";
        requests_.emplace(seq, Place{now_, track});
    }

    void slice(const TransitionRecord& transition, Seq seq) {
        const std::int64_t track = trackOf(transition.object);
        brief(track, "transition", nameOf(transition.transition), seq);
        argument("object", idOf(transition.object));
        output().text() += "}}";
        flow(transition.cause, seq, track);
    }

    void slice(const MessageRecord& message, Seq seq) {
        const std::int64_t track = trackOf(message.object);
        brief(track, kindName(message.severity), message.text, seq);
        argument("code", message.code);
        argument("source", message.source.text());
        if (message.hazard) {
            output().text() += ",\"count\":";
            output().appendCount(seq);
        }
        output().text() += "}}";
        flow(message.cause, seq, track);
    }

    /// An arrow from a request to the slice that was just begun.
    void flow(Seq cause, Seq effect, std::int64_t track) {
        if (const auto request = requests_.find(cause); request != requests_.end()) {
            const std::string rest = R"(,"cat":"cause","name":"cause","id":)" + std::to_string(effect);
            event("s", request->second) += rest + "}";
            event("f", {now_, track}) += rest + R"(,"bp":"e"})";
        }
    }

    void closeCallsInside(Seq call) {
        for (; !openCalls_.empty() && openCalls_.back().seq != call; openCalls_.pop_back()) {
            event("E", {now_, openCalls_.back().track}) += "}";
        }
    }

    void closePhase() {
        closeCallsInside(noSeq);
        if (std::exchange(phaseOpen_, false)) {
            event("E", {now_, phaseTrack}) += "}";
        }
    }

    void closeFrame() {
        closePhase();
        if (std::exchange(frameOpen_, false)) {
            event("E", {now_, phaseTrack}) += "}";
            now_ += tickMicroseconds;
        }
    }

    void nameTrack(std::int64_t track, std::string_view name) {
        appendJsonString(event("M", {0, track}) += R"(,"name":"thread_name","args":{"name":)", name);
        output().text() += "}}";
    }

    // Each of these leaves its event open.

    std::string& event(std::string_view type, Place place) {
        output().text().append(",\n{\"ph\":\"").append(type).append(R"(","pid":1,"tid":)");
        output().appendInteger(place.track);
        output().text() += ",\"ts\":";
        output().appendInteger(place.time);
        return output().text();
    }

    std::string& begin(std::string_view type, std::int64_t track, std::string_view category, std::string_view name) {
        appendJsonString(event(type, {now_, track}).append(R"(,"cat":")").append(category).append(R"(","name":)"),
                         name);
        return output().text();
    }

    void brief(std::int64_t track, std::string_view category, std::string_view name, Seq seq) {
        begin("X", track, category, name) += ",\"dur\":";
        output().appendInteger(tickMicroseconds - 1);
        beginArguments(seq);
    }

    void beginArguments(Seq seq) {
        output().text() += R"(,"args":{"seq":)";
        output().appendInteger(seq);
    }

    void argument(std::string_view name, std::string_view value) {
        if (!value.empty()) {
            appendJsonString(output().text().append(",\"").append(name).append("\":"), value);
        }
    }

    std::int64_t now_ = 0;
    bool frameOpen_ = false;
    bool phaseOpen_ = false;
    std::vector<OpenCall> openCalls_;
    std::unordered_map<Seq, Place> requests_;
    NameOf names_ = [this](Serial serial) { return idOf(serial); };
};

} // namespace

std::unique_ptr<TraceWriter> makePerfettoWriter(std::ostream& out) {
    return std::make_unique<PerfettoWriter>(out);
}

} // namespace fw
