#include "core/world/call_loop.h"

namespace fw::runtime {

void CallLoop::begin(Callback callback, float seconds) {
    const SceneOrder::List list = inTurn(order_.listeners(callback));
    call_.callback = callback;
    call_.seconds = seconds;
    cursor_.at = list.data();
    end_ = list.data() + list.size();
    tracer_.beginLoop(callback, tracer_.isOn() && !list.empty() ? currentCallList() : nullptr);
}

SceneOrder::List CallLoop::inTurn(SceneOrder::List list) {
    if (order_.departure() == nullptr) {
        return list;
    }
    reordered_.assign(list.begin(), list.end());
    for (auto first = reordered_.begin(); first != reordered_.end();) {
        const auto end = std::find_if(first, reordered_.end(), [&](const auto& it) { return it.slot != first->slot; });
        std::ranges::sort(std::exchange(first, end), end, {},
                          [this](const detail::ListEntry& entry) { return order_.turnOf(entry.slot, entry.index); });
    }
    return reordered_;
}

CallList CallLoop::currentCallList() {
    CachedList& cached = callLists_[static_cast<std::size_t>(call_.callback)];
    if (cached.list && cached.version == order_.callListVersion()) {
        return cached.list;
    }
    std::vector<CallSite> sites;
    sites.reserve(static_cast<std::size_t>(end_ - cursor_.at));
    for (const detail::ListEntry& entry : std::span(cursor_.at, end_)) {
        if (detail::isVisited(*entry.object) && detail::isCallable(*entry.object, entry.index)) {
            sites.push_back(siteOf(entry));
        }
    }
    if (!cached.list || *cached.list != sites) {
        cached.list = std::make_shared<const std::vector<CallSite>>(std::move(sites));
    }
    cached.version = order_.callListVersion();
    return cached.list;
}

bool CallLoop::resume(CallBudget& budget) {
    if (cursor_.at == end_) {
        return true;
    }
    stack_.pushLoop(call_.callback);
    while (seekCall() && budget != CallBudget::None) {
        makeCalls(budget);
    }
    stack_.pop();
    tracer_.reportLoopCalls();
    return cursor_.at == end_;
}

bool CallLoop::resumeThrough(std::uint64_t turn, CallBudget& budget) {
    const detail::ListEntry* const listEnd = end_;
    end_ = std::partition_point(cursor_.at, listEnd, [&](const detail::ListEntry& entry) {
        return order_.turnOf(entry.slot, entry.index) <= turn;
    });
    const bool finished = resume(budget);
    end_ = listEnd;
    return finished;
}

/// Moves on to the next entry that gets a call. False at the end.
bool CallLoop::seekCall() {
    if (reporter_.stopped()) {
        cursor_.at = end_;
    }
    for (; cursor_.at != end_; ++cursor_.at) {
        const detail::ListEntry& entry = *cursor_.at;
        if (!detail::isVisited(*entry.object)) {
            continue;
        }
        if (detail::isCallable(*entry.object, entry.index)) {
            return true;
        }
        if (tracer_.isOn()) {
            tracer_.skipLoopCall(siteOf(entry));
        }
    }
    return false;
}

void CallLoop::makeCalls(CallBudget& budget) {
    const detail::ListEntry& first = *cursor_.at;
    const detail::ComponentOps& ops = types_[first.type].ops;
    const bool watched = tracer_.watchesValues() && ops.mutating.has(call_.callback);
    cursor_.end = watched || budget == CallBudget::One ? cursor_.at + 1 : end_;
    budget = budget == CallBudget::One ? CallBudget::None : budget;
    const auto callRuns = [&] {
        detail::ListCursor& cursor = cursor_;
        const auto callback = static_cast<std::size_t>(call_.callback);
        const bool goesOn = !tracer_.watchesValues();
        do {
            types_[cursor.at->type].ops.callRun[callback](cursor, call_);
        } while (goesOn && cursor.at < cursor.end && detail::isVisited(*cursor.at->object) &&
                 detail::isCallable(*cursor.at->object, cursor.at->index));
    };
    if (!caller_.guarded(callRuns)) {
        cursor_.countCalls();
        ++cursor_.at;
    }
    if (tracer_.watchesValues()) {
        if (watched) {
            tracer_.touchAfterCall(*first.object, first.index, call_.callback, tracer_.runningSeq());
        }
        tracer_.flushTouches();
    }
}

} // namespace fw::runtime
