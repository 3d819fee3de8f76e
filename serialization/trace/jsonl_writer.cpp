#include "core/base/overloaded.h"
#include "core/base/transform_math.h"
#include "serialization/trace/format_writer.h"
#include "serialization/trace/profile_json.h"

namespace fw {
namespace {

/// Writes every event, so that reading the trace gives the same events again.
class JsonlWriter final : public FormatWriter {
public:
    using FormatWriter::FormatWriter;

private:
    template <class Fill>
    void writeLine(const Stamp& stamp, std::string_view kind, Fill fill) {
        JsonLine line(output().text());
        line.integer("seq", stamp.seq);
        line.integer("frame", stamp.frame);
        line.text("phase", stamp.phase.index < profile().phases.size() ? profile().nameOf(stamp.phase) : "");
        line.text("kind", kind);
        fill(line);
        line.close() += '\n';
    }

    void writeProfile(const Stamp& stamp) override {
        writeLine(stamp, "profile", [&](JsonLine& line) { addProfile(line, profile()); });
    }

    void writePrefab(const Prefab& prefab, const Stamp& stamp) override {
        writeLine(stamp, "prefab", [&](JsonLine& line) {
            line.text("prefab", prefab.name);
            line.objects("objects", prefab.objects, [&](JsonLine& item, const SceneObject& member) {
                item.text("object", member.id);
                item.text("name", member.name);
                item.text("parent", member.parent);
                item.fields("values", valuesOf(narrowed(member.transform)));
                definition(item, member);
            });
        });
    }

    void writeScene(const Settings& settings, const SceneChange* change, const Stamp& stamp) override {
        writeLine(stamp, "scene", [&](JsonLine& line) {
            if (change != nullptr) {
                line.text("scene", change->path);
                line.list("kept", change->kept);
            }
            line.integer("fixedRate", settings.fixedRate);
            line.flag("flat", settings.flat);
            line.fields("room",
                        settings.room ? Fields{{"min", settings.room->min}, {"max", settings.room->max}} : Fields());
        });
    }

    void writePhase(Serial camera, const ValueList& idle, const Stamp& stamp) override {
        writeLine(stamp, "phase", [&](JsonLine& line) {
            line.text("camera", idOf(camera));
            line.list("idle", idle);
        });
    }

    void writeFrameEnd(const FrameEnd& end, const ValueList& idle, const Stamp& stamp) override {
        writeLine(stamp, "frame", [&](JsonLine& line) {
            line.value("seconds", end.seconds);
            line.index("fixedSteps", end.fixedSteps.value_or(-1));
            line.index("droppedFixedSteps", end.droppedFixedSteps > 0 ? end.droppedFixedSteps : -1);
            if (end.cutShort) {
                line.flag("cutShort", true);
            }
            line.list("idle", idle);
        });
    }

    void write(const Introduction& introduction, const Stamp& stamp) override {
        names_.erase(introduction.object);
        if (introduction.origin && !introduction.origin->name.empty()) {
            names_.emplace(introduction.object, introduction.origin->name);
        }
        writeLine(stamp, "object", [&](JsonLine& line) {
            line.text("object", introduction.id);
            line.text("name", introduction.name != introduction.id ? introduction.name : "");
            line.text("prefab", introduction.prefab);
            if (!introduction.enabled) {
                line.flag("selfEnabled", false);
            }
            line.fields("values", introduction.transform ? valuesOf(*introduction.transform) : Fields());
            if (introduction.origin) {
                definition(line, *introduction.origin);
            }
        });
    }

    void definition(JsonLine& line, const SceneObject& object) const {
        line.list("tags", ValueList(object.tags.begin(), object.tags.end()));
        if (object.persistent) {
            line.flag("persistent", true);
        }
        line.objects("components", object.components, [&](JsonLine& item, const ComponentData& component) {
            item.text("type", component.type);
            item.text("id", component.id);
            if (component.disabled) {
                item.flag("disabled", true);
            }
            item.fields("values", valuesOf(profile(), component));
        });
    }

