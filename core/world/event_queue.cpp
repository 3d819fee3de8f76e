#include "core/world/event_queue.h"

#include "core/base/limits.h"
#include "core/base/text.h"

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

bool EventQueue::isReserved(std::string_view name) {
    return name == "ready" || name == "enable" || name == "disable";
}

void EventQueue::post(ObjectHandle target, Event event, const Reporter::Attribution& attribution) {
    bytes_ += payloadBytes(event);
    if (queue_.size() + held_.size() >= limits::queuedEvents || bytes_ > limits::queuedEventBytes) {
        reporter_.stop("the event " + inQuotes(event.name) + " is past the limit of " +
                       (bytes_ > limits::queuedEventBytes ? countText(limits::queuedEventBytes >> 20U) + " MiB of"
                                                          : countText(limits::queuedEvents)) +
                       " queued events");
        return;
    }
    queue_.push_back({target, std::move(event), attribution.request, attribution.site});
}

void EventQueue::dropUndeliverable(Seq cause) {
    for (SentEvent& sent : std::exchange(queue_, {})) {
        if (tree_.existence(sent.target) != Existence::Gone) {
            queue_.push_back(std::move(sent));
        } else {
            bytes_ -= payloadBytes(sent.event);
            tracer_.writeNote(sent.target.generation, note::RequestEnded{sent.request, RequestOutcome::Dropped, cause});
        }
    }
}

void EventQueue::beginPhase() {
    for (const ObjectHandle handle : created_) {
        if (tree_.find(handle) != nullptr) {
            ready_.push_back(handle.slot);
        }
    }
    created_.clear();
    order_.sort(ready_);
    due_ = queue_.size();
}

Delivery EventQueue::deliveryTo(Slot slot, Seq cause) const {
    Delivery delivery(tree_.handle(slot), Callback::OnEvent, cause);
    delivery.call.event = &current_;
    return delivery;
}

std::optional<Delivery> EventQueue::nextDelivery() {
    if (nextBuiltIn_ < ready_.size()) {
        const Slot slot = ready_[nextBuiltIn_++];
        current_ = {"ready", {}, {}};
        return deliveryTo(slot, tracer_.cause(slot, &Tracer::Causes::spawn));
    }
    if (nextBuiltIn_ < ready_.size() + changed_.size()) {
        const Slot slot = changed_[nextBuiltIn_++ - ready_.size()];
        current_ = {tree_[slot].combined ? "enable" : "disable", {}, {}};
        return deliveryTo(slot, tracer_.cause(slot, &Tracer::Causes::change));
    }
    if (auto delivery = nextSentEvent()) {
        return delivery;
    }
    for (; !held_.empty(); held_.pop_back()) {
        queue_.push_front(std::move(held_.back()));
    }
    ready_.clear();
    changed_.clear();
    nextBuiltIn_ = 0;
    return std::nullopt;
}

std::optional<Delivery> EventQueue::nextSentEvent() {
    while (due_ > 0) {
        --due_;
        SentEvent sent = std::move(queue_.front());
        queue_.pop_front();
        const Existence existence = tree_.existence(sent.target);
        if (existence == Existence::Pending) {
            held_.push_back(std::move(sent));
            continue;
        }
        bytes_ -= payloadBytes(sent.event);
        if (tracer_.isOn()) {
            tracer_.writeNote(sent.target.generation, note::RequestEnded{sent.request, existence == Existence::Alive
                                                                                           ? RequestOutcome::Done
                                                                                           : RequestOutcome::Dropped});
        }
        if (existence == Existence::Alive) {
            current_ = std::move(sent.event);
            return deliveryTo(sent.target.slot, sent.request);
        }
        if (reporter_.hasRecipient()) {
            reporter_.hazard("event-dropped",
                             "the event " + inQuotes(sent.event.name) + " is dropped: it was sent to " +
                                 catalog_.describeDestroyed(sent.target),
                             sent.target, {sent.site, sent.event.sender, sent.request});
        }
    }
    return std::nullopt;
}

} // namespace fw::runtime
