#pragma once

#include "core/components/box_tree.h"
#include "core/world/world_services.h"

namespace fw {

/// The phase `collision`. Each object's pairs are found at its turn, so a dense heap needs no list of all n² pairs.
class Collisions {
public:
    explicit Collisions(WorldServices& services) : services_(services) {}

    void describe(Profile& profile);
    void begin();
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    struct Body {
        detail::ListEntry hitbox;
        Bounds bounds; ///< As the phase began.
        bool handles;  ///< It has `onCollision`.
    };

    void findPartners(std::uint32_t earlier);
    void noteIgnored(const Body& body);
    bool resolve(const Body& earlier, const Body& later);
    void noteSkipped(const Body& body, const Body& other, ReasonId reason);
    void putBack(Object& object, const Object& other);

    WorldServices& services_;
    ReasonId noHandler_;
    ReasonId noLongerOverlapping_;
    std::vector<Body> bodies_; ///< In scene order.
    BoxTree handlers_;
    BoxTree others_;
    std::uint32_t nextBody_ = 0;
    std::vector<std::uint32_t> partners_; ///< Of the body before `nextBody_`; the last comes first.
    std::optional<Delivery> secondCall_;
};

} // namespace fw
