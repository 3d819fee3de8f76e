#pragma once

#include "core/world/caller.h"

namespace fw::runtime {

/// One callback for every enabled listener, along its packed list: the loop in which a frame spends its time.
/// It tells an observer of whole runs of calls, and only when some other record has to come after them.
class Sweep {
public:
    explicit Sweep(Runtime& runtime) : runtime_(runtime) {}

    void begin(Callback callback, float seconds = 0);
    bool resume(Allowance& allowance); ///< False if it paused before a call.
    /// Leaves the tight loop once the running call has returned.
    void interrupt() { cursor_.end = cursor_.at; }

    [[nodiscard]] const detail::ListEntry& entry() const { return *cursor_.at; }
    [[nodiscard]] std::uint64_t callsBegun() const { return cursor_.callsBegun(); }
    [[nodiscard]] Seq unreportedCalls() const { return cast_ ? static_cast<Seq>(cursor_.callsBegun() - reported_) : 0; }
    [[nodiscard]] Seq runningSeq() const;
    void report();

private:
    struct KeptCast {
        Cast cast;
        std::uint64_t version = 0;
    };

    [[nodiscard]] Cast currentCast();
    bool seekCall();
    void makeCalls(Allowance& allowance);

    Runtime& runtime_;
    detail::ListCursor cursor_;
    const detail::ListEntry* end_ = nullptr;
    Call call_;

    Cast cast_; ///< Null unless observed.
    std::uint32_t castIndex_ = 0;
    std::uint64_t reported_ = 0;
    Seq lastReported_ = noSeq;
    std::array<KeptCast, callbackCount> casts_;
};

} // namespace fw::runtime
