#pragma once

#include "core/world/event_queue.h"

namespace fw::runtime {

/// Own flags and combined states. Work starts from the objects with a request or a new parent, never from the root.
class States {
public:
    States(Tree& tree, const FramePosition& position, SceneOrder& order, const CallStack& stack, const Catalog& catalog,
           ChangeWatch& changes, Tracer& tracer, Reporter& reporter, EventQueue& events)
        : tree_(tree), position_(position), order_(order), stack_(stack), catalog_(catalog), changes_(changes),
          tracer_(tracer), reporter_(reporter), events_(events) {}

    /// Its pending request or, with none, its own flag.
    [[nodiscard]] bool intendedFlag(Slot slot) const;
    void request(Slot slot, bool on, Seq seq);
    void dropRequest(Slot slot, Seq cause = noSeq);
    /// Moves a live object in the tree at once, ahead of `before` or last. Its combined state follows in `apply`.
    void reparent(Slot slot, Slot parent, Slot before, const Transform& local, Seq cause);

    void apply(); ///< The phase `state`.

    /// Leaves out of `draw` every object that `apply` would switch off, until `revealHidden`.
    void hideAboutToBeDisabled();
    void noteHidden();
    void revealHidden();

private:
    struct Request {
        Slot slot; ///< 0 once dropped.
        bool on;
        Seq seq;
        ComponentHandle requester;
        FrameNumber frame;
    };

    void warnOfOpposite(const Request& earlier, const Request& later);
    void propagate(Slot root, bool collect);
    void announceChanges();
    void hideSubtree(Slot root);

    Tree& tree_;
    const FramePosition& position_;
    SceneOrder& order_;
    const CallStack& stack_;
    const Catalog& catalog_;
    ChangeWatch& changes_;
    Tracer& tracer_;
    Reporter& reporter_;
    EventQueue& events_;

    std::vector<Request> requests_;
    std::vector<ObjectHandle> reparented_;
    std::vector<Slot> roots_;
    std::vector<Slot> changed_;
    std::vector<Object*> hidden_;
};

} // namespace fw::runtime
