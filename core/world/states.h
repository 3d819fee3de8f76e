#pragma once

#include "core/world/tree.h"

namespace fw::runtime {

/// Own flags and combined states. All work starts from the objects that were asked or moved, never from the whole tree.
class States {
public:
    explicit States(Runtime& runtime) : runtime_(runtime) {}

    /// Its pending request or, with none, its own flag.
    [[nodiscard]] bool intendedFlag(Slot slot) const;
    void request(Slot slot, bool on, Seq seq);
    void dropRequest(Slot slot);
    void noteReparented(Slot slot, Seq cause);

    void apply(); ///< The phase `state`.

    /// Takes out of the cast every object that `apply` would switch off, until `revealHidden`.
    void hideAboutToBeDisabled();
    void noteHidden();
    void revealHidden();

private:
    struct Request {
        Slot slot; ///< 0 once dropped.
        bool on;
        Seq seq;
        ComponentHandle asker;
        FrameNumber frame;
    };

    void warnOfOpposite(const Request& earlier, const Request& later);
    void propagate(Slot root, bool collect);
    void announceChanges();
    void hideSubtree(Slot root);

    Runtime& runtime_;
    std::vector<Request> requests_;
    std::vector<ObjectHandle> reparented_;
    std::vector<Slot> roots_;
    std::vector<Slot> changed_;
    std::vector<Object*> hidden_;
};

} // namespace fw::runtime