    void write(const ValuesRecord& record, const Stamp& stamp) override {
        writeLine(stamp, "values", [&](JsonLine& line) {
            line.text("object", idOf(record.object));
            line.index("component", record.component);
            line.text("type", record.type);
            line.index("by", record.by);
            if (record.initial || record.deep) {
                line.flag(record.deep ? "deep" : "initial", true);
            }
            line.fields("values", record.values);
            line.fields(record.allFields ? "allFields" : "fields", record.fields);
        });
    }

    void write(const Record& record) override {
        const std::string_view kind =
            std::visit(Overloaded{[](const CallRecord& /*call*/) { return std::string_view("call"); },
                                  [](const RequestRecord& /*request*/) { return std::string_view("request"); },
                                  [](const TransitionRecord& /*transition*/) { return std::string_view("transition"); },
                                  [](const MessageRecord& message) { return kindName(message.severity); }},
                       record.what);
        writeLine({record.seq, record.frame, record.phase}, kind, [&](JsonLine& line) {
            std::visit([&](const auto& what) { fields(line, what); }, record.what);
            if (const auto* message = std::get_if<MessageRecord>(&record.what); message != nullptr && message->hazard) {
                line.key("count");
                output().appendCount(record.seq);
            }
        });
    }

    void fields(JsonLine& line, const CallRecord& call) const {
        line.text("call", profile().nameOf(call.callback));
        line.text("object", idOf(call.site.object));
        line.integer("component", call.site.component);
        line.text("type", profile().components[call.site.type].name);
        line.flag("enabled", call.enabled);
        if (call.callback == CallbackRole::Event || !call.event.empty()) {
            event(line, call.event, call.value);
        }
        line.text("sender", idOf(call.sender));
        line.index("slot", call.slot);
        line.text("key", call.key);
        if (call.mouse) {
            line.text("button", nameOf(call.mouse->button));
            line.flag("down", call.mouse->down);
            appendJsonValue(line.key("at"), ValueList{call.mouse->at.x, call.mouse->at.y});
        }
        line.text("other", idOf(call.other));
        line.text("camera", idOf(call.camera));
        line.index("inside", call.inside);
        line.index("cause", call.cause);
    }

    void fields(JsonLine& line, const RequestRecord& request) const {
        line.text("request", profile().nameOf(request.request));
        line.text("object", idOf(request.object));
        line.index("by", request.by);
        source(line, request.source);
        line.text("prefab", request.prefab);
        line.text("parent", idOf(request.parent));
        for (const auto& [name, part] : {std::pair("position", &RequestRecord::position),
                                         {"rotation", &RequestRecord::rotation},
                                         {"scale", &RequestRecord::scale}}) {
            if (const std::optional<Vec3>& given = request.*part) {
                appendJsonValue(line.key(name), widen(*given));
            }
        }
        line.fields("properties", request.properties);
        line.text("scene", request.scene);
        if (request.enabled) {
            line.flag("enabled", *request.enabled);
        }
        if (request.keepChildren) {
            line.flag("keepChildren", true);
        }
        line.index("component", request.component);
        if (request.request == RequestRole::Send) {
            event(line, request.event, request.value);
        } else if (request.request == RequestRole::SetAlarm) {
            line.integer("slot", request.slot);
            line.integer("frames", request.frames);
        } else if (request.request == RequestRole::Wait) {
            request.value.empty() ? line.integer("frames", request.frames) : line.value("value", request.value);
        }
        if (request.due) {
            line.fields("due", {{"frame", request.due->frame}, {"phase", profile().nameOf(request.due->phase)}});
        }
    }

    void fields(JsonLine& line, const TransitionRecord& transition) {
        line.text("transition", profile().nameOf(transition.transition));
        line.text("object", idOf(transition.object));
        line.index("cause", transition.cause);
        line.text("parent", idOf(transition.parent));
        line.text("before", idOf(transition.before));
        if (transition.transition != TransitionRole::Created) {
            return;
        }
        if (const auto name = names_.extract(transition.object)) {
            line.text("name", name.mapped());
        }
        if (!transition.ownFlag || !transition.combined) {
            line.flag(transition.ownFlag ? "combined" : "selfEnabled", false);
        }
    }

    void fields(JsonLine& line, const MessageRecord& message) const {
        appendJsonString(line.key("message"), message.text);
        line.text("code", message.code);
        line.text("object", idOf(message.object));
        source(line, message.source);
        line.text("subject", message.subject != message.object ? idOf(message.subject) : "");
        line.index("by", message.by);
        line.index("cause", message.cause);
    }

