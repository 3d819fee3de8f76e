#pragma once

#include <framewalk/compact_ptr.h>

namespace fw {

/// The comments that a file has at and inside one part of a scene. They are copied, moved and saved with that part.
/// Only the serialization library looks inside, and they take no part in comparisons.
struct Comments {
    struct Tree;
    CompactPtr<Tree> tree{}; ///< Null if there are none.

    bool operator==(const Comments& /*other*/) const { return true; }
};

} // namespace fw
