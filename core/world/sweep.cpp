#include "core/world/runtime.h"

namespace fw::runtime {

void Sweep::begin(Callback callback, float seconds) {
    const SceneOrder::List list = runtime_.order.listeners(callback);
    call_.callback = callback;
    call_.seconds = seconds;
    cursor_.at = list.data();
    end_ = list.data() + list.size();
    cast_ = runtime_.tracer.isOn() && !list.empty() ? currentCast() : nullptr;
    castIndex_ = 0;
    reported_ = cursor_.callsBegun();
}

Cast Sweep::currentCast() {
    KeptCast& kept = casts_[static_cast<std::size_t>(call_.callback)];
    if (kept.cast && kept.version == runtime_.castVersion) {
        return kept.cast;
    }
    std::vector<CallSite> sites;
    sites.reserve(static_cast<std::size_t>(end_ - cursor_.at));
    for (const detail::ListEntry& entry : std::span(cursor_.at, end_)) {
        if (detail::inCast(*entry.object) && detail::isCallable(*entry.object, entry.index)) {
            sites.push_back({runtime_.tree[entry.slot].serial, entry.index, entry.type});
        }
    }
    if (!kept.cast || *kept.cast != sites) {
        kept.cast = std::make_shared<const std::vector<CallSite>>(std::move(sites));
    }
    kept.version = runtime_.castVersion;
    return kept.cast;
}

bool Sweep::resume(Allowance& allowance) {
    if (cursor_.at == end_) {
        return true;
    }
    runtime_.caller.enterSweep();
    while (seekCall() && allowance != Allowance::None) {
        makeCalls(allowance);
    }
    runtime_.caller.leaveSweep();
    report();
    return cursor_.at == end_;
}

/// Moves on to the next entry that gets a call. False at the end.
bool Sweep::seekCall() {
    if (runtime_.reporter.stopped()) {
        cursor_.at = end_;
    }
    for (; cursor_.at != end_; ++cursor_.at) {
        const detail::ListEntry& entry = *cursor_.at;
        if (!detail::inCast(*entry.object)) {
            continue;
        }
        if (detail::isCallable(*entry.object, entry.index)) {
            return true;
        }
        // If it was callable when the phase began, it is a gap in the cast, and ends the run of calls.
        if (const auto next = static_cast<std::size_t>(castIndex_ + unreportedCalls());
            cast_ && next < cast_->size() &&
            (*cast_)[next] == CallSite{runtime_.tree[entry.slot].serial, entry.index, entry.type}) {
            report();
            ++castIndex_;
        }
    }
    return false;
}

void Sweep::makeCalls(Allowance& allowance) {
    const detail::ListEntry& first = *cursor_.at;
    const detail::ComponentOps& ops = runtime_.types[first.type].ops;
    const bool watched = runtime_.tracer.watchesValues() && ops.mutating.has(call_.callback);
    cursor_.end = watched || allowance == Allowance::One ? cursor_.at + 1 : end_;
    allowance = allowance == Allowance::One ? Allowance::None : allowance;
    if (!runtime_.caller.guarded([&] { ops.callRun[static_cast<std::size_t>(call_.callback)](cursor_, call_); })) {
        cursor_.countCalls();
        ++cursor_.at;
    }
    if (runtime_.tracer.watchesValues()) {
        if (watched) {
            runtime_.tracer.touch(*first.object, first.index);
        }
        runtime_.tracer.flushTouches();
    }
}

Seq Sweep::runningSeq() const {
    return unreportedCalls() > 0 ? runtime_.tracer.nextSeq() - 1 : lastReported_;
}

void Sweep::report() {
    const auto count = static_cast<std::uint32_t>(unreportedCalls());
    if (count == 0) {
        return;
    }
    lastReported_ = runningSeq();
    reported_ = cursor_.callsBegun();
    CallRun run;
    run.callback = call_.callback;
    run.cast = cast_;
    run.first = std::exchange(castIndex_, castIndex_ + count);
    run.count = count;
    runtime_.tracer.calls(std::move(run));
}

} // namespace fw::runtime
