#pragma once

#include "core/debug/history/moment.h"

#include <functional>

namespace fw {

/// Steps through the passes of a moment, to tell how objects were at each call of `draw`. It holds only what those
/// calls changed; all else is as at the moment, which must outlive it and stand still.
class DrawReplay {
public:
    /// It starts before the first pass, and follows only the components whose type `matters`.
    DrawReplay(const Moment& moment, const std::function<bool(std::string_view type)>& matters);

    [[nodiscard]] bool changesNothing() const { return objects_.empty(); }
    /// Applies all up to and including that instant of the passes' frame. It never goes back. True if there was any.
    bool advanceTo(Instant instant);

    /// None if it stands where it does at the moment, and so do its ancestors.
    [[nodiscard]] std::optional<Mat4> worldMatrix(Serial serial);
    /// Null if its components are as at the moment.
    [[nodiscard]] const ObjectState* withOtherComponents(Serial serial) const;

private:
    struct Changed {
        ObjectState state;
        Transform transform;
        bool moves = false; ///< Its transform or its parent changes.
    };

    Changed& track(Serial serial);
    void apply(const Change& change, Direction direction);
    [[nodiscard]] bool movesWithAncestors(Serial serial);

    const Moment& moment_;
    std::unordered_map<Serial, Changed> objects_;
    std::vector<const Change*> changes_;
    std::vector<Move> moves_;
    std::size_t nextChange_ = 0;
    std::size_t nextMove_ = 0;
    std::vector<std::optional<bool>> movesWithAncestors_; ///< By serial, for those asked about so far.
};

} // namespace fw
