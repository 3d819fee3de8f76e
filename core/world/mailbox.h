#pragma once

#include "core/world/reporter.h"
#include "core/world/stage.h"

namespace fw::runtime {

/// Events that wait, and the phase `events`.
class Mailbox {
public:
    explicit Mailbox(Runtime& runtime) : runtime_(runtime) {}

    [[nodiscard]] static bool isReserved(std::string_view name);

    void oweReady(Slot slot);
    void oweStateEvent(Slot slot) { changed_.push_back(slot); } ///< In scene order.
    void post(ObjectHandle target, Event event, const Reporter::Blame& blame);

    void beginPhase();
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    struct Letter {
        ObjectHandle target;
        Event event;
        Seq request;
        Reporter::Site site;
    };

    [[nodiscard]] Delivery deliveryTo(Slot slot, Seq cause) const;
    [[nodiscard]] std::optional<Delivery> nextLetter();

    Runtime& runtime_;
    std::vector<ObjectHandle> created_;
    std::vector<Slot> ready_;
    std::vector<Slot> changed_;
    std::size_t nextOwn_ = 0; ///< Counts through `ready_`, then `changed_`.

    std::deque<Letter> letters_;
    std::size_t due_ = 0;      ///< How many at the front belong to the running phase.
    std::vector<Letter> held_; ///< Their targets are still pending.
    std::size_t bytes_ = 0;
    Event current_;
};

} // namespace fw::runtime
