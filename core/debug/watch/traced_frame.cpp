#include "core/debug/watch/traced_frame.h"

#include "core/debug/watch/watched_call.h"

namespace fw {

bool TracedCall::isPeriodic() const {
    return fw::isPeriodic(record.callback) && record.cause == noSeq; // Or else it is resumed, as a coroutine.
}

bool TracedCall::isSameFunctionAs(const TracedCall& other) const {
    return record.callback == other.record.callback && record.source == other.record.source;
}

bool TracedCall::isWithin(const TracedCall& outer) const {
    const TracedCall* call = this;
    while (call != nullptr && call->seq > outer.seq) {
        call = call->parent;
    }
    return call == &outer;
}

std::vector<const TracedEffect*> TracedCall::allEffects() const {
    constexpr std::size_t mostOfEach = 500;
    std::vector<const TracedCall*> calls{this};
    std::vector<const TracedEffect*> all;
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const TracedCall& call = *calls[index];
        if (calls.size() + call.children.size() > mostOfEach || all.size() + call.effects.size() > mostOfEach) {
            return {};
        }
        calls.insert(calls.end(), call.children.begin(), call.children.end());
        all.insert(all.end(), call.effects.begin(), call.effects.end());
    }
    std::ranges::stable_sort(all, {}, &TracedEffect::at);
    return all;
}

const std::vector<const TracedCall*>& TracedFrame::callsOf(Serial object) const {
    if (callsByObject_.empty()) {
        for (const TracedCall& call : calls) {
            callsByObject_[noObject].push_back(&call);
            callsByObject_[call.object()].push_back(&call);
        }
    }
    return callsByObject_[object];
}

bool TracedFrame::has(const TracedCall& like, const TracedPlace& place) const {
    if (index_.empty()) {
        for (const TracedCall& call : calls) {
            index_.emplace(call.object(), call.record.callback.index, TracedPlace());
            for (const TracedEffect* effect : call.effects) {
                index_.emplace(call.object(), call.record.callback.index, effect->place);
            }
        }
    }
    return index_.contains({like.object(), like.record.callback.index, place});
}

} // namespace fw
