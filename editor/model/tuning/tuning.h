#pragma once

#include "core/run/value_address.h"

#include <QObject>

namespace fw {

class PlaySession;
class SceneDocument;

/// Edits of a run's values. Each is a `set` among the input of the coming frame, and so is recorded and replayed.
///
/// An address has a path of one step: a part of the transform, a component's property, or a field of a script.
class Tuning final : public QObject {
    Q_OBJECT

public:
    Tuning(SceneDocument& document, PlaySession& session);

    /// Replaces the edit of that value that is still waiting, so a drag in a paused run is one input.
    void set(const ValueAddress& address, Value value);
    void withdraw(const ValueAddress& address);
    /// What the coming frame will set. Show it in place of the moment's, as pending. Follow
    /// `PlaySession::queueChanged`.
    [[nodiscard]] std::optional<Value> waiting(const ValueAddress& address) const;

private:
    SceneDocument& document_;
    PlaySession& session_;
};

} // namespace fw
