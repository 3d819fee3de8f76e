#pragma once

#include "core/world/reporter.h"
#include "core/world/scene_order.h"

namespace fw::runtime {

/// Queues events, and delivers them in the phase `events`.
class EventQueue {
public:
    EventQueue(const Tree& tree, const SceneOrder& order, const Catalog& catalog, Tracer& tracer, Reporter& reporter)
        : tree_(tree), order_(order), catalog_(catalog), tracer_(tracer), reporter_(reporter) {}

    [[nodiscard]] static bool isReserved(std::string_view name);

    void queueReady(Slot slot) { created_.push_back(tree_.handle(slot)); }
    void queueStateEvent(Slot slot) { changed_.push_back(slot); } ///< In scene order.
    void post(ObjectHandle target, Event event, const Reporter::Attribution& attribution);
    /// Drops those whose target is gone, without a hazard: a change of scene is bound to leave some.
    void dropUndeliverable(Seq cause);

    void beginPhase();
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    struct SentEvent {
        ObjectHandle target;
        Event event;
        Seq request;
        Reporter::Site site;
    };

    [[nodiscard]] Delivery deliveryTo(Slot slot, Seq cause) const;
    [[nodiscard]] std::optional<Delivery> nextSentEvent();

    const Tree& tree_;
    const SceneOrder& order_;
    const Catalog& catalog_;
    Tracer& tracer_;
    Reporter& reporter_;

    std::vector<ObjectHandle> created_;
    std::vector<Slot> ready_;
    std::vector<Slot> changed_;
    std::size_t nextBuiltIn_ = 0; ///< Counts through `ready_`, then `changed_`.

    std::deque<SentEvent> queue_;
    std::size_t due_ = 0;         ///< How many at the front belong to the running phase.
    std::vector<SentEvent> held_; ///< Their targets are still pending.
    std::size_t bytes_ = 0;
    Event current_;
};

} // namespace fw::runtime
