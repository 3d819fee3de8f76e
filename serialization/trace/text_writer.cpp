#include "core/debug/history/record_text.h"
#include "serialization/trace/format_writer.h"

namespace fw {
namespace {

/// A line for each record, under a heading for each frame.
class TextWriter final : public FormatWriter {
public:
    using FormatWriter::FormatWriter;

private:
    static constexpr std::size_t seqWidth = 7;
    static constexpr std::size_t phaseWidth = 13;

    using FormatWriter::write;

    void write(const Record& record) override {
        begin({record.seq, record.frame, record.phase});
        std::visit([&](const auto& what) { describe(what, record.seq); }, record.what);
        put("\n");
    }

    void write(const ValuesRecord& record, const Stamp& stamp) override {
        begin(stamp);
        put("= ", idOf(record.object));
        if (record.component >= 0) {
            put(":", std::to_string(record.component), " (", record.type, ")");
        }
        std::string_view separator = " ";
        for (const Fields* list : {&record.values, &record.fields}) {
            for (const Field& field : *list) {
                put(std::exchange(separator, ", "));
                putOnOneLine(field.name + " = " + valueText(field.value, Digits::Exact));
            }
        }
        put("\n");
    }

    void writeScene(const Settings& /*settings*/, const SceneChange* change, const Stamp& stamp) override {
        if (change != nullptr) {
            begin(stamp);
            putOnOneLine("* scene " + change->path);
            put("\n");
        }
    }

    void begin(const Stamp& stamp) {
        if (std::exchange(frame_, stamp.frame) != stamp.frame) {
            put("frame ");
            output().appendInteger(stamp.frame);
            put("\n");
        }
        const std::string seq = std::to_string(stamp.seq);
        const std::string_view phase = profile().nameOf(stamp.phase);
        output().text().append(seqWidth - std::min(seqWidth, seq.size()), ' ');
        put(seq, "  ", phase);
        output().text().append(phaseWidth - std::min(phaseWidth - 1, phase.size()), ' ');
    }

    void describe(const CallRecord& call, Seq /*seq*/) {
        put(call.inside == noSeq ? "" : "  ", profile().nameOf(call.callback), " ", idOf(call.site.object), ":");
        output().appendInteger(call.site.component);
        put(" (", profile().components[call.site.type].name, ")");
        if (const std::string arguments = argumentText(call, names_, Digits::Exact); !arguments.empty()) {
            put(" ", arguments);
        }
        put(call.enabled ? "" : " [not enabled]");
    }

    void describe(const RequestRecord& request, Seq /*seq*/) {
        put(request.by == noSeq ? "outside asks: " : "  asks: ",
            requestText(profile(), request, names_, Digits::Exact));
        putSource(request.source);
        if (request.due) {
            put(", due in ", profile().nameOf(request.due->phase), " of frame ", std::to_string(request.due->frame));
        }
    }

    void describe(const TransitionRecord& transition, Seq /*seq*/) {
        put("* ", idOf(transition.object), " ", profile().nameOf(transition.transition));
        if (transition.parent != noObject) {
            put(" under ", idOf(transition.parent));
        }
        if (transition.cause != noSeq) {
            put(", caused by ");
            output().appendInteger(transition.cause);
        }
    }

    void describe(const MessageRecord& message, Seq seq) {
        put(message.by == noSeq ? "" : "  ", kindName(message.severity), message.code.empty() ? "" : " ", message.code);
        put(": ");
        putOnOneLine(message.text);
        putSource(message.source);
        if (message.hazard) {
            put(", count ");
            output().appendCount(seq);
        }
    }

    void putOnOneLine(std::string_view text) {
        for (const char letter : text) {
            output().text() += letter == '\n' || letter == '\r' ? ' ' : letter;
        }
    }

    void putSource(const Source& source) {
        if (!source.empty()) {
            put(" (", source.text(), ")");
        }
    }

    template <class... Parts>
    void put(const Parts&... parts) {
        (output().text().append(parts), ...);
    }

    FrameNumber frame_ = -1;
    NameOf names_ = [this](Serial serial) { return idOf(serial); };
};

} // namespace

std::unique_ptr<TraceWriter> makeTextWriter(std::ostream& out) {
    return std::make_unique<TextWriter>(out);
}

} // namespace fw
