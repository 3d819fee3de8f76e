#include "core/world/call_stack.h"

#include <algorithm>

namespace fw::runtime {

ComponentHandle CallStack::componentOf(const Entry& entry) const {
    if (entry.object != nullptr) {
        return {tree_.handle(detail::ObjectAccess::slot(*entry.object)), entry.index};
    }
    return {tree_.handle(cursor_.at->slot), cursor_.at->index};
}

ComponentHandle CallStack::running() const {
    return entries_.empty() ? ComponentHandle{} : componentOf(entries_.back());
}

ComponentHandle CallStack::outermost() const {
    return entries_.empty() ? ComponentHandle{} : componentOf(entries_.front());
}

bool CallStack::isRunning(ComponentHandle handle) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return componentOf(entry) == handle; });
}

const Source& CallStack::source() const {
    if (entries_.empty() || entries_.back().locator == nullptr || entries_.back().locatorCall != loopCallsBegun()) {
        return sources_.none();
    }
    return entries_.back().locator->locate(sources_);
}

void CallStack::setLocator(SourceLocator* locator) {
    if (!entries_.empty()) {
        entries_.back().locator = locator;
        entries_.back().locatorCall = loopCallsBegun();
    }
}

} // namespace fw::runtime
