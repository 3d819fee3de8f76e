#pragma once

#include "core/world/scene_order.h"
#include "core/world/system.h"
#include "core/world/tracer.h"

#include <map>

namespace fw::runtime {

/// Running alarms, kept aside so that objects without one pay nothing.
class Alarms {
public:
    Alarms(const Tree& tree, const SceneOrder& order, Tracer& tracer) : tree_(tree), order_(order), tracer_(tracer) {}

    void set(ObjectHandle handle, int number, int frames, Seq request);
    [[nodiscard]] int framesLeft(ObjectHandle handle, int number) const;
    void forget(Serial serial); ///< Its object is destroyed.

    void beginPhase();
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    struct Countdown {
        Slot slot;
        int number;
        int framesLeft;
        Seq request;
    };

    const Tree& tree_;
    const SceneOrder& order_;
    Tracer& tracer_;

    std::map<std::pair<Serial, int>, Countdown> running_;
    std::vector<Countdown> firing_; ///< The last fires first.
};

} // namespace fw::runtime
