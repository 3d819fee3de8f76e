#pragma once

#include "core/debug/history/history.h"

namespace fw {

/// All that a history needs in order to go on from the end of a frame without any of the frames up to there.
struct Keyframe {
    struct Object {
        Serial serial = noObject;
        ObjectInfo info;
        ObjectState state;
        Transform transform;
    };

    std::vector<Object> objects; ///< Those that exist, after one for the top level.
    std::vector<std::shared_ptr<const PendingRequest>> queue;
    ProblemList problems;
    std::shared_ptr<const Profile> profile;
    std::vector<EnteredScene> scenes; ///< The one that holds, if any.
    Serial lastSerial = noObject;
    bool hasTransforms = false;
    std::size_t bytes = 0;
};

} // namespace fw