    void writeNote(const Note& note, const Stamp& stamp) override {
        const auto write = [&](std::string_view name, const auto& fill) {
            writeLine(stamp, "note", [&](JsonLine& line) {
                line.text("note", name);
                line.text("object", idOf(note.object));
                fill(line);
            });
        };
        std::visit(Overloaded{[&](const note::Handles& it) {
                                  write("handles",
                                        [&](JsonLine& line) { line.value("callbacks", roleNames(it.callbacks)); });
                              },
                              [&](const note::OwnFlagSet& it) {
                                  write("ownFlag", [&](JsonLine& line) {
                                      line.flag("enabled", it.on);
                                      line.index("cause", numberOf(it.cause));
                                  });
                              },
                              [&](const note::CombinedSet& it) {
                                  write("combined", [&](JsonLine& line) { line.flag("enabled", it.on); });
                              },
                              [&](const note::RequestEnded& it) {
                                  write("requestEnded", [&](JsonLine& line) {
                                      line.index("of", numberOf(it.request));
                                      line.text("outcome", nameOf(it.outcome));
                                      line.index("cause", numberOf(it.by));
                                  });
                              },
                              [&](const note::AlarmSet& it) {
                                  write("alarm", [&](JsonLine& line) {
                                      line.integer("slot", it.slot);
                                      line.integer("frames", it.framesLeft);
                                      line.index("cause", numberOf(it.request));
                                  });
                              },
                              [&](const note::ComponentEnded& it) {
                                  write(it.failed ? "componentFailed" : "componentRemoved", [&](JsonLine& line) {
                                      line.integer("component", it.index);
                                      line.index(it.failed ? "of" : "cause", numberOf(it.cause));
                                  });
                              },
                              [&](const note::CallSkipped& it) {
                                  write("skipped", [&](JsonLine& line) {
                                      line.text("call", profile().nameOf(it.callback));
                                      line.text("reason", profile().reasons[it.reason].name);
                                      line.text("other", idOf(it.other));
                                  });
                              },
                              [&](const note::Suspended& it) {
                                  write(it.ends ? "resumed" : "suspended", [&](JsonLine& line) {
                                      line.text("call", profile().nameOf(it.callback));
                                      line.text("reason", profile().reasons[it.reason].name);
                                      line.index("component", it.component);
                                      line.index("cause", numberOf(it.cause));
                                  });
                              },
                              [&](const note::PutBack& it) {
                                  write("putBack", [&](JsonLine& line) {
                                      line.text("other", idOf(it.other));
                                      line.value("from", widen(it.from));
                                      line.value("to", widen(it.to));
                                  });
                              },
                              [&](const note::HazardRepeated& it) {
                                  write("repeated", [&](JsonLine& line) { line.index("of", numberOf(it.first)); });
                              },
                              [](const auto& /*other*/) {}},
                   note.what);
    }

    static ValueList roleNames(CallbackRoles roles) {
        ValueList names;
        for (const std::string_view name : namesOf(CallbackRole{})) {
            if (roles.has(fromName<CallbackRole>(name).value_or(CallbackRole::Other))) {
                names.emplace_back(std::string(name));
            }
        }
        return names;
    }

    static void event(JsonLine& line, const std::string& name, const Value& value) {
        appendJsonString(line.key("event"), name);
        if (value.empty()) {
            return;
        }
        std::string plain;
        std::string exact;
        appendJsonValue(plain, value);
        appendTraceValue(exact, value);
        line.key("value") += plain;
        // The two are laid out differently, but only a tag adds a brace.
        if (std::ranges::count(plain, '{') != std::ranges::count(exact, '{')) {
            line.key("exactValue") += exact;
        }
    }

    static void source(JsonLine& line, const Source& source) {
        source.rule >= 0 ? line.integer("source", source.rule) : line.text("source", source.text());
    }

    std::unordered_map<Serial, std::string> names_; ///< Of the objects that are yet to be created.
};

} // namespace

std::unique_ptr<TraceWriter> makeJsonlWriter(std::ostream& out) {
    return std::make_unique<JsonlWriter>(out);
}

} // namespace fw
