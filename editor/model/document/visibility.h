#pragma once

#include <framewalk/value.h>

#include <QObject>
#include <set>

namespace fw {

/// Which objects the user has hidden or locked in the viewport. It is no part of the scene, and a run ignores it.
class Visibility final : public QObject {
    Q_OBJECT

public:
    /// Each holds for the object's descendants too.
    struct State {
        std::set<ObjectId> hidden;
        std::set<ObjectId> locked;

        bool operator==(const State&) const = default;
    };

    [[nodiscard]] const State& state() const { return state_; }
    void replace(State state) {
        state_ = std::move(state);
        emit changed();
    }

signals:
    void changed();

private:
    State state_;
};

} // namespace fw
