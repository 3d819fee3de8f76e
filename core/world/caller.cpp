#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/world/runtime.h"

#include <algorithm>

namespace fw::runtime {

bool Caller::deliver(const Delivery& delivery, std::uint32_t& next, Allowance& allowance) {
    Object* object = runtime_.tree.find(delivery.object);
    const Callback callback = delivery.call.callback;
    const ComponentState expected = callback == Callback::Init ? ComponentState::Created : ComponentState::Live;
    for (; object != nullptr && next < object->componentCount() && !runtime_.reporter.stopped(); ++next) {
        if (stateOf(*object, next) != expected) {
            continue;
        }
        if (!implements(*object, next, callback)) {
            setState(*object, next, ComponentState::Live); // One without an `init` has it in its turn all the same.
            continue;
        }
        if (allowance == Allowance::None) {
            return false;
        }
        allowance = allowance == Allowance::One ? Allowance::None : allowance;
        invoke(*object, static_cast<std::uint16_t>(next), delivery.call, delivery.cause);
        runtime_.tracer.flushTouches();
    }
    return true;
}

void Caller::invoke(Object& object, std::uint16_t index, const Call& call, Seq cause) {
    if (stack_.size() >= limits::callDepth) {
        runtime_.reporter.stop("callbacks are nested past the limit of " + countText(limits::callDepth) + " deep");
        return;
    }
    if (call.callback == Callback::Init) {
        setState(object, index, ComponentState::Initializing);
    } else if (call.callback == Callback::Destroy) {
        setState(object, index, ComponentState::Destroyed);
    }
    const detail::ComponentOps& ops = runtime_.types.of(object, index).ops;
    const Seq seq = runtime_.tracer.isOn() ? runtime_.tracer.call(object, index, call, cause) : noSeq;
    stack_.push_back({&object, index, seq});
    guarded([&] {
        ops.callOne[static_cast<std::size_t>(call.callback)](ObjectAccess::component(object, index), object, call);
    });
    stack_.pop_back();
    if (call.callback == Callback::Init && stateOf(object, index) == ComponentState::Initializing) {
        setState(object, index, ComponentState::Live);
    }
    if (ops.mutating.has(call.callback)) {
        runtime_.tracer.touch(object, index);
    }
}

ComponentHandle Caller::componentOf(const Activation& activation) const {
    if (activation.object != nullptr) {
        return {runtime_.tree.handle(ObjectAccess::slot(*activation.object)), activation.index};
    }
    const detail::ListEntry& entry = runtime_.sweep.entry();
    return {runtime_.tree.handle(entry.slot), entry.index};
}

ComponentHandle Caller::running() const {
    return stack_.empty() ? ComponentHandle{} : componentOf(stack_.back());
}

ComponentHandle Caller::outermost() const {
    return stack_.empty() ? ComponentHandle{} : componentOf(stack_.front());
}

bool Caller::isRunning(ComponentHandle handle) const {
    return std::ranges::any_of(stack_, [&](const Activation& activation) { return componentOf(activation) == handle; });
}

Seq Caller::runningSeq() const {
    if (stack_.empty() || !runtime_.tracer.isOn()) {
        return noSeq;
    }
    return stack_.back().object != nullptr ? stack_.back().seq : runtime_.sweep.runningSeq();
}

Source Caller::source() const {
    if (stack_.empty() || stack_.back().locator == nullptr ||
        stack_.back().locatorCall != runtime_.sweep.callsBegun()) {
        return {};
    }
    return stack_.back().locator->locate();
}

void Caller::setLocator(const SourceLocator* locator) {
    if (!stack_.empty()) {
        stack_.back().locator = locator;
        stack_.back().locatorCall = runtime_.sweep.callsBegun();
    }
}

void Caller::failRunning(const char* cause) {
    setLocator(nullptr); // It was on the part of the stack that has unwound.
    const ComponentHandle handle = running();
    const std::string& type = runtime_.types.of(*runtime_.tree[handle.object.slot].object, handle.index).name;
    fail(handle, "exception", type + " threw an exception: " + cause, {});
}

void Caller::fail(ComponentHandle handle, std::string_view code, std::string text, Source source) {
    runtime_.reporter.error(code, std::move(text), handle.object, std::move(source));
    Object* object = runtime_.tree.find(handle.object);
    if (object != nullptr && handle.index < object->componentCount() &&
        stateOf(*object, handle.index) < ComponentState::Failed) {
        setState(*object, handle.index, ComponentState::Failed);
        ++runtime_.castVersion;
        if (runtime_.tracer.isOn()) {
            runtime_.tracer.note(handle.object.slot,
                                 note::ComponentEnded{handle.index, true, runtime_.tracer.nextSeq() - 1});
        }
    }
}

void Caller::silence(const std::function<bool(Serial)>& isSilenced) {
    for (const Slot slot : runtime_.order.slots()) {
        Object* object = runtime_.tree[slot].object;
        if (object == nullptr || !isSilenced(runtime_.tree.handle(slot).generation)) {
            continue;
        }
        for (std::size_t index = 0; index < object->componentCount(); ++index) {
            setState(*object, index, std::max(stateOf(*object, index), ComponentState::Failed));
        }
    }
    ++runtime_.castVersion;
}

} // namespace fw::runtime
