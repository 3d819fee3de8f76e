#include "core/physics/platform_loads.h"

namespace fw {

namespace {

/// A sudden move of more metres than this is a jump even for a longer platform: no friction could keep up with it.
constexpr float longestCarriedMove = 1;

bool isAtOrBelow(const WorldServices& services, const Object& object, const Object* ancestor) {
    const Object* at = &object;
    while (at != nullptr && at != ancestor) {
        at = services.parentOf(*at);
    }
    return at != nullptr;
}

/// For each dynamic body, what lies at the bottom of its stack. A platform counts before static ground.
std::unordered_map<const BulletBody*, const BulletBody*> groundsOf(const std::vector<Support>& supports) {
    std::unordered_multimap<const BulletBody*, const BulletBody*> loads;
    for (const Support& support : supports) {
        loads.emplace(support.below, support.above);
    }
    std::unordered_map<const BulletBody*, const BulletBody*> grounds;
    std::vector<const BulletBody*> ahead;
    for (const Mobility mobility : {Mobility::Kinematic, Mobility::Static}) {
        for (const Support& support : supports) {
            if (support.below->mobility() == mobility) {
                ahead.push_back(support.above);
            }
            while (!ahead.empty()) {
                const BulletBody* bulletBody = ahead.back();
                ahead.pop_back();
                if (grounds.try_emplace(bulletBody, support.below).second) {
                    for (auto [load, end] = loads.equal_range(bulletBody); load != end; ++load) {
                        ahead.push_back(load->second);
                    }
                }
            }
        }
    }
    return grounds;
}

} // namespace

const Object* PlatformLoads::sharedAncestor(const Body& body, const Object& ground) const {
    for (const Object* at = services_.parentOf(*body.object); at != nullptr; at = services_.parentOf(*at)) {
        if (isAtOrBelow(services_, ground, at)) {
            return at;
        }
        // That ancestor is a load itself, and undoing its move also undoes it for all below it.
        if (const Body* above = bodyOf_(*at); above != nullptr && above->onPlatform) {
            break;
        }
    }
    return nullptr;
}

void PlatformLoads::restOn(Body& body, const BulletBody& ground) const {
    const Piece& piece = ground.pieces().front();
    const Object* ancestor = sharedAncestor(body, *services_.world().find(piece.object));
    if (ancestor != nullptr && ground.mobility() == Mobility::Kinematic) {
        body.onPlatform = {ancestor->handle(), ground.owner(),
                           std::min(longestCarriedMove, toBullet(piece.shape.size).length())};
    } else if (ancestor != nullptr) {
        body.onPlatform.reset(); // Static ground carries nothing, so the body must jump along with it.
    }
}

void PlatformLoads::update(const std::vector<Support>& supports, const std::vector<Body*>& bodies) {
    const auto grounds = groundsOf(supports);
    for (Body* body : bodies) {
        if (const auto ground = grounds.find(body->bulletBody()); ground != grounds.end()) {
            restOn(*body, *ground->second);
        }
        const Object* ancestor = body->onPlatform ? services_.world().find(body->onPlatform->ancestor) : nullptr;
        if (ancestor != nullptr && body->bulletBody() != nullptr && sharedAncestor(*body, *ancestor) == ancestor) {
            body->onPlatform->ancestorMatrix = ancestor->worldMatrix();
        } else {
            body->onPlatform.reset();
        }
    }
}

void PlatformLoads::undoParentMove(Body& body, const Mat4& parent, float seconds) const {
    if (!body.onPlatform || !body.component->isDynamic()) {
        return;
    }
    const Body::OnPlatform& onPlatform = *body.onPlatform;
    const Object* ancestor = services_.world().find(onPlatform.ancestor);
    const Object* platformObject = services_.world().find(onPlatform.platform);
    Body* platform = platformObject != nullptr ? bodyOf_(*platformObject) : nullptr;
    if (ancestor == nullptr || platform == nullptr || !isAtOrBelow(services_, *body.object, ancestor)) {
        body.onPlatform.reset();
        return;
    }
    const Mat4 matrix = ancestor->worldMatrix();
    if (matrix == onPlatform.ancestorMatrix) {
        return;
    }
    const float longest =
        onPlatform.jumpDistance + 2 * body.bulletBody()->body().getLinearVelocity().length() * seconds;
    if (!body.undoAncestorMove(parent, Pose(onPlatform.ancestorMatrix).frame(), Pose(matrix).frame(), longest)) {
        platform->jumps = true;
    }
}

} // namespace fw
