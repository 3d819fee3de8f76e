#include "serialization/json/json_text.h"
#include "serialization/trace/format_writer.h"

namespace fw {
namespace {

class JsonlWriter final : public FormatWriter {
public:
    using FormatWriter::FormatWriter;

    void introduce(const Introduction& introduction) override {
        FormatWriter::introduce(introduction);
        if (introduction.object >= origins_.size()) {
            origins_.resize(introduction.object + 1);
        }
        origins_[introduction.object] = introduction.origin;
    }

    void note(const Note& note) override {
        FormatWriter::note(note);
        if (const auto* created = std::get_if<note::Created>(&note.what); created != nullptr && !created->ownFlag) {
            createdDisabled_.push_back(note.object);
        }
    }

private:
    void write(const Record& record) override {
        begin({record.seq, record.frame, record.phase});
        std::visit([&](const auto& what) { fields(what, record.seq); }, record.what);
        output().text() += "}\n";
    }

    void write(const ValuesRecord& record, const Stamp& stamp) override {
        begin(stamp);
        word("kind", "values");
        object("object", record.object);
        if (record.component >= 0) {
            integer("component", record.component);
            text("type", typeName(record.type));
        }
        char separator = '{';
        std::string& line = key("values");
        for (const Field& field : record.values) {
            appendJsonString(line += std::exchange(separator, ','), field.name);
            appendJsonValue(line += ':', field.value);
        }
        line += "}}\n";
    }

    void begin(const Stamp& stamp) {
        output().text() += "{\"seq\":";
        output().appendInteger(stamp.seq);
        integer("frame", stamp.frame);
        word("phase", nameOf(stamp.phase));
    }

    void fields(const CallRecord& call, Seq /*seq*/) {
        word("kind", "call");
        word("call", nameOf(call.callback));
        object("object", call.site.object);
        integer("component", call.site.component);
        text("type", typeName(call.site.type));
        flag("enabled", call.enabled);
        if (call.callback == Callback::OnEvent) {
            event(call.event, call.value);
        }
        object("sender", call.sender);
        ifAny("slot", call.slot);
        text("key", call.key);
        if (call.mouse) {
            word("button", nameOf(call.mouse->button));
            flag("down", call.mouse->down);
            appendJsonValue(key("at"), ValueList{call.mouse->at.x, call.mouse->at.y});
        }
        object("other", call.other);
        object("camera", call.camera);
        ifAny("inside", call.inside);
        ifAny("cause", call.cause);
    }

    void fields(const RequestRecord& request, Seq /*seq*/) {
        word("kind", "request");
        word("request", nameOf(request.request));
        object("object", request.object);
        ifAny("by", request.by);
        source(request.source);
        text("prefab", request.prefab);
        object("parent", request.parent);
        if (request.position) {
            appendJsonValue(key("position"), widen(*request.position));
        }
        if (request.enabled && (request.request == ActionKind::Toggle || request.request == ActionKind::Spawn)) {
            flag("enabled", *request.enabled);
        }
        if (request.keepChildren) {
            flag("keepChildren", true);
        }
        ifAny("component", request.component);
        if (request.request == ActionKind::Send) {
            event(request.event, request.value);
        } else if (request.request == ActionKind::SetAlarm) {
            integer("slot", request.slot);
            integer("frames", request.frames);
        }
    }

    void fields(const TransitionRecord& transition, Seq /*seq*/) {
        word("kind", "transition");
        word("transition", nameOf(transition.transition));
        object("object", transition.object);
        ifAny("cause", transition.cause);
        object("parent", transition.parent);
        if (transition.transition != Transition::Created) {
            return;
        }
        if (transition.object < origins_.size() && origins_[transition.object] != nullptr) {
            text("name", origins_[transition.object]->name);
        }
        if (std::erase(createdDisabled_, transition.object) > 0) {
            flag("selfEnabled", false);
        }
    }

    void fields(const MessageRecord& message, Seq seq) {
        word("kind", kindName(message.severity));
        appendJsonString(key("message"), message.text);
        text("code", message.code);
        object("object", message.object);
        source(message.source);
        if (message.subject != message.object) {
            object("subject", message.subject);
        }
        ifAny("by", message.by);
        ifAny("cause", message.cause);
        if (message.hazard) {
            key("count");
            output().appendCount(seq);
        }
    }

    std::string& key(std::string_view name) { return output().text().append(",\"").append(name).append("\":"); }
    /// For a value that needs no escaping.
    void word(std::string_view name, std::string_view value) { key(name).append("\"").append(value).append("\""); }
    void flag(std::string_view name, bool value) { key(name) += value ? "true" : "false"; }
    void object(std::string_view name, Serial serial) { text(name, idOf(serial)); }

    void integer(std::string_view name, std::int64_t value) {
        key(name);
        output().appendInteger(value);
    }

    void ifAny(std::string_view name, std::int64_t value) {
        if (value >= 0) {
            integer(name, value);
        }
    }

    void text(std::string_view name, std::string_view value) {
        if (!value.empty()) {
            appendJsonString(key(name), value);
        }
    }

    void event(const std::string& name, const Value& value) {
        appendJsonString(key("event"), name);
        if (!value.empty()) {
            appendJsonValue(key("value"), value);
        }
    }

    void source(const Source& source) {
        if (source.rule >= 0) {
            integer("source", source.rule);
        } else if (!source.empty()) {
            text("source", source.text());
        }
    }

    std::vector<const SceneObject*> origins_;
    std::vector<Serial> createdDisabled_; ///< Between the note and its transition.
};

} // namespace

std::unique_ptr<TraceWriter> makeJsonlWriter(std::ostream& out) {
    return std::make_unique<JsonlWriter>(out);
}

} // namespace fw
