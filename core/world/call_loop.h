#pragma once

#include "core/world/caller.h"

namespace fw::runtime {

/// One callback for every enabled listener, along its packed list: the loop in which a frame spends its time.
class CallLoop {
public:
    CallLoop(const TypeTable& types, const Tree& tree, const SceneOrder& order, CallStack& stack, Tracer& tracer,
             const Reporter& reporter, Caller& caller)
        : types_(types), tree_(tree), order_(order), stack_(stack), tracer_(tracer), reporter_(reporter),
          caller_(caller) {}

    void begin(Callback callback, float seconds = 0);
    bool resume(CallBudget& budget); ///< False if it paused before a call.
    /// The same, but goes only as far as the component with that `SceneOrder::turnOf`.
    bool resumeThrough(std::uint64_t turn, CallBudget& budget);

private:
    struct CachedList {
        CallList list;
        std::uint64_t version = 0;
    };

    [[nodiscard]] SceneOrder::List inTurn(SceneOrder::List list);
    [[nodiscard]] CallList currentCallList();
    [[nodiscard]] CallSite siteOf(const detail::ListEntry& entry) const {
        return {tree_[entry.slot].serial, entry.index, entry.type};
    }
    bool seekCall();
    void makeCalls(CallBudget& budget);

    const TypeTable& types_;
    const Tree& tree_;
    const SceneOrder& order_;
    CallStack& stack_;
    Tracer& tracer_;
    const Reporter& reporter_;
    Caller& caller_;

    detail::ListCursor& cursor_ = stack_.loopCursor();
    const detail::ListEntry* end_ = nullptr;
    Call call_;
    std::vector<detail::ListEntry> reordered_;        ///< Only with a `CallOrder`.
    std::array<CachedList, callbackCount> callLists_; ///< Made only for an observer.
};

} // namespace fw::runtime
