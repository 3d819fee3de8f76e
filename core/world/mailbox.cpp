#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/world/runtime.h"

namespace fw::runtime {
namespace {

std::size_t payloadBytes(const Value& value) {
    std::size_t bytes = 0;
    if (const auto* text = value.as<std::string>()) {
        bytes = text->size();
    } else if (const auto* opaque = value.as<Opaque>()) {
        bytes = opaque->text.size();
    } else if (const auto* list = value.as<ValueList>()) {
        for (const Value& item : *list) {
            bytes += sizeof(Value) + payloadBytes(item);
        }
    } else if (const auto* fields = value.as<Fields>()) {
        for (const Field& field : *fields) {
            bytes += sizeof(Field) + field.name.size() + payloadBytes(field.value);
        }
    }
    return bytes;
}

std::size_t payloadBytes(const Event& event) {
    return event.name.size() + payloadBytes(event.value);
}

} // namespace

bool Mailbox::isReserved(std::string_view name) {
    return name == "ready" || name == "enable" || name == "disable";
}

void Mailbox::oweReady(Slot slot) {
    created_.push_back(runtime_.tree.handle(slot));
}

void Mailbox::post(ObjectHandle target, Event event, const Reporter::Blame& blame) {
    bytes_ += payloadBytes(event);
    if (letters_.size() + held_.size() >= limits::queuedEvents || bytes_ > limits::queuedEventBytes) {
        runtime_.reporter.stop("the event " + inQuotes(event.name) + " is past the limit of " +
                               (bytes_ > limits::queuedEventBytes
                                    ? countText(limits::queuedEventBytes >> 20U) + " MiB of"
                                    : countText(limits::queuedEvents)) +
                               " queued events");
        return;
    }
    letters_.push_back({target, std::move(event), blame.request, blame.site});
}

void Mailbox::beginPhase() {
    for (const ObjectHandle handle : created_) {
        if (runtime_.tree.find(handle) != nullptr) {
            ready_.push_back(handle.slot);
        }
    }
    created_.clear();
    runtime_.order.sort(ready_);
    due_ = letters_.size();
}

Delivery Mailbox::deliveryTo(Slot slot, Seq cause) const {
    Delivery delivery;
    delivery.object = runtime_.tree.handle(slot);
    delivery.call.callback = Callback::OnEvent;
    delivery.call.event = &current_;
    delivery.cause = cause;
    return delivery;
}

std::optional<Delivery> Mailbox::nextDelivery() {
    if (nextOwn_ < ready_.size()) {
        const Slot slot = ready_[nextOwn_++];
        current_ = {"ready", {}, {}};
        return deliveryTo(slot, runtime_.tracer.cause(slot, &Tracer::Causes::spawn));
    }
    if (nextOwn_ < ready_.size() + changed_.size()) {
        const Slot slot = changed_[nextOwn_++ - ready_.size()];
        current_ = {runtime_.tree[slot].combined ? "enable" : "disable", {}, {}};
        return deliveryTo(slot, runtime_.tracer.cause(slot, &Tracer::Causes::change));
    }
    if (auto delivery = nextLetter()) {
        return delivery;
    }
    for (; !held_.empty(); held_.pop_back()) {
        letters_.push_front(std::move(held_.back()));
    }
    ready_.clear();
    changed_.clear();
    nextOwn_ = 0;
    return std::nullopt;
}

std::optional<Delivery> Mailbox::nextLetter() {
    Reporter& reporter = runtime_.reporter;
    while (due_ > 0) {
        --due_;
        Letter letter = std::move(letters_.front());
        letters_.pop_front();
        const Existence existence = runtime_.tree.existence(letter.target);
        if (existence == Existence::Pending) {
            held_.push_back(std::move(letter));
            continue;
        }
        bytes_ -= payloadBytes(letter.event);
        if (runtime_.tracer.isOn()) {
            runtime_.tracer.writeNote(letter.target.generation,
                                      note::EventEnded{letter.request, existence == Existence::Alive});
        }
        if (existence == Existence::Alive) {
            current_ = std::move(letter.event);
            return deliveryTo(letter.target.slot, letter.request);
        }
        if (reporter.hasListeners()) {
            reporter.hazard("event-dropped",
                            "the event " + inQuotes(letter.event.name) + " is dropped: it was sent to " +
                                runtime_.catalog.obituary(letter.target),
                            letter.target, {letter.site, letter.event.sender, letter.request});
        }
    }
    return std::nullopt;
}

} // namespace fw::runtime
