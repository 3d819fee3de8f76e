#pragma once

#include "core/run/value_address.h"

#include <framewalk/input.h>

namespace fw {

class PlaySession;

/// Edits of a run's values. Each is a `set` among the input of the coming frame, and so is recorded and replayed.
///
/// An address has a path of one step: a part of the transform, a component's property, or a field of a script.
class Tuning {
public:
    explicit Tuning(PlaySession& session) : session_(session) {}

    /// Replaces the edit of that value that is still waiting, so a drag in a paused run is one input.
    void set(const ValueAddress& address, Value value);
    void withdraw(const ValueAddress& address);
    /// What the coming frame will set. Show it in place of the moment's, as pending. Follow
    /// `PlaySession::queueChanged`.
    [[nodiscard]] std::optional<Value> waiting(const ValueAddress& address) const;

private:
    PlaySession& session_;
};

/// The values that an input sets. None unless it is a `set`. It does not tell a field from a property.
[[nodiscard]] std::vector<std::pair<ValueAddress, Value>> valuesSetBy(const Input& input);

} // namespace fw
