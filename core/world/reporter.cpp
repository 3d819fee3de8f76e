#include "core/base/text.h"
#include "core/world/overflow.h"
#include "core/world/runtime.h"

namespace fw::runtime {

bool Reporter::hasListeners() const {
    return runtime_.tracer.isOn() || runtime_.options.onMessage;
}

Reporter::Blame Reporter::blameRunningCall(Seq request) {
    const ComponentHandle running = runtime_.caller.running();
    if (!running || !hasListeners()) {
        return {outside, running.object, request};
    }
    Source source = runtime_.caller.source();
    // A script's line is one site for all who run it. A rule or a C++ component is one for all copies of its object.
    std::uint64_t owner = 0;
    if (source.file.empty()) {
        const Identity identity = runtime_.tree[running.object.slot].identity;
        owner = std::uint64_t{identity.origin} << 17U | (identity.spawnNumber != 0 ? 1U << 16U : 0U) | running.index;
    }
    const auto [entry, isNew] = sites_.try_emplace(
        {source.file, source.file.empty() ? source.rule : source.line, owner}, static_cast<Site>(sources_.size()));
    if (isNew) {
        sources_.push_back(std::move(source));
    }
    return {entry->second, running.object, request};
}

Reporter::Draft Reporter::draftHere(Severity severity, std::string_view code, std::string text,
                                    ObjectHandle subject) const {
    const ObjectHandle running = runtime_.caller.running().object;
    return {severity, code, std::move(text), running ? running : subject, subject, runtime_.caller.source()};
}

void Reporter::log(std::string text) {
    if (hasListeners()) {
        publish(draftHere(Severity::Log, {}, std::move(text), {}));
    }
}

void Reporter::warn(std::string_view code, std::string text, ObjectHandle subject) {
    if (hasListeners()) {
        publish(draftHere(Severity::Warning, code, std::move(text), subject));
    }
}

void Reporter::error(std::string_view code, std::string text, ObjectHandle object, Source source) {
    ++errorCount_;
    publish({Severity::Error, code, std::move(text), object, object, std::move(source)});
}

void Reporter::hazard(std::string_view code, std::string text, ObjectHandle subject) {
    hazard(code, std::move(text), subject, blameRunningCall());
}

void Reporter::hazard(std::string_view code, std::string text, ObjectHandle subject, const Blame& blame) {
    if (!hasListeners()) {
        return;
    }
    const ObjectHandle object = blame.asker ? blame.asker : subject;
    const auto [entry, isNew] = hazards_.try_emplace({blame.site, std::string(code)}, noSeq);
    if (isNew || blame.site == outside) {
        entry->second = publish(
            {Severity::Warning, code, std::move(text), object, subject, sources_[blame.site], blame.request, true});
    } else {
        runtime_.tracer.writeNote(object.generation, note::HazardRepeated{entry->second});
    }
}

void Reporter::transformLost(Reparented::Loss loss, ObjectHandle subject, const Blame& blame) {
    const char* cause = loss == Reparented::Loss::Shear
                            ? " changes its shape under its new parent: to keep it, it would need shear, which comes "
                              "of a rotation under an uneven scale"
                            : " cannot keep its place in the world, and keeps its local transform: the scale of its "
                              "new parent is zero, or a number would overflow";
    hazard("transform-lost", quotedId(subject) + cause, subject, blame);
}

void Reporter::overflow(ObjectHandle subject) {
    if (overflowed_.insert(subject.generation).second) {
        ++errorCount_;
        publish(draftHere(Severity::Error, "overflow", overflowText(quotedId(subject)), subject));
    }
}

void Reporter::stop(const std::string& cause) {
    if (stopped()) {
        return;
    }
    const Draft draft = draftHere(Severity::Error, "limit", "the run stopped: " + cause, {});
    stopReason_ = toMessage(draft);
    ++errorCount_;
    publish(draft);
    runtime_.sweep.interrupt();
}

std::string Reporter::quotedId(ObjectHandle handle) const {
    const std::optional<Identity> identity = runtime_.catalog.identify(handle);
    return identity ? runtime_.catalog.mention(*identity) : "an object that is gone";
}

Message Reporter::toMessage(const Draft& draft) const {
    return {draft.severity,         std::string(draft.code),           draft.text,  runtime_.frame.number(),
            runtime_.frame.phase(), runtime_.world.idOf(draft.object), draft.source};
}

Seq Reporter::publish(const Draft& draft) {
    const Seq seq = runtime_.tracer.record(
        MessageRecord{draft.severity, std::string(draft.code), draft.text, draft.object.generation,
                      draft.subject.generation, runtime_.caller.runningSeq(), draft.cause, draft.source, draft.hazard});
    if (runtime_.options.onMessage) {
        runtime_.options.onMessage(toMessage(draft));
    }
    return seq;
}

} // namespace fw::runtime
