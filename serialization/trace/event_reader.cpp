#include "serialization/trace/event_reader.h"

#include "core/run/values.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/trace_fields.h"
#include "serialization/trace/value_json.h"

#include <charconv>

namespace fw {
namespace {

using Stage = TraceObjects::Stage;

constexpr int highestComponent = 0xFFFE;

Source sourceOf(const JsonNode& node) {
    if (!node) {
        return {};
    }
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

Value eventValueOf(const JsonNode& line) {
    return line["exactValue"] ? traceValueFrom(line["exactValue"]) : freeValueFrom(line["value"]);
}

/// As `Vocabulary::add`, which takes a whole entry.
template <class Role>
NameId<Role> nameIn(Vocabulary<ProfileEntry<Role>>& vocabulary, std::string_view name) {
    const auto known = vocabulary.find(name);
    return known ? *known : vocabulary.add({std::string(name)});
}

/// What a request waits for, as `takeWaiting` names it. Empty for nothing.
std::string awaitedBy(const RequestRecord& request) {
    if (request.flag()) {
        return request.flag() == true ? "enabled" : "disabled";
    }
    const bool removes = request.request == RequestRole::Remove || request.request == RequestRole::RemoveNow;
    return removes                                 ? "destroyed"
           : request.request == RequestRole::Spawn ? "created"
           : request.request == RequestRole::Send  ? "event " + request.event
                                                   : "";
}

} // namespace

void EventReader::beginPhase(FrameNumber frame, PhaseId phase, Serial camera) {
    frame_ = frame;
    phase_ = phase;
    phaseStart_ = nextSeq();
    observer_.phaseBegan({frame, phase, camera, phaseStart_});
}

void EventReader::readLine(const JsonNode& line, std::string_view text) {
    const std::string_view kind = line["kind"].text;
    const bool hasObject = hasTraceWord(line["object"]);
    if (kind == "call") {
        readCall(line);
    } else if (kind == "request" && hasTraceWord(line["request"]) && (hasObject || changesScene(line["request"]))) {
        readRequest(line);
    } else if (kind == "transition" && hasObject && hasTraceWord(line["transition"])) {
        readTransition(line);
    } else if (kind == "object") {
        objects_.readObject(line);
    } else if (kind == "values" && hasObject) {
        if (!line["deep"]) { // Those are for `diff`.
            const Serial object = objectAt(line["object"]);
            assumeAlive(object);
            const Seq by = linkTo(line["by"], Kind::Call);
            readWriter(line, object, by);
            objects_.readValues(line, object, nextSeq(), by);
        }
    } else if (kind != "note" || !readNote(line)) {
        readMessage(line, text);
    }
}

bool EventReader::changesScene(const JsonNode& request) const {
    const std::string name = traceWord(request);
    const auto known = profile_.requests.find(name);
    return (known ? known->role : fromName<RequestRole>(name)) == RequestRole::LoadScene;
}

void EventReader::add(const JsonNode& line, decltype(Record::what) what) {
    const Record record{nextSeq_++, frame_, phase_, std::move(what)};
    if (const Seq given = traceInteger(line["seq"]).value_or(noSeq); given >= 0) {
        numbers_.add(given, record.seq);
    }
    links_.push_back(Link{objectOf(record) & Link::highestObject, static_cast<Kind>(record.what.index())});
    observer_.record(record);
}

void EventReader::readWriter(const JsonNode& line, Serial object, Seq by) {
    const bool isOfEarlierCall = by != noSeq && by < outermostCall_;
    namesWriters_ = namesWriters_ || isOfEarlierCall || line["source"] || line["byEngine"] || line["relative"];
    if (namesWriters_) {
        tell(object,
             note::Writer{by, traceWord(line["byEngine"]), sourceOf(line["source"]), read_.flag(line["relative"])});
    }
}

void EventReader::readCall(const JsonNode& line) {
    CallRecord call;
    call.callback = nameIn(profile_.callbacks, hasTraceWord(line["call"]) ? traceWord(line["call"], spare_) : "call");
    call.site = {hasTraceWord(line["object"]) ? objectAt(line["object"]) : objects_.serialOf("(no object)"),
                 static_cast<std::uint16_t>(read_.smallInteger(line["component"], 0, highestComponent)),
                 nameIn(profile_.components, traceWord(line["type"], spare_)).index};
    const auto enabled = read_.flag(line["enabled"]);
    call.enabled = enabled.value_or(true);
    call.inside = linkTo(line["inside"], Kind::Call);
    call.inside = call.inside < phaseStart_ ? noSeq : call.inside;
    call.cause = linkTo(line["cause"], Kind::Request);
    call.event = traceWord(line["event"], spare_);
    call.value = eventValueOf(line);
    call.sender = objectAt(line["sender"]);
    call.slot = read_.smallInteger(line["slot"], -1);
    call.key = traceWord(line["key"], spare_);
    if (const auto button = line["button"] ? fromName<MouseButton>(line["button"].text) : std::nullopt) {
        call.mouse = {*button, read_.flag(line["down"]).value_or(true),
                      DVec2(read_.point(line["at"]).value_or(DVec3(0)))};
    }
    call.other = objectAt(line["other"]);
    call.camera = objectAt(line["camera"]);
    call.source = sourceOf(line["source"]);
    namesWriters_ = namesWriters_ || !call.source.empty();
    call.byEngine = traceWord(line["byEngine"], spare_);
    outermostCall_ = call.inside == noSeq ? nextSeq() : outermostCall_;
    if (!call.event.empty() && !waiting_.empty()) {
        call.cause = takeWaiting(call.site.object, "event " + call.event, call.cause);
    }
    assumeAlive(call.site.object, true);
    if (auto& known = objects_[call.site.object];
        !hasNotes_ && enabled && !known.marked && std::exchange(known.combined, *enabled) != *enabled) {
        tell(call.site.object, note::CombinedSet{*enabled});
    }
    add(line, std::move(call));
}

void EventReader::readRequest(const JsonNode& line) {
    RequestRecord request;
    request.request = idOf(profile_.requests, traceWord(line["request"]));
    const bool spawns = request.request == RequestRole::Spawn;
    request.object = objects_.serialOf(traceWord(line["object"]), spawns);
    request.by = linkTo(line["by"], Kind::Call);
    request.caller = request.by == noSeq ? noObject : links_[static_cast<std::size_t>(request.by)].object;
    request.source = sourceOf(line["source"]);
    if (const auto frame = read_.integer(line["due"]["frame"], highestTraceFrame)) {
        request.due = {*frame, idOf(profile_.phases, phaseNameOf(line["due"]))};
    } else if (request.until = traceWord(line["due"]["until"]); !request.until.empty()) {
        request.due = {Due::unknownFrame, phase_};
    }
    request.byEngine = traceWord(line["byEngine"]);
    request.enabled = read_.flag(line["enabled"]);
    request.prefab = traceWord(line["prefab"]);
    request.parent = objectAt(line["parent"]);
    request.parent = request.parent == request.object ? noObject : request.parent;
    request.position = read_.point(line["position"]);
    request.rotation = read_.point(line["rotation"]);
    request.scale = read_.point(line["scale"], 1);
    request.properties = traceFieldsFrom(line["properties"]);
    request.scene = traceWord(line["scene"]);
    request.keepChildren = read_.flag(line["keepChildren"]).value_or(false);
    request.component = read_.smallInteger(line["component"], -1, highestComponent);
    request.event = traceWord(line["event"]);
    request.value = eventValueOf(line);
    request.slot = read_.smallInteger(line["slot"], -1);
    request.frames = read_.smallInteger(line["frames"], 0);

    assumeAlive(request.parent);
    if (auto& known = objects_[request.object]; spawns && known.stage == Stage::Named) {
        known.stage = Stage::Requested;
        known.parent = request.parent;
        known.introduction.prefab = request.prefab.empty() ? known.introduction.prefab : request.prefab;
        known.introduction.enabled = request.enabled.value_or(known.introduction.enabled);
        observer_.introduce(known.introduction);
    }
    assumeAlive(request.object);
    if (const std::string awaited = hasNotes_ ? "" : awaitedBy(request); !awaited.empty()) {
        waiting_[{request.object, awaited}] = nextSeq();
    }
    add(line, std::move(request));
}

void EventReader::readTransition(const JsonNode& line) {
    TransitionRecord made;
    made.transition = idOf(profile_.transitions, traceWord(line["transition"]));
    const TransitionRole role = made.transition.role;
    made.object = objects_.serialOf(traceWord(line["object"]), role == TransitionRole::Created);
    made.parent = objectAt(line["parent"]);
    made.before = objectAt(line["before"]);
    made.cause = takeWaiting(made.object, role == TransitionRole::Marked ? "destroyed" : std::string(nameOf(role)),
                             linkTo(line["cause"], Kind::Request));
    TraceObjects::Known& known = objects_[made.object];
    if (const std::string name = traceWord(line["name"]); !name.empty()) {
        known.introduction.name = displayName(known.introduction.id, name);
        observer_.introduce(known.introduction);
    }
    if (made.parent != made.object) {
        assumeAlive(made.parent);
    }
    if (role == TransitionRole::Created) {
        made.parent = made.parent != noObject ? made.parent : known.parent;
        made.ownFlag = read_.flag(line["selfEnabled"]).value_or(known.introduction.enabled);
        made.combined = known.combined = made.ownFlag && read_.flag(line["combined"]).value_or(true);
        known.stage = std::max(known.stage, Stage::Alive);
    } else if (role == TransitionRole::Enabled && known.stage < Stage::Alive) {
        known.introduction.enabled = false;
        observer_.introduce(known.introduction);
    }
    assumeAlive(made.object, true);
    if (role == TransitionRole::Enabled || role == TransitionRole::Disabled) {
        known.combined = role == TransitionRole::Enabled;
        const bool byAncestor =
            made.cause != noSeq && links_[static_cast<std::size_t>(made.cause)].object != made.object;
        if (!hasNotes_ && (known.combined || !byAncestor)) {
            tell(made.object, note::OwnFlagSet{known.combined, made.cause});
        }
    } else if (role == TransitionRole::Marked) {
        known.marked = true;
        if (!hasNotes_) {
            waiting_[{made.object, "destroyed"}] = made.cause;
        }
    } else if (role == TransitionRole::Destroyed) {
        known.stage = Stage::Destroyed;
        known.components.clear();
    }
    add(line, made);
}

void EventReader::readMessage(const JsonNode& line, std::string_view text) {
    const std::string_view kind = line["kind"].text;
    MessageRecord message;
    message.severity = kind == "error" ? Severity::Error : kind == "warning" ? Severity::Warning : Severity::Log;
    message.code = traceWord(line["code"]);
    message.text = line["message"].stringOr(text);
    message.object = objectAt(line["object"]);
    message.subject = line["subject"] ? objectAt(line["subject"]) : message.object;
    message.by = linkTo(line["by"], Kind::Call);
    message.cause = linkTo(line["cause"], Kind::Request);
    message.source = sourceOf(line["source"]);
    const auto count = read_.integer(line["count"]);
    message.hazard = count.has_value();
    const Serial object = message.object;
    assumeAlive(object);
    add(line, std::move(message));
    if (!hasNotes_ && count > 1) {
        tell(object, note::HazardRepeated{nextSeq() - 1, static_cast<std::uint64_t>(count.value_or(1) - 1)});
    }
}

void EventReader::assumeAlive(Serial object, bool thoughRequested) {
    TraceObjects::Known& known = objects_[object];
    if (object != noObject && (known.stage == Stage::Named || (thoughRequested && known.stage == Stage::Requested))) {
        known.stage = Stage::Alive;
        known.combined = known.introduction.enabled;
        tell(object, note::Appeared{known.parent});
    }
}

Seq EventReader::takeWaiting(Serial object, const std::string& what, Seq cause) {
    const auto waiting = waiting_.extract({object, what});
    return cause == noSeq && waiting ? waiting.mapped() : cause;
}

Serial EventReader::objectAt(const JsonNode& field) {
    return field ? objects_.serialOf(traceWord(field, spare_)) : noObject;
}

Seq EventReader::linkTo(const JsonNode& field, Kind kind) {
    const Seq seq = field ? numbers_.find(read_.integer(field).value_or(noSeq)) : noSeq;
    return seq >= 0 && links_[static_cast<std::size_t>(seq)].kind == kind ? seq : noSeq;
}

} // namespace fw
