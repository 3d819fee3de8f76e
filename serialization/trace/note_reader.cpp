#include "serialization/trace/event_reader.h"
#include "serialization/trace/trace_fields.h"

namespace fw {

bool EventReader::readNote(const JsonNode& line) {
    const std::string_view name = line["note"].text;
    const Serial object = objectAt(line["object"]);
    const Seq cause = linkTo(line["cause"], Kind::Request);
    if (name == "repeated") {
        if (hasNotes_) { // Or else the hazard's `count` has said it.
            tell(object, note::HazardRepeated{linkTo(line["of"], Kind::Message)});
        }
        return true;
    }
    if (object == noObject && name != "requestEnded") { // A change of scene has none.
        return false;
    }
    assumeAlive(object);
    const auto callback = [&] { return profile_.callbacks.add({traceWord(line["call"])}); };
    const auto reason = [&] {
        const std::string given = traceWord(line["reason"]); // One that the profile lacks is its own text.
        return profile_.reasons.add({.name = given, .text = given});
    };
    if (name == "handles") {
        note::Handles handles;
        for (const JsonNode& role : line["callbacks"]) {
            handles.callbacks.add(fromName<CallbackRole>(role.text).value_or(CallbackRole::Other));
        }
        tell(object, handles);
    } else if (name == "ownFlag") {
        tell(object, note::OwnFlagSet{read_.flag(line["enabled"]).value_or(true), cause});
    } else if (name == "combined") {
        tell(object, note::CombinedSet{read_.flag(line["enabled"]).value_or(true)});
    } else if (name == "requestEnded") {
        const auto outcome = fromName<RequestOutcome>(line["outcome"].text).value_or(RequestOutcome::Done);
        const Seq request = linkTo(line["of"], Kind::Request);
        tell(object, note::RequestEnded{request, outcome, cause});
        for (auto it = waiting_.lower_bound({object, ""}); it != waiting_.end() && it->first.first == object;) {
            it = it->second == request && outcome != RequestOutcome::Done ? waiting_.erase(it) : std::next(it);
        }
    } else if (name == "alarm") {
        tell(object, note::AlarmSet{read_.smallInteger(line["slot"], 0), read_.smallInteger(line["frames"], 0), cause});
    } else if (const bool failed = name == "componentFailed"; failed || name == "componentRemoved") {
        if (const auto index = objects_.componentIndex(object, line["component"])) {
            tell(object, note::ComponentEnded{*index, failed, failed ? linkTo(line["of"], Kind::Message) : cause});
        }
    } else if (name == "skipped") {
        tell(object, note::CallSkipped{callback(), reason(), objectAt(line["other"])});
    } else if (const bool ends = name == "resumed"; ends || name == "suspended") {
        tell(object, note::Suspended{callback(), reason(), cause, ends, read_.smallInteger(line["component"], -1)});
    } else if (name == "putBack") {
        tell(object, note::PutBack{objectAt(line["other"]), read_.point(line["from"]).value_or(DVec3(0)),
                                   read_.point(line["to"]).value_or(DVec3(0))});
    } else {
        return false;
    }
    return true;
}

} // namespace fw
