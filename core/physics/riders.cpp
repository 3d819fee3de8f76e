#include "core/physics/riders.h"

namespace fw {

namespace {

/// A sudden move of more metres than this is a jump even for a longer platform: no friction could keep up with it.
constexpr float longestSuddenRide = 1;

bool isAtOrBelow(const WorldServices& services, const Object& object, const Object* ancestor) {
    const Object* at = &object;
    while (at != nullptr && at != ancestor) {
        at = services.parentOf(*at);
    }
    return at != nullptr;
}

/// For each dynamic solid, what lies at the bottom of its stack. A platform counts before static ground.
std::unordered_map<const Solid*, const Solid*> groundsOf(const std::vector<Support>& supports) {
    std::unordered_multimap<const Solid*, const Solid*> loads;
    for (const Support& support : supports) {
        loads.emplace(support.below, support.above);
    }
    std::unordered_map<const Solid*, const Solid*> grounds;
    std::vector<const Solid*> ahead;
    for (const Mobility mobility : {Mobility::Kinematic, Mobility::Static}) {
        for (const Support& support : supports) {
            if (support.below->mobility() == mobility) {
                ahead.push_back(support.above);
            }
            while (!ahead.empty()) {
                const Solid* solid = ahead.back();
                ahead.pop_back();
                if (grounds.try_emplace(solid, support.below).second) {
                    for (auto [load, end] = loads.equal_range(solid); load != end; ++load) {
                        ahead.push_back(load->second);
                    }
                }
            }
        }
    }
    return grounds;
}

} // namespace

const Object* Riders::sharedAncestor(const Body& body, const Object& ground) const {
    for (const Object* at = services_.parentOf(*body.object); at != nullptr; at = services_.parentOf(*at)) {
        if (isAtOrBelow(services_, ground, at)) {
            return at;
        }
        // Holding that one back holds back all below it.
        if (const Body* above = bodyOf_(*at); above != nullptr && above->ride) {
            break;
        }
    }
    return nullptr;
}

void Riders::restOn(Body& body, const Solid& ground) const {
    const Piece& piece = ground.pieces().front();
    const Object* carrier = sharedAncestor(body, *services_.world().find(piece.object));
    if (carrier != nullptr && ground.mobility() == Mobility::Kinematic) {
        body.ride = {carrier->handle(), ground.owner(),
                     std::min(longestSuddenRide, toBullet(piece.shape.size).length())};
    } else if (carrier != nullptr) {
        body.ride.reset(); // Static ground carries nothing, so the body must jump along with it.
    }
}

void Riders::update(const std::vector<Support>& supports, const std::vector<Body*>& bodies) {
    const auto grounds = groundsOf(supports);
    for (Body* body : bodies) {
        if (const auto ground = grounds.find(body->solid()); ground != grounds.end()) {
            restOn(*body, *ground->second);
        }
        const Object* carrier = body->ride ? services_.world().find(body->ride->carrier) : nullptr;
        if (carrier != nullptr && body->solid() != nullptr && sharedAncestor(*body, *carrier) == carrier) {
            body->ride->carrierMatrix = carrier->worldMatrix();
        } else {
            body->ride.reset();
        }
    }
}

void Riders::holdBack(Body& body, const Mat4& parent, float seconds) const {
    if (!body.ride || !body.component->isDynamic()) {
        return;
    }
    const Body::Ride& ride = *body.ride;
    const Object* carrier = services_.world().find(ride.carrier);
    const Object* platformObject = services_.world().find(ride.platform);
    Body* platform = platformObject != nullptr ? bodyOf_(*platformObject) : nullptr;
    if (carrier == nullptr || platform == nullptr || !isAtOrBelow(services_, *body.object, carrier)) {
        body.ride.reset();
        return;
    }
    const Mat4 matrix = carrier->worldMatrix();
    if (matrix == ride.carrierMatrix) {
        return;
    }
    const float longest = ride.suddenReach + 2 * body.solid()->body().getLinearVelocity().length() * seconds;
    if (!body.takeBack(parent, Pose(ride.carrierMatrix).frame(), Pose(matrix).frame(), longest)) {
        platform->jumps = true;
    }
}

} // namespace fw
