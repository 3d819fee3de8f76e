#include "core/world/reporter.h"

#include "core/base/transform_math.h"

namespace fw::runtime {

bool Reporter::hasRecipient() const {
    return tracer_.isOn() || options_.onMessage;
}

Reporter::Attribution Reporter::attributeToRunningCall(Seq request) {
    const ComponentHandle running = stack_.running();
    if (!running || !hasRecipient()) {
        return {outside, running.object, request};
    }
    Source source = stack_.source();
    // A line of a file is one site for all objects that run it. Otherwise all copies of an object share their sites.
    std::uint64_t owner = 0;
    if (source.file.empty()) {
        const Identity identity = tree_[running.object.slot].identity;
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
    const ObjectHandle running = stack_.running().object;
    return {severity, code, std::move(text), running ? running : subject, subject, stack_.source()};
}

void Reporter::log(std::string text) {
    if (hasRecipient()) {
        publish(draftHere(Severity::Log, {}, std::move(text), {}));
    }
}

void Reporter::warn(std::string_view code, std::string text, ObjectHandle subject) {
    if (hasRecipient()) {
        publish(draftHere(Severity::Warning, code, std::move(text), subject));
    }
}

void Reporter::error(std::string_view code, std::string text, ObjectHandle object, Source source) {
    ++errorCount_;
    publish({Severity::Error, code, std::move(text), object, object, std::move(source)});
}

void Reporter::hazard(std::string_view code, std::string text, ObjectHandle subject) {
    hazard(code, std::move(text), subject, attributeToRunningCall());
}

void Reporter::hazard(std::string_view code, std::string text, ObjectHandle subject, const Attribution& attribution) {
    if (!hasRecipient()) {
        return;
    }
    const ObjectHandle object = attribution.requester ? attribution.requester : subject;
    const auto [entry, isNew] = hazards_.try_emplace({attribution.site, std::string(code)}, noSeq);
    if (isNew || attribution.site == outside) {
        entry->second = publish({Severity::Warning, code, std::move(text), object, subject, sources_[attribution.site],
                                 attribution.request, true});
    } else {
        tracer_.writeNote(object.generation, note::HazardRepeated{entry->second});
    }
}

void Reporter::transformLost(Reparented::Loss loss, ObjectHandle subject, const Attribution& attribution) {
    const char* cause = loss == Reparented::Loss::Shear
                            ? " changes its shape under its new parent: to keep it, it would need shear, which comes "
                              "of a rotation under an uneven scale"
                            : " cannot keep its place in the world, and keeps its local transform: the scale of its "
                              "new parent is zero, or a number would overflow";
    hazard("transform-lost", catalog_.quote(subject) + cause, subject, attribution);
}

void Reporter::overflow(ObjectHandle subject) {
    if (overflowed_.insert(subject.generation).second) {
        ++errorCount_;
        publish(draftHere(Severity::Error, "overflow", overflowText(catalog_.quote(subject)), subject));
    }
}

void Reporter::findOverflows() {
    std::vector<std::pair<Slot, Mat4>> path{{topLevel, Mat4(1)}};
    for (Slot slot = tree_[topLevel].firstChild; slot != 0;) {
        while (path.back().first != tree_[slot].parent) {
            path.pop_back();
        }
        const Object& object = *tree_[slot].object;
        const Mat4 matrix = matrixUnder(path.back().second, object.transform());
        if (isFinite(matrix)) {
            path.emplace_back(slot, matrix);
            slot = tree_.following(slot);
        } else {
            overflow(tree_.handle(slot));
            slot = tree_.afterSubtree(slot);
        }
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
    stack_.interruptLoop();
}

bool Reporter::pollStop() {
    if (!stopped() && options_.shouldStop && options_.shouldStop()) {
        stop("it was interrupted");
    }
    return stopped();
}

Message Reporter::toMessage(const Draft& draft) const {
    return {draft.severity,  std::string(draft.code),     draft.text,  position_.frame,
            position_.phase, catalog_.idOf(draft.object), draft.source};
}

Seq Reporter::publish(const Draft& draft) {
    const Seq seq = tracer_.record(MessageRecord{draft.severity, std::string(draft.code), draft.text,
                                                 draft.object.generation, draft.subject.generation,
                                                 tracer_.runningSeq(), draft.cause, draft.source, draft.hazard});
    if (options_.onMessage) {
        options_.onMessage(toMessage(draft));
    }
    return seq;
}

} // namespace fw::runtime
